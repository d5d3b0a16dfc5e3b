"""The only code that changes an author's files. It makes all of a change or none of it."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from errno import EEXIST
from typing import Self

from diceytable_ls.files.locations import folders_upward, join, parent
from diceytable_ls.files.moving import in_steps, temporary_name
from diceytable_ls.files.snapshot import Snapshot, Source, cause_of
from diceytable_ls.files.system import FileSystem, Host
from diceytable_ls.text.quoting import quote

# On Windows, a virus scanner or a sync client may hold a file for a moment.
_RETRIES, _RETRY_SECONDS = 10, 0.1
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class WriteError(Exception):
    """Says why nothing was changed."""


class HalfDoneError(WriteError):
    """A step failed, and so did taking back an earlier one. Says what the author has to do."""


def replace_files(
    host: Host,
    snapshot: Snapshot,
    sources: Mapping[str, Source],
    *,
    new_files: Mapping[str, bytes] = {},
    moves: Mapping[str, str] = {},
    last_step: Callable[[], None] | None = None,
) -> None:
    """Replaces files that were read through the snapshot, makes the new files and the moves, and takes the last step.

    Paths are relative to the snapshot's folder. If any step raises, the ones before it are taken back.
    """
    replacements = replacements_for(host.files, snapshot, sources)
    with _stop_signals_held_back() as stop_signals, _Transaction(host.files, snapshot.root) as transaction:
        for location, (path, data) in replacements.items():
            transaction.prepare(path, location, data)
        for path, data in new_files.items():
            transaction.prepare(path, join(snapshot.root, path), data, is_new=True)
        current = Snapshot(host, snapshot.root)
        for path in sources:
            if current.source(path) != snapshot.source(path):
                raise WriteError(f"{quote(path)} changed in the meantime, so nothing was written.")
        if stop_signals:
            raise WriteError("nothing was written, since the program was told to stop.")
        transaction.put_in_place()
        for old, new in in_steps(moves, transaction.temporary_path):
            with _failure_told_of(old, f"could not move to {quote(new)}"):
                transaction.move(join(snapshot.root, old), join(snapshot.root, new))
        if last_step:
            last_step()


def write_file(files: FileSystem, location: str, data: bytes, shown_as: str) -> None:
    """Makes or replaces one file, which need not be in any mod. Raises WriteError, and the file is then as it was."""
    with _failure_told_of(shown_as), _stop_signals_held_back():
        location = files.real_location(location)
        with _Transaction(files, parent(location)) as transaction:
            transaction.prepare(shown_as, location, data, is_new=not _exists(files, location))
            transaction.put_in_place()


def remove_file(files: FileSystem, location: str) -> None:
    """Deletes one file, which need not be in any mod. Raises WriteError."""
    with _failure_told_of(location):
        files.remove(location)


def replacements_for(
    files: FileSystem, snapshot: Snapshot, sources: Mapping[str, Source]
) -> dict[str, tuple[str, bytes]]:
    """The path and new bytes of each file, by its real location. Raises WriteError where writing is sure to fail."""
    by_location: dict[str, tuple[str, bytes]] = {}
    for path, source in sources.items():
        refusal = f"{quote(path)} was left as it is:"
        saved = snapshot.source(path)
        # Among what is never read is a link that leads out of the mod.
        if not isinstance(saved, Source):
            raise WriteError(f"{refusal} it could not be read.")
        if bad_byte := saved.encoding.first_bad_byte:
            raise WriteError(f"{refusal} it holds a stray byte (0x{bad_byte.value:02X}), which would be lost.")
        try:
            data = source.encoding.encode(source.text)
        except UnicodeEncodeError as error:
            character = quote(error.object[error.start])
            raise WriteError(f"{refusal} its encoding has no {character}. Save it as UTF-8.") from None
        with _failure_told_of(path):
            location = files.real_location(join(snapshot.root, path))
            if not files.status(location).is_writable:
                raise WriteError(f"{refusal} it is read-only.")
        by_location.setdefault(location, (path, data))
    return by_location


class _Transaction:
    """Makes changes one at a time. If its `with` block raises, it takes them all back.

    Its temporary files lie in one folder that tells git to ignore it, so a run that is killed leaves nothing to commit.
    """

    def __init__(self, files: FileSystem, root: str) -> None:
        self._files, self._root = files, root
        self._temporary_folder, self._temporary_count = temporary_name(), 0
        self._ignore_file = join(root, f"{self._temporary_folder}/.gitignore")
        self._temporary_files: set[str] = set()
        # Each file to write: its path, its location, and the temporary files with its new and its old version.
        self._prepared: list[tuple[str, str, str, str | None]] = []
        self._new_folders: list[str] = []
        self._renames_back: list[tuple[str, str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        stuck = []
        for source, target in reversed(self._renames_back if error_type else []):
            try:
                self._rename(source, target)
            except OSError as error:
                self._temporary_files.discard(source)
                stuck.append(f'Move "{source}" to "{target}" yourself ({cause_of(error)}).')
        own_folder = [] if stuck else [self._ignore_file, parent(self._ignore_file)]
        new_folders = sorted(self._new_folders, key=len, reverse=True) if error_type else []
        for location in (*self._temporary_files, *own_folder, *new_folders):
            with suppress(OSError):
                self._files.remove(location)
        if stuck:
            raise HalfDoneError(f"a change failed halfway, and not all of it could be taken back. {' '.join(stuck)}")

    def temporary_path(self) -> str:
        """A free path in the temporary folder, which the first call makes. Raises WriteError."""
        self._temporary_count += 1
        if self._temporary_count == 1:
            try:
                self._note_new_folders(self._root)
                self._files.create(self._ignore_file, b"*\n")
            except OSError as error:
                raise WriteError(f"nothing can be written in that folder: {cause_of(error)}.") from None
        return f"{self._temporary_folder}/{self._temporary_count}"

    def prepare(self, path: str, location: str, data: bytes, *, is_new: bool = False) -> None:
        """Writes a file's new and old version aside, so that neither the change nor its undoing can run out of room."""
        with _failure_told_of(path, "could not be made" if is_new else "was left as it is"):
            new_version = self._temporary_file(data, like=None if is_new else location)
            old_version = None if is_new else self._temporary_file(self._files.read(location), like=location)
        self._prepared.append((path, location, new_version, old_version))

    def put_in_place(self) -> None:
        """Gives each prepared file its new version."""
        for path, location, new_version, old_version in self._prepared:
            with _failure_told_of(path, "was left as it is" if old_version else "could not be made"):
                if old_version:
                    self._rename(new_version, location)
                    self._renames_back.append((old_version, location))
                else:
                    self.move(new_version, location)

    def move(self, source: str, target: str) -> None:
        """Renames a file or a folder to a location that is free. Raises OSError."""
        if _exists(self._files, target):
            raise FileExistsError(EEXIST, "That already exists")
        self._note_new_folders(parent(target))
        self._rename(source, target)
        self._renames_back.append((target, source))

    def _temporary_file(self, data: bytes, like: str | None) -> str:
        """Gives the location of a new temporary file, which has the permissions of the file `like`."""
        location = join(self._root, self.temporary_path())
        self._temporary_files.add(location)
        self._files.create(location, data, like)
        return location

    def _note_new_folders(self, innermost: str) -> None:
        self._new_folders += [folder for folder in folders_upward(innermost) if not _exists(self._files, folder)]

    def _rename(self, old: str, new: str) -> None:
        for _ in range(_RETRIES):
            try:
                return self._files.rename(old, new)
            except PermissionError:
                time.sleep(_RETRY_SECONDS)
        return self._files.rename(old, new)


def _exists(files: FileSystem, location: str) -> bool:
    try:
        files.status(location)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


@contextmanager
def _failure_told_of(path: str, outcome: str = "was left as it is") -> Iterator[None]:
    """Turns an OSError in the block into a WriteError that names the file, what became of it, and the cause."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"{quote(path)} {outcome}: {cause_of(error)}.") from None


@contextmanager
def _stop_signals_held_back() -> Iterator[list[int]]:
    """Holds back Ctrl+C and the like until the block has ended. Meanwhile they gather in the list."""
    received: list[int] = []
    handlers = {}
    for number in _STOP_SIGNALS:
        # Only the main thread may set a handler, and in a browser nothing may.
        with suppress(ValueError, OSError):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                handlers[number] = signal.signal(number, lambda arrived, _: received.append(arrived))
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
