"""Completion, and the command with which an item declares its files, since an item can edit only its own file."""

from lsprotocol import types

from diceytable_ls.edit.declaring import declaring
from diceytable_ls.features.completion import complete
from diceytable_ls.features.items import Item, Kind
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.script.completion import complete_in_script
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.server.client import Client
from diceytable_ls.server.protocol import Connection, markup_content
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, workspace_edit

_DECLARE = "diceytable.declare"
_JSON_TRIGGERS, _SCRIPT_TRIGGERS = ['"', "/"], [".", "'"]
_KINDS: dict[Kind, types.CompletionItemKind] = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "example": types.CompletionItemKind.Value,
    "file": types.CompletionItemKind.File,
    "id": types.CompletionItemKind.Reference,
    "template": types.CompletionItemKind.Snippet,
    "method": types.CompletionItemKind.Method,
}


def register(connection: Connection, workspace: Workspace) -> None:
    options = types.CompletionOptions(trigger_characters=_JSON_TRIGGERS + _SCRIPT_TRIGGERS)

    @connection.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def completion(params: types.CompletionParams) -> types.CompletionList | None:
        if not (cursor := workspace.cursor(params)):
            return None
        (session, file, offset), client, context = cursor, workspace.client, params.context
        markup = Markup(client.markdown_completion)
        if isinstance(file, ScriptFile):
            found = complete_in_script(session.mod, file.script, offset, markup)
        elif context and context.trigger_character in _SCRIPT_TRIGGERS and not _is_in_string(file, offset):
            # The dot of a number must not open a list. That of a path must not close one.
            return None
        else:
            is_asked = context is None or context.trigger_kind == types.CompletionTriggerKind.Invoked
            found = complete(session.mod, file, offset, markup, is_asked=is_asked)
        # Other editors make the extra edits last, at positions that the main edit has moved by then.
        usable = [item for item in found.items if client.is_vscode or not item.edits_past_cursor]
        items = [_completion_item(session, file.path, client, item, rank) for rank, item in enumerate(usable)]
        return types.CompletionList(is_incomplete=found.is_incomplete, items=items)

    @connection.command(_DECLARE)
    def declare(*arguments: str) -> None:
        """Declares files. The arguments are the URI of any file of the mod, and then paths in the mod."""
        if arguments and (located := workspace.locate(arguments[0])):
            session = located.session
            session.catch_up()
            changes = declaring(session.mod, arguments[1:], session.buffers)
            if edit := workspace_edit(workspace.client, session.document_edits(changes)):
                ask_to_apply(connection, edit)


def _is_in_string(file: JsonFile, offset: int) -> bool:
    trail = file.document.trail(offset)
    return bool(trail) and isinstance(trail[-1][1].value, str)


def _completion_item(session: Session, path: str, client: Client, item: Item, rank: int) -> types.CompletionItem:
    snippet, kind, command = item.written.snippet if client.snippets else None, _KINDS[item.kind], None
    if item.undeclared and client.applies_edits:
        command = types.Command("Declare in assets", command=_DECLARE, arguments=[session.uri(path), *item.undeclared])
    # Without a snippet, the cursor ends up past the place of the choice.
    elif item.leads_to_a_choice and client.snippets and client.suggest_command:
        command = types.Command("Suggest", command=client.suggest_command)
    # A client must announce the kinds that the first version of the protocol did not have.
    is_known = kind <= types.CompletionItemKind.Reference or kind in client.completion_kinds
    return types.CompletionItem(
        label=item.label,
        kind=kind if is_known else types.CompletionItemKind.Value,
        detail=item.detail or None,
        documentation=markup_content(item.documentation, client.markdown_completion) if item.documentation else None,
        sort_text=f"{rank:04}",
        filter_text=item.filter_text,
        insert_text_format=types.InsertTextFormat.Snippet if snippet else None,
        text_edit=types.TextEdit(session.range(path, item.span), snippet or item.text),
        additional_text_edits=session.text_edits(path, item.extra_edits) or None,
        command=command,
    )
