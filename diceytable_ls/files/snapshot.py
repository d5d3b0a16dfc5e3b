"""The record of what was read from a folder. A question is put to the file system once, and keeps its answer."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple, TypeVar

from diceytable_ls.files.gltf import Model, is_gltf, is_past_limit, json_end, parse_model
from diceytable_ls.files.locations import below, join, parent
from diceytable_ls.files.system import Host, Listing, Status
from diceytable_ls.schemas.signatures import begins_as_picture
from diceytable_ls.text.encoding import Encoding, decode

MAX_TEXT_BYTES = 64 * 2**20
GITHUB_LIMIT = 100 * 2**20
LFS_POINTER = "version https://git-lfs"
_LFS_POINTER_START = LFS_POINTER.encode()
_LFS_POINTER_BYTES = 1024
_HEAD_BYTES = 512
# How much of a picture is read for its size, until that is found. A JPEG states it after its metadata, which can hold
# a whole thumbnail.
_IMAGE_HEADER_BYTES = (_HEAD_BYTES, 2 * 2**10, 128 * 2**10, 4 * 2**20)

Answer = TypeVar("Answer")


class Source(NamedTuple):
    """A text file's text, and the encoding that it is saved in."""

    text: str
    encoding: Encoding


class Unreadable(NamedTuple):
    """Why a file that exists cannot be read, as a clause."""

    reason: str


TOO_LARGE = Unreadable(f"it is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB")
NOT_DOWNLOADED = Unreadable("it could not be downloaded")


class Content(NamedTuple):
    """What is known of a file without reading all of it."""

    size: int
    # The first bytes. None where they cannot be had, as in a browser, which would have to download the whole file.
    head: bytes | None
    # What a glTF model says of itself.
    model: Model | None = None
    # A picture's width and height.
    pixels: tuple[int, int] | None = None

    @property
    def is_lfs_pointer(self) -> bool:
        return self.head is not None and self.head.startswith(_LFS_POINTER_START)

    @property
    def may_be_lfs_pointer(self) -> bool:
        """Whether it is a pointer, or is unread and as small as one."""
        return self.is_lfs_pointer or (self.head is None and self.size < _LFS_POINTER_BYTES)

    @property
    def hides_model(self) -> bool:
        """For a model's file: whether it may be a sound one, whose JSON cannot be had or is past the limit."""
        return self.model is None and (self.head is None or self.is_lfs_pointer or is_past_limit(self.head, self.size))


class _Answers(dict[str, Answer]):
    """The answers to one question, by the file's path or location. Looking up a new file asks the question."""

    def __init__(self, ask: Callable[[str], Answer], stamp: Callable[[str], Hashable | None]) -> None:
        self._ask, self._stamp = ask, stamp
        # Each file's stamp from just before its answer.
        self._stamps: dict[str, Hashable | None] = {}

    def __missing__(self, file: str) -> Answer:
        self._stamps[file], self[file] = self._stamp(file), self._ask(file)
        return self[file]

    def refreshed(self) -> "_Answers[Answer]":
        """The answers as they are now. Itself, if every one still holds."""
        answers, stamps = {}, {}
        for file, old_stamp in self._stamps.items():
            stamp = self._stamp(file)
            if old_stamp is None or stamp != old_stamp:
                answer = self._ask(file)
                if answer == self[file]:
                    self._stamps[file] = stamp
                else:
                    answers[file], stamps[file] = answer, stamp
        if not answers:
            return self
        fresh = _Answers(self._ask, self._stamp)
        fresh.update(self | answers)
        fresh._stamps = self._stamps | stamps
        return fresh


class _Record(NamedTuple):
    """All of a snapshot's answers, by question."""

    listings: _Answers[Listing | None]
    statuses: _Answers[Status | None]
    real_locations: _Answers[str]
    exists: _Answers[bool]
    versions: _Answers[Hashable]
    sources: _Answers[Source | Unreadable | None]
    contents: _Answers[Content | None]
    digests: _Answers[str | None]
    object_ids: _Answers[str | None]
    holds_crlf: _Answers[bool]


class Snapshot:
    """The files below `root`, each as it was when it was first asked about.

    Paths are relative to `root`, and spelt as on disk. To see a change, take the new snapshot that `refreshed` gives.
    """

    def __init__(self, host: Host, root: str, record: _Record | None = None) -> None:
        self._host, self.root, self.is_windows = host, root, host.files.is_windows
        self._record = record or _Reader(host, root).empty_record()

    def listing(self, folder: str) -> Listing | None:
        """The names in a folder. None if it may not be listed."""
        return self._record.listings[folder]

    def source(self, path: str) -> Source | Unreadable | None:
        """The file's text. None if there is no such file."""
        return self._record.sources[path]

    def content(self, path: str) -> Content | None:
        return self._record.contents[path]

    def contents(self, paths: Iterable[str]) -> Iterator[Content | None]:
        """The same as `content` for each path, without the cost of a call. Several rules ask about every asset."""
        return map(self._record.contents.__getitem__, paths)

    def status(self, path: str) -> Status | None:
        return self._record.statuses[path]

    def real_location(self, path: str) -> str:
        """Where the path leads, with every link on the way followed."""
        return self._record.real_locations[path]

    def sha256(self, path: str) -> str | None:
        return self._record.digests[path]

    def object_id(self, path: str) -> str | None:
        """The hash that git gives these very bytes."""
        return self._record.object_ids[path]

    def holds_crlf(self, path: str) -> bool:
        return self._record.holds_crlf[path]

    def is_file(self, location: str) -> bool:
        return self._record.exists[location]

    def depend_on(self, location: str) -> None:
        """Makes any change to this file outdate the snapshot. It is for a file that git reads on our behalf."""
        self._record.versions[location]

    def refreshed(self) -> "Snapshot":
        """The snapshot as the files are now. Itself, if nothing that was read has changed."""
        record = _Record._make(answers.refreshed() for answers in self._record)
        return self if record == self._record else Snapshot(self._host, self.root, record)


class _Reader:
    """Puts a snapshot's questions to the file system. It takes locations, and turns each failure into an answer."""

    def __init__(self, host: Host, root: str) -> None:
        self._files, self._root = host.files, root

    def empty_record(self) -> _Record:
        def by_path(ask: Callable[[str], Answer]) -> _Answers[Answer]:
            return _Answers(lambda path: ask(join(root, path)), lambda path: stamp(join(root, path)))

        root, stamp = self._root, self._files.stamp
        return _Record(
            by_path(self._listing),
            by_path(self._status),
            by_path(self._real_location),
            _Answers(self._is_file, stamp),
            _Answers(self._version, stamp),
            by_path(self._source),
            by_path(self._content),
            by_path(partial(self._hashed, _sha256_of)),
            by_path(partial(self._hashed, object_id_of)),
            by_path(self._holds_crlf),
        )

    def _listing(self, folder: str) -> Listing | None:
        try:
            return self._files.listing(folder)
        except (FileNotFoundError, NotADirectoryError):
            return Listing()
        except OSError:
            return None

    def _status(self, location: str) -> Status | None:
        try:
            return self._files.status(location)
        except OSError:
            return None

    def _real_location(self, location: str) -> str:
        try:
            return self._files.real_location(location)
        except OSError:
            return location

    def _is_file(self, location: str) -> bool:
        status = self._status(location)
        return status is not None and status.is_file

    def _version(self, location: str) -> Hashable:
        stamp = self._files.stamp(location)
        # A file too fresh for a stamp gets a version that equals no other.
        return object() if stamp is None else stamp

    def _source(self, location: str) -> Source | Unreadable | None:
        try:
            if self._readable(location).size > MAX_TEXT_BYTES:
                return TOO_LARGE
            return Source(*decode(self._files.read(location)))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ConnectionError:
            return NOT_DOWNLOADED
        except OSError as error:
            return Unreadable(cause_of(error))

    def _content(self, location: str) -> Content | None:
        try:
            size = self._readable(location).size
        except OSError:
            return None
        try:
            head = self._files.read(location, _HEAD_BYTES)
            end = json_end(head, size) if is_gltf(location) else None
            if end is None:
                return Content(size, head, pixels=self._pixels(location, head) if begins_as_picture(head) else None)
            return Content(size, head, parse_model(head[:end] if end <= len(head) else self._files.read(location, end)))
        except OSError:
            return Content(size, None)

    def _hashed(self, hash_of: Callable[[bytes], str], location: str) -> str | None:
        try:
            # A larger file cannot be published anyway.
            if self._readable(location).size > GITHUB_LIMIT:
                return None
            return hash_of(self._files.read(location))
        except OSError:
            return None

    def _holds_crlf(self, location: str) -> bool:
        try:
            return self._readable(location).size <= GITHUB_LIMIT and b"\r\n" in self._files.read(location)
        except OSError:
            return False

    def _pixels(self, location: str, head: bytes) -> tuple[int, int] | None:
        import imagesize

        for limit in _IMAGE_HEADER_BYTES:
            try:
                start = head if limit == _HEAD_BYTES else self._files.read(location, limit)
            except OSError:
                return None
            with suppress(ValueError):
                # It gives -1 for what it cannot read.
                width, height = imagesize.get(BytesIO(start))
                if 0 < width < 2**32 and 0 < height < 2**32:
                    return int(width), int(height)
            if len(start) < limit:
                break
        return None

    def _readable(self, location: str) -> Status:
        """The file's status. Raises OSError for a pipe, which would never end, and for a link out of the mod."""
        files = self._files
        status = files.status(location)
        if status.is_link:
            # A settings file above the mod is held to its own folder.
            home = self._root if below(location, self._root) else parent(location)
            if not below(files.real_location(location), files.real_location(home), windows=files.is_windows):
                raise OSError("it is a symbolic link that leads out of the mod")
        if not status.is_file:
            raise OSError("it is not a regular file")
        return status


def object_id_of(data: bytes) -> str:
    """The hash under which git stores these bytes, in a repository that uses SHA-1 as GitHub's do."""
    import hashlib

    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


def _sha256_of(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


def cause_of(error: OSError) -> str:
    """The system's reason for an error, as it follows a colon in a message."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
