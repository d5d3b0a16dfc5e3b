"""A ZIP or a folder that someone has handed to the page."""

import posixpath
import re
import stat
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from io import SEEK_CUR, SEEK_END, RawIOBase
from typing import NamedTuple
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile, ZipInfo

from diceytable_ls.game.download import size_in_words
from diceytable_ls.git.tree import LINK_MODE
from diceytable_ls.page.checking import CheckedMod, checked_mods
from diceytable_ls.page.contents import Contents, File
from diceytable_ls.page.network import CannotCheck, Result, Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.schemas.conventions import folder_of, name_of
from diceytable_ls.text.quoting import printable, quote

MOST_ENTRIES = 50_000
MOST_UNPACKED_BYTES = 2_000_000_000
_FILE_MODE = "100644"
# What macOS adds to a ZIP, and what would lead out of the ZIP.
_SKIPPED_NAMES = {"__MACOSX", ".."}
# zipfile raises a RuntimeError for a password and for an unknown method of compression.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)


class PickedFile(NamedTuple):
    """A file on the author's computer, or in a ZIP there."""

    path: str
    size: int
    # Gives so many bytes from a position. Raises CannotCheck.
    read: Callable[[int, int], bytes]
    mode: str = _FILE_MODE


class _PickedContents(Contents):
    """The content of picked files, whose paths serve as object ids. All is at hand, so nothing is left unread."""

    def __init__(self, picked: Mapping[str, PickedFile]) -> None:
        super().__init__()
        self._picked = picked
        self._failure: CannotCheck | None = None

    def read(self, object_id: str, limit: int | None = None) -> bytes:
        file = self._picked[object_id]
        try:
            return file.read(0, file.size if limit is None else min(file.size, limit))
        except CannotCheck as failure:
            # A rule would take it for its own crash, so `complete` raises it afterwards.
            self._failure = failure
            raise ConnectionError(failure.problem) from None

    def complete(self, work: Callable[[], Result]) -> Steps[Result]:
        yield from ()
        self._failure = None
        try:
            return work()
        finally:
            if self._failure:
                raise self._failure


def check_picked(picked: Sequence[PickedFile]) -> Steps[tuple[Revision, list[CheckedMod]]]:
    """Checks what was picked, and gives it as a revision with its mods. A lone file is taken for a ZIP."""
    is_zip = len(picked) == 1 and "/" not in picked[0].path
    listed, is_commit = _unzipped(picked[0]) if is_zip else (picked, False)
    files = {}
    for file in listed:
        names = [name for name in normalize("NFC", file.path).split("/") if name not in ("", ".")]
        # Of a clone's history, one file is enough to show that it is a clone.
        if names and _SKIPPED_NAMES.isdisjoint(names) and (".git" not in names[:-1] or names[-1] == "HEAD"):
            files["/".join(names)] = file
    if len(files) > MOST_ENTRIES:
        raise CannotCheck(f"That holds more than {MOST_ENTRIES:,} files, which is the limit.", "Choose only the mod.")
    # GitHub's ZIP has one folder around the repository. Anything else may have any number around the mod.
    around = posixpath.commonpath([folder_of(path) for path in files] or [""])
    top = around.partition("/")[0] if is_commit else around
    files = {path.removeprefix(top + "/"): file for path, file in files.items()}
    title = printable(picked[0].path if is_zip else name_of(top) or "Your files")

    def checked(files: Mapping[str, PickedFile]) -> Steps[tuple[Revision, list[CheckedMod]]]:
        entries = [File(path, file.mode, path, file.size) for path, file in files.items()]
        revision = Revision(title, entries, _PickedContents(files))
        revision.is_committed = is_commit
        return revision, (yield from checked_mods(revision))

    revision, mods = yield from checked(files)
    # A Mac encodes the accents in a name in its own way, whichever way git has them. So the manifest's way is taken.
    absent = (mod.path_in_repository(path) for mod in mods for path in mod.mod.declarations.absent)
    if as_written := {name: path for path in absent if (name := normalize("NFC", path)) in files}:
        return (yield from checked({as_written.get(path, path): file for path, file in files.items()}))
    return revision, mods


def _unzipped(file: PickedFile) -> tuple[Sequence[PickedFile], bool]:
    """The files in a ZIP, and whether GitHub made it of a commit. Each is unpacked only as far as it is read."""
    try:
        # A Mac writes names in UTF-8 without saying so. Windows uses a code page, and does not say which.
        archive = ZipFile(_Stream(file), metadata_encoding="utf-8")
    except UnicodeDecodeError as error:
        raise CannotCheck(
            f"The name {quote(error.object.decode(errors='replace'))} in this ZIP cannot be read: it is not UTF-8.",
            "Windows zips names with accents that way. It is no fault of your mod. Choose the mod’s folder instead.",
        ) from None
    except _ZIP_ERRORS:
        raise _damaged(file) from None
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
    entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
    files = [PickedFile(path, one.file_size, partial(read, one), _mode_of(one)) for path, one in entries.items()]
    # `git archive` writes the commit's hash as the ZIP's comment.
    return [one for one in files if not one.path.endswith("/")], bool(re.fullmatch(rb"[0-9a-f]{40}", archive.comment))


def _mode_of(entry: ZipInfo) -> str:
    return LINK_MODE if stat.S_ISLNK(entry.external_attr >> 16) else _FILE_MODE


class _Stream(RawIOBase):
    """A picked file, for zipfile to seek in."""

    def __init__(self, file: PickedFile) -> None:
        self._file, self._position = file, 0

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
        self._position += length
        return self._file.read(self._position - length, length)


def _damaged(file: PickedFile) -> CannotCheck:
    return CannotCheck(
        f"{quote(file.path)} is not a ZIP, is damaged, or has a password.",
        "Download the ZIP again, or choose the mod’s whole folder.",
    )
