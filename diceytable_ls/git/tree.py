"""What git's index or a commit holds, as a file system that lies where the working tree does."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from errno import EIO, ELOOP, ENOENT
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.files.gltf import is_gltf, json_end
from diceytable_ls.files.locations import absolute, join, parent
from diceytable_ls.files.system import Listing, ReadOnly, Status
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.history import is_shallow

LINK_MODE, SUBMODULE_MODE = "120000", "160000"
# Starting git for each file would take seconds, so it hands over many at once. Of a large one we keep the start,
# and of a model all its JSON.
_BATCH_BYTES = 32 * 2**20
_KEPT_BYTES = 16 * 2**10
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
    """What the index holds below git's folder, by the path from there. Of a conflict, our side."""
    entries = {}
    for record in git.records("ls-files", "-z", "--stage", "-t"):
        details, _, path = record.partition("\t")
        tag, mode, object_id, stage = details.split()
        if path not in entries or stage == "2":
            entries[path] = GitEntry(mode, object_id, is_skipped=tag == "S")
    return entries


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
    # False for files that are only taken for a commit, such as a folder dropped on the web page.
    is_committed = True

    def __init__(self, top: str, entries: Mapping[str, GitEntry], *, is_windows: bool = False) -> None:
        """`entries` are by the path from the folder `top`."""
        self.top, self.is_windows = top, is_windows
        self._entries_by_location = {join(top, path): entry for path, entry in entries.items()}
        self._sorted_locations = sorted(self._entries_by_location)

    def entries_below(self, folder: str) -> dict[str, GitEntry]:
        """The entries below a folder, by the path from there.

        It is asked for each mod, so it does not go through the whole repository.
        """
        prefix, locations = folder.removesuffix("/") + "/", self._sorted_locations
        first = bisect_left(locations, prefix)
        after = bisect_right(locations, prefix, key=lambda location: location[: len(prefix)])
        return {
            location.removeprefix(prefix): self._entries_by_location[location] for location in locations[first:after]
        }

    def listing(self, folder: str) -> Listing:
        if folder not in self._listings:
            raise _absent()
        return self._listings[folder]

    def status(self, location: str) -> Status:
        real = self.real_location(location)
        is_folder = real in self._listings
        size = 0 if is_folder else self._size_of(self._object_at(real))
        return Status(size, not is_folder, is_folder, is_writable=False, is_link=real != location)

    def stamp(self, location: str) -> Hashable | None:
        return ()

    def read(self, location: str, limit: int | None = None) -> bytes:
        return self._read_object(self._object_at(self.real_location(location)), limit)

    def real_location(self, location: str) -> str:
        for _ in range(_MOST_LINKS):
            entry = self._entries_by_location.get(location)
            if not entry or entry.mode != LINK_MODE:
                return location
            target = self._read_object(entry.object_id, None).decode("utf-8", "surrogateescape")
            location = absolute(target, parent(location), windows=self.is_windows)
        raise OSError(ELOOP, "Too many levels of symbolic links")

    @cached_property
    def _listings(self) -> dict[str, Listing]:
        names: dict[str, tuple[set[str], set[str], set[str]]] = {}

        def add_folder(folder: str) -> None:
            if folder not in names:
                names[folder] = set(), set(), set()
                if parent(folder) != folder:
                    add_folder(parent(folder))
                    names[parent(folder)][1].add(folder.rpartition("/")[2])

        add_folder(self.top)
        for location, entry in self._entries_by_location.items():
            if entry.mode == SUBMODULE_MODE:
                add_folder(location)
            else:
                add_folder(parent(location))
                files, _, links = names[parent(location)]
                (links if entry.mode == LINK_MODE else files).add(location.rpartition("/")[2])
        return {folder: Listing(*map(frozenset, kinds)) for folder, kinds in names.items()}

    def _object_at(self, location: str) -> str:
        if location not in self._entries_by_location:
            raise _absent()
        return self._entries_by_location[location].object_id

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
        self._git = git._replace(folder=top_folder(git))
        entries = self._staged_entries() if revision is None else commit_entries(self._git, self._tree_of(revision))
        super().__init__(self._git.folder, entries, is_windows=is_windows)
        self._starts: dict[str, bytes] = {}

    def lacks_content(self, location: str) -> bool:
        """Whether this clone knows the file only by its name, as a partial clone may. Raises GitError."""
        entry = self._entries_by_location.get(location)
        return entry is not None and entry.mode != SUBMODULE_MODE and entry.object_id not in self._sizes

    def _staged_entries(self) -> dict[str, GitEntry]:
        """What the next commit will hold.

        `git add -N` puts a name in the index that no commit will hold. Only a diff tells it from an empty file.
        """
        if self._git.records("ls-files", "-z", "--unmerged"):
            raise GitError("a merge conflict is not resolved yet")
        (nothing,) = self._git.lines("hash-object", "-t", "tree", "--stdin")
        staged = self._git.records("diff-index", "-z", "--cached", "--name-only", "--ita-invisible-in-index", nothing)
        entries = index_entries(self._git)
        return {path: entries[path] for path in staged if path in entries}

    def _tree_of(self, revision: str) -> str:
        arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options")
        # In two steps, since a revision such as :/text would take the suffix for part of its text.
        object_ids = self._git.lines(*arguments, revision, accepted=(0, 1))
        if len(object_ids) > 1:
            raise GitError("that is a range, and one commit is needed")
        for object_id in object_ids:
            # An older git ends with 128 at a tree that it may not fetch.
            for tree in self._git.lines(*arguments, object_id + "^{tree}", accepted=(0, 1, 128)):
                return tree
            if self._git.lines(*arguments, object_id + "^{commit}", accepted=(0, 1)):
                raise GitError(f"this clone lacks that commit's files. {ADVICE_ON_PARTIAL_CLONES}")
        if is_shallow(self._git):
            raise GitError(
                "there is no such commit in this shallow clone. For an older one, run `git fetch --unshallow`"
            )
        raise GitError("there is no such commit")

    def _size_of(self, object_id: str) -> int:
        with _git_error_as_os_error():
            if object_id not in self._sizes:
                raise OSError(EIO, "This clone lacks its content")
        return self._sizes[object_id]

    @cached_property
    def _sizes(self) -> dict[str, int]:
        """The size of each object that this clone has. Raises GitError."""
        objects = [entry.object_id for entry in self._entries_by_location.values() if entry.mode != SUBMODULE_MODE]
        try:
            output = self._about_objects(objects, "cat-file", "--batch-check")
        except GitError:
            # At an object that it may not fetch, cat-file gives up on all the others too.
            options = ("--objects", "--no-object-names", "--ignore-missing", "--missing=allow-any", "--stdin")
            present = self._about_objects(objects, "rev-list", *options).decode().split()
            output = self._about_objects(present, "cat-file", "--batch-check")
        answers = (line.split() for line in output.decode().splitlines())
        return {answer[0]: int(answer[2]) for answer in answers if answer[1] == "blob"}

    @cached_property
    def _batches(self) -> dict[str, list[str]]:
        """For each object, those that are read along with it."""
        batches: dict[str, list[str]] = {}
        batch: list[str] = []
        room = _BATCH_BYTES
        for object_id, size in self._sizes.items():
            if size > room:
                batch, room = [], _BATCH_BYTES
            batch.append(object_id)
            batches[object_id] = batch
            room -= size
        return batches

    @cached_property
    def _models(self) -> set[str]:
        """The objects that are glTF models."""
        return {entry.object_id for location, entry in self._entries_by_location.items() if is_gltf(location)}

    def _read_object(self, object_id: str, limit: int | None) -> bytes:
        size = self._size_of(object_id)
        wanted = size if limit is None else min(size, limit)
        if object_id not in self._starts and wanted <= _KEPT_BYTES:
            self._read_starts(self._batches[object_id])
        if wanted <= len(start := self._starts.get(object_id, b"")):
            return start[:wanted]
        return self._contents([object_id]).partition(b"\n")[2][:wanted]

    def _read_starts(self, batch: list[str]) -> None:
        """Keeps the start of each object. Git writes each as a heading line, the content, and a line break."""
        output, position = self._contents(batch), 0
        for object_id in batch:
            start, size = output.index(b"\n", position) + 1, self._sizes[object_id]
            kept = output[start : start + min(size, _KEPT_BYTES)]
            if object_id in self._models and (end := json_end(kept, size)) and end > len(kept):
                kept = output[start : start + end]
            self._starts[object_id] = kept
            position = start + size + 1

    def _contents(self, object_ids: list[str]) -> bytes:
        with _git_error_as_os_error():
            return self._about_objects(object_ids, "cat-file", "--batch")

    def _about_objects(self, object_ids: list[str], *command: str) -> bytes:
        return self._git.output(*command, stdin="".join(f"{one}\n" for one in object_ids).encode())


@contextmanager
def _git_error_as_os_error() -> Iterator[None]:
    """Turns a GitError into an OSError, which is how a file system fails."""
    try:
        yield
    except GitError as error:
        raise OSError(EIO, str(error)) from None


def _absent() -> OSError:
    return FileNotFoundError(ENOENT, "No such file or directory")
