"""The record of what was read from a folder. Each question is put to the file system once, and its answer is kept."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

from diceytable_ls.files.gltf import Model, is_gltf, is_past_limit, json_end, parse_model
from diceytable_ls.files.locations import below, join, parent
from diceytable_ls.files.system import FileSystem, Host, Listing, Status
from diceytable_ls.schemas.signatures import begins_as_picture
from diceytable_ls.text.encoding import Encoding, decode

MAX_TEXT_BYTES = 64 * 2**20
GITHUB_LIMIT = 100 * 2**20
LFS_POINTER = "version https://git-lfs"
_LFS_POINTER_BYTES = 1024
_HEAD_BYTES = 512
# How much of a picture is read for its size, until that is found. A JPEG states it after its metadata, which can hold
# a whole thumbnail.
_IMAGE_HEADER_BYTES = (2 * 2**10, 128 * 2**10, 4 * 2**20)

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
    # A picture's width and height. None too where there is no `head`.
    pixels: tuple[int, int] | None = None
    is_lfs_pointer: bool = False

    @property
    def may_be_lfs_pointer(self) -> bool:
        """Whether it is a pointer, or is unread and as small as one."""
        return self.is_lfs_pointer or (self.head is None and self.size < _LFS_POINTER_BYTES)

    @property
    def hides_model(self) -> bool:
        """For a model's file: whether it may be a sound one, whose JSON cannot be had or is past the limit."""
        return self.model is None and (self.head is None or self.is_lfs_pointer or is_past_limit(self.head, self.size))


# A method of `_Reader`, which takes a location.
_Question = Callable[["_Reader", str], Answer]
# The question, and the folder and the path that it is about.
_Asked = tuple[_Question[Any], str, str]


class _Record(dict[_Asked, Any]):
    """The answers so far. Looking up a new question asks it."""

    def __init__(self, reader: "_Reader") -> None:
        self.reader = reader
        # For each answer, the stamp that its file had just before it was read.
        self.stamps: dict[_Asked, Hashable | None] = {}

    def __missing__(self, asked: _Asked) -> Any:
        question, folder, path = asked
        location = join(folder, path)
        self.stamps[asked], self[asked] = self.reader.files.stamp(location), question(self.reader, location)
        return self[asked]

    def refreshed(self) -> "_Record":
        """The answers as they are now. Itself, if every one still holds."""
        fresh = _Record(self.reader)
        for (question, folder, path), stamp in self.stamps.items():
            if stamp is None or stamp != self.reader.files.stamp(join(folder, path)):
                fresh[question, folder, path]  # Asks again.
        if all(answer == self[asked] for asked, answer in fresh.items()):
            self.stamps |= fresh.stamps
            return self
        fresh.update(self | fresh)
        fresh.stamps = self.stamps | fresh.stamps
        return fresh


class Snapshot:
    """The files below `root`, each as it was when it was first asked about.

    Paths are relative to `root`, and spelt as on disk. To see a change, take the new snapshot that `refreshed` gives.
    """

    def __init__(self, host: Host, root: str, record: _Record | None = None) -> None:
        self._host, self.root, self.is_windows = host, root, host.files.is_windows
        self._record = record or _Record(_Reader(host.files, root))

    def listing(self, folder: str) -> Listing | None:
        """The names in a folder. None if it may not be listed."""
        return self._answer(_Reader.listing, folder)

    def source(self, path: str) -> Source | Unreadable | None:
        """The file's text. None if there is no such file."""
        return self._answer(_Reader.source, path)

    def content(self, path: str) -> Content | None:
        return self._answer(_Reader.content, path)

    def contents(self, paths: Iterable[str]) -> list[Content | None]:
        """The `content` of each path, without the cost of two calls. Several rules ask about every asset."""
        return [self._record[_Reader.content, self.root, path] for path in paths]

    def image_size(self, path: str) -> tuple[int, int] | None:
        """A picture's width and height. Unlike `content`, this makes a browser download the picture."""
        content = self.content(path)
        if content and content.head is None:
            return self._answer(_Reader.pixels, path)
        return content.pixels if content else None

    def status(self, path: str) -> Status | None:
        return self._answer(_Reader.status, path)

    def real_location(self, path: str) -> str:
        """Where the path leads, with every link on the way followed."""
        return self._answer(_Reader.real_location, path)

    def sha256(self, path: str) -> str | None:
        return self._answer(_Reader.sha256, path)

    def object_id(self, path: str) -> str | None:
        """The hash that git gives these very bytes."""
        return self._answer(_Reader.object_id, path)

    def holds_crlf(self, path: str) -> bool:
        return self._answer(_Reader.holds_crlf, path)

    def is_file(self, location: str) -> bool:
        """Whether there is a file at this location, which may be outside the root."""
        return bool(self._record[_Reader.is_file, location, ""])

    def depend_on(self, location: str) -> None:
        """Makes any change to this file outdate the snapshot. It is for a file that git reads on our behalf."""
        self._record[_Reader.version, location, ""]

    def refreshed(self) -> "Snapshot":
        """The snapshot as the files are now. Itself, if nothing that was read has changed."""
        record = self._record.refreshed()
        return self if record is self._record else Snapshot(self._host, self.root, record)

    def _answer(self, question: _Question[Answer], path: str) -> Answer:
        answer: Answer = self._record[question, self.root, path]
        return answer


class _Reader(NamedTuple):
    """Puts a snapshot's questions to the file system. It takes locations, and turns each failure into an answer."""

    files: FileSystem
    root: str

    def listing(self, folder: str) -> Listing | None:
        try:
            return self.files.listing(folder)
        except (FileNotFoundError, NotADirectoryError):
            return Listing()
        except OSError:
            return None

    def status(self, location: str) -> Status | None:
        with suppress(OSError):
            return self.files.status(location)
        return None

    def real_location(self, location: str) -> str:
        with suppress(OSError):
            return self.files.real_location(location)
        return location

    def is_file(self, location: str) -> bool:
        status = self.status(location)
        return status is not None and status.is_file

    def version(self, location: str) -> Hashable:
        stamp = self.files.stamp(location)
        # A file too fresh for a stamp gets a version that equals no other.
        return object() if stamp is None else stamp

    def source(self, location: str) -> Source | Unreadable | None:
        try:
            if self._readable_size(location) > MAX_TEXT_BYTES:
                return TOO_LARGE
            return Source(*decode(self.files.read(location)))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ConnectionError:
            return NOT_DOWNLOADED
        except OSError as error:
            return Unreadable(cause_of(error))

    def content(self, location: str) -> Content | None:
        try:
            size = self._readable_size(location)
        except OSError:
            return None
        try:
            head = self.files.read(location, _HEAD_BYTES)
            if head.startswith(LFS_POINTER.encode()):
                return Content(size, head, is_lfs_pointer=True)
            end = json_end(head, size) if is_gltf(location) else None
            if end is None:
                return Content(size, head, pixels=self.pixels(location, head) if begins_as_picture(head) else None)
            return Content(size, head, parse_model(head[:end] if end <= len(head) else self.files.read(location, end)))
        except OSError:
            return Content(size, None)

    def pixels(self, location: str, head: bytes = b"") -> tuple[int, int] | None:
        if pixels := _pixels_in(head):
            return pixels
        with suppress(OSError):
            for limit in _IMAGE_HEADER_BYTES:
                start = self.files.read(location, limit)
                if (pixels := _pixels_in(start)) or len(start) < limit:
                    break
        return pixels

    def sha256(self, location: str) -> str | None:
        import hashlib

        return None if (data := self._all_bytes(location)) is None else hashlib.sha256(data).hexdigest()

    def object_id(self, location: str) -> str | None:
        return None if (data := self._all_bytes(location)) is None else object_id_of(data)

    def holds_crlf(self, location: str) -> bool:
        return b"\r\n" in (self._all_bytes(location) or b"")

    def _all_bytes(self, location: str) -> bytes | None:
        """The whole file. None if it cannot be read, or is too large to be published anyway."""
        with suppress(OSError):
            return self.files.read(location) if self._readable_size(location) <= GITHUB_LIMIT else None
        return None

    def _readable_size(self, location: str) -> int:
        """The file's size. Raises OSError for a pipe, which would never end, and for a link out of the mod."""
        files = self.files
        status = files.status(location)
        if status.is_link:
            # A settings file above the mod may link within its own folder.
            home = self.root if below(location, self.root) else parent(location)
            if not below(files.real_location(location), files.real_location(home), windows=files.is_windows):
                raise OSError("it is a symbolic link that leads out of the mod")
        if not status.is_file:
            raise OSError("it is not a regular file")
        return status.size


def _pixels_in(start: bytes) -> tuple[int, int] | None:
    """A picture's width and height, if these first bytes of it hold them."""
    import imagesize

    with suppress(ValueError):
        # It gives -1 for what it cannot read.
        width, height = imagesize.get(BytesIO(start))
        if 0 < width < 2**32 and 0 < height < 2**32:
            return int(width), int(height)
    return None


def object_id_of(data: bytes) -> str:
    """The hash under which git stores these bytes, in a repository that uses SHA-1 as GitHub's do."""
    import hashlib

    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


def cause_of(error: OSError) -> str:
    """The system's reason for an error, as it follows a colon in a message."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]
