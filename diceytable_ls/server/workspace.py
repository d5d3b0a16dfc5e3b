"""The open buffers, and the mods that they belong to.

A notification only leaves a mark here and reads no file. The reading waits for a request, or for the server to be idle.
"""

import logging
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple

from lsprotocol import types

from diceytable_ls.files.locations import below, parent
from diceytable_ls.files.system import Host
from diceytable_ls.git.repository import IGNORE_FILE, PATTERN_FILES
from diceytable_ls.mod.discovery import root_above, roots_below
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, extension_of, name_of
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Buffer, Session
from diceytable_ls.server.uris import child_uri, location_of, parent_uri
from diceytable_ls.text.lines import LineIndex

logger = logging.getLogger(__name__)


class Located(NamedTuple):
    """A file or a folder, and the mod that holds it."""

    session: Session
    # As the mod spells it.
    path: str


class Workspace:
    """All that the editor has open: its buffers, and a session for each mod."""

    def __init__(self, host: Host) -> None:
        self.host, self.client = host, Client(types.InitializeParams(types.ClientCapabilities()))
        self.sessions: dict[str, Session] = {}
        # What a notification has left to do, because it takes reading files.
        self.jobs_for_idle: list[Callable[[], None]] = []
        self._windows = host.files.is_windows
        # The URIs of folders whose mods are reported on even while none of their files is open.
        self._folders: list[str] = []
        # By location.
        self._buffers: dict[str, Buffer] = {}
        self._must_locate_buffers = self._must_search_folders = False
        # The mods that the last search of those folders found.
        self._found: set[Session] = set()

    def location_of(self, uri: str) -> str | None:
        return location_of(uri, self.host.files.schemes, windows=self._windows)

    def watch_folders(self, added: Iterable[str], removed: Container[str] = ()) -> None:
        self._folders = [uri for uri in (*self._folders, *added) if uri not in removed]
        self._must_search_folders = True

    def open(self, document: types.TextDocumentItem) -> None:
        if location := self.location_of(document.uri):
            lines = LineIndex(document.text, self.client.units)
            self._buffers[location] = Buffer(document.uri, document.version, lines)
            self.touch(document.uri, disk=True)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._buffers.get(self.location_of(params.text_document.uri) or "")
        if buffer is None:
            return
        for change in params.content_changes:
            text = change.text
            if isinstance(change, types.TextDocumentContentChangePartial):
                ends = change.range.start, change.range.end
                start, end = sorted(buffer.lines.offset(at.line, at.character) for at in ends)
                text = "".join((buffer.text[:start], text, buffer.text[end:]))
            buffer.lines = LineIndex(text, self.client.units)
        buffer.uri, buffer.version = params.text_document.uri, params.text_document.version
        self.touch(buffer.uri, disk=False)

    def close(self, uri: str) -> None:
        self._buffers.pop(self.location_of(uri) or "", None)
        self.touch(uri, disk=True)

    def renamed(self, old_uri: str, new_uri: str) -> None:
        """Takes note that the editor has renamed a file or a folder."""
        if old := self.location_of(old_uri):
            for location, buffer in self._buffers.items():
                buffer.was_renamed |= below(location + "/", old) is not None
        self.disk_changed([old_uri, new_uri])

    def touch(self, uri: str, *, disk: bool) -> None:
        """Marks the mods around a document as outdated, since it has changed in the editor and perhaps on disk."""
        sessions = list(self._sessions_around(uri))
        for session in sessions:
            session.invalidate(disk=disk)
        # A manifest that comes or goes changes which mod an open file belongs to.
        self._must_locate_buffers |= disk or not sessions

    def disk_changed(self, uris: list[str]) -> None:
        """Marks the mods around these files as outdated. Without any URI, anything may have changed."""
        for uri in uris:
            self.touch(_affected_by(uri), disk=True)
            self._must_search_folders |= self._may_bring_a_mod(uri)
        if not uris:
            for session in self.sessions.values():
                session.invalidate(disk=True)
            self._must_locate_buffers = self._must_search_folders = True

    def run_jobs(self) -> None:
        """Runs `jobs_for_idle`. A job that a read cuts short (see Server) stays there. One that fails does not."""
        while self.jobs_for_idle:
            try:
                self.jobs_for_idle[0]()
            except Exception:
                logger.exception("Could not finish what a notification began")
            del self.jobs_for_idle[0]

    def update_sessions(self) -> None:
        """Gives a session to each mod that has an open file or lies in a watched folder, and ends those that are over.

        A session is over once its manifest is gone, or once it has left the watched folders and has no file open.
        """
        if self._must_locate_buffers:
            for buffer in self._buffers.values():
                self._session_holding(buffer.uri)
            self._must_locate_buffers = False
        if self._must_search_folders:
            found = {session for uri in self._folders for session in self._search(uri.removesuffix("/"))}
            left = {session for session in self._found - found if not any(map(session.path_on_disk, self._buffers))}
            self.sessions = {key: session for key, session in self.sessions.items() if session not in left}
            self._found, self._must_search_folders = found, False
        for key, session in list(self.sessions.items()):
            if not session.is_published and root_above(self.host.files, session.root, self._buffers) != session.root:
                del self.sessions[key]

    def locate(self, uri: str) -> Located | None:
        """The mod that holds this file or folder. From then on it is reported on."""
        found = self._session_holding(uri)
        return Located(found[0], found[0].path_of(found[1])) if found else None

    def json_file(self, document: types.TextDocumentIdentifier) -> tuple[Session, JsonFile] | None:
        located = self.locate(document.uri)
        file = located.session.mod.json_file(located.path) if located else None
        return (located.session, file) if located and file else None

    def cursor(self, params: Any) -> tuple[Session, JsonFile | ScriptFile, int] | None:
        """The mod, the file and the offset that a request's `text_document` and `position` name."""
        if not (located := self.locate(params.text_document.uri)):
            return None
        session, path = located
        script = session.mod.script
        file = script if script and script.path == path else session.mod.json_file(path)
        return (session, file, session.offset(path, params.position)) if file else None

    def serves(self, uri: str) -> bool:
        """Whether we report on this JSON file, so that a client can keep its own JSON support out of the way."""
        found = self.json_file(types.TextDocumentIdentifier(uri))
        return found is not None and any(file.path == found[1].path for file in found[0].mod.json_files)

    def _session_holding(self, uri: str) -> tuple[Session, str] | None:
        """The session of the mod that holds this URI, and the path from its folder as the disk spells it."""
        location = self.location_of(uri)
        root = root_above(self.host.files, parent(location), self._buffers) if location else None
        path = below(location, root) if location and root else None
        if root is None or not path:
            return None
        key = root.lower() if self._windows else root
        if key not in self.sessions:
            root_uri = parent_uri(uri, len(path.split("/")))
            self.sessions[key] = Session(self.host, root, root_uri, self.client, self._buffers)
        return self.sessions[key], path

    def _search(self, folder_uri: str) -> list[Session]:
        folder = self.location_of(folder_uri + "/")
        if folder is None:
            return []
        if around := self._session_holding(child_uri(folder_uri, MANIFEST)):
            return [around[0]]
        roots = roots_below(self.host, folder, only_near=True)
        found = (self._session_holding(child_uri(folder_uri, f"{below(root, folder)}/{MANIFEST}")) for root in roots)
        return [session for session, _ in filter(None, found)]

    def _may_bring_a_mod(self, uri: str) -> bool:
        """Whether this is a manifest, an ignore file or a folder. A folder that is moved in gives only one event."""
        if name_of(uri) in (*MANIFESTS, IGNORE_FILE):
            return True
        return not (extension_of(uri) or "/.git/" in uri or any(self._sessions_around(uri)))

    def _sessions_around(self, uri: str) -> Iterator[Session]:
        """The mods that hold this location, or that it holds."""
        location = self.location_of(uri)
        if location is None:
            return
        for session in self.sessions.values():
            if session.path_on_disk(location) or below(session.root + "/", location, windows=self._windows) is not None:
                yield session


def _affected_by(uri: str) -> str:
    """The file itself, or for git's own files the folder that has them, since they matter to every mod in it."""
    if "/.git/" in uri:
        return uri.partition("/.git/")[0]
    return parent_uri(uri, 1) if name_of(uri) in PATTERN_FILES else uri
