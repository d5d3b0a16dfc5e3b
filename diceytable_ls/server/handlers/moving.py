"""Rename on a path, and files that the editor is about to move."""

import time

from lsprotocol import types

from diceytable_ls.features.moves import MoveError, plan_move, typed_target
from diceytable_ls.features.navigation import file_of, path_span, symbol_at
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.conventions import MANIFESTS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.server.protocol import Connection, refusal
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import workspace_edit
from diceytable_ls.text.quoting import quote

# An editor asks about a move of ours at once. Later, the same move is the author's own, after a cancelled preview.
_ECHO_SECONDS = 10
_RenameParams = types.RenameParams | types.PrepareRenameParams


class _Mover:
    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        # Moves that we asked for. Their paths are rewritten already when the editor announces them.
        self._ours: dict[tuple[str | None, str | None], float] = {}

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        if not (found := self._renamable(params)):
            return None
        session, file, use, path = found
        return types.PrepareRenamePlaceholder(session.range(file.path, path_span(file, use)), path)

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (found := self._renamable(params)):
            return None
        session, _, _, old = found
        try:
            new = typed_target(params.new_name)
            edits, renames = self._plan(session, {old: new}) if new != old else ([], [])
        except MoveError as error:
            raise refusal(str(error)) from None
        moved = [self._rename_file(session, old, new)] if new != old else []
        return workspace_edit(self._workspace.client, edits, moved + renames)

    def will_rename_files(self, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        moves: dict[Session, dict[str, str]] = {}
        for file in params.files:
            asked_at = self._ours.pop(
                (self._workspace.location_of(file.old_uri), self._workspace.location_of(file.new_uri)), None
            )
            located = self._workspace.locate(file.old_uri)
            if not located or located.path in MANIFESTS or (asked_at and time.monotonic() - asked_at < _ECHO_SECONDS):
                continue
            session, old = located
            session.invalidate(disk=True)
            new = session.path_on_disk(self._workspace.location_of(file.new_uri) or "")
            if new and not new.startswith("../"):
                moves.setdefault(session, {})[old] = new
            elif any(
                path == old or path.startswith(old + "/")
                for one in session.mod.index.files_in_play
                for path in one.used_paths | session.mod.declarations.declared
            ):
                self._connection.tell(
                    f"{quote(old)} is moving outside the mod, so the paths to it were left as they are."
                )
        edits: list[types.TextDocumentEdit] = []
        renames: list[types.RenameFile] = []
        for session, paths in moves.items():
            try:
                more_edits, more_renames = self._plan(session, paths)
            except MoveError as error:
                self._connection.tell(f"No path was rewritten. {error}")
            else:
                edits += more_edits
                renames += more_renames
        return workspace_edit(self._workspace.client, edits, renames)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        for file in params.files:
            self._ours.pop((self._workspace.location_of(file.old_uri), self._workspace.location_of(file.new_uri)), None)
        self._workspace.disk_changed([uri for file in params.files for uri in (file.old_uri, file.new_uri)])

    def _renamable(self, params: _RenameParams) -> tuple[Session, JsonFile, PathUse, str] | None:
        self._workspace.touch(params.text_document.uri, disk=True)
        if not (found := self._workspace.json_file(params.text_document)):
            return None
        session, file = found
        use = symbol_at(session.mod, file, session.offset(file.path, params.position))
        if not isinstance(use, PathUse):
            return None
        if not self._workspace.client.renames_files:
            raise refusal("This editor does not let a language server move files. Move the file in the editor itself.")
        if conflicted := next((one for one in session.mod.checked_files if one.document.has_conflict), None):
            raise refusal(f"{quote(conflicted.path)} holds merge-conflict markers. Resolve the conflict first.")
        if not (path := file_of(session.mod, use)):
            raise refusal(f"{quote(use.path.target)} does not exist, so there is no file to move.")
        if path in MANIFESTS:
            raise refusal("The manifest must keep its name and its place.")
        return session, file, use, path

    def _plan(
        self, session: Session, moves: dict[str, str]
    ) -> tuple[list[types.TextDocumentEdit], list[types.RenameFile]]:
        move = plan_move(session.mod, moves, can_move_companions=self._workspace.client.renames_files)
        if move.notes:
            self._connection.tell(" ".join(move.notes))
        return session.document_edits(move.changes), [
            self._rename_file(session, *pair) for pair in move.companions.items()
        ]

    def _rename_file(self, session: Session, old: str, new: str) -> types.RenameFile:
        rename = types.RenameFile(old_uri=session.uri(old), new_uri=session.uri(new))
        self._ours[self._workspace.location_of(rename.old_uri), self._workspace.location_of(rename.new_uri)] = (
            time.monotonic()
        )
        return rename


def register(connection: Connection, workspace: Workspace) -> None:
    mover = _Mover(connection, workspace)
    # Without options, pygls silently does not announce these two.
    everything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    )
    # pygls sets attributes on a handler, which a bound method does not allow.
    connection.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(lambda params: mover.prepare_rename(params))
    connection.feature(types.TEXT_DOCUMENT_RENAME)(lambda params: mover.rename(params))
    connection.feature(types.WORKSPACE_WILL_RENAME_FILES, everything)(lambda params: mover.will_rename_files(params))
    connection.feature(types.WORKSPACE_DID_RENAME_FILES, everything)(lambda params: mover.did_rename_files(params))
