"""The only code that changes an author's files. It makes all of a change or none of it."""

import signal
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from errno import EEXIST
from typing import NamedTuple

from diceytable_ls.files.locations import folders_upward, join, parent
from diceytable_ls.files.move_steps import in_steps, temporary_name
from diceytable_ls.files.snapshot import Snapshot, Source, cause_of
from diceytable_ls.files.system import FileSystem
from diceytable_ls.text.quoting import quote

# On Windows, a virus scanner or a sync client may hold a file for a moment.
_RETRIES, _RETRY_SECONDS = 10, 0.1
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class WriteError(Exception):
    """Says why nothing was changed."""


class HalfDoneError(WriteError):
    """A step failed, and so did taking back an earlier one. Says what the author has to do."""


class Replacement(NamedTuple):
    path: str
    # With every link followed.
    location: str
    data: bytes


def replace_files(
    snapshot: Snapshot,
    sources: Mapping[str, Source],
    moves: Mapping[str, str] = {},
    last_step: Callable[[], None] | None = None,
) -> None:
    """Replaces files that were read through the snapshot, then makes the moves, and then takes the last step.

    Paths are relative to the snapshot's folder. If any step raises, the ones before it are taken back.
    """
    replacements = replacements_for(snapshot, sources)
    transaction = _Transaction(snapshot.host.files, snapshot.root)
    with _stop_signals_held_back() as stop_signals:
        try:
            prepared = [transaction.prepare(replacement) for replacement in replacements]
            _require_unchanged(snapshot, sources)
            if stop_signals:
                raise WriteError("nothing was written, since the program was told to stop.")
            for one in prepared:
                transaction.swap_in(one)
            for old, new in in_steps(moves):
                transaction.move(old, new)
            if last_step:
                last_step()
        except BaseException:
            transaction.take_back()
            raise
        finally:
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


def replacements_for(snapshot: Snapshot, sources: Mapping[str, Source]) -> list[Replacement]:
    """One for each real file. It writes nothing, and raises WriteError where writing is sure to fail."""
    files = snapshot.host.files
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


def _require_unchanged(snapshot: Snapshot, sources: Mapping[str, Source]) -> None:
    current = Snapshot(snapshot.host, snapshot.root)
    for path in sources:
        if current.source(path) != snapshot.source(path):
            raise WriteError(f"{quote(path)} changed in the meantime, so nothing was written.")


class _Prepared(NamedTuple):
    replacement: Replacement
    # The locations of two temporary files.
    new_version: str
    old_version: str


class _Transaction:
    """Makes the changes one at a time, and remembers how to take each back."""

    def __init__(self, files: FileSystem, root: str) -> None:
        self._files, self._root = files, root
        self._temporary_files: set[str] = set()
        self._new_folders: list[str] = []
        self._renames_back: list[tuple[str, str]] = []

    def prepare(self, replacement: Replacement) -> _Prepared:
        """Writes both versions beforehand, so that neither the change nor its undoing can run out of room."""
        path, location, data = replacement
        with _failure_told_of(path):
            new_version = self._temporary_file(parent(location), data, like=location)
            # Not beside the file, whose folder may be about to move.
            old_version = self._temporary_file(self._root, self._files.read(location), like=location)
        return _Prepared(replacement, new_version, old_version)

    def swap_in(self, prepared: _Prepared) -> None:
        path, location, _ = prepared.replacement
        with _failure_told_of(path):
            self._rename(prepared.new_version, location)
        self._renames_back.append((prepared.old_version, location))

    def move(self, old: str, new: str) -> None:
        source, target = join(self._root, old), join(self._root, new)
        try:
            if _exists(self._files, target):
                raise FileExistsError(EEXIST, "That already exists")
            folders = folders_upward(parent(target))
            self._new_folders += [folder for folder in folders if not _exists(self._files, folder)]
            self._rename(source, target)
        except OSError as error:
            raise WriteError(f"{quote(old)} could not move to {quote(new)}: {cause_of(error)}.") from None
        self._renames_back.append((target, source))

    def take_back(self) -> None:
        stuck = []
        for source, target in reversed(self._renames_back):
            try:
                self._rename(source, target)
            except OSError as error:
                self._temporary_files.discard(source)
                stuck.append(f'Move "{source}" to "{target}" yourself ({cause_of(error)}).')
        for folder in sorted(self._new_folders, key=len, reverse=True):
            with suppress(OSError):
                self._files.remove(folder)
        if stuck:
            raise HalfDoneError(f"a change failed halfway, and not all of it could be taken back. {' '.join(stuck)}")

    def remove_temporary_files(self) -> None:
        for location in self._temporary_files:
            with suppress(OSError):
                self._files.remove(location)

    def _temporary_file(self, folder: str, data: bytes, like: str) -> str:
        location = join(folder, temporary_name())
        self._temporary_files.add(location)
        self._files.create(location, data, like)
        return location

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
def _failure_told_of(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"{quote(path)} was left as it is: {cause_of(error)}.") from None


@contextmanager
def _stop_signals_held_back() -> Iterator[list[int]]:
    """Ctrl+C and the like take effect only when the block has ended. Meanwhile they gather in the list."""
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
