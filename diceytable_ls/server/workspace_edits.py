"""Edits across files, in whichever form the client takes."""

from collections.abc import Mapping, Sequence

from lsprotocol import types

from diceytable_ls.server.client import Client
from diceytable_ls.server.protocol import Connection


def workspace_edit(
    client: Client,
    edits: Sequence[types.TextDocumentEdit],
    renames: Sequence[types.RenameFile] = (),
    new_files: Mapping[str, str] = {},
) -> types.WorkspaceEdit | None:
    """One edit for the editor, of texts, new files and renames.

    The text is edited first, under the old names. `new_files` gives the text of each by its URI.
    """
    if not edits and not renames and not new_files:
        return None
    if client.document_changes or renames or new_files:
        creations = [step for uri, text in new_files.items() for step in _creation(uri, text)]
        return types.WorkspaceEdit(document_changes=[*creations, *edits, *renames])
    return types.WorkspaceEdit(changes={edit.text_document.uri: _plain_edits(edit) for edit in edits})


def ask_to_apply(connection: Connection, edit: types.WorkspaceEdit) -> None:
    """Asks the editor to make an edit, and does not wait. If it declines, the author is told."""

    def on_answer(result: types.ApplyWorkspaceEditResult | None) -> None:
        if result and not result.applied:
            connection.tell(f"The editor did not make the edit. {result.failure_reason or ''}".strip())

    connection.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit), on_answer)


def _plain_edits(edit: types.TextDocumentEdit) -> list[types.TextEdit]:
    """The text edits of a document's edit. All of ours are plain, though the type allows other forms."""
    return [one for one in edit.edits if isinstance(one, types.TextEdit)]


def _creation(uri: str, text: str) -> tuple[types.CreateFile, types.TextDocumentEdit]:
    start = types.Position(0, 0)
    document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=None)
    return (
        types.CreateFile(uri, options=types.CreateFileOptions(overwrite=False)),
        types.TextDocumentEdit(document, [types.TextEdit(types.Range(start, start), text)]),
    )
