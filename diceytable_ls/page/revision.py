"""One version of a repository's files, wherever the page got it from."""

from collections.abc import Callable, Hashable, Mapping, Set
from typing import NamedTuple, Protocol

from diceytable_ls.git.tree import CommitFiles, GitEntry
from diceytable_ls.git.wip import WipBranch
from diceytable_ls.page.address import Address
from diceytable_ls.page.github import MergeBase
from diceytable_ls.page.network import Result, Steps


class Contents(Protocol):
    """What the files of a revision hold, by git's object id."""

    @property
    def unread(self) -> Mapping[str, int]:
        """The objects that work has asked for in vain, each with the number of bytes that it wanted."""

    @property
    def failed(self) -> Set[str]:
        """The unread objects whose download failed. The others were too much to download unasked."""

    def size(self, object_id: str) -> int: ...

    def path(self, object_id: str) -> str:
        """The path of a file that has this content."""

    def read(self, object_id: str, limit: int | None = None) -> bytes:
        """The object, or its first `limit` bytes. Raises ConnectionError if they are not at hand."""

    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        """Does the work, again and again, until all that it reads and that can be had is at hand."""

    def whole(self, object_id: str) -> Steps[bytes]:
        """All of an object, however large. Raises CannotCheck."""


class ArrivingFiles(CommitFiles):
    """A commit's files, whose content arrives bit by bit. With no stamps, `Mod.refreshed` reads them all anew."""

    def __init__(self, top: str, entries: Mapping[str, GitEntry], contents: Contents) -> None:
        super().__init__(top, entries)
        self._contents = contents
        # If the draft is merged into this commit to publish: the merge base, its files and the draft's files.
        self.to_merge: tuple[MergeBase, CommitFiles, CommitFiles] | None = None

    def wip_branch(self, folder: str) -> WipBranch | None:
        """What the next publish would merge into the mod in this folder. See `KnowsWip`."""
        if self.to_merge is None:
            return None
        (commit, has_been_merged), *versions = self.to_merge
        base, draft, own = (hashes_below(files, folder) for files in (*versions, self))
        return WipBranch(base, draft, own, commit, has_been_merged, self._contents.read)

    def stamp(self, location: str) -> Hashable | None:
        return None

    def _size_of(self, object_id: str) -> int:
        return self._contents.size(object_id)

    def _read_object(self, object_id: str, limit: int | None) -> bytes:
        return self._contents.read(object_id, limit)


class Revision(NamedTuple):
    # Such as "Published" or "Draft".
    title: str
    # By the path from the repository's top.
    entries: Mapping[str, GitEntry]
    contents: Contents
    files: ArrivingFiles
    # These three are None for a ZIP or a folder, and the branch also for a tag or a bare commit.
    address: Address | None = None
    commit: str | None = None
    branch: str | None = None

    @classmethod
    def of(cls, title: str, folder_name: str, entries: Mapping[str, GitEntry], contents: Contents) -> "Revision":
        return cls(title, entries, contents, ArrivingFiles("/" + folder_name, entries, contents))

    def path_of(self, location: str) -> str:
        """The path of a location, from the repository's top."""
        return location.removeprefix(self.files.top).removeprefix("/")


def hashes_below(files: CommitFiles, folder: str) -> dict[str, str]:
    """Git's hash of each file, by its path from the folder."""
    return {path: entry.object_id for path, entry in files.entries_below(folder).items()}
