"""The real disk under Node, through the functions of the runtime's nodeDisk.ts."""

import json
import os
import stat
from collections.abc import Hashable
from errno import ENOENT
from typing import Any, NamedTuple

from diceytable_ls.bundled.javascript import for_javascript, node_errors_as_os_errors
from diceytable_ls.files.disk import is_trustworthy
from diceytable_ls.files.locations import normalised
from diceytable_ls.files.system import Listing, Status


class _Stat(NamedTuple):
    """The numbers that nodeDisk.ts gives for a file."""

    mode: int
    size: int
    modified_ns: int
    changed_ns: int
    inode: int
    is_link: int


class NodeDisk:
    """The `FileSystem` of the bundled program under Node."""

    schemes = ("file",)

    def __init__(self, functions: Any) -> None:
        self._node = functions
        self.is_windows: bool = functions.isWindows

    def location_of(self, path: str) -> str:
        """The location of an absolute path as Node writes it."""
        return normalised(path.replace("\\", "/") if self.is_windows else path)

    def listing(self, folder: str) -> Listing:
        with node_errors_as_os_errors():
            names = json.loads(self._node.listing(folder))
        return Listing(frozenset(names["files"]), frozenset(names["folders"]), frozenset(names["links"]))

    def status(self, location: str) -> Status:
        found = self._stat(location)
        mode = found.mode
        return Status(
            found.size, stat.S_ISREG(mode), stat.S_ISDIR(mode), bool(mode & 0o222), bool(found.is_link), found.inode
        )

    def stamp(self, location: str) -> Hashable | None:
        try:
            found = self._stat(location)
        except OSError:
            return ()
        is_windows_folder = self.is_windows and stat.S_ISDIR(found.mode)
        return found if is_trustworthy(found.modified_ns, is_windows_folder=is_windows_folder) else None

    def read(self, location: str, limit: int | None = None) -> bytes:
        with node_errors_as_os_errors():
            data: bytes = self._node.read(location, limit).to_bytes()
        return data

    def real_location(self, location: str) -> str:
        with node_errors_as_os_errors():
            return self.location_of(self._node.realPath(location))

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        with node_errors_as_os_errors():
            self._node.create(location, for_javascript(data), like)

    def rename(self, old: str, new: str) -> None:
        with node_errors_as_os_errors():
            self._node.rename(old, new)

    def remove(self, location: str) -> None:
        with node_errors_as_os_errors():
            self._node.remove(location)

    def _stat(self, location: str) -> _Stat:
        with node_errors_as_os_errors():
            numbers = self._node.stat(location)
        if not numbers:
            raise FileNotFoundError(ENOENT, os.strerror(ENOENT))
        return _Stat(*map(int, numbers.split()))
