"""Which files plain git would fail to merge, worked out from three versions of a folder. No git is run."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from typing import NamedTuple

from diceytable_ls.schemas.conventions import extension_of, folder_of, folders_above, name_of
from diceytable_ls.text.line_merge import lines_conflict

# Other files are taken for binary without being read, which on the web page would be a download.
TEXT_EXTENSIONS = frozenset({"", "json", "js", "ts", "md", "txt", "csv", "svg", "gltf", "toml", "yml", "yaml"})
# Git measures likeness in these pieces, and takes a file for renamed if half of it is the same.
_PIECE = re.compile(rb"[^\n]{0,63}\n|[^\n]{1,64}")


class FileSet(NamedTuple):
    """A folder's files, in a commit or as the author has them."""

    paths: Set[str]
    # Git's hash of a file's content, by its path.
    object_id: Callable[[str], str]
    # A file's bytes as git stores them, by its path. Raises OSError.
    read: Callable[[str], bytes]

    @classmethod
    def stored(cls, object_ids: Mapping[str, str], read_object: Callable[[str], bytes]) -> "FileSet":
        """The version that has these hashes at these paths."""
        return cls(object_ids.keys(), object_ids.__getitem__, lambda path: read_object(object_ids[path]))


def is_text_by_name(path: str) -> bool:
    return name_of(path).startswith(".") or extension_of(path) in TEXT_EXTENSIONS


def conflicting_paths(base: FileSet, ours: FileSet, theirs: FileSet) -> list[str]:
    """The files at which the merge stops, in order, each by its path in the base if it has one.

    A file that cannot be read is left out, since nothing is certain of it.
    """
    our_side, their_side = _Side(base, ours), _Side(base, theirs)
    suspects = their_side.changed() | (our_side.added & their_side.added)
    conflicts = {path for path in suspects if _conflicts(path, base, our_side, their_side)}
    conflicts.update(_misplaced(our_side, their_side), _misplaced(their_side, our_side))
    return sorted(conflicts)


class _Side:
    """What one side of the merge has made of the base."""

    def __init__(self, base: FileSet, version: FileSet) -> None:
        self._base, self.version = base, version
        self.added, self.removed = version.paths - base.paths, base.paths - version.paths

    def changed(self) -> set[str]:
        """The base's files that this side has edited, moved or deleted."""
        return {path for path in self._base.paths if not self.keeps(path, path)}

    def keeps(self, old_path: str, path: str) -> bool:
        """Whether it has the content of the base's `old_path` at `path`."""
        return path in self.version.paths and self.version.object_id(path) == self._base.object_id(old_path)

    def path_of(self, old_path: str) -> str | None:
        """Where it has the base's file. None if it has deleted it. Raises OSError."""
        if old_path in self.version.paths:
            return old_path
        # Among equals, git prefers the file that has the same name.
        added = sorted(self.added, key=lambda path: (name_of(path) != name_of(old_path), path))
        added = [path for path in added if extension_of(path) == extension_of(old_path)]
        if same := next((path for path in added if self.keeps(old_path, path)), None):
            return same
        likeness = {
            path: _likeness(self._base.read(old_path), self.version.read(path))
            for path in added
            if is_text_by_name(path) and not any(self.keeps(other, path) for other in self.removed)
        }
        return max((path for path in likeness if likeness[path] >= 0.5), key=likeness.__getitem__, default=None)

    def has_moved_folder(self, folder: str) -> bool:
        """Whether the folder is gone, and some file of it is elsewhere, unchanged."""
        prefix = folder + "/"
        left = [path for path in self.removed if path.startswith(prefix)]
        if not left or any(path.startswith(prefix) for path in self.version.paths):
            return False
        return any(self.keeps(old_path, path) for old_path in left for path in self.added)


def _conflicts(path: str, base: FileSet, ours: _Side, theirs: _Side) -> bool:
    """Whether a file conflicts: one of the base that their side has changed, or a new one that both sides have."""
    try:
        if path not in base.paths:
            # A file that both have moved here is judged under its old path.
            is_moved = any(ours.path_of(old) == path == theirs.path_of(old) for old in ours.removed & theirs.removed)
            return not is_moved and _contents_conflict(None, (ours.version, path), (theirs.version, path))
        if ours.keeps(path, path):
            return False
        our_path, their_path = ours.path_of(path), theirs.path_of(path)
        if our_path is None or their_path is None:
            return our_path != their_path
        if len({path, our_path, their_path}) == 3:
            return True
        if ours.keeps(path, our_path) or theirs.keeps(path, their_path):
            return False
        return _contents_conflict((base, path), (ours.version, our_path), (theirs.version, their_path))
    except OSError:
        return False


_File = tuple[FileSet, str]


def _contents_conflict(base: _File | None, ours: _File, theirs: _File) -> bool:
    """Whether the two versions of a file that both sides have written conflict."""
    if ours[0].object_id(ours[1]) == theirs[0].object_id(theirs[1]):
        return False
    if not is_text_by_name(ours[1]):
        return True
    return lines_conflict(*(file[0].read(file[1]) if file else b"" for file in (base, ours, theirs)))


def _misplaced(side: _Side, other: _Side) -> Iterator[str]:
    """This side's new files whose folder the other side has moved, or has made a file."""
    moved_folders = set(filter(other.has_moved_folder, set(map(folder_of, side.added))))
    for path in side.added:
        if folder_of(path) in moved_folders or not other.added.isdisjoint(folders_above(path)):
            yield path


def _likeness(old: bytes, new: bytes) -> float:
    """The share of the longer text that the other has too."""
    shared = Counter(_PIECE.findall(old)) & Counter(_PIECE.findall(new))
    return sum(len(piece) * count for piece, count in shared.items()) / max(len(old), len(new), 1)
