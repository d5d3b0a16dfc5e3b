"""Moves in the protocol's terms. An editor tells of one in several messages, so this remembers what is under way."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from lsprotocol import types

from diceytable_ls.edit.ids.planning import plan_id_rename
from diceytable_ls.edit.moves.editor import (
    Editor,
    are_made,
    follow_coming_moves,
    follow_made_moves,
    must_be_made_first,
    plan_rename,
)
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.features.renaming import Renamable
from diceytable_ls.files.locations import way_to
from diceytable_ls.schemas.conventions import folder_of
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import Operation, ask_to_apply, operations_for, workspace_edit
from diceytable_ls.text.quoting import quote

# The old location of a file and its new one.
_Locations = tuple[str | None, str | None]
# Stands for a place to which no relative path leads, such as another drive.
_ELSEWHERE = "../elsewhere/"
# An editor shows only a few lines of a message.
_MOST_REMARKS = 5


class Mover:
    """Answers Rename, and follows the moves that the editor announces.

    It follows a move before it is made, so that one Undo takes all of it back. Where that might be wrong, it waits
    until the move is made.
    """

    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        # The renames in our latest edit. The editor announces them back to us, and they must not be followed twice.
        self._our_renames: set[_Locations] = set()
        # Whether that edit was accepted. The author may cancel Rename in a preview, and no editor tells us so.
        self._is_accepted: Callable[[], bool] = lambda: True
        # The moves to follow afterwards, and those among them that the editor has yet to make.
        self._postponed: Sequence[types.FileRename] = ()
        self._awaited: set[_Locations] = set()

    def rename(self, session: Session, target: Renamable, typed_name: str) -> types.WorkspaceEdit | None:
        """The edit that gives a file or an id its new name. Raises PlanError."""
        client, mod = self._workspace.client, session.mod
        if target.found_id:
            planner = Planner(mod, session.buffers)
            plan, remarks = plan_id_rename(planner, target.found_id, typed_name, can_move_files=client.renames_files)
        else:
            plan, remarks = plan_rename(self._workspace.host, mod, self._editor(session), target.name, typed_name)
        for folder in map(folder_of, plan.moves.values()):
            if folder and folder not in mod.tree.folders and not client.makes_folders:
                raise PlanError(f"This editor cannot make the folder {quote(folder)}. Make it first.")
        edit = self.our_edit(operations_for(client, session, plan), remarks)
        self._is_accepted = lambda: any(session.mod.text(path) == text for path, text in plan.texts.items())
        return edit

    def will_rename_files(self, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        host, client = self._workspace.host, self._workspace.client
        files = self._made_by_author(params.files)
        by_session = self._by_session(files)
        # Our answer to Rename, announced ahead of its edits, looks just like the author's move after they cancelled it.
        may_be_ours = not self._our_renames.isdisjoint(map(self._locations, files))
        if client.applies_edits and any(
            must_be_made_first(host, session.mod, moves, makes_folders=client.makes_folders)
            or (may_be_ours and not are_made(host, session.mod, moves))
            for session, moves in by_session.items()
        ):
            self._postponed, self._awaited = files, set(map(self._locations, files))
            return None
        return self._follow(by_session, is_postponed=False)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        for file in params.files:
            self._workspace.renamed(file.old_uri, file.new_uri)
        made = set(map(self._locations, params.files))
        if self._awaited and self._awaited <= made:
            # Following reads files, which a notification must not do.
            self._workspace.jobs_for_idle.append(partial(self._follow_afterwards, self._postponed))
        else:
            self._our_renames -= made
        self._awaited -= made

    def our_edit(self, operations: Sequence[Operation], remarks: Sequence[str] = ()) -> types.WorkspaceEdit | None:
        """The operations as one edit, whose renames will not be followed. Shows the remarks to the author."""
        self._our_renames = {self._locations(one) for one in operations if isinstance(one, types.RenameFile)}
        self._is_accepted, self._awaited = lambda: True, set()
        if more := len(remarks[_MOST_REMARKS:]):
            remarks = [*remarks[:_MOST_REMARKS], f"There are {more} more like these. See the list of problems."]
        if remarks:
            self._connection.tell(" ".join(remarks))
        return workspace_edit(self._workspace.client, operations)

    def _follow_afterwards(self, files: Sequence[types.FileRename]) -> None:
        if edit := self._follow(self._by_session(self._made_by_author(files)), is_postponed=True):
            ask_to_apply(self._connection, edit, is_refactoring=True)

    def _follow(self, by_session: dict[Session, dict[str, str]], *, is_postponed: bool) -> types.WorkspaceEdit | None:
        """The edit that goes with these moves in the explorer."""
        host, operations, remarks = self._workspace.host, list[Operation](), list[str]()
        for session, moves in by_session.items():
            follow = follow_made_moves if is_postponed or are_made(host, session.mod, moves) else follow_coming_moves
            plan, said = follow(host, session.mod, self._editor(session), moves)
            operations += operations_for(self._workspace.client, session, plan)
            remarks += said
        return self.our_edit(operations, remarks) if by_session else None

    def _made_by_author(self, files: Sequence[types.FileRename]) -> list[types.FileRename]:
        """These renames, without those that the editor makes for us."""
        return [file for file in files if self._locations(file) not in self._our_renames or not self._is_accepted()]

    def _editor(self, session: Session) -> Editor:
        texts = {session.mod.tree.on_disk(path): buffer.text for path, buffer in session.buffers.items()}
        return Editor(texts, self._workspace.client.renames_files)

    def _by_session(self, files: Iterable[types.FileRename]) -> dict[Session, dict[str, str]]:
        """The moves in each mod, from its folder."""
        windows = self._workspace.host.files.is_windows
        moves: dict[Session, dict[str, str]] = {}
        for file in files:
            (old, new), located = self._locations(file), self._workspace.locate(file.old_uri)
            if old and located:
                old_path = way_to(old, located.session.root, windows=windows)
                new_path = way_to(new, located.session.root, windows=windows) if new else None
                if new_path is None or new_path == new:
                    new_path = _ELSEWHERE + old_path
                moves.setdefault(located.session, {})[old_path] = new_path
        for session in moves:
            session.invalidate(disk=True)
        return moves

    def _locations(self, rename: types.FileRename | types.RenameFile) -> _Locations:
        return self._workspace.location_of(rename.old_uri), self._workspace.location_of(rename.new_uri)
