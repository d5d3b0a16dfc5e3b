"""Completions and hovers in the protocol's terms."""

from lsprotocol import types

from diceytable_ls.features.completion import Completions, Item
from diceytable_ls.features.hover import Hover
from diceytable_ls.features.markup import paragraphs
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Session

_ITEM_KINDS = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "file": types.CompletionItemKind.File,
    "id": types.CompletionItemKind.Reference,
    "template": types.CompletionItemKind.Snippet,
}


def completion_list(session: Session, path: str, client: Client, completions: Completions) -> types.CompletionList:
    items = [_completion_item(session, path, client, item, rank) for rank, item in enumerate(completions.items)]
    return types.CompletionList(is_incomplete=completions.is_incomplete, items=items)


def hover_answer(session: Session, path: str, client: Client, hover: Hover) -> types.Hover:
    text = hover.text
    if hover.picture and client.markdown_hover:
        target = session.uri(hover.picture).translate({ord(mark): f"%{ord(mark):02X}" for mark in " ()<>\\"})
        text = paragraphs(text, f"![preview]({target})")
    return types.Hover(_content(text, client.markdown_hover), session.range(path, hover.span))


def _content(text: str, is_markdown: bool) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown if is_markdown else types.MarkupKind.PlainText, text)


def _completion_item(session: Session, path: str, client: Client, item: Item, rank: int) -> types.CompletionItem:
    is_snippet = client.snippets and bool(item.placeholder or item.after_cursor)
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
    )
