"""A material's id in link files, where the platform's editor records what came from its library."""

from collections.abc import Iterator
from urllib.parse import quote as percent_encoded

from diceytable_ls.edit.changes import Redirection, repath, rewritten_files
from diceytable_ls.edit.ids.leftovers import strings_in
from diceytable_ls.edit.ids.places import IdPlace
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import LINK, MATERIAL_SLOTS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.text.edits import Changes

MATERIAL = "material"


def link_file_of(material_id: str) -> str:
    """The path of the link file that is named after a material."""
    return f"links/materials/{percent_encoded(material_id, safe='!()')}{LINK}"


def places_in_link_files(mod: Mod, material_id: str) -> Iterator[IdPlace]:
    """Where link files name the material. They have no schema, but use the setup's two keys for it."""
    for file in mod.link_files():
        for pointer, _, text in strings_in(file):
            is_reference = pointer[-1:] == ("materialId",) or pointer[-2:-1] == (MATERIAL_SLOTS,)
            if is_reference and text == material_id == file.document.get(*pointer):
                yield IdPlace(file, pointer)


def following_link_file(mod: Mod, old_path: str, new_path: str) -> Changes:
    """The edits to the paths that name a link file, as the manifest's credits do."""
    uses = ((file, use) for file in rewritten_files(mod) for use in file.survey.all(PathUse))
    return repath(Redirection(file, use, new_path) for file, use in uses if use.path.target == old_path)
