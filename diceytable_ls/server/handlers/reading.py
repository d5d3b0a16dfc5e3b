"""Questions about a whole JSON file: its links, its outline, its folds and its colours."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from diceytable_ls.features import navigation
from diceytable_ls.features.colors import Color, colors
from diceytable_ls.features.outline import OutlineItem, folds, outline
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
    @connection.feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def document_links(params: types.DocumentLinkParams) -> list[types.DocumentLink]:
        if not (found := workspace.json_file(params.text_document)):
            return []
        session, file = found
        links = islice(navigation.links(session.mod, file), _MOST_DECORATIONS)
        return [types.DocumentLink(session.range(file.path, span), session.uri(path)) for span, path in links]

    @connection.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(
        params: types.DocumentSymbolParams,
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
        if not (found := workspace.json_file(params.text_document)):
            return None
        session, file = found
        entries = outline(session.mod, file)
        if workspace.client.nested_symbols:
            return _nested_symbols(session, file.path, entries)
        return list(_flat_symbols(session, file.path, entries, None))

    @connection.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
    def folding_ranges(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
        if not (found := workspace.json_file(params.text_document)):
            return []
        session, file = found
        line_of = session.lines(file.path).line_of
        # The closing bracket's line stays visible. Over the client's limit, the largest folds are kept.
        lines = {line_of(start): line_of(end) - 1 for start, end in folds(file.text)}
        largest = sorted((fold for fold in lines.items() if fold[1] > fold[0]), key=lambda fold: fold[0] - fold[1])
        return [types.FoldingRange(*fold) for fold in sorted(largest[: workspace.client.fold_limit])]

    @connection.feature(types.TEXT_DOCUMENT_DOCUMENT_COLOR)
    def document_colors(params: types.DocumentColorParams) -> list[types.ColorInformation]:
        if not (found := workspace.json_file(params.text_document)):
            return []
        session, file = found
        return [
            types.ColorInformation(session.range(file.path, span), types.Color(*color, alpha=1.0))
            for span, color in islice(colors(file), _MOST_DECORATIONS)
        ]

    @connection.feature(types.TEXT_DOCUMENT_COLOR_PRESENTATION)
    def color_presentations(params: types.ColorPresentationParams) -> list[types.ColorPresentation]:
        text = str(Color(params.color.red, params.color.green, params.color.blue))
        return [types.ColorPresentation(text, types.TextEdit(params.range, text))]


def _symbol_kind(entry: OutlineItem) -> types.SymbolKind:
    return _SYMBOL_KINDS.get(entry.value_type, types.SymbolKind.Property)


def _nested_symbols(session: Session, path: str, entries: list[OutlineItem]) -> list[types.DocumentSymbol]:
    return [
        types.DocumentSymbol(
            name=entry.name,
            detail=entry.detail or None,
            kind=_symbol_kind(entry),
            range=session.range(path, entry.span),
            selection_range=session.range(path, entry.selection),
            children=_nested_symbols(session, path, entry.children) or None,
        )
        for entry in entries
    ]


def _flat_symbols(
    session: Session, path: str, entries: list[OutlineItem], parent: str | None
) -> Iterator[types.SymbolInformation]:
    for entry in entries:
        location = session.location(path, entry.span)
        yield types.SymbolInformation(
            name=entry.name, kind=_symbol_kind(entry), location=location, container_name=parent
        )
        yield from _flat_symbols(session, path, entry.children, entry.name)
