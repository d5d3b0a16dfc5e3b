"""What the files of one check hold: read from the author's own computer, or downloaded as far as they are wanted."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from diceytable_ls.git.tree import LINK_MODE
from diceytable_ls.page.network import Downloads, Request, Result, Steps, failed_download, is_rate_limit
from diceytable_ls.schemas.conventions import extension_of
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

# Without one of these, other findings could be wrong. So they are read at any size, and a failure ends the check.
_ESSENTIAL_EXTENSIONS = ("json", "js", "toml")
# How much one check downloads of pictures, models and the like, before the author asks for more.
_BYTES_UNASKED, _REQUESTS_UNASKED = 2_000_000, 400


class File(NamedTuple):
    """A file, link or submodule of a repository."""

    # From the repository's top.
    path: str
    mode: str
    object_id: str
    size: int
    # Empty for a file of a ZIP or a folder.
    url: str = ""


class Contents(ABC):
    """The content of files, by git's object id. The published mod and the draft share one, as they share most files."""

    def __init__(self) -> None:
        # Of several files with the same content, one.
        self.files: dict[str, File] = {}
        # The objects that were read in vain, each with the number of bytes that was wanted.
        self.unread: dict[str, int] = {}
        # The unread objects whose download failed. The others were too much to download unasked.
        self.failed: set[str] = set()

    def add(self, files: list[File]) -> None:
        for file in files:
            if file.object_id not in self.files or _is_essential(file):
                self.files[file.object_id] = file

    @abstractmethod
    def read(self, object_id: str, limit: int | None = None) -> bytes:
        """The object, or its first `limit` bytes. Raises ConnectionError if they are not at hand."""

    @abstractmethod
    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        """Repeats the work until all that it reads, and that can be had, is at hand. Raises CannotCheck."""

    def whole(self, object_id: str) -> Steps[bytes]:
        """All of an object, however large. Raises CannotCheck."""
        return self.complete(lambda: self.read(object_id))


class RemoteContents(Contents):
    """The content of files on GitHub. A read of what is not here yet fails, and `complete` then downloads that."""

    def __init__(self, downloaded: dict[str, bytes], *, reads_all: bool) -> None:
        """`downloaded` has the start or all of each object, and is kept from one check to the next."""
        super().__init__()
        self._downloaded = downloaded
        self._bytes_left = inf if reads_all else _BYTES_UNASKED
        self._requests_left = inf if reads_all else _REQUESTS_UNASKED

    def read(self, object_id: str, limit: int | None = None) -> bytes:
        file = self.files[object_id]
        wanted = file.size if limit is None else min(file.size, limit)
        if len(start := self._downloaded.get(object_id, b"")) >= wanted:
            return start[:wanted]
        # GitHub compresses text, and Firefox has mishandled a range of such an answer.
        self.unread[object_id] = max(file.size if _is_essential(file) else wanted, self.unread.get(object_id, 0))
        raise ConnectionError("it is not downloaded")

    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        result = work()
        while wanted := self._next_to_download():
            yield from self._download(wanted)
            result = work()
        return result

    def whole(self, object_id: str) -> Steps[bytes]:
        file = self.files[object_id]
        if len(self._downloaded.get(object_id, b"")) < file.size:
            yield from self._download({file: file.size}, must_succeed=True)
        return self.read(object_id)

    def _next_to_download(self) -> dict[File, int]:
        """How many bytes to download of each file. The smallest come first, so that the limit leaves out few."""
        wanted = {}
        for object_id, size in sorted(self.unread.items(), key=lambda item: item[1]):
            file = self.files[object_id]
            if not _is_essential(file):
                if object_id in self.failed or size > self._bytes_left or not self._requests_left:
                    continue
                self._bytes_left -= size
                self._requests_left -= 1
            wanted[file] = self.unread.pop(object_id)
        return wanted

    def _download(self, wanted: dict[File, int], *, must_succeed: bool = False) -> Steps[None]:
        requests = [_request(file, size) for file, size in wanted.items()]
        replies = yield Downloads(f"Reading {counted(len(wanted), 'file')}…", requests)
        for (file, size), reply in zip(wanted.items(), replies, strict=True):
            if reply.status in (200, 206) and len(reply.body) == size:
                self._downloaded[file.object_id] = max(reply.body, self._downloaded.get(file.object_id, b""), key=len)
            elif must_succeed or _is_essential(file) or is_rate_limit(reply):
                raise failed_download(reply, quote(file.path))
            else:
                self.unread[file.object_id] = size
                self.failed.add(file.object_id)


def _request(file: File, size: int) -> Request:
    if size < file.size:
        return Request(file.url, {"Range": f"bytes=0-{size - 1}"}, size)
    # One byte more than the whole file shows up an answer that is too long to be it.
    return Request(file.url, {}, size + 1)


def _is_essential(file: File) -> bool:
    return extension_of(file.path) in _ESSENTIAL_EXTENSIONS or file.mode == LINK_MODE
