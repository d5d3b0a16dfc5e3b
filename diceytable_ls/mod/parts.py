"""Which files make up a mod, and whether a clone has them all."""

from diceytable_ls.git.command import GitError
from diceytable_ls.git.tree import ADVICE_ON_PARTIAL_CLONES, GitTree
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS
from diceytable_ls.text.quoting import quote


def is_part_of(mod: Mod, path: str) -> bool:
    """Whether the file is part of the game.

    A README is not, nor are the thumbnails and link files that the platform's editor keeps for itself.
    """
    declarations = mod.declarations
    is_named = path in declarations.required or path in declarations.declared_files
    return is_named or path in (*MANIFESTS, declarations.setup_path) or path in mod.tree.likely_assets


def require_every_part(mod: Mod, tree: GitTree) -> None:
    """Raises GitError if the clone knows a part of the mod only by its name. The mod was loaded from this tree.

    We never fetch, and such a file would otherwise pass for a faulty or a new one.
    """
    lacking = [path for path in mod.tree.files if tree.lacks_content(mod.location(path)) and is_part_of(mod, path)]
    if lacking:
        raise GitError(f"this clone lacks the content of {quote(min(lacking))}. {ADVICE_ON_PARTIAL_CLONES}")
