"""The only code that reads a mod's folder. Every answer is kept until the file behind it changes."""

import os
import stat
import time
from collections.abc import Callable
from io import BufferedReader
from typing import Any, NamedTuple, TypeVar

from diceytable_ls.text.encoding import Encoding, decode

MAX_TEXT_BYTES = 64 * 2**20
LFS_POINTER = "version https://git-lfs"
_SECOND = 10**9

Answer = TypeVar("Answer")
_Stamp = tuple[int, ...]


class Listing(NamedTuple):
    files: frozenset[str] = frozenset()
    folders: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()


class Source(NamedTuple):
    text: str
    encoding: Encoding


class Unreadable(NamedTuple):
    reason: str


TOO_LARGE = Unreadable(f"it is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB")


class Content(NamedTuple):
    size: int
    is_lfs_pointer: bool


class _Memory(NamedTuple):
    # None if the file was so fresh that a second write could have left the same stamp.
    stamp: _Stamp | None
    answer: Any


class _RefusedError(OSError):
    pass


class Disk:
    def __init__(self, root: str) -> None:
        self.root, self.name = root, os.path.basename(root)
        # Grows whenever a kept answer turns out to be outdated.
        self.generation = 0
        self._memory: dict[Callable[[str], Any], dict[str, _Memory]] = {}

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.root, path))

    def listing(self, folder: str) -> Listing | None:
        """None if the folder may not be listed."""
        return self._ask(self._list, folder)

    def source(self, path: str) -> Source | Unreadable | None:
        """None if there is no such file."""
        return self._ask(self._read_source, path)

    def content(self, path: str) -> Content | None:
        return self._ask(self._read_content, path)

    def sha256(self, path: str) -> str | None:
        return self._ask(self._read_sha256, path)

    def image_size(self, path: str) -> tuple[int, int] | None:
        return self._ask(self._read_image_size, path)

    def stamp(self, path: str) -> _Stamp:
        """Empty if there is no such file. Asking makes a change to the file count as a new generation."""
        return self._ask(self._stamp, path)

    def refresh(self, *, binaries: bool = True) -> None:
        """Looks for changes. Without `binaries` it still sees every new, lost or rewritten text file."""
        for question, answers in self._memory.items():
            if not binaries and question not in (self._list, self._read_source):
                continue
            for path, memory in answers.items():
                if memory.stamp != self._stamp(path):
                    fresh = self._observe(question, path)
                    is_same = fresh.answer == memory.answer
                    answers[path] = fresh._replace(answer=memory.answer) if is_same else fresh
                    self.generation += not is_same

    def _ask(self, question: Callable[[str], Answer], path: str) -> Answer:
        answers = self._memory.setdefault(question, {})
        if path not in answers:
            answers[path] = self._observe(question, path)
        answer: Answer = answers[path].answer
        return answer

    def _observe(self, question: Callable[[str], Any], path: str) -> _Memory:
        stamp = self._stamp(path)
        is_settled = True
        if stamp:
            # FAT and some network drives keep whole seconds; the rest tick every few milliseconds.
            tick = 2 * _SECOND if stamp[0] % _SECOND == 0 else _SECOND // 50
            is_settled = abs(time.time_ns() - stamp[0]) > tick
            # On FAT and exFAT, which count in hundredths at best, Windows leaves a folder's time as it was.
            if os.name == "nt" and question == self._list and stamp[0] % (_SECOND // 100) == 0:
                is_settled = False
        return _Memory(stamp if is_settled else None, question(path))

    def _stamp(self, path: str) -> _Stamp:
        try:
            status = os.stat(f"{self.root}/{path}")
        except (OSError, ValueError):
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _list(self, folder: str) -> Listing | None:
        files, folders, links = set(), set(), set()
        try:
            with os.scandir(self.absolute(folder)) as entries:
                for entry in entries:
                    if is_link(entry):
                        links.add(entry.name)
                    elif entry.is_dir():
                        folders.add(entry.name)
                    else:
                        files.add(entry.name)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return Listing()
        except OSError:
            return None
        return Listing(frozenset(files), frozenset(folders), frozenset(links))

    def _open(self, path: str) -> BufferedReader:
        absolute = self.absolute(path)
        if os.path.islink(absolute):
            # A settings file above the mod is held to its own folder.
            home = os.path.dirname(absolute) if path.startswith("../") else self.root
            if not os.path.realpath(absolute).startswith(os.path.join(os.path.realpath(home), "")):
                raise _RefusedError("it is a symbolic link that leads out of the mod")
        if not stat.S_ISREG(os.stat(absolute).st_mode):
            raise _RefusedError("it is not a regular file")
        return open(absolute, "rb")

    def _read_source(self, path: str) -> Source | Unreadable | None:
        try:
            with self._open(path) as stream:
                if os.fstat(stream.fileno()).st_size > MAX_TEXT_BYTES:
                    return TOO_LARGE
                return Source(*decode(stream.read()))
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return Unreadable("it is a symbolic link to nothing") if os.path.islink(self.absolute(path)) else None
        except OSError as error:
            return Unreadable((error.strerror or str(error)).lower())

    def _read_binary(self, path: str, read: Callable[[BufferedReader], Answer]) -> Answer | None:
        try:
            with self._open(path) as stream:
                return read(stream)
        except (OSError, ValueError):
            return None

    def _read_content(self, path: str) -> Content | None:
        mark = LFS_POINTER.encode()
        return self._read_binary(
            path, lambda stream: Content(os.fstat(stream.fileno()).st_size, stream.read(len(mark)) == mark)
        )

    def _read_sha256(self, path: str) -> str | None:
        import hashlib

        return self._read_binary(path, lambda stream: hashlib.file_digest(stream, "sha256").hexdigest())

    def _read_image_size(self, path: str) -> tuple[int, int] | None:
        import imagesize

        # It gives -1 for what it cannot read.
        width, height = self._read_binary(path, imagesize.get) or (-1, -1)
        return (int(width), int(height)) if 0 < width < 2**32 and 0 < height < 2**32 else None


def is_link(entry: os.DirEntry[str]) -> bool:
    """A symbolic link, or a junction on Windows."""
    if entry.is_symlink():
        return True
    return os.name == "nt" and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == 0xA0000003
