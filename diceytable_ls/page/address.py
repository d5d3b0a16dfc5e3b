"""A repository on GitHub: reading the link that someone pastes, and writing links to its pages."""

import re
from typing import NamedTuple
from urllib.parse import quote as escape
from urllib.parse import unquote, urlencode

from diceytable_ls.page.network import CannotCheck
from diceytable_ls.text.quoting import quote

_LINK = re.compile(
    r"""
    (?: (?:[a-z+]+://)? (?:git@|www\.)? (?: github\.(?:com|dev) | (?P<raw> raw\.githubusercontent\.com ) ) [/:] | / )?
    (?P<owner> [a-z0-9][a-z0-9_-]* ) / (?P<name> (?!\.+(?:[/?#]|\Z)) [a-z0-9._-]+? ) (?:\.git)?
    (?: (?(raw) | / (?:tree|blob|edit|raw|commits?) ) / (?:refs/(?:heads|tags)/)? (?P<rest> [^?#]+ ) | / [^?#]* )?
    (?: [?#] .* )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


class Address(NamedTuple):
    """A repository's name on GitHub."""

    owner: str
    name: str

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}"

    def query(self, ref: str | None) -> str:
        """What follows the page's own address to make it check this repository at once."""
        return "?" + urlencode({"repo": str(self)} | ({"ref": ref} if ref else {}), safe="/")

    def api_url(self, path: str) -> str:
        return f"https://api.github.com/repos/{self}/{path}"

    def content_url(self, commit: str, path: str) -> str:
        return f"https://raw.githubusercontent.com/{self}/{commit}/{escaped(path)}"

    def page_url(self, page: str, ref: str, path: str = "") -> str:
        """The link to a page on GitHub. `page` is "blob", "upload" or "new"."""
        return f"https://github.com/{self}/{page}/{escaped(ref)}/{escaped(path)}".removesuffix("/")

    def new_file_url(self, branch: str, path: str, text: str) -> str:
        """The link to GitHub's page for a new file, with its name and text filled in."""
        return f"{self.page_url('new', branch)}?{urlencode({'filename': path, 'value': text}, quote_via=escape)}"


def read_link(typed: str) -> tuple[Address, str | None]:
    """The repository that a link names, and its branch, perhaps with a path after it. Raises CannotCheck."""
    match = _LINK.fullmatch(typed.strip())
    if not match:
        raise CannotCheck(
            f"{quote(typed.strip())} is not a link to a repository on GitHub.",
            "Open your mod on github.com, and copy the address from there. It looks like github.com/owner/name.",
        )
    return Address(match["owner"], match["name"]), unquote(match["rest"] or "").strip("/") or None


def escaped(path: str) -> str:
    return escape(path, errors="replace")
