"""Edits across files, in whichever form the client takes."""

from collections.abc import Sequence

from lsprotocol import types

from diceytable_ls.edit.plan import Plan
from diceytable_ls.files.moving import in_steps, temporary_name
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.server.client import Client
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.uris import child_uri, parent_uri

Operation = types.TextDocumentEdit | types.CreateFile | types.RenameFile


def operations_for(client: Client, session: Session, plan: Plan) -> list[Operation]:
    """What the editor does to carry out a plan: it makes the new files, edits the texts, and then renames."""
    operations: list[Operation] = []
    start = types.Position(0, 0)
    for path, text in plan.creates.items():
        document = types.OptionalVersionedTextDocumentIdentifier(uri=session.uri(path), version=None)
        operations.append(types.CreateFile(document.uri, options=types.CreateFileOptions(overwrite=False)))
        operations.append(types.TextDocumentEdit(document, [types.TextEdit(types.Range(start, start), text)]))
    operations += session.document_edits(plan.changes)
    moves = {old: new for old, new in plan.moves.items() if old != new}
    # VS Code needs no temporary name to change a name's letter case, and could not undo a step through one.
    is_direct = client.is_vscode and all(fold(old) == fold(new) for old, new in moves.items())
    steps = moves.items() if is_direct else in_steps(moves, temporary_name)
    return operations + [types.RenameFile(_uri(session, old), _uri(session, new)) for old, new in steps]


def workspace_edit(client: Client, operations: Sequence[Operation]) -> types.WorkspaceEdit | None:
    """The operations as one edit, or None if there are none."""
    if not operations:
        return None
    edits = [one for one in operations if isinstance(one, types.TextDocumentEdit)]
    if client.document_changes or len(edits) < len(operations):
        return types.WorkspaceEdit(document_changes=list(operations))
    changes = {edit.text_document.uri: [one for one in edit.edits if isinstance(one, types.TextEdit)] for edit in edits}
    return types.WorkspaceEdit(changes=changes)


def ask_to_apply(connection: Connection, edit: types.WorkspaceEdit, *, is_refactoring: bool = False) -> None:
    """Asks the editor to make an edit, and tells the author if it declines. VS Code saves a refactoring at once."""

    def on_answer(result: types.ApplyWorkspaceEditResult | None) -> None:
        if result and not result.applied:
            connection.tell(f"The editor did not make the edit. {result.failure_reason or ''}".strip())

    metadata = types.WorkspaceEditMetadata(is_refactoring=True) if is_refactoring else None
    connection.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit, metadata=metadata), on_answer)


def _uri(session: Session, place: str) -> str:
    """The URI of exactly this spelling. `session.uri` would take it for git's name of a file that the disk respells."""
    return child_uri(parent_uri(session.uri(place), len(place.split("/"))), place)
