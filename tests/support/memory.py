"""Files that exist only in memory."""

from collections.abc import Collection, Hashable, Mapping
from errno import EEXIST, ENOENT, ENOTEMPTY

from diceytable_ls.files.locations import below, folders_upward, join, parent
from diceytable_ls.files.system import Listing, Status


class Memory:
    """A file system for tests. It has no links, and a folder exists for as long as a file is in it."""

    is_windows = False

    def __init__(self, files: Mapping[str, bytes], schemes: Collection[str] = ("file",)) -> None:
        """`files` are keyed by location."""
        self.schemes = schemes
        self._files: dict[str, bytes] = {}
        self._names_by_folder: dict[str, set[str]] = {}
        for location, data in files.items():
            self.write(location, data)

    def listing(self, folder: str) -> Listing:
        if folder not in self._names_by_folder:
            raise _absent()
        names = self._names_by_folder[folder]
        files = frozenset(name for name in names if join(folder, name) in self._files)
        return Listing(files, frozenset(names - files))

    def status(self, location: str) -> Status:
        if location in self._names_by_folder:
            return Status(0, is_file=False, is_folder=True)
        return Status(len(self.read(location)))

    def stamp(self, location: str) -> Hashable | None:
        return self._files.get(location), frozenset(self._names_by_folder.get(location, ()))

    def read(self, location: str, limit: int | None = None) -> bytes:
        if location not in self._files:
            raise _absent()
        return self._files[location][:limit]

    def real_location(self, location: str) -> str:
        return location

    def write(self, location: str, data: bytes) -> None:
        """Makes or replaces a file."""
        self._files[location] = data
        for folder in folders_upward(parent(location)):
            self._names_by_folder.setdefault(folder, set()).add(location.rpartition("/")[2])
            location = folder

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        if location in self._files or location in self._names_by_folder:
            raise FileExistsError(EEXIST, "File exists")
        self.write(location, data)

    def rename(self, old: str, new: str) -> None:
        inside = [path for location in self._files if (path := below(location, old))]
        for path in inside or [""]:
            data = self.read(join(old, path))
            self.remove(join(old, path))
            self.write(join(new, path), data)

    def remove(self, location: str) -> None:
        if location not in self._files:
            raise OSError(ENOTEMPTY, "Directory not empty") if location in self._names_by_folder else _absent()
        del self._files[location]
        for folder in folders_upward(parent(location)):
            self._names_by_folder[folder].remove(location.rpartition("/")[2])
            if self._names_by_folder[folder]:
                return
            del self._names_by_folder[folder]
            location = folder


def _absent() -> OSError:
    return FileNotFoundError(ENOENT, "No such file or directory")
