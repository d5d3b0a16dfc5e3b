"""Questions about the place of the cursor, in a JSON file or the entry script: hover, definition and references."""

from lsprotocol import types

from diceytable_ls.features.hover import hover
from diceytable_ls.features.markup import Markup, paragraphs
from diceytable_ls.features.navigation import definitions_at, references_at
from diceytable_ls.server.protocol import Connection, markup_content
from diceytable_ls.server.workspace import Workspace

# The longer side of a preview, in pixels. VS Code cuts a hover off at as little as 250.
_PREVIEW_SIDE = 160
# What would end the target of a Markdown link.
_LINK_ESCAPES = {ord(mark): f"%{ord(mark):02X}" for mark in " ()<>\\|"}


def register(connection: Connection, workspace: Workspace) -> None:
    @connection.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        if not (cursor := workspace.cursor(params)):
            return None
        (session, file, offset), client = cursor, workspace.client
        if not (found := hover(session.mod, file, offset, Markup(client.markdown_hover))):
            return None
        span, text, picture = found
        if picture and client.markdown_hover:
            target = session.uri(picture).translate(_LINK_ESCAPES)
            if client.is_vscode:
                # It measures the hover before the picture has loaded, and shows only its top.
                text = paragraphs(f"![preview]({target}|{_preview_size(session.mod.image_size(picture))})", text)
            else:
                text = paragraphs(text, f"![preview]({target})")
        return types.Hover(markup_content(text, client.markdown_hover), session.range(file.path, span))

    @connection.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        if not (cursor := workspace.cursor(params)):
            return []
        session, file, offset = cursor
        return [session.location(*place) for place in definitions_at(session.mod, file, offset)]

    @connection.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        if not (cursor := workspace.cursor(params)):
            return []
        session, file, offset = cursor
        places = references_at(session.mod, file, offset, with_declaration=params.context.include_declaration)
        return [session.location(*place) for place in places]


def _preview_size(pixels: tuple[int, int] | None) -> str:
    if pixels is None:
        return f"height={_PREVIEW_SIDE}"
    scale = _PREVIEW_SIDE / max(*pixels, _PREVIEW_SIDE)
    width, height = (max(1, round(side * scale)) for side in pixels)
    return f"width={width},height={height}"
