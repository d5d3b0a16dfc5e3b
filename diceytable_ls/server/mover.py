"""Moves in the protocol's terms. An editor tells of one in several messages, so this remembers what is under way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.edit.ids.planning import plan_id_rename
from diceytable_ls.edit.moves.editor import Editor, EditorMove, Step, follow_explorer, plan_rename, rename_steps
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.features.renaming import Renamable
from diceytable_ls.files.locations import join, parent, way_to
from diceytable_ls.files.moving import source_holding
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.schemas.conventions import fold, folder_of
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.uris import child_uri, parent_uri
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, workspace_edit
from diceytable_ls.text.quoting import quote

# The old location of a file and its new one.
_Locations = tuple[str | None, str | None]
# Stands for a place to which no relative path leads, such as another drive.
_ELSEWHERE = "../elsewhere/"
# An editor shows only a few lines of a message.
_MOST_REMARKS = 5


class _OfferedRename(NamedTuple):
    """Our answer to Rename. The author may cancel it in a preview, and no editor tells us so."""

    session: Session
    # The text that each edited file has once it is accepted.
    texts: Mapping[str, str]

    def is_accepted(self) -> bool:
        return any(self.session.mod.text(path) == text for path, text in self.texts.items())


class _Waiting(NamedTuple):
    """What is left to do once the editor has made the moves that it announced."""

    moves: frozenset[_Locations]
    next_edit: Callable[[], types.WorkspaceEdit | None]


class Mover:
    """Answers Rename, and the editor's notices of moves.

    An editor announces the renames in an edit of ours back to us. Those must not be followed a second time.
    """

    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        # The renames in our latest edit that are not made yet.
        self._our_renames: frozenset[_Locations] = frozenset()
        # Set if that edit was an answer to Rename.
        self._offer: _OfferedRename | None = None
        self._waiting: _Waiting | None = None

    def rename(self, session: Session, target: Renamable, typed_name: str) -> types.WorkspaceEdit | None:
        """The edit that gives a file or an id its new name. Raises PlanError."""
        editor = self._editor(session)
        if target.found_id is None:
            move = plan_rename(self._workspace.host, session.mod, editor, target.name, typed_name)
        else:
            planner = Planner(session.mod, session.buffers)
            plan, moves, notes = plan_id_rename(planner, target.found_id, typed_name, can_move_files=editor.moves_files)
            move = EditorMove(plan.changes, list(moves.items()), notes, texts=plan.texts)
        for _, new in move.steps:
            if self._lacks_folder(join(session.root, new)):
                raise PlanError(f"This editor cannot make the folder {quote(folder_of(new))}. Make it first.")
        edits, renames = session.document_edits(move.changes), _file_renames(session, move.steps)
        self._tell(move.remarks)
        self._waiting = None
        return self._our_edit(edits, renames, _OfferedRename(session, move.texts))

    def edit_for(self, session: Session, plan: Plan) -> types.WorkspaceEdit | None:
        """The edit that carries out a plan which may move files."""
        steps = rename_steps(self._editor(session), plan.moves)
        return self._our_edit(session.document_edits(plan.changes), _file_renames(session, steps))

    def will_rename_files(self, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        files, offer = params.files, self._offer
        if offer is None or offer.is_accepted():
            files, offer = [file for file in files if self._locations(file) not in self._our_renames], None
        if not files:
            return None
        if self._workspace.client.applies_edits and self._must_wait(files, offer):
            self._waiting = _Waiting(
                self._all_locations(files), lambda: None if offer and offer.is_accepted() else self._follow(files)
            )
            return None
        return self._follow(files)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        self._workspace.disk_changed([uri for file in params.files for uri in (file.old_uri, file.new_uri)])
        made, waiting = self._all_locations(params.files), self._waiting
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

    def _must_wait(self, files: Sequence[types.FileRename], offer: _OfferedRename | None) -> bool:
        """Whether to follow these moves only after the editor has made them, because an edit now might be wrong."""
        announced = self._all_locations(files)
        moves = {old: new for old, new in announced if old and new}
        are_unmoved = [self._exists(old) for old in moves]
        # This may be our answer to Rename, announced before its edits are applied. It looks just like the same move in
        # the explorer after a cancelled Rename. VS Code is known to edit the text first.
        if offer and announced == self._our_renames and not self._workspace.client.is_vscode:
            return any(are_unmoved)
        is_chain = any(source_holding(new, moves) for new in moves.values())
        # The move may fail, or the author may decline to replace what is there.
        is_in_doubt = any(
            self._lacks_folder(new) or (self._exists(new) and fold(new) != fold(old)) for old, new in moves.items()
        )
        return is_in_doubt and all(are_unmoved) and not is_chain

    def _lacks_folder(self, location: str) -> bool:
        """Whether a move to this location would fail, since the editor does not make the folder for it."""
        return not self._workspace.client.makes_folders and not self._exists(parent(location))

    def _exists(self, location: str) -> bool:
        return status_of(self._workspace.host.files, location) is not None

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
        self._waiting = _Waiting(self._all_locations(files), lambda: self._our_edit((), later_renames))
        return self._our_edit(edits, renames)

    def _our_edit(
        self,
        edits: Sequence[types.TextDocumentEdit],
        renames: Sequence[types.RenameFile],
        offer: _OfferedRename | None = None,
    ) -> types.WorkspaceEdit | None:
        self._our_renames, self._offer = self._all_locations(renames), offer
        return workspace_edit(self._workspace.client, edits, renames)

    def _editor(self, session: Session) -> Editor:
        client, open_texts = self._workspace.client, {path: one.text for path, one in session.buffers.items()}
        return Editor(open_texts, client.renames_files, client.applies_edits, renames_by_case=client.is_vscode)

    def _by_session(self, files: Iterable[types.FileRename]) -> dict[Session, dict[str, str]]:
        """The moves in each mod, from its folder."""
        windows = self._workspace.host.files.is_windows
        moves: dict[Session, dict[str, str]] = {}
        for file in files:
            (old, new), located = self._locations(file), self._workspace.locate(file.old_uri)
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

    def _locations(self, rename: types.FileRename | types.RenameFile) -> _Locations:
        return self._workspace.location_of(rename.old_uri), self._workspace.location_of(rename.new_uri)

    def _all_locations(self, renames: Iterable[types.FileRename | types.RenameFile]) -> frozenset[_Locations]:
        return frozenset(map(self._locations, renames))

    def _tell(self, remarks: Sequence[str]) -> None:
        if more := len(remarks[_MOST_REMARKS:]):
            remarks = [*remarks[:_MOST_REMARKS], f"There are {more} more like these. See the list of problems."]
        if remarks:
            self._connection.tell(" ".join(remarks))


def _file_renames(session: Session, steps: Iterable[Step]) -> list[types.RenameFile]:
    return [types.RenameFile(old_uri=_uri(session, old), new_uri=_uri(session, new)) for old, new in steps]


def _uri(session: Session, place: str) -> str:
    """The URI of exactly this spelling, even where the mod would take it for git's name of another on disk."""
    if session.mod.tree.on_disk(place) == place:
        return session.uri(place)
    return child_uri(parent_uri(session.uri(place), len(place.split("/"))), place)
