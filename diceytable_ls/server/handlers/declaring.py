"""The command that a completion item runs to declare its files, since an item itself can edit only its own file."""

from diceytable_ls.edit.declaring import declaring
from diceytable_ls.server.answers import DECLARE
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, workspace_edit


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.command(DECLARE)
    def declare(*arguments: str) -> None:
        """The URI of any file of the mod, and then paths in the mod."""
        located = workspace.locate(arguments[0]) if arguments else None
        if located is None:
            return
        session = located.session
        session.catch_up()
        changes = declaring(session.mod, arguments[1:], session.buffers)
        if edit := workspace_edit(workspace.client, session.document_edits(changes)):
            ask_to_apply(connection, edit)
