"""How work on the page waits for downloads, and how it gives up.

Python cannot wait inside a browser. So such work is a generator: it yields what it wants, and is sent the replies.
"""

from collections.abc import Generator, Mapping
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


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
