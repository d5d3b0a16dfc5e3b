"""What git's index or a commit holds, as a file system that lies where the working tree does."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from errno import EIO, ELOOP, ENOENT
from functools import cached_property
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NamedTuple

from diceytable_ls.files.locations import absolute, folders_upward, join, parent
from diceytable_ls.files.system import Listing, ReadOnly, Status
from diceytable_ls.git.command import Git, GitError, joined
from diceytable_ls.git.history import commit_named, is_shallow

LINK_MODE, SUBMODULE_MODE = "120000", "160000"
# Starting git for each file would take seconds on Windows, so the smallest files are read at once, up to this sum.
_BYTES_AT_ONCE = 32 * 2**20
_MOST_LINKS = 40
ADVICE_ON_PARTIAL_CLONES = "If it was cloned with --filter, clone it again without"


class GitEntry(NamedTuple):
    """What the index or a commit holds for one path."""

    mode: str
    # The same for files with the same content.
    object_id: str
    # Left out of a sparse checkout, so it is not on disk though players get it.
    is_skipped: bool = False


def index_entries(git: Git) -> dict[str, GitEntry]:
    """What the index holds below git's folder, by the path from there. Of a conflicted file it gives our side."""
    entries = {}
    for record in git.records("ls-files", "-z", "--stage", "-t"):
        details, _, path = record.partition("\t")
        tag, mode, object_id, stage = details.split()
        if path not in entries or stage == "2":
            entries[path] = GitEntry(mode, object_id, is_skipped=tag == "S")
    return entries


def staged_paths(git: Git) -> set[str]:
    """The paths that the next commit will hold, from the repository's top.

    `git add -N` puts a name in the index that no commit will hold. Only a diff tells it from an empty file.
    """
    (empty_tree,) = git.lines("hash-object", "-t", "tree", "--stdin")
    options = ("-z", "--cached", "--name-only", "--no-relative", "--ita-invisible-in-index")
    return set(git.records("diff-index", *options, empty_tree))


def commit_entries(git: Git, commit: str) -> dict[str, GitEntry]:
    """What a commit holds below git's folder, by the path from there."""
    entries = {}
    for record in git.records("ls-tree", "-z", "-r", commit):
        details, _, path = record.partition("\t")
        mode, _, object_id = details.split()
        entries[path] = GitEntry(mode, object_id)
    return entries


def top_folder(git: Git) -> str:
    """The working tree's top, spelt as `git.folder` is, which must have no link in it."""
    way_up = git.lines("rev-parse", "--show-cdup")
    if not way_up:
        raise GitError("the repository has no working tree")
    return join(git.folder, way_up[0])


class CommitFiles(ReadOnly, ABC):
    """The files of a commit, as a fresh clone would have them. A subclass says where their content comes from."""

    schemes = ("file",)
    # False for a folder that is dropped on the web page. It is judged as on a computer without git.
    is_committed = True

    def __init__(self, top: str, entries: Mapping[str, GitEntry], *, is_windows: bool = False) -> None:
        """`entries` are by the path from the folder `top`."""
        self.top, self.entries, self.is_windows = top, entries, is_windows
        self._by_location = {join(top, path): entry for path, entry in entries.items()}

    def entries_below(self, folder: str) -> dict[str, GitEntry]:
        """The entries below a folder, by the path from there."""
        prefix = folder.removesuffix("/") + "/"
        return {one.removeprefix(prefix): entry for one, entry in self._by_location.items() if one.startswith(prefix)}

    def hashes_below(self, folder: str) -> dict[str, str]:
        """Git's hash of each file below a folder, by the path from there."""
        return {path: entry.object_id for path, entry in self.entries_below(folder).items()}

    def listing(self, folder: str) -> Listing:
        if folder not in self._children:
            raise _absent()
        names = {child: child.rpartition("/")[2] for child in self._children[folder]}
        folders = frozenset(name for child, name in names.items() if child in self._children)
        links = frozenset(name for child, name in names.items() if self._is_link(child))
        return Listing(frozenset(names.values()) - folders - links, folders, links)

    def status(self, location: str) -> Status:
        real = self.real_location(location)
        is_folder = real in self._children
        size = 0 if is_folder else self._size_of(self._object_at(real))
        return Status(size, not is_folder, is_folder, is_writable=False, is_link=real != location)

    def stamp(self, location: str) -> Hashable | None:
        return ()

    def read(self, location: str, limit: int | None = None) -> bytes:
        return self._read_object(self._object_at(self.real_location(location)), limit)

    def real_location(self, location: str) -> str:
        for _ in range(_MOST_LINKS):
            if not self._is_link(location):
                return location
            target = self._read_object(self._object_at(location), None).decode("utf-8", "surrogateescape")
            location = absolute(target, parent(location), windows=self.is_windows)
        raise OSError(ELOOP, "Too many levels of symbolic links")

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        """The locations in each folder. A submodule is an empty folder, and those above `top` lead only to it."""
        submodules = (location for location, entry in self._by_location.items() if entry.mode == SUBMODULE_MODE)
        children: dict[str, set[str]] = {folder: set() for folder in (self.top, *submodules)}
        for location in (self.top, *self._by_location):
            for child, folder in pairwise(folders_upward(location)):
                children.setdefault(folder, set()).add(child)
        return children

    def _is_link(self, location: str) -> bool:
        return location in self._by_location and self._by_location[location].mode == LINK_MODE

    def _object_at(self, location: str) -> str:
        if location not in self._by_location:
            raise _absent()
        return self._by_location[location].object_id

    @abstractmethod
    def _size_of(self, object_id: str) -> int:
        """The object's size in bytes. Raises OSError."""

    @abstractmethod
    def _read_object(self, object_id: str, limit: int | None) -> bytes:
        """All of the object, or no more than its first `limit` bytes. Raises OSError."""


class GitTree(CommitFiles):
    """The index or a commit of a repository on this computer, read by running git."""

    def __init__(self, git: Git, revision: str | None, *, is_windows: bool = False) -> None:
        """Reads the index if there is no revision. `git` is in any folder of the repository. Raises GitError."""
        self.revision = revision
        self._git = git = git._replace(folder=top_folder(git))
        entries = _staged_entries(git) if revision is None else _revision_entries(git, revision)
        super().__init__(git.folder, entries, is_windows=is_windows)
        self._sizes = _object_sizes(git, [one.object_id for one in entries.values() if one.mode != SUBMODULE_MODE])

    def lacks_content(self, location: str) -> bool:
        """Whether this clone knows the file only by its name, as a partial clone may."""
        entry = self._by_location.get(location)
        return entry is not None and entry.mode != SUBMODULE_MODE and entry.object_id not in self._sizes

    def _size_of(self, object_id: str) -> int:
        if object_id not in self._sizes:
            raise OSError(EIO, "This clone lacks its content")
        return self._sizes[object_id]

    def _read_object(self, object_id: str, limit: int | None) -> bytes:
        contents = self._smallest if object_id in self._smallest else self._contents([object_id])
        return contents[object_id][:limit]

    @cached_property
    def _smallest(self) -> dict[str, bytes]:
        """The content of as many objects as are read at once. In most mods that is all of them."""
        by_size = sorted(self._sizes, key=self._size_of)
        sums = accumulate(map(self._size_of, by_size))
        return self._contents([one for one, total in zip(by_size, sums, strict=True) if total <= _BYTES_AT_ONCE])

    def _contents(self, object_ids: list[str]) -> dict[str, bytes]:
        """The content of each object. Raises OSError, as a file system does."""
        contents = {}
        try:
            output = BytesIO(self._git.output("cat-file", "--batch", stdin=joined(object_ids, "\n")))
        except GitError as error:
            raise OSError(EIO, str(error)) from None
        for object_id in object_ids:
            # Git writes a heading line, the content, and a line break.
            output.readline()
            contents[object_id] = output.read(self._size_of(object_id))
            output.readline()
        return contents


def _staged_entries(git_at_top: Git) -> dict[str, GitEntry]:
    if git_at_top.records("ls-files", "-z", "--unmerged"):
        raise GitError("a merge conflict is not resolved yet")
    staged = staged_paths(git_at_top)
    return {path: entry for path, entry in index_entries(git_at_top).items() if path in staged}


def _revision_entries(git_at_top: Git, revision: str) -> dict[str, GitEntry]:
    """What the commit that a person has named holds. Raises GitError with words for that person."""
    if commit := commit_named(git_at_top, revision):
        try:
            return commit_entries(git_at_top, commit)
        except GitError:
            raise GitError(f"this clone lacks that commit's files. {ADVICE_ON_PARTIAL_CLONES}") from None
    if ".." in revision:
        raise GitError("that is a range, and one commit is needed")
    if is_shallow(git_at_top):
        raise GitError("there is no such commit in this shallow clone. For an older one, run `git fetch --unshallow`")
    raise GitError("there is no such commit")


def _object_sizes(git: Git, object_ids: list[str]) -> dict[str, int]:
    """The size of each of these objects that the clone has."""
    try:
        lines = git.lines("cat-file", "--batch-check", about=object_ids)
    except GitError:
        # At an object that it may not fetch, cat-file gives up on all the others too.
        options = ("--objects", "--no-object-names", "--ignore-missing", "--missing=allow-any", "--stdin")
        lines = git.lines("cat-file", "--batch-check", about=git.lines("rev-list", *options, about=object_ids))
    return {answer[0]: int(answer[2]) for answer in map(str.split, lines) if answer[1] == "blob"}


def _absent() -> OSError:
    return FileNotFoundError(ENOENT, "No such file or directory")
