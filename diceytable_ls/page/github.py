"""The questions that the page puts to GitHub's API."""

import json
import re
from collections.abc import Callable
from contextlib import suppress

from diceytable_ls.page.address import Address, escaped
from diceytable_ls.page.contents import File
from diceytable_ls.page.network import CannotCheck, Downloads, Reply, Request, Result, Steps, failed_download
from diceytable_ls.text.quoting import quote

# As many as GitHub lists in one answer.
MOST_BRANCHES = 100
# GitHub cuts a tree short at 7 MB.
_LARGEST_ANSWER = 32 * 2**20
_HASH = re.compile(r"[0-9a-f]{40,64}")


class Repository:
    """A repository on GitHub. Each question raises CannotCheck if it gets no answer.

    What was asked for by a hash is kept, so that checking again costs few of the hour's 60 requests.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        # The start or all of each file, by its hash.
        self.downloaded: dict[str, bytes] = {}
        self._answers: dict[str, bytes] = {}

    def branches(self) -> Steps[dict[str, str]]:
        """The commit of each branch, by its name."""
        branches = yield from self._ask(f"branches?per_page={MOST_BRANCHES}", _read_branches)
        if branches is None:
            raise CannotCheck(
                f"There is no public repository {quote(str(self.address))} on GitHub.",
                "Check the spelling. If it is private, make it public in its settings: players cannot load it either.",
            )
        return branches

    def commit_of(self, ref: str) -> Steps[str | None]:
        """The hash of a branch, a tag or a commit. HEAD is the default branch. None if there is no such thing."""
        return self._ask(f"commits/{escaped(ref)}", lambda body: _hash(body.decode().strip()), "vnd.github.sha")

    def merge_base(self, main: str, draft: str) -> Steps[tuple[str, bool]]:
        """The commit from which GitHub would merge the draft, and whether it has merged the draft before."""
        base = yield from self._ask(f"compare/{draft}...{main}", _read_merge_base)
        if base is None:
            raise CannotCheck("GitHub found no commit that it shares with the published mod.", "")
        return base

    def files_of(self, commit: str) -> Steps[list[File]]:
        def read(body: bytes) -> list[File]:
            tree = json.loads(body)
            if tree["truncated"]:
                raise CannotCheck(
                    "This repository has more files than GitHub lists at once, so some would seem to be missing.",
                    "Download it from GitHub, unpack it, and choose only the mod’s folder here.",
                )
            entries = ((one["path"], one) for one in tree["tree"] if one["type"] != "tree")
            url = self.address.content_url
            return [File(path, one["mode"], one["sha"], one.get("size", 0), url(commit, path)) for path, one in entries]

        files = yield from self._ask(f"git/trees/{commit}?recursive=1", read)
        if files is None:
            raise failed_download(Reply(404, {}, b""), "The list of files")
        return files

    def _ask(self, path: str, read: Callable[[bytes], Result], accept: str = "vnd.github+json") -> Steps[Result | None]:
        """What `read` makes of the answer. None if GitHub says that there is no such thing."""
        if path in self._answers:
            return read(self._answers[path])
        request = Request(self.address.api_url(path), {"Accept": f"application/{accept}"}, _LARGEST_ANSWER)
        (reply,) = yield Downloads("Asking GitHub for the list of files…", [request])
        if reply.status in (404, 422):
            return None
        if reply.status == 409:
            raise CannotCheck("This repository is empty.", "Save or publish the mod first, and then check again.")
        # The answer can have another shape, such as that of a hotel's login page.
        with suppress(ValueError, LookupError, TypeError):
            if reply.status == 200:
                result = read(reply.body)
                if _HASH.search(path):
                    self._answers[path] = reply.body
                return result
        raise failed_download(reply, "The list of files")


def _read_branches(body: bytes) -> dict[str, str]:
    return {branch["name"]: _hash(branch["commit"]["sha"]) for branch in json.loads(body)}


def _read_merge_base(body: bytes) -> tuple[str, bool]:
    answer = json.loads(body)
    base = answer["merge_base_commit"]
    # The commits that only `main` has. Of very many, GitHub lists some, and a merge may be among the others.
    commits = answer.get("commits", [])
    is_merged = len(commits) != answer.get("total_commits") or len(base.get("parents", ())) > 1
    is_merged |= any(parent["sha"] == base["sha"] for commit in commits for parent in commit["parents"][1:])
    return _hash(base["sha"]), is_merged


def _hash(text: str) -> str:
    if not _HASH.fullmatch(text):
        raise ValueError(text)
    return text
