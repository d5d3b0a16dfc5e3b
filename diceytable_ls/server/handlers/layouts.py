"""Expand and Compact for a client's own commands, which must say why when nothing can be done."""

from typing import Any

from lsprotocol import types

from diceytable_ls.edit.layouts import plan_layout
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.server.protocol import Connection, refusal, text_parameter
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import workspace_edit
from diceytable_ls.text.quoting import quote

_ALREADY = {"expand": "already has one value a line", "compact": "is already on one line"}


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature("diceytable/layout")
    def change_layout(params: Any) -> types.WorkspaceEdit | None:
        uri, layout = text_parameter(params, "uri"), text_parameter(params, "layout")
        if layout not in _ALREADY:
            raise refusal(f"The layout must be expand or compact, not {quote(layout)}.")
        if not (found := workspace.json_file(types.TextDocumentIdentifier(uri))):
            raise refusal("Open the setup, or another JSON file of a mod, first.")
        session, file = found
        try:
            plan = plan_layout(Planner(session.mod, session.buffers), file, expands=layout == "expand")
        except PlanError as error:
            raise refusal(str(error)) from None
        if plan.is_empty:
            raise refusal(f"{quote(file.path)} {_ALREADY[layout]}.")
        return workspace_edit(workspace.client, session.document_edits(plan.changes))
