"""What the editor can do, as plain values."""

from typing import Any

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from diceytable_ls.text.lines import Units

_UNITS: dict[str, Units] = {"utf-8": "utf-8", "utf-32": "utf-32"}


class Client:
    """What the editor has said of itself in its `initialize` request."""

    def __init__(self, params: types.InitializeParams) -> None:
        def get(dotted: str) -> Any:
            """The capability at this dotted path. It is empty if the client leaves out any step of the way."""
            holder: Any = params.capabilities
            for name in dotted.split("."):
                holder = getattr(holder, name, None)
            return () if holder is None else holder

        self.units = _UNITS.get(ServerCapabilitiesBuilder.choose_position_encoding(params.capabilities), "utf-16")
        self.watches_files = bool(get("workspace.did_change_watched_files.dynamic_registration"))
        self.snippets = bool(get("text_document.completion.completion_item.snippet_support"))
        self.markdown_hover = "markdown" in get("text_document.hover.content_format")
        self.markdown_completion = "markdown" in get("text_document.completion.completion_item.documentation_format")
        self.completion_kinds = frozenset(get("text_document.completion.completion_item_kind.value_set"))
        self.nested_symbols = bool(get("text_document.document_symbol.hierarchical_document_symbol_support"))
        self.fold_limit: int | None = get("text_document.folding_range.range_limit") or None
        self.code_action_literals = bool(get("text_document.code_action.code_action_literal_support"))
        self.shows_documents = bool(get("window.show_document.support"))
        self.applies_edits = bool(get("workspace.apply_edit"))

        self.document_changes = bool(get("workspace.workspace_edit.document_changes"))
        # Neovim announces file operations and says nothing of documentChanges, which is the only way to send one.
        refuses_operations = get("workspace.workspace_edit.document_changes") is False
        operations = () if refuses_operations else get("workspace.workspace_edit.resource_operations")
        self.renames_files, self.creates_files = "rename" in operations, "create" in operations

        # The editors that are built on VS Code have many names, and one Markdown parser.
        self.is_vscode = bool(get("general.markdown.parser") == "marked")
        # Whether it makes the folder that a file moves into. Helix does not, and no capability says so.
        self.makes_folders = params.client_info is None or params.client_info.name != "helix"

        options = params.initialization_options if isinstance(params.initialization_options, dict) else {}
        self.checks_workspace = bool(options.get("checkWorkspace"))
        self.suggest_command = command if isinstance(command := options.get("suggestCommand"), str) else None
