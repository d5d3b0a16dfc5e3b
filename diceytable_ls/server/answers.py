"""Completions and hovers in the protocol's terms."""

from lsprotocol import types

from diceytable_ls.features.hover import Hover
from diceytable_ls.features.items import Completions, Item, Kind
from diceytable_ls.features.markup import paragraphs
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Session

DECLARE = "diceytable.declare"

_ITEM_KINDS: dict[Kind, types.CompletionItemKind] = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "example": types.CompletionItemKind.Value,
    "file": types.CompletionItemKind.File,
    "id": types.CompletionItemKind.Reference,
    "template": types.CompletionItemKind.Snippet,
    "method": types.CompletionItemKind.Method,
}
# The longer side of a preview, in pixels. VS Code cuts a hover off at as little as 250.
_PREVIEW_SIDE = 160
# What would end the target of a Markdown link.
_LINK_ESCAPES = {ord(mark): f"%{ord(mark):02X}" for mark in " ()<>\\|"}


def is_asked_for(params: types.CompletionParams) -> bool:
    return params.context is None or params.context.trigger_kind == types.CompletionTriggerKind.Invoked


def completion_list(session: Session, path: str, client: Client, completions: Completions) -> types.CompletionList:
    # Other editors make the extra edits last, at positions that the main edit has moved by then.
    usable = [item for item in completions.items if client.is_vscode or not item.edits_past_cursor]
    items = [_completion_item(session, path, client, item, rank) for rank, item in enumerate(usable)]
    return types.CompletionList(is_incomplete=completions.is_incomplete, items=items)


def hover_answer(session: Session, path: str, client: Client, hover: Hover) -> types.Hover:
    text = hover.text
    if hover.picture and client.markdown_hover:
        target = session.uri(hover.picture).translate(_LINK_ESCAPES)
        if client.is_vscode:
            # It measures the hover before the picture has loaded, and shows only its top.
            text = paragraphs(f"![preview]({target}|{_preview_size(session.mod.image_size(hover.picture))})", text)
        else:
            text = paragraphs(text, f"![preview]({target})")
    return types.Hover(_content(text, client.markdown_hover), session.range(path, hover.span))


def _preview_size(pixels: tuple[int, int] | None) -> str:
    if pixels is None:
        return f"height={_PREVIEW_SIDE}"
    scale = _PREVIEW_SIDE / max(*pixels, _PREVIEW_SIDE)
    width, height = (max(1, round(side * scale)) for side in pixels)
    return f"width={width},height={height}"


def _content(text: str, is_markdown: bool) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText, text)


def _completion_item(session: Session, path: str, client: Client, item: Item, rank: int) -> types.CompletionItem:
    is_snippet = client.snippets and item.needs_snippet
    kind = _ITEM_KINDS[item.kind]
    return types.CompletionItem(
        label=item.label,
        kind=kind if kind in client.completion_kinds else types.CompletionItemKind.Value,
        detail=item.detail or None,
        documentation=_content(item.documentation, client.markdown_completion) if item.documentation else None,
        sort_text=f"{rank:04}",
        filter_text=item.filter_text,
        insert_text_format=types.InsertTextFormat.Snippet if is_snippet else None,
        text_edit=types.TextEdit(session.range(path, item.span), item.snippet if is_snippet else item.text),
        additional_text_edits=session.text_edits(path, item.extra_edits) or None,
        command=_command_after(session, path, client, item),
    )


def _command_after(session: Session, path: str, client: Client, item: Item) -> types.Command | None:
    if item.undeclared and client.applies_edits:
        return types.Command(
            title="Declare in assets", command=DECLARE, arguments=[session.uri(path), *item.undeclared]
        )
    # Without a snippet, the cursor ends up past the place of the choice.
    if item.leads_to_a_choice and client.snippets and client.suggest_command:
        return types.Command(title="Suggest", command=client.suggest_command)
    return None
