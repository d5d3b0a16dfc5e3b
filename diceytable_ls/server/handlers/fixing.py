"""Code actions and formatting."""

from lsprotocol import types

from diceytable_ls.features.actions import (
    COMPACT,
    EXPAND,
    FIX_ALL,
    QUICK_FIX,
    Action,
    fix_all,
    formatting,
    quick_fixes,
    relayout,
)
from diceytable_ls.files.snapshot import Source
from diceytable_ls.files.writing import WriteError, replace_files
from diceytable_ls.lint.problem import Finding
from diceytable_ls.server.diagnostics import SOURCE, diagnostic
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session, log_crash
from diceytable_ls.server.workspace import Workspace
from diceytable_ls.server.workspace_edits import workspace_edit
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.encoding import UTF8

SAVE_AS_UTF8 = "diceytable.saveAsUtf8"
_WIDEST_INDENT = 16


def register(connection: Connection, workspace: Workspace) -> None:
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL, EXPAND, COMPACT])

    @connection.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (located := workspace.locate(params.text_document.uri)):
            return []
        session, path = located
        session.catch_up()
        mod, context = session.mod, params.context
        actions: list[Action | None] = []
        if _wants(context, QUICK_FIX):
            actions += quick_fixes(mod, session.findings, _findings_meant(session, path, params))
        if _wants(context, FIX_ALL) and any(finding.safe_fix for finding in session.findings):
            actions.append(fix_all(mod, session.buffers, log_crash))
        if (_wants(context, EXPAND) or _wants(context, COMPACT)) and (file := mod.json_file(path)):
            actions.append(relayout(mod, file))
        wanted = [action for action in actions if action and _wants(context, action.kind)]
        return [code_action(session, one) for one in wanted if workspace.client.creates_files or not one.creates]

    def code_action(session: Session, action: Action) -> types.CodeAction:
        uris = [session.uri(path) for path in sorted(action.recodes)]
        new_files = {session.uri(path): text for path, text in action.creates.items()}
        return types.CodeAction(
            title=action.title,
            kind=action.kind,
            diagnostics=[diagnostic(session, action.finding)] if action.finding else None,
            is_preferred=action.is_preferred or None,
            edit=workspace_edit(workspace.client, session.document_edits(action.changes), new_files=new_files),
            command=types.Command(title=action.title, command=SAVE_AS_UTF8, arguments=uris) if uris else None,
        )

    @connection.command(SAVE_AS_UTF8)
    def save_as_utf8(*uris: str) -> None:
        for session, path in filter(None, map(workspace.locate, uris)):
            session.invalidate(disk=True)
            mod = session.mod
            on_disk = mod.tree.on_disk(path)
            is_ours = mod.json_file(path) or (mod.script and mod.script.path == path)
            if is_ours and isinstance(source := mod.snapshot.source(on_disk), Source):
                try:
                    replace_files(mod.snapshot, {on_disk: Source(source.text, UTF8)})
                except WriteError as error:
                    connection.tell(str(error))
                session.invalidate(disk=True)

    @connection.feature(types.TEXT_DOCUMENT_FORMATTING)
    def format_document(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        if not (found := workspace.json_file(params.text_document)):
            return []
        session, file = found
        indent = " " * min(params.options.tab_size, _WIDEST_INDENT) if params.options.insert_spaces else "\t"
        return session.text_edits(file.path, formatting(file, indent))


def _findings_meant(session: Session, path: str, params: types.CodeActionParams) -> list[Finding]:
    """Those at the cursor, or else those that the client names: Neovim names all on the cursor's line."""

    def span_of(place: types.Range) -> Span:
        return Span(session.offset(path, place.start), session.offset(path, place.end))

    findings = [finding for finding in session.findings if finding.problem.path == path]
    start, end = span_of(params.range)
    if touched := [one for one in findings if one.span.start <= end and start <= one.span.end]:
        return touched
    named = {(one.code, span_of(one.range)) for one in params.context.diagnostics if one.source == SOURCE}
    return [finding for finding in findings if (finding.code, finding.span) in named]


def _wants(context: types.CodeActionContext, kind: str) -> bool:
    if context.only:
        return any(kind == wanted or kind.startswith(wanted + ".") for wanted in context.only)
    # Editors ask at every cursor move, for the light bulb. Source actions are too costly for that.
    return kind == QUICK_FIX or context.trigger_kind != types.CodeActionTriggerKind.Automatic
