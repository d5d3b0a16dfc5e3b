"""Which files make up a mod."""

from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS


def is_part_of(mod: Mod, path: str) -> bool:
    """Whether the file is part of the game.

    A README is not, nor are the thumbnails and link files that the platform's editor keeps for itself.
    """
    declarations = mod.declarations
    is_named = path in declarations.required or path in declarations.declared_files
    return is_named or path in (*MANIFESTS, declarations.setup_path) or path in mod.tree.likely_assets
