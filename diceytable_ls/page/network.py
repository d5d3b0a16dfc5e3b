"""How work on the page waits for downloads, and what it says when one fails.

Python cannot wait inside a browser. So such work is a generator: it yields what it wants, and is sent the replies.
"""

import time
from collections.abc import Generator, Mapping
from math import ceil
from typing import NamedTuple, TypeVar

from diceytable_ls.text.wording import counted

Result = TypeVar("Result")
_USE_A_ZIP = (
    "A ZIP works now: on GitHub choose Code, then Download ZIP, and drop that file here. "
    "For your draft, first switch to the branch wip there."
)


class Request(NamedTuple):
    url: str
    headers: Mapping[str, str]
    # The download is ended after this many bytes.
    limit: int


class Reply(NamedTuple):
    # 0 if no answer came, or only a part of one.
    status: int
    # By their names in lower case.
    headers: Mapping[str, str]
    body: bytes


class Downloads(NamedTuple):
    """Requests that can be made at the same time."""

    # What to tell the person who waits.
    activity: str
    requests: list[Request]


# Work that needs downloads, and ends with a Result. It is sent one Reply for each request.
Steps = Generator[Downloads, list[Reply], Result]


class CannotCheck(Exception):
    """A failure that leaves no report. It says why, and what to do next."""

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(problem, advice)
        self.problem, self.advice = problem, advice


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
