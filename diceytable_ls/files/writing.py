"""The only code that changes an author's files. It makes all of a change or none of it."""

import signal
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from errno import EEXIST
from itertools import count
from typing import NamedTuple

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


class Replacement(NamedTuple):
    """The new content of one file."""

    path: str
    # With every link followed.
    location: str
    data: bytes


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
    transaction = _Transaction(host.files, snapshot.root)
    with _stop_signals_held_back() as stop_signals:
        try:
            prepared = [transaction.prepare(replacement) for replacement in replacements]
            waiting = {path: transaction.prepare_new_file(path, data) for path, data in new_files.items()}
            _require_unchanged(host, snapshot, sources)
            if stop_signals:
                raise WriteError("nothing was written, since the program was told to stop.")
            for one in prepared:
                transaction.swap_in(one)
            for path, location in waiting.items():
                transaction.add(location, path)
            for old, new in in_steps(moves, transaction.temporary_path):
                transaction.move(old, new)
            if last_step:
                last_step()
        except BaseException:
            transaction.take_back()
            raise
        transaction.remove_temporary_files()


def write_file(files: FileSystem, location: str, data: bytes, shown_as: str) -> None:
    """Makes or replaces one file, which need not be in any mod. Raises WriteError, and the file is then as it was."""
    with _failure_told_of(shown_as), _stop_signals_held_back():
        location = files.real_location(location)
        if not _exists(files, location):
            files.create(location, data)
            return
        transaction = _Transaction(files, parent(location))
        try:
            transaction.swap_in(transaction.prepare(Replacement(shown_as, location, data)))
        finally:
            transaction.remove_temporary_files()


def remove_file(files: FileSystem, location: str) -> None:
    """Deletes one file, which need not be in any mod. Raises WriteError."""
    with _failure_told_of(location):
        files.remove(location)


def replacements_for(files: FileSystem, snapshot: Snapshot, sources: Mapping[str, Source]) -> list[Replacement]:
    """What to write to each real file. It writes nothing, and raises WriteError where writing is sure to fail."""
    by_location: dict[str, Replacement] = {}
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
        by_location.setdefault(location, Replacement(path, location, data))
    return list(by_location.values())


def _require_unchanged(host: Host, snapshot: Snapshot, sources: Mapping[str, Source]) -> None:
    current = Snapshot(host, snapshot.root)
    for path in sources:
        if current.source(path) != snapshot.source(path):
            raise WriteError(f"{quote(path)} changed in the meantime, so nothing was written.")


class _Prepared(NamedTuple):
    """A replacement whose new and old versions stand ready as temporary files."""

    replacement: Replacement
    # The locations of two temporary files.
    new_version: str
    old_version: str


class _Transaction:
    """Makes the changes one at a time, and remembers how to take each back.

    Its temporary files lie in one folder that tells git to ignore it, so a run that is killed leaves nothing to commit.
    """

    def __init__(self, files: FileSystem, root: str) -> None:
        self._files, self._root = files, root
        self._temporary_folder = temporary_name()
        self._ignore_file = join(root, f"{self._temporary_folder}/.gitignore")
        self._temporary_files: set[str] = set()
        self._temporary_numbers = count(1)
        self._new_folders: list[str] = []
        self._renames_back: list[tuple[str, str]] = []
        self._is_half_done = False

    def temporary_path(self) -> str:
        """A free path in the temporary folder, which the first call makes. Raises WriteError."""
        number = next(self._temporary_numbers)
        if number == 1:
            try:
                self._note_new_folders(self._root)
                self._files.create(self._ignore_file, b"*\n")
            except OSError as error:
                raise WriteError(f"nothing can be written in that folder: {cause_of(error)}.") from None
        return f"{self._temporary_folder}/{number}"

    def prepare(self, replacement: Replacement) -> _Prepared:
        """Writes both versions beforehand, so that neither the change nor its undoing can run out of room."""
        path, location, data = replacement
        with _failure_told_of(path):
            new_version = self._temporary_file(data, like=location)
            old_version = self._temporary_file(self._files.read(location), like=location)
        return _Prepared(replacement, new_version, old_version)

    def prepare_new_file(self, path: str, data: bytes) -> str:
        """Gives the location of a temporary file with this content."""
        with _failure_told_of(path, "could not be made"):
            return self._temporary_file(data)

    def swap_in(self, prepared: _Prepared) -> None:
        path, location, _ = prepared.replacement
        with _failure_told_of(path):
            self._rename(prepared.new_version, location)
        self._renames_back.append((prepared.old_version, location))

    def add(self, temporary_file: str, path: str) -> None:
        with _failure_told_of(path, "could not be made"):
            self._rename_to_free_place(temporary_file, join(self._root, path))

    def move(self, old: str, new: str) -> None:
        with _failure_told_of(old, f"could not move to {quote(new)}"):
            self._rename_to_free_place(join(self._root, old), join(self._root, new))

    def take_back(self) -> None:
        stuck = []
        for source, target in reversed(self._renames_back):
            try:
                self._rename(source, target)
            except OSError as error:
                self._temporary_files.discard(source)
                stuck.append(f'Move "{source}" to "{target}" yourself ({cause_of(error)}).')
        self._is_half_done = bool(stuck)
        self.remove_temporary_files()
        self._remove(sorted(self._new_folders, key=len, reverse=True))
        if stuck:
            raise HalfDoneError(f"a change failed halfway, and not all of it could be taken back. {' '.join(stuck)}")

    def remove_temporary_files(self) -> None:
        self._remove(self._temporary_files)
        if not self._is_half_done:
            self._remove([self._ignore_file, parent(self._ignore_file)])

    def _remove(self, locations: Iterable[str]) -> None:
        for location in locations:
            with suppress(OSError):
                self._files.remove(location)

    def _temporary_file(self, data: bytes, like: str | None = None) -> str:
        location = join(self._root, self.temporary_path())
        self._temporary_files.add(location)
        self._files.create(location, data, like)
        return location

    def _rename_to_free_place(self, source: str, target: str) -> None:
        if _exists(self._files, target):
            raise FileExistsError(EEXIST, "That already exists")
        self._note_new_folders(parent(target))
        self._rename(source, target)
        self._renames_back.append((target, source))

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
