"""Questions about a whole JSON file: its links, its outline, its folds and its colours."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from lsprotocol import types
from lsprotocol.types import DocumentSymbol

from diceytable_ls.features import navigation
from diceytable_ls.features.colors import as_hex, colors
from diceytable_ls.features.outline import OutlineItem, folds, outline
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.session import Session
from diceytable_ls.server.workspace import Workspace

# Editors ask for these after every edit, and draw no more than this anyway.
_MOST_DECORATIONS = 2000
# Only the kinds that the first version of the protocol had, so that every client knows them.
_SYMBOL_KINDS: dict[type, types.SymbolKind] = {
    dict: types.SymbolKind.Module,
    list: types.SymbolKind.Array,
    str: types.SymbolKind.String,
    bool: types.SymbolKind.Boolean,
    int: types.SymbolKind.Number,
    float: types.SymbolKind.Number,
}


def register(connection: Connection, workspace: Workspace) -> None:
    def about_json_file(method: str) -> Callable[[Callable[[Session, JsonFile], list[Any]]], object]:
        """A decorator for the answer to a request. A file that is not a mod's JSON gets an empty list."""
        return lambda answer: connection.feature(method)(
            lambda params: answer(*found) if (found := workspace.json_file(params.text_document)) else []
        )

    @about_json_file(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def document_links(session: Session, file: JsonFile) -> list[types.DocumentLink]:
        links = islice(navigation.links(session.mod, file), _MOST_DECORATIONS)
        return [types.DocumentLink(session.range(file.path, span), session.uri(path)) for span, path in links]

    @about_json_file(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(session: Session, file: JsonFile) -> list[DocumentSymbol] | list[types.SymbolInformation]:
        nested = _nested_symbols(session, file.path, outline(session.mod, file))
        return nested if workspace.client.nested_symbols else list(_flat_symbols(session.uri(file.path), nested, None))

    @about_json_file(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folding_ranges(session: Session, file: JsonFile) -> list[types.FoldingRange]:
        line_of = session.lines(file.path).line_of
        # The closing bracket's line stays visible. Over the client's limit, the largest folds are kept.
        pairs = ((line_of(start), line_of(end) - 1) for start, end in folds(file.text))
        lines = {first: last for first, last in pairs if last > first}
        largest = sorted(lines.items(), key=lambda fold: fold[0] - fold[1])
        return [types.FoldingRange(*fold) for fold in sorted(largest[: workspace.client.fold_limit])]

    @about_json_file(types.TEXT_DOCUMENT_DOCUMENT_COLOR)
    def document_colors(session: Session, file: JsonFile) -> list[types.ColorInformation]:
        found = islice(colors(file), _MOST_DECORATIONS)
        return [types.ColorInformation(session.range(file.path, span), types.Color(*rgb, 1.0)) for span, rgb in found]

    @connection.feature(types.TEXT_DOCUMENT_COLOR_PRESENTATION)
    def color_presentations(params: types.ColorPresentationParams) -> list[types.ColorPresentation]:
        text = as_hex((params.color.red, params.color.green, params.color.blue))
        return [types.ColorPresentation(text, types.TextEdit(params.range, text))]


def _nested_symbols(session: Session, path: str, entries: list[OutlineItem]) -> list[DocumentSymbol]:
    return [
        DocumentSymbol(
            name=entry.name,
            detail=entry.detail or None,
            kind=_SYMBOL_KINDS.get(entry.value_type, types.SymbolKind.Property),
            range=session.range(path, entry.span),
            selection_range=session.range(path, entry.selection),
            children=_nested_symbols(session, path, entry.children) or None,
        )
        for entry in entries
    ]


def _flat_symbols(uri: str, rows: Sequence[DocumentSymbol], parent: str | None) -> Iterator[types.SymbolInformation]:
    for one in rows:
        yield types.SymbolInformation(types.Location(uri, one.range), one.name, one.kind, container_name=parent)
        yield from _flat_symbols(uri, one.children or [], one.name)
