"""Asking git a question in a folder."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from diceytable_ls.files.locations import below, folders_upward, join
from diceytable_ls.files.system import FileSystem, RunGit

# Nothing of a repository's own may run.
_SAFETY = ("-c", "core.fsmonitor=false")


class GitError(Exception):
    """Git is missing, or has refused. The message is one line."""


class Git(NamedTuple):
    """Git as run in one folder. Only this package gives it command lines."""

    run: RunGit | None
    folder: str

    def way_down_to(self, folder: str) -> str:
        """A folder's path from git's own, with a final slash unless it is empty. It need not exist on disk."""
        return below(folder + "/", self.folder) or ""

    def output(self, *arguments: str, stdin: bytes = b"", accepted: Collection[int] = (0,)) -> bytes:
        """What a git command writes. Raises GitError unless git ends with one of the `accepted` statuses."""
        if self.run is None:
            raise GitError("git cannot be run here")
        try:
            result = self.run([*_SAFETY, "-C", self.folder, *arguments], stdin)
        except OSError as error:
            raise GitError(error.strerror or str(error)) from None
        if result.status not in accepted:
            reason = _decoded(result.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
            if reason.startswith("not a git repository (or any"):
                reason = "the folder is not in a git repository. If the mod came as a ZIP, clone it from GitHub instead"
            raise GitError(reason or f"git {arguments[0]} ended with status {result.status}")
        return result.stdout

    def lines(self, *arguments: str, about: Iterable[str] = (), accepted: Collection[int] = (0,)) -> list[str]:
        """The lines that a command writes. `about` are the lines of its input."""
        return _decoded(self.output(*arguments, stdin=joined(about, "\n"), accepted=accepted)).split("\n")[:-1]

    def records(self, *arguments: str, about: Iterable[str] = (), accepted: Collection[int] = (0,)) -> list[str]:
        """What a command with -z writes, split at each NUL. `about` is its input, which is joined in the same way."""
        return _decoded(self.output(*arguments, stdin=joined(about, "\0"), accepted=accepted)).split("\0")[:-1]


def joined(parts: Iterable[str], end: str) -> bytes:
    """Input for git, with `end` after each part."""
    return "".join(part + end for part in parts).encode("utf-8", "surrogateescape")


def _decoded(data: bytes) -> str:
    """Git's output as text. Git writes names as the system holds them, which is UTF-8 on Windows too."""
    return data.decode("utf-8", "surrogateescape")


def top_above(files: FileSystem, folder: str) -> str | None:
    """The nearest folder with a .git, from this one's real location upward. Git is not asked."""
    for candidate in folders_upward(files.real_location(folder)):
        with suppress(OSError):
            files.status(join(candidate, ".git"))
            return candidate
    return None
