"""What else changes when a picture is chosen: a new material, or the proportions of a board or a sheet of cards."""

from collections.abc import Callable, Iterator
from functools import partial

from diceytable_ls.features.items import Item, Suggestion, Writer
from diceytable_ls.features.suggestions import values_for
from diceytable_ls.game.decks import Sheet
from diceytable_ls.game.sheets import first_grid, grid_of, numbers_for, renumbering
from diceytable_ls.game.starter import MATERIALS, PICTURE_OF_MATERIAL, material_showing
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import is_exempt
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import add_items, put
from diceytable_ls.text.edits import Edit

# Each item carries a whole material, and is sent at every key press.
_MOST_MATERIALS = 100
# To measure a picture, an editor in a browser has to download it.
_MOST_PICTURES_MEASURED = 20
_Pixels = tuple[int, int]


def new_materials(mod: Mod, writer: Writer, pointer: Pointer) -> Iterator[Item]:
    """The items for a material's id in the setup. Each adds a material that shows one picture, as published mods do."""
    file, document = writer.file, writer.file.document
    reference = file.field.at(pointer).refers
    if file is not mod.setup or not reference or reference.kind != "material" or not document.is_valid:
        return
    pictures = list(values_for(mod, file, (*MATERIALS, 0, *PICTURE_OF_MATERIAL), ""))
    for picture in pictures[:_MOST_MATERIALS]:
        material = material_showing(file, picture.label)
        suggestion = Suggestion(
            material["id"],
            detail="Adds the material too",
            title=f"New material with {picture.label}",
            undeclared=picture.undeclared,
        )
        item = writer.value(suggestion)
        if addition := add_items(document, MATERIALS, [material]):
            yield item._replace(extra_edits=[*item.extra_edits, *addition])


def with_proportions(mod: Mod, writer: Writer, pointer: Pointer, paths: list[Suggestion]) -> list[Suggestion]:
    """The paths for the first picture of a board or a sheet, each of which also fits that thing to the picture."""
    fit = _fitting(writer.file, pointer)
    if fit is None or str(writer.file.document.get(*pointer)) in mod.tree.files:
        return paths
    likely = sorted((one.label for one in paths), key=lambda path: (is_exempt(path), path in mod.index.loaded))

    def fitted(path: Suggestion) -> Suggestion:
        pixels = mod.image_size(path.label) if path.label in likely[:_MOST_PICTURES_MEASURED] else None
        edits = fit(pixels) if pixels and min(pixels) > 0 else []
        # Not every editor can edit past the cursor. The templates have their numbers before the picture.
        return path._replace(edits=edits) if all(edit.end < writer.slot.span.start for edit in edits) else path

    return list(map(fitted, paths))


def _fitting(file: JsonFile, pointer: Pointer) -> Callable[[_Pixels], list[Edit]] | None:
    """What gives the edits for a picture's size. None unless the board or the sheet still has a template's shape."""
    if pointer[-2:] == ("metadata", "boardImageUrl"):
        scale = (*pointer[:-2], "scale")
        side, depth = (file.document.get(*scale, axis) for axis in "xz")
        is_square = isinstance(side, int | float) and side == depth and 0 < side < 1000
        return partial(_shortening, file, scale, side) if is_square else None
    sheet, field = Sheet(file, pointer[:-1]), file.field.at(pointer[:-1])
    grid = grid_of(sheet) if pointer[-1] == "texturePath" else None
    usual_size = field.child("cardWidthPx").usual, field.child("cardHeightPx").usual
    if grid and (grid.card_width, grid.card_height) == usual_size:
        return lambda pixels: renumbering(sheet, numbers_for(sheet, first_grid(grid, pixels)))
    return None


def _shortening(file: JsonFile, scale: Pointer, side: float, pixels: _Pixels) -> list[Edit]:
    """The edits that shorten one side of a square board."""
    axis, length = "x" if pixels[0] < pixels[1] else "z", round(side * min(pixels) / max(pixels), 3)
    return put(file.document, (*scale, axis), length) if pixels[0] != pixels[1] else []
