"""A folder as it was before some of its files and folders moved."""

from collections.abc import Hashable
from errno import ENOENT, EROFS

from diceytable_ls.files.locations import below, join
from diceytable_ls.files.moving import Moves, moved, reversed_moves
from diceytable_ls.files.system import FileSystem, Listing, Status
from diceytable_ls.schemas.conventions import folders_above, name_of


class BeforeMoves:
    """A file system that shows each moved file at its old place. It cannot be written to."""

    def __init__(self, files: FileSystem, root: str, moves: Moves) -> None:
        """The moves have been made, and their paths are relative to `root`."""
        self.schemes, self.is_windows = files.schemes, files.is_windows
        self._files, self._root = files, root
        self._moves, self._moves_back = moves, reversed_moves(moves)
        # For each folder that something has left, the names that lead to it. Such a folder may be gone by now.
        self._left: dict[str, set[str]] = {}
        for path in moves:
            for folder in folders_above(path):
                self._left.setdefault(join(root, folder), set()).add(name_of(path))
                path = folder

    def listing(self, folder: str) -> Listing:
        try:
            now = self._files.listing(self._present_location(folder))
        except (FileNotFoundError, NotADirectoryError):
            now = Listing()
        files, folders, links = ({name for name in names if not self._has_arrived(join(folder, name))} for names in now)
        for name in self._left.get(folder, ()):
            status = self.status(join(folder, name))
            files.discard(name)
            folders.discard(name)
            (links if status.is_link else folders if status.is_folder else files).add(name)
        return Listing(frozenset(files), frozenset(folders), frozenset(links))

    def status(self, location: str) -> Status:
        if location in self._left:
            return Status(0, is_file=False, is_folder=True)
        return self._files.status(self._present_location(location))

    def stamp(self, location: str) -> Hashable | None:
        return None

    def read(self, location: str, limit: int | None = None) -> bytes:
        return self._files.read(self._present_location(location), limit)

    def real_location(self, location: str) -> str:
        return self._files.real_location(self._present_location(location))

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        raise _read_only()

    def rename(self, old: str, new: str) -> None:
        raise _read_only()

    def remove(self, location: str) -> None:
        raise _read_only()

    def _present_location(self, location: str) -> str:
        if self._has_arrived(location):
            raise FileNotFoundError(ENOENT, "No such file or directory")
        path = below(location, self._root)
        return join(self._root, moved(path, self._moves)) if path else location

    def _has_arrived(self, location: str) -> bool:
        """Whether what seems to have been here was really somewhere else."""
        path = below(location, self._root)
        if not path:
            return False
        present = moved(path, self._moves)
        return moved(present, self._moves_back) != path


def _read_only() -> OSError:
    return OSError(EROFS, "Read-only file system")
