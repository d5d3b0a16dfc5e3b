"""The questions that the page puts to GitHub's API, and what it says when GitHub does not answer them."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from diceytable_ls.page.address import Address, escaped
from diceytable_ls.page.network import CannotCheck, Downloads, Reply, Request, Steps
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

# As many as GitHub lists in one answer.
_MOST_BRANCHES = 100
_USE_A_ZIP = (
    "A ZIP works now: on GitHub choose Code, then Download ZIP, and drop that file here. "
    "For your draft, first switch to the branch wip there."
)
# GitHub cuts a tree short at 7 MB.
_LARGEST_ANSWER = 32 * 2**20
_HASH = re.compile(r"[0-9a-f]{40,64}")


class RemoteFile(NamedTuple):
    """A file, link or submodule in a commit."""

    commit: str
    path: str
    mode: str
    object_id: str
    size: int


class MergeBase(NamedTuple):
    """The latest commit that a branch and the draft both come from."""

    commit: str
    # If not, the two have merely forked there, and nothing shows that the draft is what gets published.
    is_merged: bool


def branches(address: Address) -> Steps[dict[str, str]]:
    """The commit of each branch, by its name."""
    (reply,) = yield _asking(address, f"branches?per_page={_MOST_BRANCHES}")
    if reply.status == 404:
        raise CannotCheck(
            f"There is no public repository {quote(str(address))} on GitHub.",
            "Check the spelling. If it is private, make it public in its settings: players cannot load it either.",
        )
    with _reading(reply):
        return {branch["name"]: _hash(branch["commit"]["sha"]) for branch in json.loads(reply.body)}


def commit_of(address: Address, ref: str) -> Steps[str]:
    """The hash of a branch, a tag or a commit. HEAD is the default branch."""
    (reply,) = yield _asking(address, f"commits/{escaped(ref)}", accept="application/vnd.github.sha")
    if reply.status in (404, 422):
        raise CannotCheck(
            f"{quote(str(address))} has no branch {quote(ref)}.",
            f"Check the spelling, or give only {address} for the published mod.",
        )
    with _reading(reply):
        return _hash(reply.body.decode().strip())


def merge_base(address: Address, main: str, draft: str) -> Steps[MergeBase]:
    """The commit from which GitHub would merge the draft. Raises CannotCheck."""
    (reply,) = yield _asking(address, f"compare/{draft}...{main}")
    if reply.status == 404:
        raise CannotCheck("GitHub found no commit that it shares with the published mod.", "")
    with _reading(reply):
        answer = json.loads(reply.body)
        base = answer["merge_base_commit"]
        # The commits that only `main` has. Of very many, GitHub lists some, and a merge may be among the others.
        commits = answer.get("commits", [])
        is_merged = len(commits) != answer.get("total_commits") or len(base.get("parents", ())) > 1
        is_merged |= any(parent["sha"] == base["sha"] for commit in commits for parent in commit["parents"][1:])
        return MergeBase(_hash(base["sha"]), is_merged)


def files_of(address: Address, commits: Sequence[str]) -> Steps[list[list[RemoteFile]]]:
    """The files of each commit."""
    replies = yield _asking(address, *(f"git/trees/{commit}?recursive=1" for commit in commits))
    return [_files_in(commit, reply) for commit, reply in zip(commits, replies, strict=True)]


def _files_in(commit: str, reply: Reply) -> list[RemoteFile]:
    with _reading(reply):
        tree = json.loads(reply.body)
        if tree["truncated"]:
            raise CannotCheck(
                "This repository has more files than GitHub lists at once, so some would seem to be missing.",
                "Download it from GitHub, unpack it, and choose only the mod’s folder here.",
            )
        entries = (entry for entry in tree["tree"] if entry["type"] != "tree")
        return [RemoteFile(commit, one["path"], one["mode"], one["sha"], one.get("size", 0)) for one in entries]


def is_rate_limit(reply: Reply) -> bool:
    has_limit = reply.headers.get("x-ratelimit-remaining") == "0" or "retry-after" in reply.headers
    return reply.status == 429 or (reply.status == 403 and has_limit)


def failed_download(reply: Reply, what: str) -> CannotCheck:
    """The failure for a reply that does not hold `what` was asked for."""
    if is_rate_limit(reply):
        is_hourly = reply.headers.get("x-ratelimit-remaining") == "0"
        limit = "of 60 requests an hour" if is_hourly else "on downloads in a short time"
        advice = f"Try again {_when_limit_ends(reply)}. {_USE_A_ZIP}"
        return CannotCheck(f"Your network has reached GitHub’s limit {limit}.", advice)
    cause = f"GitHub answered with error {reply.status}"
    if reply.status < 300:
        cause = "the connection failed, was too slow, or brought something else"
    advice = f"That says nothing about your mod. Try again. {_USE_A_ZIP}"
    return CannotCheck(f"{what} could not be downloaded: {cause}.", advice)


def _when_limit_ends(reply: Reply) -> str:
    wait, end = (reply.headers.get(name, "") for name in ("retry-after", "x-ratelimit-reset"))
    if not (wait.isdecimal() or end.isdecimal()):
        return "in a few minutes"
    seconds = int(wait) if wait.isdecimal() else int(end) - time.time()
    clock = time.strftime("%H:%M", time.localtime(time.time() + seconds))
    return f"in {counted(max(1, ceil(seconds / 60)), 'minute')}, after {clock}"


def _asking(address: Address, *paths: str, accept: str = "application/vnd.github+json") -> Downloads:
    requests = [Request(address.api_url(path), {"Accept": accept}, _LARGEST_ANSWER) for path in paths]
    return Downloads("Asking GitHub for the list of files…", requests)


@contextmanager
def _reading(reply: Reply) -> Iterator[None]:
    """Raises CannotCheck for a refusal, and for an answer of another shape, such as a hotel's login page."""
    if reply.status == 409:
        raise CannotCheck("This repository is empty.", "Save or publish the mod first, and then check again.")
    try:
        if reply.status != 200:
            raise ValueError(reply.status)
        yield
    except (ValueError, LookupError, TypeError):
        raise failed_download(reply, "The list of files") from None


def _hash(text: str) -> str:
    if not _HASH.fullmatch(text):
        raise ValueError(text)
    return text
