"""This computer's disk."""

import os
import stat
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from errno import ENOENT

from diceytable_ls.files.locations import normalised, parent
from diceytable_ls.files.system import Listing, Status

_SECOND = 10**9


class Disk:
    """The `FileSystem` of the installed program."""

    schemes = ("file",)
    is_windows = os.name == "nt"

    def listing(self, folder: str) -> Listing:
        files, folders, links = set(), set(), set()
        with _impossible_name_is_absent(), os.scandir(folder) as entries:
            for entry in entries:
                # A junction is no symbolic link to Python, and none to Git for Windows either.
                if entry.is_symlink():
                    links.add(entry.name)
                elif entry.is_dir():
                    folders.add(entry.name)
                else:
                    files.add(entry.name)
        return Listing(frozenset(files), frozenset(folders), frozenset(links))

    def status(self, location: str) -> Status:
        with _impossible_name_is_absent():
            found = os.lstat(location)
        is_link = stat.S_ISLNK(found.st_mode)
        if is_link:
            found = os.stat(location)
        mode = found.st_mode
        return Status(found.st_size, stat.S_ISREG(mode), stat.S_ISDIR(mode), bool(mode & 0o222), is_link, found.st_ino)

    def stamp(self, location: str) -> Hashable | None:
        try:
            found = os.stat(location)
        except (OSError, ValueError):
            return ()
        is_windows_folder = self.is_windows and stat.S_ISDIR(found.st_mode)
        if not is_trustworthy(found.st_mtime_ns, is_windows_folder=is_windows_folder):
            return None
        return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino

    def read(self, location: str, limit: int | None = None) -> bytes:
        with _impossible_name_is_absent(), open(location, "rb") as stream:
            return stream.read(limit)

    def real_location(self, location: str) -> str:
        with _impossible_name_is_absent():
            return location_of(os.path.realpath(location))

    def create(self, location: str, data: bytes, like: str | None = None) -> None:
        os.makedirs(parent(location), exist_ok=True)
        with open(location, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if like:
            original = os.stat(like)
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(location, original.st_uid, original.st_gid)
            os.chmod(location, stat.S_IMODE(original.st_mode))

    def rename(self, old: str, new: str) -> None:
        os.makedirs(parent(new), exist_ok=True)
        os.replace(old, new)

    def remove(self, location: str) -> None:
        if stat.S_ISDIR(os.lstat(location).st_mode):
            os.rmdir(location)
        else:
            os.unlink(location)


def is_trustworthy(modified_ns: int, *, is_windows_folder: bool) -> bool:
    """Whether the next change is sure to give the file another modification time."""
    # On FAT and exFAT, which count in hundredths at best, Windows never updates a folder's time.
    if is_windows_folder and modified_ns % (_SECOND // 100) == 0:
        return False
    # A second write within one tick of the clock leaves the same time. FAT and some network drives count in steps of
    # two seconds; the rest tick every few milliseconds.
    tick = 2 * _SECOND if modified_ns % _SECOND == 0 else _SECOND // 50
    return abs(time.time_ns() - modified_ns) > tick


def location_of(path: str) -> str:
    """The location of an absolute path as this system writes it."""
    return normalised(path.replace(os.sep, "/"))


@contextmanager
def _impossible_name_is_absent() -> Iterator[None]:
    """Makes a name with a NUL or a lone surrogate count as absent. Python raises ValueError for it."""
    try:
        yield
    except ValueError:
        raise FileNotFoundError(ENOENT, os.strerror(ENOENT)) from None
