"""Completion of a new board's picture, which also gives the board that picture's proportions."""

from diceytable_ls.features.items import Suggestion
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import put

_PICTURE = ("metadata", "boardImageUrl")
# To measure a picture, an editor in a browser has to download it.
_MOST_PICTURES_MEASURED = 20


def with_board_sizes(mod: Mod, file: JsonFile, pointer: Pointer, paths: list[Suggestion]) -> list[Suggestion]:
    """The paths, each of which shortens one side of a square board that has no picture yet."""
    document, scale = file.document, (*pointer[:-2], "scale")
    side = document.get(*scale, "x") if pointer[-2:] == _PICTURE else None
    if not isinstance(side, int | float) or side != document.get(*scale, "z") or not 0 < side < 1000:
        return paths
    # Not every editor can edit past the cursor. The template has the scale first.
    if document.node(scale).start > document.node(pointer[:-1]).start or str(document.get(*pointer)) in mod.tree.files:
        return paths
    likely = sorted((str(one.value) for one in paths), key=mod.index.loaded.__contains__)[:_MOST_PICTURES_MEASURED]

    def with_size(suggestion: Suggestion) -> Suggestion:
        pixels = mod.image_size(str(suggestion.value)) if suggestion.value in likely else None
        if not pixels or not 0 < min(pixels) < max(pixels):
            return suggestion
        shorter_axis = "x" if pixels[0] < pixels[1] else "z"
        length = round(side * min(pixels) / max(pixels), 3)
        return suggestion._replace(edits=put(document, (*scale, shorter_axis), length))

    return list(map(with_size, paths))
