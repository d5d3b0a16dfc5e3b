"""Edits across files, in whichever form the client takes."""

from collections.abc import Sequence

from lsprotocol import types

from diceytable_ls.server.client import Client


def workspace_edit(
    client: Client, edits: Sequence[types.TextDocumentEdit], renames: Sequence[types.RenameFile] = ()
) -> types.WorkspaceEdit | None:
    """The text is edited first, under the old names."""
    if not edits and not renames:
        return None
    if client.document_changes or renames:
        return types.WorkspaceEdit(document_changes=[*edits, *renames])
    return types.WorkspaceEdit(
        changes={
            edit.text_document.uri: [one for one in edit.edits if isinstance(one, types.TextEdit)] for edit in edits
        }
    )
