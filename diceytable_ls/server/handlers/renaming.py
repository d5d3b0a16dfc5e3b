"""Rename on a path or an id, and files that the editor moves."""

from lsprotocol import types

from diceytable_ls.edit.ids.planning import plan_id_rename
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.features.renaming import Renamable, renamable_at
from diceytable_ls.server.mover import Mover
from diceytable_ls.server.protocol import Connection, refusal
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import workspace_edit


def register(connection: Connection, workspace: Workspace) -> None:
    mover = Mover(connection, workspace)

    @connection.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        if not (found := _at_cursor(workspace, params)):
            return None
        session, path, target = found
        return types.PrepareRenamePlaceholder(session.range(path, target.span), target.name)

    @connection.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (found := _at_cursor(workspace, params)):
            return None
        session, _, target = found
        try:
            if target.found_id is None:
                return mover.rename(session, target.name, params.new_name)
            plan, notes = plan_id_rename(Planner(session.mod, session.buffers), target.found_id, params.new_name)
        except PlanError as error:
            raise refusal(str(error)) from None
        edits = session.document_edits(plan.changes)
        if notes:
            connection.tell(" ".join(notes))
        return workspace_edit(workspace.client, edits)

    any_path = types.FileOperationPattern("**/*")
    # Without options, pygls silently does not announce these two.
    everything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(any_path, scheme) for scheme in workspace.host.files.schemes]
    )
    # pygls sets attributes on a handler, which a bound method does not allow.
    connection.feature(types.WORKSPACE_WILL_RENAME_FILES, everything)(lambda params: mover.will_rename_files(params))
    connection.feature(types.WORKSPACE_DID_RENAME_FILES, everything)(lambda params: mover.did_rename_files(params))


def _at_cursor(
    workspace: Workspace, params: types.RenameParams | types.PrepareRenameParams
) -> tuple[Session, str, Renamable] | None:
    """What is to be renamed, after its mod and the path of the file that it stands in. Refuses what cannot be."""
    workspace.touch(params.text_document.uri, disk=True)
    if not (found := workspace.json_file(params.text_document)):
        return None
    session, file = found
    try:
        target = renamable_at(session.mod, file, session.offset(file.path, params.position))
    except PlanError as error:
        raise refusal(str(error)) from None
    if target and target.found_id is None and not workspace.client.renames_files:
        raise refusal("This editor does not let a language server move files. Move the file in the editor itself.")
    return (session, file.path, target) if target else None
