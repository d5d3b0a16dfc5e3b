"""Code actions and formatting."""

from lsprotocol import types

from diceytable_ls.edit.layouts import FormattingOptions, formatting
from diceytable_ls.edit.plan import Planner
from diceytable_ls.edit.saving import save_sources
from diceytable_ls.features.actions import (
    COMPACT,
    EXPAND,
    FIX_ALL,
    QUICK_FIX,
    Action,
    fix_all,
    list_cards,
    quick_fixes,
    relayout,
)
from diceytable_ls.features.merging import merge_fix
from diceytable_ls.files.snapshot import Source
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import WriteError
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.server.client import Client
from diceytable_ls.server.diagnostics import SOURCE, diagnostic
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session, log_crash
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import ask_to_apply, operations_for, workspace_edit
from diceytable_ls.syntax.layout import is_one_line
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.encoding import UTF8
from diceytable_ls.text.quoting import quote

# Its arguments are the URIs of the files.
SAVE_AS_UTF8 = "diceytable.saveAsUtf8"
# For a client that takes only commands as actions. Its arguments are an edit, and then those of SAVE_AS_UTF8.
APPLY_EDIT = "diceytable.applyEdit"
# Its arguments are a file's URI and a line, from 0.
GO_TO_LINE = "diceytable.goToLine"
RECHECK = "diceytable.recheck"
_WIDEST_INDENT = 16


def register(connection: Connection, workspace: Workspace) -> None:
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL, EXPAND, COMPACT])

    @connection.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
        if not (located := workspace.locate(params.text_document.uri)):
            return []
        session, path = located
        session.catch_up()
        client = workspace.client
        actions = _actions(workspace.host, session, path, params)
        actions = [one for one in actions if client.creates_files or not one.plan.creates]
        actions = [one for one in actions if client.renames_files or not one.plan.moves]
        return [_in_clients_terms(session, client, action) for action in actions]

    @connection.command(SAVE_AS_UTF8)
    def save_as_utf8(*uris: str) -> None:
        paths_by_session: dict[Session, list[str]] = {}
        for session, path in filter(None, map(workspace.locate, uris)):
            paths_by_session.setdefault(session, []).append(path)
        for session, paths in paths_by_session.items():
            try:
                _save_as_utf8(workspace.host, session, paths)
            except WriteError as error:
                connection.tell(str(error))

    @connection.command(APPLY_EDIT)
    def apply_edit(edit: types.WorkspaceEdit, *uris: str) -> None:
        save_as_utf8(*uris)
        ask_to_apply(connection, edit)

    @connection.command(GO_TO_LINE)
    def go_to_line(uri: str, line: int) -> None:
        if workspace.locate(uri):
            start = types.Position(line, 0)
            connection.window_show_document(
                types.ShowDocumentParams(uri, take_focus=True, selection=types.Range(start, start))
            )

    @connection.command(RECHECK)
    def recheck() -> None:
        workspace.disk_changed([])

    @connection.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        if not (found := workspace.json_file(params.text_document)):
            return []
        session, file = found
        edits = formatting(session.mod, file, _formatting_options(params.options), session.buffers)
        return session.text_edits(file.path, edits)


def _actions(host: Host, session: Session, path: str, params: types.CodeActionParams) -> list[Action]:
    mod, context, open_paths = session.mod, params.context, session.buffers
    actions: list[Action | None] = []
    if _wants(context, QUICK_FIX):
        touched = _findings_meant(session, path, params)
        actions += quick_fixes(mod, session.findings, touched, open_paths)
        if file := mod.json_file(path):
            actions.append(merge_fix(host, mod, file, touched, open_paths))
            actions.append(list_cards(mod, file, open_paths))
    if _wants(context, FIX_ALL) and any(finding.safe_fix for finding in session.findings):
        # Save All asks for each file before it applies any answer, so an edit to another file would be made twice.
        is_on_save = context.trigger_kind == types.CodeActionTriggerKind.Automatic
        actions.append(fix_all(mod, open_paths, log_crash, only_path=path if is_on_save else None))
    if (file := mod.json_file(path)) and _wants_layout(context, file, is_setup=file is mod.setup):
        actions.append(relayout(mod, file, open_paths))
    return [action for action in actions if action and _wants(context, action.kind)]


def _in_clients_terms(session: Session, client: Client, action: Action) -> types.CodeAction | types.Command:
    edit = workspace_edit(client, operations_for(client, session, action.plan))
    uris = [session.uri(path) for path in sorted(action.plan.recodes)]
    recoding = types.Command(title=action.title, command=SAVE_AS_UTF8, arguments=uris)
    if not client.code_action_literals:
        return types.Command(title=action.title, command=APPLY_EDIT, arguments=[edit, *uris]) if edit else recoding
    return types.CodeAction(
        title=action.title,
        kind=action.kind,
        diagnostics=[diagnostic(session, action.finding)] if action.finding else None,
        is_preferred=action.is_preferred or None,
        edit=edit,
        command=recoding if uris else _command_after(session, client, action),
    )


def _command_after(session: Session, client: Client, action: Action) -> types.Command | None:
    """What the editor asks of us once it has made the action's edit."""
    if action.plan.moves and not client.watches_files:
        # Nothing else would tell us that the files have moved.
        return types.Command(title=action.title, command=RECHECK)
    if action.goes_to_line is None or not action.finding or not client.shows_documents:
        return None
    arguments = [session.uri(action.finding.problem.path), action.goes_to_line]
    return types.Command(title=action.title, command=GO_TO_LINE, arguments=arguments)


def _save_as_utf8(host: Host, session: Session, paths: list[str]) -> None:
    """Rewrites the saved files, whatever the editor shows. Raises WriteError."""
    session.invalidate(disk=True)
    mod = session.mod
    sources = {}
    for path in paths:
        is_text_file = mod.json_file(path) or (mod.script and mod.script.path == path)
        if is_text_file and isinstance(source := mod.saved.source(path), Source):
            if obstacle := Planner(mod).obstacle(path, only_recoding=True):
                raise WriteError(f"{quote(path)} {obstacle}, so it was left as it is.")
            sources[path] = Source(source.text, UTF8)
    save_sources(host, mod, sources)
    session.invalidate(disk=True)


def _formatting_options(options: types.FormattingOptions) -> FormattingOptions:
    return FormattingOptions(
        indent=" " * min(options.tab_size, _WIDEST_INDENT) if options.insert_spaces else "\t",
        inserts_final_newline=bool(options.insert_final_newline),
        trims_final_newlines=bool(options.trim_final_newlines),
        trims_trailing_spaces=bool(options.trim_trailing_whitespace),
    )


def _findings_meant(session: Session, path: str, params: types.CodeActionParams) -> list[Finding]:
    """The findings at the cursor, or else those that the client names: Neovim names all on the cursor's line."""

    def span_of(place: types.Range) -> Span:
        return Span(session.offset(path, place.start), session.offset(path, place.end))

    findings = [finding for finding in session.findings if finding.problem.path == path]
    start, end = span_of(params.range)
    if touched := [one for one in findings if one.span.start <= end and start <= one.span.end]:
        return touched
    named = {(one.code, span_of(one.range)) for one in params.context.diagnostics if one.source == SOURCE}
    return [finding for finding in findings if (finding.code, finding.span) in named]


def _wants_layout(context: types.CodeActionContext, file: JsonFile, *, is_setup: bool) -> bool:
    """Whether to offer Expand or Compact. Only the setup gets Compact without its being asked for by name."""
    if is_one_line(file.text):
        return _wants(context, EXPAND)
    return _wants(context, COMPACT) if is_setup else COMPACT in (context.only or ())


def _wants(context: types.CodeActionContext, kind: str) -> bool:
    if context.only:
        return any(kind == wanted or kind.startswith(wanted + ".") for wanted in context.only)
    # Editors ask at every cursor move, for the light bulb. Source actions are too costly for that.
    return kind == QUICK_FIX or context.trigger_kind != types.CodeActionTriggerKind.Automatic
