"""Requests that only scripts have: signature help, and the scripts that a setup stores."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from diceytable_ls.features.markup import Markup
from diceytable_ls.features.script.methods import signature_at
from diceytable_ls.features.script.stored import script_documents
from diceytable_ls.mod.files import ScriptFile
from diceytable_ls.server.protocol import Connection, text_parameter
from diceytable_ls.server.workspace import Workspace


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(trigger_characters=["(", ","]))
    def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        session, file, offset = workspace.cursor(params) or (None, None, 0)
        if not session or not isinstance(file, ScriptFile):
            return None
        # As plain text, which every client shows.
        signature = signature_at(session.mod, file.script, offset, Markup(is_markdown=False))
        if signature is None:
            return None
        parameters = [types.ParameterInformation(*parameter) for parameter in signature.parameters]
        information = types.SignatureInformation(signature.label, signature.documentation, parameters)
        return types.SignatureHelp([information], active_signature=0, active_parameter=signature.position)

    @connection.feature("diceytable/setupScripts")
    def setup_scripts(params: Any) -> list[dict[str, object]]:
        uri, position = text_parameter(params, "uri"), _optional_position(params)
        if not (located := workspace.locate(uri)):
            return []
        session, path = located
        is_setup = session.mod.setup is not None and session.mod.setup.path == path
        offset = session.offset(path, position) if position and is_setup else None
        keys = ("id", "name", "fileName", "text", "isAtCursor")
        return [dict(zip(keys, document, strict=True)) for document in script_documents(session.mod, offset)]


def _optional_position(params: object) -> types.Position | None:
    position: Any = getattr(params, "position", None)
    try:
        return None if position is None else types.Position(position.line, position.character)
    except (AttributeError, TypeError, ValueError):
        raise JsonRpcInvalidParams("The position needs a line and a character, both whole numbers.") from None
