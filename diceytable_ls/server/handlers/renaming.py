"""Rename on a path or an id, and files that the editor moves."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from diceytable_ls.edit.offers import offers
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.features.renaming import Renamable, renamable_at
from diceytable_ls.files.moving import is_within
from diceytable_ls.lint.subjects import worded
from diceytable_ls.server.mover import Mover
from diceytable_ls.server.protocol import Connection, refusal, text_parameter
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import operations_for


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
            return mover.rename(session, target, params.new_name)
        except PlanError as error:
            raise refusal(str(error)) from None

    @connection.feature("diceytable/halfDoneMove")
    def half_done_move(params: Any) -> str | None:
        return next((message for _, message, _ in _half_done_moves(workspace, params)), None)

    @connection.feature("diceytable/finishMove")
    def finish_move(params: Any) -> types.WorkspaceEdit | None:
        # A message stays on screen while files go on moving. Its button must do what it says, or nothing.
        shown = text_parameter(params, "message")
        for session, message, plan in _half_done_moves(workspace, params):
            if message == shown:
                return mover.our_edit(operations_for(workspace.client, session, plan))
        return None

    any_path = types.FileOperationPattern("**/*")
    # Without options, pygls silently does not announce these two.
    everything = types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(any_path, scheme) for scheme in workspace.host.files.schemes]
    )
    # pygls sets attributes on a handler, which a bound method does not allow.
    connection.feature(types.WORKSPACE_WILL_RENAME_FILES, everything)(lambda params: mover.will_rename_files(params))
    connection.feature(types.WORKSPACE_DID_RENAME_FILES, everything)(lambda params: mover.did_rename_files(params))


def _half_done_moves(workspace: Workspace, params: Any) -> Iterator[tuple[Session, str, Plan]]:
    """The message for each finding whose preferred fix finishes a move, with the plan of that fix.

    `params.uris` are the files and folders that have just gone. A fix for any other file mends an older fault.
    """
    uris = getattr(params, "uris", None)
    if not isinstance(uris, list):
        raise refusal("The request needs a list of uris.")
    locations = [location for uri in uris if (location := workspace.location_of(str(uri)))]
    for session in list(workspace.sessions.values()):
        session.catch_up()
        gone = {session.path_of(path) for location in locations if (path := session.path_on_disk(location))}
        planner = Planner(session.mod, session.buffers)
        for finding in session.findings:
            for fix in finding.problem.fixes[:1]:
                paths = (path for move in (*fix.respells.items(), *fix.moves.items()) for path in move)
                if fix.follows_move and any(is_within(path, gone) for path in paths):
                    message = f"A file seems to have moved. {worded(session.mod, finding).message}"
                    yield from ((session, message, one.plan) for one in offers(planner, finding) if one.is_preferred)


def _at_cursor(
    workspace: Workspace, params: types.RenameParams | types.PrepareRenameParams
) -> tuple[Session, str, Renamable] | None:
    """The mod and the file that the cursor is in, and what it is on. Refuses what cannot be renamed."""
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
