"""Putting a picture on a piece, as published mods do it: the piece names a material, and that names the picture."""

from collections.abc import Iterator

from diceytable_ls.features.items import Item, Suggestion, Writer
from diceytable_ls.features.suggestions import values_for
from diceytable_ls.game.starter import MATERIALS, PICTURE_OF_MATERIAL, material_showing
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import add_items

# Each item carries a whole material, and is sent at every key press.
_MOST_PICTURES = 100


def new_materials(mod: Mod, writer: Writer, pointer: Pointer) -> Iterator[Item]:
    """For a material's id in the setup: an item for each picture, which also adds a material that shows it."""
    file, document = writer.file, writer.file.document
    reference = file.field.at(pointer).refers
    if file is not mod.setup or not reference or reference.kind != "material" or not document.is_valid:
        return
    pictures = list(values_for(mod, file, (*MATERIALS, 0, *PICTURE_OF_MATERIAL), ""))
    for picture in pictures[:_MOST_PICTURES]:
        material = material_showing(file, picture.label)
        suggestion = Suggestion(
            material["id"],
            detail="Adds the material too",
            title=f"New material with {picture.label}",
            undeclared=picture.undeclared,
        )
        item = writer.value(suggestion)
        if addition := add_items(document, MATERIALS, [material]):
            yield item._replace(extra_edits=item.extra_edits + addition)
