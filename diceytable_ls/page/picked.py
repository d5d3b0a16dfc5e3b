"""A ZIP or a folder that someone has handed to the page, as a revision in which every file is committed."""

import stat
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from io import SEEK_CUR, SEEK_END, RawIOBase
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from diceytable_ls.game.download import size_in_words
from diceytable_ls.git.tree import LINK_MODE, GitEntry
from diceytable_ls.page.network import CannotCheck, Result, Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.text.quoting import quote

MOST_ENTRIES = 50_000
MOST_UNPACKED_BYTES = 2_000_000_000
# A ZIP's list of entries is read in one piece. One that is larger than this has far too many to be worth parsing.
_LARGEST_LIST = 16 * 2**20
_FILE_MODE = "100644"
# Git's own folder, what macOS adds to a ZIP, and what would lead out of the ZIP.
_SKIPPED_NAMES = {".git", "__MACOSX", ".."}
# zipfile raises a RuntimeError for a password and for an unknown method of compression.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)


class PickedFile(NamedTuple):
    path: str
    size: int
    # Gives so many bytes from a position. Raises CannotCheck.
    read: Callable[[int, int], bytes]
    mode: str = _FILE_MODE


class _PickedContents:
    """A file's path serves as its object id. All is at hand, so nothing is ever downloaded or left unread."""

    unread: Mapping[str, int] = {}
    failed: frozenset[str] = frozenset()

    def __init__(self, files: Mapping[str, PickedFile]) -> None:
        self._files = files
        self._failure: CannotCheck | None = None

    def size(self, object_id: str) -> int:
        return self._files[object_id].size

    def path(self, object_id: str) -> str:
        return object_id

    def read(self, object_id: str, limit: int | None = None) -> bytes:
        file = self._files[object_id]
        try:
            return file.read(0, file.size if limit is None else min(file.size, limit))
        except CannotCheck as failure:
            # A rule would take it for its own crash, so `complete` raises it afterwards.
            self._failure = failure
            raise ConnectionError(failure.problem) from None

    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        yield from ()
        result = work()
        if self._failure:
            raise self._failure
        return result

    def whole(self, object_id: str) -> Steps[bytes]:
        yield from ()
        return self._files[object_id].read(0, self.size(object_id))


def picked_revision(picked: Sequence[PickedFile]) -> tuple[str, Revision]:
    """The name of what was picked, and its files. A lone file is taken for a ZIP. Raises CannotCheck."""
    is_zip = len(picked) == 1 and "/" not in picked[0].path
    files = {}
    for file in _unzipped(picked[0]) if is_zip else picked:
        names = [name for name in file.path.split("/") if name not in ("", ".")]
        if names and _SKIPPED_NAMES.isdisjoint(names):
            files["/".join(names)] = file
    if len(files) > MOST_ENTRIES:
        raise _too_many_entries()
    # GitHub's ZIP has its files in one top folder, and so has a picked folder.
    top = next(iter(files), "").partition("/")[0]
    has_top = bool(files) and all(path.startswith(top + "/") for path in files)
    entries = {path.removeprefix(top + "/" if has_top else ""): GitEntry(one.mode, path) for path, one in files.items()}
    name = picked[0].path if is_zip else top if has_top else "Your files"
    return name, Revision.of("Your files", top if has_top else "mod", entries, _PickedContents(files))


def _unzipped(file: PickedFile) -> list[PickedFile]:
    """The files in a ZIP. Each is unpacked only as far as it is read."""
    stream = _Stream(file)
    try:
        try:
            # A Mac writes names in UTF-8 without saying so.
            archive = ZipFile(stream, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = ZipFile(stream)
    except _ZIP_ERRORS:
        raise _damaged(file) from None
    stream.is_listed = True
    if len(archive.infolist()) > MOST_ENTRIES:
        raise _too_many_entries()
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise CannotCheck(
            f"This ZIP unpacks to more than {size_in_words(MOST_UNPACKED_BYTES)}, which is the limit.",
            "Paste the link to the repository instead, or choose the mod’s folder.",
        )

    def read(entry: ZipInfo, start: int, length: int) -> bytes:
        try:
            with archive.open(entry) as member:
                return member.read(start + length)[start:]
        except _ZIP_ERRORS:
            raise _damaged(file) from None

    # Older tools on Windows write backslashes.
    paths = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
    return [
        PickedFile(path, entry.file_size, partial(read, entry), _mode_of(entry))
        for path, entry in paths.items()
        if not path.endswith("/")
    ]


def _mode_of(entry: ZipInfo) -> str:
    return LINK_MODE if stat.S_ISLNK(entry.external_attr >> 16) else _FILE_MODE


class _Stream(RawIOBase):
    """A picked file, for zipfile to seek in."""

    def __init__(self, file: PickedFile) -> None:
        self._file, self._position = file, 0
        self.is_listed = False

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        position = offset + {SEEK_CUR: self._position, SEEK_END: self._file.size}.get(whence, 0)
        if position < 0:
            raise OSError("before the start")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        rest = max(0, self._file.size - self._position)
        length = rest if size < 0 else min(size, rest)
        if length > _LARGEST_LIST and not self.is_listed:
            raise _too_many_entries()
        self._position += length
        return self._file.read(self._position - length, length)


def _damaged(file: PickedFile) -> CannotCheck:
    return CannotCheck(
        f"{quote(file.path)} is not a ZIP, is damaged, or has a password.",
        "Download the ZIP again, or choose the mod’s whole folder.",
    )


def _too_many_entries() -> CannotCheck:
    return CannotCheck(
        f"That holds more than {MOST_ENTRIES:,} entries, which is the limit.", "Choose only the mod’s folder."
    )
