"""The two inputs that everything else is given: a file system, and a way to run git."""

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from errno import EROFS
from typing import NamedTuple, Protocol

from diceytable_ls.files.locations import below, folders_upward, join


class Listing(NamedTuple):
    """The names in a folder. A symbolic link is only among the links, whatever it leads to."""

    files: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()


class Status(NamedTuple):
    """The size and the kind of what is at a location."""

    size: int
    # False for a folder, a pipe or a device.
    is_file: bool = True
    is_folder: bool = False
    is_writable: bool = True
    # Whether the name is a symbolic link. The other fields speak of what it leads to.
    is_link: bool = False
    # The same for all hard links to one file. 0 where the file system has no such number.
    inode: int = 0


class FileSystem(Protocol):
    """A place where files are read and written, such as the disk or a commit.

    Every method takes locations (see locations.py), and all but `stamp` raise OSError as a disk would.
    """

    @property
    def schemes(self) -> Collection[str]:
        """The schemes of the URIs that name its files, such as "file"."""

    @property
    def is_windows(self) -> bool:
        """Whether its locations start with a drive or a share, and are the same in any letter case."""

    def listing(self, folder: str) -> Listing: ...

    def status(self, location: str) -> Status:
        """The size and the kind of the file or folder. A link to nothing counts as absent."""

    def stamp(self, location: str) -> Hashable | None:
        """A value that stays equal for as long as the file, or the folder's listing, is unchanged.

        None if that cannot be told.
        """

    def read(self, location: str, limit: int | None = None) -> bytes:
        """The whole file, or no more than its first `limit` bytes."""

    def real_location(self, location: str) -> str:
        """Where the location leads, with every link on the way followed."""

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        """Makes a new file, and the folders that lead to it. It gets the owner and the mode of the file `like`."""

    def rename(self, old: str, new: str) -> None:
        """Moves a file or a folder in one step, and makes the folders that lead to it. A file there is replaced."""

    def remove(self, location: str) -> None:
        """Deletes a file or an empty folder."""


def nearest_folder(files: FileSystem, location: str) -> tuple[str, str]:
    """The nearest folder that exists at or above a location, and the location, both with that folder's links followed.

    It is where git can be asked about a file that is in a commit and no longer on disk.
    """
    for folder in folders_upward(location):
        with suppress(OSError):
            if files.status(folder).is_folder:
                break
    real_folder = files.real_location(folder)
    return real_folder, join(real_folder, below(location, folder) or "")


class ReadOnly:
    """The writing half of a `FileSystem` that only shows files, such as a commit's. Each method refuses."""

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        raise _read_only()

    def rename(self, old: str, new: str) -> None:
        raise _read_only()

    def remove(self, location: str) -> None:
        raise _read_only()


def _read_only() -> OSError:
    return OSError(EROFS, "Read-only file system")


class GitResult(NamedTuple):
    """How a run of git ended, and what it wrote."""

    status: int
    stdout: bytes
    stderr: bytes


# Runs git with these arguments and this standard input, in GIT_ENVIRONMENT. Raises OSError if it cannot.
RunGit = Callable[[Sequence[str], bytes], GitResult]
# What to change in the inherited environment. None removes a variable.
GIT_ENVIRONMENT: dict[str, str | None] = {
    # A git hook sets these two for its own folder, which need not be ours.
    "GIT_DIR": None,
    "GIT_WORK_TREE": None,
    # A hook inherits these from flags such as --literal-pathspecs, and check-ignore refuses to run with them.
    **{f"GIT_{kind}_PATHSPECS": None for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")},
    # A partial clone would download what it lacks. An older git ignores the first of these, tries, and is refused.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    # Git's reason for a refusal ends a sentence of ours.
    "LC_ALL": "C",
}


class Host(NamedTuple):
    """Where the program runs."""

    files: FileSystem
    # None where there are no processes, as in a browser. Nothing is then known about git, or reported.
    run_git: RunGit | None
    # What a path on the command line is relative to.
    working_folder: str = "/"
