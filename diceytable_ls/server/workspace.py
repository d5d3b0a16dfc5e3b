"""The open buffers, and the mods that they belong to."""

import os
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.mod.discovery import root_above
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Buffer, Session
from diceytable_ls.server.uris import child_uri, parent_uri, path_of, relative
from diceytable_ls.text.lines import LineIndex


class Located(NamedTuple):
    session: Session
    path: str


class Workspace:
    def __init__(self) -> None:
        self.client = Client()
        self.sessions: dict[str, Session] = {}
        # Folders whose mod is reported on even while none of its files is open.
        self._folders: list[str] = []
        self._buffers: dict[str, Buffer] = {}

    def watch_folders(self, added: Iterable[str], removed: Container[str] = ()) -> None:
        self._folders = [uri for uri in (*self._folders, *added) if uri not in removed]
        self._find_mods()

    def open(self, document: types.TextDocumentItem) -> None:
        if absolute := path_of(document.uri):
            self._buffers[absolute] = Buffer(document.uri, document.version, document.text)
            self.touch(document.uri, disk=True)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._buffers.get(path_of(params.text_document.uri) or "")
        if buffer is None:
            return
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                lines = LineIndex(buffer.text, self.client.units)
                start, end = sorted(
                    lines.offset(at.line, at.character) for at in (change.range.start, change.range.end)
                )
                buffer.text = "".join((buffer.text[:start], change.text, buffer.text[end:]))
            else:
                buffer.text = change.text
        buffer.uri, buffer.version = params.text_document.uri, params.text_document.version
        self.touch(buffer.uri, disk=False)

    def close(self, uri: str) -> None:
        self._buffers.pop(path_of(uri) or "", None)
        self.touch(uri, disk=True)

    def touch(self, uri: str, *, disk: bool) -> None:
        """Something happened to this document, in the editor and perhaps on disk."""
        if disk:
            self._find_mods()
        else:
            self.locate(uri)
        for session in self._sessions_around(uri):
            session.invalidate(disk=disk)

    def disk_changed(self, uris: list[str]) -> None:
        """Without any URI, anything may have changed."""
        affected = (
            {session for uri in uris for session in self._sessions_around(uri)} if uris else self.sessions.values()
        )
        for session in affected:
            session.invalidate(disk=True)
        self._find_mods()

    def locate(self, uri: str) -> Located | None:
        """The mod that holds this file or folder. From then on it is reported on."""
        absolute = path_of(uri)
        root = root_above(os.path.dirname(absolute), self._buffers) if absolute else None
        path = relative(absolute, root) if absolute and root else None
        if root is None or path is None:
            return None
        key = os.path.normcase(root)
        if key not in self.sessions:
            self.sessions[key] = Session(root, parent_uri(uri, len(path.split("/"))), self.client, self._buffers)
        return Located(self.sessions[key], path)

    def json_file(self, document: types.TextDocumentIdentifier) -> tuple[Session, JsonFile] | None:
        located = self.locate(document.uri)
        file = located.session.mod.json_file(located.path) if located else None
        return (located.session, file) if located and file else None

    def serves(self, uri: str) -> bool:
        """Whether we report on this JSON file, so that a client can keep its own JSON support out of the way."""
        found = self.json_file(types.TextDocumentIdentifier(uri))
        return found is not None and any(file.path == found[1].path for file in found[0].mod.json_files)

    def is_a_mod(self, session: Session) -> bool:
        return root_above(session.root, self._buffers) == session.root

    def _find_mods(self) -> None:
        """A manifest that comes or goes changes which mod an open file belongs to."""
        for buffer in self._buffers.values():
            self.locate(buffer.uri)
        for folder in self._folders:
            self.locate(child_uri(folder.removesuffix("/"), MANIFEST))

    def _sessions_around(self, uri: str) -> Iterator[Session]:
        """The mods that hold this path, or that it holds."""
        absolute = path_of(uri)
        for session in self.sessions.values() if absolute else ():
            if absolute and (session.path_in_mod(absolute) or relative(os.path.join(session.root, "."), absolute)):
                yield session
