"""Questions about the place of the cursor, in a JSON file or the entry script: completion, hover and navigation."""

from lsprotocol import types

from diceytable_ls.features import navigation
from diceytable_ls.features.completion import complete
from diceytable_ls.features.hover import hover
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.script.completion import complete_in_script
from diceytable_ls.features.script.hover import hover_in_script, hover_on_handler
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.server.answers import completion_list, hover_answer, is_asked_for
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace

_JSON_TRIGGERS = ['"', "/"]
_SCRIPT_TRIGGERS = [".", "'"]


def register(connection: Connection, workspace: Workspace) -> None:
    def cursor_of(
        params: types.CompletionParams | types.HoverParams | types.DefinitionParams | types.ReferenceParams,
    ) -> tuple[Session, JsonFile | ScriptFile, int] | None:
        found = workspace.json_file(params.text_document) or workspace.entry_script(params.text_document)
        if found is None:
            return None
        session, file = found
        return session, file, session.offset(file.path, params.position)

    @connection.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_JSON_TRIGGERS + _SCRIPT_TRIGGERS)
    )
    def completion(params: types.CompletionParams) -> types.CompletionList | None:
        if not (cursor := cursor_of(params)):
            return None
        session, file, offset = cursor
        markup = Markup(workspace.client.markdown_completion)
        if isinstance(file, ScriptFile):
            completions = complete_in_script(session.mod, file.script, offset, markup)
        elif params.context and params.context.trigger_character in _SCRIPT_TRIGGERS and not _in_string(file, offset):
            # The dot of a number must not open a list. That of a path must not close one.
            return None
        else:
            completions = complete(session.mod, file, offset, markup, is_asked=is_asked_for(params))
        return completion_list(session, file.path, workspace.client, completions)

    @connection.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        if not (cursor := cursor_of(params)):
            return None
        session, file, offset = cursor
        mod, markup = session.mod, Markup(workspace.client.markdown_hover)
        if isinstance(file, ScriptFile):
            result = hover_in_script(mod, file.script, offset, markup)
        else:
            result = hover_on_handler(mod, file, offset, markup) or hover(mod, file, offset, markup)
        return hover_answer(session, file.path, workspace.client, result) if result else None

    @connection.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        if not (cursor := cursor_of(params)):
            return []
        session, file, offset = cursor
        return [session.location(*place) for place in navigation.definitions_at(session.mod, file, offset)]

    @connection.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        if not (cursor := cursor_of(params)):
            return []
        session, file, offset = cursor
        with_declaration = params.context.include_declaration
        places = navigation.references_at(session.mod, file, offset, with_declaration=with_declaration)
        return [session.location(*place) for place in places]


def _in_string(file: JsonFile, offset: int) -> bool:
    trail = file.document.trail(offset)
    return bool(trail) and isinstance(trail[-1][1].value, str)
