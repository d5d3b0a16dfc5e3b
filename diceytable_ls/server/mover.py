"""Moves in the protocol's terms. An editor tells of one in several messages, so this remembers what is under way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.edit.moves.editor import Editor, Step, follow_explorer, plan_rename
from diceytable_ls.files.locations import way_to
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.uris import child_uri, parent_uri
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, workspace_edit

# The old location of a file and its new one.
_Ends = tuple[str | None, str | None]
# Stands for a place to which no relative path leads, such as another drive.
_ELSEWHERE = "../elsewhere/"


class _OfferedRename(NamedTuple):
    """Our answer to Rename. The author may cancel it in a preview, and no editor tells us so."""

    session: Session
    # The text that each edited file has once it is accepted.
    texts: Mapping[str, str]

    def is_accepted(self) -> bool:
        return any(self.session.mod.text(path) == text for path, text in self.texts.items())


class _Waiting(NamedTuple):
    """What is left to do once the editor has made the moves that it announced."""

    moves: frozenset[_Ends]
    next_edit: Callable[[], types.WorkspaceEdit | None]


class Mover:
    """Answers Rename on a path, and the editor's notices of moves.

    An editor announces the renames in an edit of ours back to us. Those must not be followed a second time.
    """

    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        # The renames in our latest edit that are not made yet.
        self._our_renames: frozenset[_Ends] = frozenset()
        # Set if that edit was an answer to Rename.
        self._offer: _OfferedRename | None = None
        self._waiting: _Waiting | None = None

    def rename(self, session: Session, path: str, typed_name: str) -> types.WorkspaceEdit | None:
        """The edit that moves a file. Raises PlanError."""
        move = plan_rename(self._workspace.host, session.mod, self._editor(session), path, typed_name)
        if not move.steps:
            return None
        edits, renames = session.document_edits(move.changes), _file_renames(session, move.steps)
        self._tell(move.remarks)
        self._waiting = None
        return self._our_edit(edits, renames, _OfferedRename(session, move.texts))

    def will_rename_files(self, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        files, offer = params.files, self._offer
        if offer is None or offer.is_accepted():
            others = [file for file in files if self._ends(file) not in self._our_renames]
            return self._follow(others) if others else None
        if self._may_be_early_notice(files):
            # An answer now would be applied on top of our own edit. After the move, the text shows if one is needed.
            self._waiting = _Waiting(
                self._all_ends(files), lambda: None if offer.is_accepted() else self._follow(files)
            )
            return None
        return self._follow(files)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        self._workspace.disk_changed([uri for file in params.files for uri in (file.old_uri, file.new_uri)])
        made, waiting = self._all_ends(params.files), self._waiting
        self._our_renames -= made
        if waiting is None:
            return
        if still_to_come := waiting.moves - made:
            self._waiting = waiting._replace(moves=still_to_come)
            return
        self._waiting = None
        # That edit may take reading files, which a notification must not do.
        self._workspace.jobs_for_idle.append(lambda: self._send(waiting.next_edit()))

    def _send(self, edit: types.WorkspaceEdit | None) -> None:
        if edit:
            ask_to_apply(self._connection, edit)

    def _may_be_early_notice(self, files: Sequence[types.FileRename]) -> bool:
        """Whether this may be our answer to Rename, announced before any of it is applied.

        It looks just like the same move in the explorer after a cancelled Rename. VS Code is known to edit the text
        first, and there an answer at once lets one Undo take back both the move and the paths.
        """
        client, announced = self._workspace.client, self._all_ends(files)
        if announced != self._our_renames or client.is_vscode or not client.applies_edits:
            return False
        # Our edit changes the text before it moves anything, so a move that is made already is not ours.
        return any(old and status_of(self._workspace.host.files, old) for old, _ in announced)

    def _follow(self, files: Sequence[types.FileRename]) -> types.WorkspaceEdit | None:
        """The edit that goes with moves in the explorer."""
        edits, renames, later_renames, remarks = [], [], [], list[str]()
        for session, moves in self._by_session(files).items():
            move = follow_explorer(self._workspace.host, session.mod, self._editor(session), moves)
            edits += session.document_edits(move.changes)
            renames += _file_renames(session, move.steps)
            later_renames += _file_renames(session, move.later_steps)
            remarks += move.remarks
        self._tell(remarks)
        self._waiting = _Waiting(self._all_ends(files), lambda: self._our_edit((), later_renames))
        return self._our_edit(edits, renames)

    def _our_edit(
        self,
        edits: Sequence[types.TextDocumentEdit],
        renames: Sequence[types.RenameFile],
        offer: _OfferedRename | None = None,
    ) -> types.WorkspaceEdit | None:
        self._our_renames, self._offer = self._all_ends(renames), offer
        return workspace_edit(self._workspace.client, edits, renames)

    def _editor(self, session: Session) -> Editor:
        client, open_texts = self._workspace.client, {path: one.text for path, one in session.buffers.items()}
        return Editor(open_texts, moves_files=client.renames_files, takes_later_edit=client.applies_edits)

    def _by_session(self, files: Iterable[types.FileRename]) -> dict[Session, dict[str, str]]:
        """The moves in each mod, from its folder."""
        windows = self._workspace.host.files.is_windows
        moves: dict[Session, dict[str, str]] = {}
        for file in files:
            (old, new), located = self._ends(file), self._workspace.locate(file.old_uri)
            if old and located:
                root = located.session.root
                old_path = way_to(old, root, windows=windows)
                new_path = way_to(new, root, windows=windows) if new else None
                if new_path is None or new_path == new:
                    new_path = _ELSEWHERE + old_path
                moves.setdefault(located.session, {})[old_path] = new_path
        for session in moves:
            session.invalidate(disk=True)
        return moves

    def _ends(self, rename: types.FileRename | types.RenameFile) -> _Ends:
        return self._workspace.location_of(rename.old_uri), self._workspace.location_of(rename.new_uri)

    def _all_ends(self, renames: Iterable[types.FileRename | types.RenameFile]) -> frozenset[_Ends]:
        return frozenset(map(self._ends, renames))

    def _tell(self, remarks: Sequence[str]) -> None:
        if remarks:
            self._connection.tell(" ".join(remarks))


def _file_renames(session: Session, steps: Iterable[Step]) -> list[types.RenameFile]:
    return [types.RenameFile(old_uri=_uri(session, old), new_uri=_uri(session, new)) for old, new in steps]


def _uri(session: Session, place: str) -> str:
    """The URI of exactly this spelling, even where the mod would take it for git's name of another on disk."""
    if session.mod.tree.on_disk(place) == place:
        return session.uri(place)
    return child_uri(parent_uri(session.uri(place), len(place.split("/"))), place)
