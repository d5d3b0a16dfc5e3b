"""Starting a new mod. The client writes the files, so that it works wherever the client does."""

from typing import Any

from diceytable_ls.edit.new_mod import plan_new_mod
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.game.starter import mod_types
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.server.protocol import Connection, refusal, text_parameter
from diceytable_ls.server.uris import child_uri
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature("diceytable/modTypes")
    def list_mod_types(params: Any) -> list[str] | list[dict[str, str]]:
        if getattr(params, "described", None) is not True:
            return mod_types()
        descriptions = FileKind.MANIFEST.field.properties["type"].values
        return [{"type": name, "description": descriptions[name]} for name in mod_types()]

    @connection.feature("diceytable/newMod")
    def new_mod(params: Any) -> list[dict[str, str]]:
        uri, mod_type = text_parameter(params, "uri"), text_parameter(params, "type")
        root = workspace.location_of(uri)
        if root is None:
            raise refusal(f"The server cannot reach {quote(uri)}.")
        if mod_type not in mod_types():
            raise refusal(f"The type must be {listed(mod_types())}, not {quote(mod_type)}.")
        try:
            files = plan_new_mod(Mod.load(workspace.host, root, RULES), mod_type).creates
        except PlanError as error:
            raise refusal(f"{error} Nothing was written.") from None
        return [{"uri": child_uri(uri.removesuffix("/"), path), "text": text} for path, text in files.items()]
