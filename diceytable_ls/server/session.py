"""One mod as the server holds it: its latest snapshot, and its places in the client's terms."""

import logging
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lsprotocol import types

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.lint.rule import Finding, Rule
from diceytable_ls.mod.changes import Changes
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.store import Store
from diceytable_ls.schemas.conventions import SETTINGS
from diceytable_ls.server.client import Client
from diceytable_ls.server.uris import child_uri, relative
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import LineIndex

logger = logging.getLogger(__name__)
# Some editors announce a watcher and then miss events, so none is trusted for longer than this.
_TRUSTED_SECONDS = 2


@dataclass(eq=False)
class Buffer:
    uri: str
    version: int
    text: str


def log_crash(rule: Rule, error: Exception) -> None:
    logger.error("The rule %s failed", rule.code, exc_info=error)


class Session:
    def __init__(self, root: str, root_uri: str, client: Client, all_buffers: Mapping[str, Buffer]) -> None:
        self.root, self._root_uri, self._client, self._all_buffers = root, root_uri, client, all_buffers
        self.store = Store(root, RULES)
        self.is_published = False
        self.buffers: dict[str, Buffer] = {}
        self._mod: Mod | None = None
        self._findings: list[Finding] | None = None
        self._lines: dict[str, LineIndex] = {}
        self._scanned_at: float | None = None

    def path_in_mod(self, absolute: str) -> str | None:
        """Also for a settings file above the mod."""
        if absolute.endswith(os.sep + SETTINGS) and (below := relative(self.root, absolute.removesuffix(SETTINGS))):
            return "../" * len(below.split("/")) + SETTINGS
        return relative(absolute, self.root)

    def invalidate(self, *, disk: bool) -> None:
        self._mod, self.is_published = None, False
        if disk:
            self._scanned_at = None

    def catch_up(self) -> None:
        """For edits to files that are not open: worked out on outdated text, they would corrupt the file."""
        disk = self.store.disk
        generation = disk.generation
        disk.refresh(binaries=False)
        if disk.generation != generation:
            self.invalidate(disk=True)

    @property
    def mod(self) -> Mod:
        if self._mod is None:
            if self._scanned_at is None or time.monotonic() - self._scanned_at > _TRUSTED_SECONDS:
                self.store.disk.refresh()
                self._scanned_at = time.monotonic()
            elif not self._client.watches_files:
                self.store.disk.refresh(binaries=False)
            paths = ((self.path_in_mod(absolute), buffer) for absolute, buffer in self._all_buffers.items())
            self.buffers = {path: buffer for path, buffer in paths if path}
            self._mod = Mod(self.store, {path: buffer.text for path, buffer in self.buffers.items()})
            self._findings = None
        return self._mod

    @property
    def findings(self) -> list[Finding]:
        mod = self.mod
        if self._findings is None:
            self._findings = check(mod, log_crash)
        return self._findings

    def uri(self, path: str) -> str:
        return self.buffers[path].uri if path in self.buffers else child_uri(self._root_uri, path)

    def version(self, path: str) -> int | None:
        return self.buffers[path].version if path in self.buffers else None

    def lines(self, path: str) -> LineIndex:
        text = self.mod.text(path)
        if path not in self._lines or self._lines[path].text is not text:
            self._lines[path] = LineIndex(text, self._client.units)
        return self._lines[path]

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
