"""A folder as it would be after some moves, or as it was before them. Nothing on disk moves."""

from collections.abc import Hashable
from errno import ENOENT
from functools import cache

from diceytable_ls.files.locations import below, join, parent
from diceytable_ls.files.moving import Moves, moved, reversed_moves
from diceytable_ls.files.system import FileSystem, Listing, ReadOnly, Status
from diceytable_ls.schemas.conventions import folders_above, name_of


class MovedFiles(ReadOnly):
    """A file system that shows another's files at new places. It cannot be written to."""

    def __init__(self, files: FileSystem, root: str, moves: Moves) -> None:
        """Shows the files as these `moves` would leave them. Their paths start at `root`."""
        self.schemes, self.is_windows = files.schemes, files.is_windows
        self._files, self._root = files, root
        self._moves, self._moves_back = moves, reversed_moves(moves)
        self._true_listing = cache(self._listing_or_nothing)
        # For each folder that something arrives in, the names that lead to it. Such a folder need not exist.
        self._arrivals: dict[str, set[str]] = {}
        for path in moves.values():
            for folder in folders_above(path):
                self._arrivals.setdefault(join(root, folder), set()).add(name_of(path))
                path = folder

    def listing(self, folder: str) -> Listing:
        true = Listing() if self._has_left(folder) else self._true_listing(self._true_location(folder))
        arrivals = self._arrivals.get(folder, set())
        files, folders, links = (
            {name for name in names - arrivals if not self._has_left(join(folder, name))} for names in true
        )
        for name in arrivals:
            location = join(folder, name)
            if location in self._arrivals:
                folders.add(name)
                continue
            origin = self._true_location(location)
            beside, true_name = self._true_listing(parent(origin)), name_of(origin)
            (links if true_name in beside.links else folders if true_name in beside.folders else files).add(name)
        return Listing(frozenset(files), frozenset(folders), frozenset(links))

    def status(self, location: str) -> Status:
        if location in self._arrivals:
            return Status(0, is_file=False, is_folder=True)
        return self._files.status(self._true_location(location))

    def stamp(self, location: str) -> Hashable | None:
        return None

    def read(self, location: str, limit: int | None = None) -> bytes:
        return self._files.read(self._true_location(location), limit)

    def real_location(self, location: str) -> str:
        return self._files.real_location(self._true_location(location))

    def _listing_or_nothing(self, folder: str) -> Listing:
        try:
            return self._files.listing(folder)
        except (FileNotFoundError, NotADirectoryError):
            return Listing()

    def _true_location(self, location: str) -> str:
        if self._has_left(location):
            raise FileNotFoundError(ENOENT, "No such file or directory")
        path = below(location, self._root)
        return join(self._root, moved(path, self._moves_back)) if path else location

    def _has_left(self, location: str) -> bool:
        """Whether what is really here is shown somewhere else, and nothing takes its place."""
        path = below(location, self._root)
        if not path:
            return False
        return moved(moved(path, self._moves_back), self._moves) != path
