"""The real disk under Node, through the functions of the runtime's nodeDisk.ts."""

import errno
import json
import os
import stat
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from pyodide.ffi import JsException, to_js  # type: ignore[import-not-found]

from diceytable_ls.files.disk import is_trustworthy
from diceytable_ls.files.locations import normalised
from diceytable_ls.files.system import Listing, Status


def call_node(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a JavaScript function, and turns a system error of Node's into an OSError."""
    try:
        return function(*arguments)
    except JsException as error:
        if not hasattr(error, "code"):
            raise
        # Node calls a NUL in a name a bad argument. No file has such a name.
        number = errno.ENOENT if error.code == "ERR_INVALID_ARG_VALUE" else getattr(errno, error.code, None)
        raise OSError(number, os.strerror(number) if number else error.message) from None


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
        names = json.loads(call_node(self._node.listing, folder))
        return Listing(frozenset(names["files"]), frozenset(names["folders"]), frozenset(names["links"]))

    def status(self, location: str) -> Status:
        mode, size, _, _, inode, is_link = self._stat(location)
        return Status(size, stat.S_ISREG(mode), stat.S_ISDIR(mode), bool(mode & 0o222), bool(is_link), inode)

    def stamp(self, location: str) -> Hashable | None:
        try:
            found = self._stat(location)
        except OSError:
            return ()
        is_windows_folder = self.is_windows and stat.S_ISDIR(found.mode)
        return found if is_trustworthy(found.modified_ns, is_windows_folder=is_windows_folder) else None

    def read(self, location: str, limit: int | None = None) -> bytes:
        return bytes(call_node(self._node.read, location, limit).to_bytes())

    def real_location(self, location: str) -> str:
        return self.location_of(call_node(self._node.realPath, location))

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        call_node(self._node.create, location, to_js(data), like)

    def rename(self, old: str, new: str) -> None:
        call_node(self._node.rename, old, new)

    def remove(self, location: str) -> None:
        call_node(self._node.remove, location)

    def _stat(self, location: str) -> _Stat:
        if numbers := call_node(self._node.stat, location):
            return _Stat(*map(int, numbers.split()))
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
