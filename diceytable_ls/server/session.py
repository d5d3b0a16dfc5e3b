"""One mod as the server holds it: its latest version, and its places in the client's terms."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lsprotocol import types

from diceytable_ls.files.locations import below, parent
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import SETTINGS
from diceytable_ls.server.client import Client
from diceytable_ls.server.uris import child_uri
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import Changes, Edit
from diceytable_ls.text.lines import LineIndex

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Buffer:
    """A file that is open in the editor."""

    uri: str
    version: int
    # Shared by the findings of this version and the edit that makes the next.
    lines: LineIndex
    # VS Code keeps a document open after its file is renamed away. It then counts only while a file has its name.
    was_renamed: bool = False

    @property
    def text(self) -> str:
        return self.lines.text


def log_crash(code: str, error: Exception) -> None:
    logger.error("The rule %s failed", code, exc_info=error)


class Session:
    """One mod that the server reports on: its latest version, its findings and its open files.

    Only `mod`, and what uses it, reads files. A read may be cut short (see Server), so flags are cleared last.
    """

    def __init__(self, host: Host, root: str, root_uri: str, client: Client, all_buffers: Mapping[str, Buffer]) -> None:
        self.root, self.is_published = root, False
        self._host, self._root_uri, self._client, self._all_buffers = host, root_uri, client, all_buffers
        self._mod: Mod | None = None
        self._buffers: dict[str, Buffer] = {}
        self._is_edited = self._is_disk_changed = True
        self._results = Results()
        self._checked: tuple[Mod, list[Finding]] | None = None
        self._lines: dict[str, LineIndex] = {}

    def path_on_disk(self, location: str) -> str | None:
        """The way from the mod's folder to a location in it, or to a settings file above it. None for any other."""
        windows = self._host.files.is_windows
        if location.endswith("/" + SETTINGS) and (way_down := below(self.root, parent(location), windows=windows)):
            return "../" * len(way_down.split("/")) + SETTINGS
        return below(location, self.root, windows=windows)

    def invalidate(self, *, disk: bool) -> None:
        self.is_published, self._is_edited = False, True
        self._is_disk_changed |= disk

    def catch_up(self) -> None:
        """Looks at the disk now. An edit to a closed file that was worked out on outdated text would corrupt it."""
        before = self.mod
        self._mod = before.refreshed()
        if self._mod is not before:
            self.is_published = False

    @property
    def mod(self) -> Mod:
        if self._mod and not self._is_edited:
            return self._mod
        if self._mod is None:
            self._mod = Mod.load(self._host, self.root, RULES)
        elif self._is_disk_changed or not self._client.watches_files:
            self._mod = self._mod.refreshed()
        self._is_disk_changed = False
        paths = ((self.path_on_disk(location), buffer) for location, buffer in self._all_buffers.items())
        on_disk = self._mod.tree.walk.files
        self._buffers = {path: buffer for path, buffer in paths if path and (path in on_disk or not buffer.was_renamed)}
        self._mod = self._mod.with_buffers({path: buffer.text for path, buffer in self._buffers.items()})
        self._is_edited = False
        return self._mod

    @property
    def buffers(self) -> dict[str, Buffer]:
        """The open files, by their paths in the mod."""
        tree = self.mod.tree
        return {tree.from_disk(path): buffer for path, buffer in self._buffers.items()}

    @property
    def findings(self) -> list[Finding]:
        mod = self.mod
        if self._checked is None or self._checked[0] is not mod:
            self._checked = mod, check(mod, log_crash, self._results)
        return self._checked[1]

    def path_of(self, path_on_disk: str) -> str:
        """What the mod calls a file that the editor has named."""
        return self.mod.tree.from_disk(path_on_disk)

    def uri(self, path: str) -> str:
        buffer = self._buffer(path)
        return buffer.uri if buffer else child_uri(self._root_uri, self.mod.tree.on_disk(path))

    def version(self, path: str) -> int | None:
        buffer = self._buffer(path)
        return buffer.version if buffer else None

    def lines(self, path: str) -> LineIndex:
        text = self.mod.text(path)
        buffer = self._buffer(path)
        if buffer and buffer.text is text:
            return buffer.lines
        if path not in self._lines or self._lines[path].text is not text:
            self._lines[path] = LineIndex(text, self._client.units)
        return self._lines[path]

    def _buffer(self, path: str) -> Buffer | None:
        # Asking for the mod also brings the buffers up to date, so it must come first.
        on_disk = self.mod.tree.on_disk(path)
        return self._buffers.get(on_disk)

    def offset(self, path: str, position: types.Position) -> int:
        return self.lines(path).offset(position.line, position.character)

    def range(self, path: str, span: Span) -> types.Range:
        # The start of a file needs no text, and the file may be a binary.
        start, end = ((0, 0), (0, 0)) if span == (0, 0) else map(self.lines(path).position, span)
        return types.Range(types.Position(*start), types.Position(*end))

    def location(self, path: str, span: Span) -> types.Location:
        return types.Location(self.uri(path), self.range(path, span))

    def text_edits(self, path: str, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(path, Span(start, end)), text) for start, end, text in edits]

    def document_edits(self, changes: Changes) -> list[types.TextDocumentEdit]:
        return [
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(uri=self.uri(path), version=self.version(path)),
                self.text_edits(path, sorted(edits)),
            )
            for path, edits in changes.items()
            if edits
        ]
