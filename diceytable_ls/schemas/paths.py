"""What a string in a path field means."""

import re
from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Role(StrEnum):
    """What a field does with the file that its path names."""

    DECLARATION = "declaration"  # An entry of assets[].
    ENTRY = "entry"  # Must exist, and nothing but a file of the mod will do.
    EXISTS = "exists"  # Must exist, and need not be declared.
    LOADED = "loaded"  # Players load it, so it must be declared.
    SOURCE = "source"  # What something was made from. A use, but never checked.
    CARD_SOURCE = "card-source"  # What a card on a sheet was made from. As SOURCE, but no player needs it.
    RECORD = "record"  # Bookkeeping, often stale. Not a use, and never checked.
    GUESS = "guess"  # Under a key that no schema knows. A use only if the file exists.


class Flaw(Enum):
    """What is wrong with the way that a path is written."""

    BACKSLASH = auto()
    DOT_SLASH = auto()
    LEADING_SLASH = auto()
    PARENT = auto()
    DRIVE = auto()  # Any place on the author's computer.
    URL = auto()
    EMPTY = auto()


class PathText(NamedTuple):
    """A path as a field writes it: the file that it names, and the text around that."""

    # The path that was meant, with its flaw mended where that is possible.
    target: str
    flaw: Flaw | None = None
    # What stands around the path in `{state|fallback/path}`.
    prefix: str = ""
    suffix: str = ""

    @property
    def leads_outside(self) -> bool:
        """Whether the flaw is one that no change of slashes mends."""
        return self.flaw in (Flaw.PARENT, Flaw.DRIVE, Flaw.URL, Flaw.EMPTY)

    def naming(self, path: str) -> str:
        return self.prefix + path + self.suffix


# JSON reads the \t of "models\table.glb" as a tab, so these characters betray a backslash too.
_SWALLOWED_BACKSLASHES = str.maketrans({"\\": "/", "\b": "/b", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t"})
# A path without any of these is taken as it is.
_UNUSUAL = re.compile(r"[\\:{\b\f\n\r\t]|\A[./~]|/\.\.|\A\Z")
# A place on the author's computer: a drive or a share, a home folder or a volume, or a server on that computer.
_DRIVE = re.compile(
    r"/?[A-Za-z]:[/\\\b\f\n\r\t]|\\\\|file:"
    r"|~/|/(?:Users|home|Volumes)/[^/]+/|/mnt/[a-z]/"
    r"|(?:blob:)?https?://(?:(?:[^/]*\.)?localhost|127(?:\.[0-9]+){3}|0\.0\.0\.0|\[::1\])(?:[:/]|\Z)",
    re.IGNORECASE,
)
# The last form is for built-ins under a prefix that we have not seen yet, such as preset:pawn.
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|data:|blob:|builtin:|[a-z][a-z-]+:[^.\s]+\Z")
_TEMPLATE = re.compile(r"(\{[^{}|]*\|)([^{}]+)(\})")
_HAS_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,4}\}?\Z")
_LONGEST_PATH = 1000
_END_OF_QUOTED_PATH = re.compile(r"""(?:\.[A-Za-z][A-Za-z0-9]{1,4}|\w/)(?=["'`]|\$\{)""")
_START_OF_QUOTED_PATH = re.compile(r"""["'`]([^"'`\r\n]*)\Z""")
_LONGEST_QUOTED_PATH = 300


def looks_like_path(text: str) -> bool:
    return len(text) < _LONGEST_PATH and "." in text[-7:] and _HAS_EXTENSION.search(text) is not None


def quoted_paths(script: str) -> Iterator[str]:
    """The strings of a script that end like a file or a folder. Endings are rare, so it looks back from each."""
    for ending in _END_OF_QUOTED_PATH.finditer(script):
        end = ending.end()
        if match := _START_OF_QUOTED_PATH.search(script, max(0, end - _LONGEST_QUOTED_PATH), end):
            yield match[1]


def read_path(text: str, role: Role, *, template: bool = False) -> PathText | None:
    """The path that a field's text holds.

    None if the text names no file of the mod: a built-in, a URL, or something decided at the table.
    """
    if not _UNUSUAL.search(text):
        return PathText(text)
    if "{" in text and (template or role is Role.GUESS):
        return _read_template(text, role)
    if _DRIVE.match(text):
        return PathText(text.translate(_SWALLOWED_BACKSLASHES), Flaw.DRIVE)

    must_be_own_file = role in (Role.DECLARATION, Role.ENTRY)
    if not text or _URL.match(text):
        return PathText(text, Flaw.URL if text else Flaw.EMPTY) if must_be_own_file else None
    if text.startswith("/") and not must_be_own_file:
        return None
    return _mended(text)


def _read_template(text: str, role: Role) -> PathText | None:
    match = _TEMPLATE.fullmatch(text)
    if not match:
        return None
    prefix, fallback, suffix = match.groups()
    path = read_path(fallback, role)
    return path._replace(prefix=prefix, suffix=suffix) if path else None


def _mended(text: str) -> PathText:
    slashed = text.translate(_SWALLOWED_BACKSLASHES)
    parts = slashed.split("/")
    if ".." in parts:
        return PathText(slashed, Flaw.PARENT)
    target = "/".join(part for part in parts if part not in ("", "."))
    if slashed != text:
        return PathText(target, Flaw.BACKSLASH)
    if text.startswith("/"):
        return PathText(target, Flaw.LEADING_SLASH)
    return PathText(target, Flaw.DOT_SLASH) if text.startswith("./") else PathText(text)
