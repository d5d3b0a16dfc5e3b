"""The content of a repository's files, downloaded from GitHub only as far as it is read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from diceytable_ls.git.tree import LINK_MODE
from diceytable_ls.page.address import Address
from diceytable_ls.page.github import RemoteFile, failed_download, is_rate_limit
from diceytable_ls.page.network import Downloads, Request, Result, Steps
from diceytable_ls.schemas.conventions import extension_of
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

# Without one of these, other findings could be wrong. So they are read at any size, and a failure ends the check.
_ESSENTIAL_EXTENSIONS = ("json", "js", "toml")


@dataclass
class Allowance:
    """How much one check may still download of pictures, models and the like, before the author asks for more."""

    size: int = 2_000_000
    requests: int = 400

    def spend(self, size: int) -> bool:
        """Spends one request of this size, and says whether there was enough left for it."""
        if size > self.size or not self.requests:
            return False
        self.size, self.requests = self.size - size, self.requests - 1
        return True


class RemoteContents:
    """The content of files on GitHub. A read of what is not here yet fails, and `complete` then downloads that."""

    def __init__(
        self,
        address: Address,
        files: Iterable[RemoteFile],
        downloaded: dict[str, bytes],
        allowance: Allowance | None,
    ) -> None:
        """`downloaded` has the start or all of each object. Commits share it, since they share most files."""
        self._address, self._downloaded, self._allowance = address, downloaded, allowance
        # Of several files with one content, an essential one is kept, and then the last.
        self._files = {file.object_id: file for file in sorted(files, key=_is_essential)}
        self.unread: dict[str, int] = {}
        self.failed: set[str] = set()

    def size(self, object_id: str) -> int:
        return self._files[object_id].size

    def path(self, object_id: str) -> str:
        return self._files[object_id].path

    def read(self, object_id: str, limit: int | None = None) -> bytes:
        size = self.size(object_id)
        wanted = size if limit is None else min(size, limit)
        if len(start := self._downloaded.get(object_id, b"")) >= wanted:
            return start[:wanted]
        # GitHub compresses text, and Firefox has mishandled a range of such an answer.
        wanted = size if _is_essential(self._files[object_id]) else wanted
        self.unread[object_id] = max(wanted, self.unread.get(object_id, 0))
        raise ConnectionError("it is not downloaded")

    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        while True:
            result = work()
            wanted = self._next_to_download()
            if not wanted:
                return result
            yield from self._download(wanted)

    def whole(self, object_id: str) -> Steps[bytes]:
        if len(self._downloaded.get(object_id, b"")) < self.size(object_id):
            yield from self._download({object_id: self.size(object_id)}, must_succeed=True)
        return self.read(object_id)

    def _next_to_download(self) -> dict[str, int]:
        """How many bytes to download of each object. The smallest come first, so that the allowance goes far."""
        by_size = sorted(self.unread.items(), key=lambda item: item[1])
        wanted = {one: size for one, size in by_size if one not in self.failed and self._may_download(one, size)}
        for object_id in wanted:
            del self.unread[object_id]
        return wanted

    def _may_download(self, object_id: str, size: int) -> bool:
        return _is_essential(self._files[object_id]) or self._allowance is None or self._allowance.spend(size)

    def _download(self, wanted: dict[str, int], *, must_succeed: bool = False) -> Steps[None]:
        parts = [(self._files[object_id], size) for object_id, size in wanted.items()]
        replies = yield Downloads(f"Reading {counted(len(parts), 'file')}…", [self._request(*part) for part in parts])
        for (file, size), reply in zip(parts, replies, strict=True):
            if reply.status in (200, 206) and len(reply.body) == size:
                self._downloaded[file.object_id] = max(reply.body, self._downloaded.get(file.object_id, b""), key=len)
            elif must_succeed or _is_essential(file) or is_rate_limit(reply):
                raise failed_download(reply, quote(file.path))
            else:
                self.unread[file.object_id] = size
                self.failed.add(file.object_id)

    def _request(self, file: RemoteFile, size: int) -> Request:
        headers = {"Range": f"bytes=0-{size - 1}"} if size < file.size else {}
        # One byte more than a whole file shows up an answer that is too long to be it.
        return Request(self._address.content_url(file.commit, file.path), headers, size if headers else size + 1)


def _is_essential(file: RemoteFile) -> bool:
    return extension_of(file.path) in _ESSENTIAL_EXTENSIONS or file.mode == LINK_MODE
