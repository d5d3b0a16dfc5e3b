"""Rename on a path, and files that the editor moves."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.features.move_targets import typed_target
from diceytable_ls.features.navigation import file_of, path_span, symbol_at
from diceytable_ls.files.locations import way_to
from diceytable_ls.mod.destinations import DiskSpellings
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.plan import PlanError
from diceytable_ls.schemas.conventions import MANIFESTS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.server.move_edits import edits_for_explorer, edits_for_rename
from diceytable_ls.server.protocol import Connection, refusal
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, workspace_edit
from diceytable_ls.text.quoting import quote

# The old location of a file and its new one.
_Ends = tuple[str | None, str | None]
# Stands for a place to which no relative path leads, such as another drive.
_ELSEWHERE = "../elsewhere/"


class _PathAtCursor(NamedTuple):
    session: Session
    file: JsonFile
    use: PathUse
    # The file that it leads to.
    path: str


class _LatestEdit(NamedTuple):
    """VS Code announces the renames in an edit of ours back to us, when their paths are rewritten already."""

    renames: frozenset[_Ends] = frozenset()
    # For Rename, which the author may cancel in its preview: the texts that show that it was accepted.
    session: Session | None = None
    texts: Mapping[str, str] = {}
    # For a move in the explorer: that move, and what to rename once it is made.
    announced: frozenset[_Ends] = frozenset()
    later_renames: Sequence[types.RenameFile] = ()

    def is_being_applied(self) -> bool:
        session = self.session
        return session is None or any(session.mod.text(path) == text for path, text in self.texts.items())


class _Mover:
    def __init__(self, connection: Connection, workspace: Workspace) -> None:
        self._connection, self._workspace = connection, workspace
        self._latest = _LatestEdit()

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        if not (found := self._path_at_cursor(params)):
            return None
        place = found.session.range(found.file.path, path_span(found.file, found.use))
        return types.PrepareRenamePlaceholder(place, found.path)

    def rename(self, params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (found := self._path_at_cursor(params)):
            return None
        session, client = found.session, self._workspace.client
        on_disk = DiskSpellings(session.mod.tree).on_disk
        try:
            new = typed_target(params.new_name)
            if new == found.path:
                return None
            move = edits_for_rename(session, client, on_disk(found.path), on_disk(new))
        except PlanError as error:
            raise refusal(str(error)) from None
        self._tell(move.remarks)
        self._latest = _LatestEdit(self._all_ends(move.renames), session, move.texts)
        return workspace_edit(client, move.edits, move.renames)

    def will_rename_files(self, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
        files, latest = params.files, self._latest
        if not latest.renames.isdisjoint(self._all_ends(files)) and latest.is_being_applied():
            files = [file for file in files if self._ends(file) not in latest.renames]
        if not files:
            return None
        client = self._workspace.client
        moves = [edits_for_explorer(session, client, paths) for session, paths in self._by_session(files).items()]
        self._tell([remark for move in moves for remark in move.remarks])
        renames = [rename for move in moves for rename in move.renames]
        self._latest = _LatestEdit(
            self._all_ends(renames),
            announced=self._all_ends(files),
            later_renames=[rename for move in moves for rename in move.later_renames],
        )
        return workspace_edit(client, [edit for move in moves for edit in move.edits], renames)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        self._workspace.disk_changed([uri for file in params.files for uri in (file.old_uri, file.new_uri)])
        latest, made = self._latest, self._all_ends(params.files)
        self._latest = latest._replace(renames=latest.renames - made, announced=latest.announced - made)
        if latest.announced and not self._latest.announced:
            self._latest = _LatestEdit(self._all_ends(latest.later_renames))
            if edit := workspace_edit(self._workspace.client, (), latest.later_renames):
                ask_to_apply(self._connection, edit)

    def _path_at_cursor(self, params: types.RenameParams | types.PrepareRenameParams) -> _PathAtCursor | None:
        """Refuses where there is one and it cannot be renamed."""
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
        return _PathAtCursor(session, file, use, path)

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


def register(connection: Connection, workspace: Workspace) -> None:
    mover = _Mover(connection, workspace)
    any_path = types.FileOperationPattern("**/*")
    # Without options, pygls silently does not announce these two.
    everything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(any_path, scheme) for scheme in workspace.host.files.schemes]
    )
    # pygls sets attributes on a handler, which a bound method does not allow.
    connection.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(lambda params: mover.prepare_rename(params))
    connection.feature(types.TEXT_DOCUMENT_RENAME)(lambda params: mover.rename(params))
    connection.feature(types.WORKSPACE_WILL_RENAME_FILES, everything)(lambda params: mover.will_rename_files(params))
    connection.feature(types.WORKSPACE_DID_RENAME_FILES, everything)(lambda params: mover.did_rename_files(params))
