"""What the editor can do, as plain values."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder

from diceytable_ls.text.lines import Units

_UNITS: dict[str, Units] = {"utf-8": "utf-8", "utf-32": "utf-32"}
_FIRST_COMPLETION_KINDS = frozenset(range(types.CompletionItemKind.Text, types.CompletionItemKind.Reference + 1))


@dataclass(frozen=True)
class Client:
    """What the editor can do, as plain values."""

    units: Units = "utf-16"
    watches_files: bool = False
    snippets: bool = False
    markdown_hover: bool = False
    markdown_completion: bool = False
    document_changes: bool = False
    renames_files: bool = False
    nested_symbols: bool = False
    code_action_literals: bool = False
    applies_edits: bool = False
    creates_files: bool = False
    shows_documents: bool = False
    # Those beyond the first version of the protocol must be announced.
    completion_kinds: frozenset[int] = _FIRST_COMPLETION_KINDS
    fold_limit: int | None = None
    # It sizes a picture in Markdown, and applies all of a completion's edits to the text as it was before.
    is_vscode: bool = False
    # Whether it makes the folder that a file moves into. Helix does not, and no capability says so.
    makes_folders: bool = True
    # The initialization options checkWorkspace and suggestCommand.
    checks_workspace: bool = False
    suggest_command: str | None = None

    @classmethod
    def of(cls, params: types.InitializeParams) -> "Client":
        capabilities = params.capabilities
        options = params.initialization_options if isinstance(params.initialization_options, dict) else {}
        suggest_command = options.get("suggestCommand")

        def get(dotted: str) -> Any:
            """The value at this dotted path, or None if the client leaves out any step of the way."""
            holder: Any = capabilities
            for name in dotted.split("."):
                holder = getattr(holder, name, None)
            return holder

        def has(dotted: str, member: str) -> bool:
            return member in (get(dotted) or ())

        # Neovim announces file operations without documentChanges, which is the only way to send one.
        takes_operations = get("workspace.workspace_edit.document_changes") is not False
        completion_kinds = get("text_document.completion.completion_item_kind.value_set") or ()
        return cls(
            units=_UNITS.get(ServerCapabilitiesBuilder.choose_position_encoding(capabilities), "utf-16"),
            watches_files=bool(get("workspace.did_change_watched_files.dynamic_registration")),
            snippets=bool(get("text_document.completion.completion_item.snippet_support")),
            markdown_hover=has("text_document.hover.content_format", "markdown"),
            markdown_completion=has("text_document.completion.completion_item.documentation_format", "markdown"),
            document_changes=bool(get("workspace.workspace_edit.document_changes")),
            renames_files=takes_operations and has("workspace.workspace_edit.resource_operations", "rename"),
            creates_files=takes_operations and has("workspace.workspace_edit.resource_operations", "create"),
            code_action_literals=bool(get("text_document.code_action.code_action_literal_support")),
            shows_documents=bool(get("window.show_document.support")),
            applies_edits=bool(get("workspace.apply_edit")),
            completion_kinds=_FIRST_COMPLETION_KINDS.union(completion_kinds),
            nested_symbols=bool(get("text_document.document_symbol.hierarchical_document_symbol_support")),
            fold_limit=get("text_document.folding_range.range_limit"),
            # The editors that are built on VS Code have many names, and one Markdown parser.
            is_vscode=get("general.markdown.parser") == "marked",
            makes_folders=params.client_info is None or params.client_info.name != "helix",
            checks_workspace=bool(options.get("checkWorkspace")),
            suggest_command=suggest_command if isinstance(suggest_command, str) else None,
        )
