"""What a move cannot see to, because a sparse checkout keeps it off the disk."""

from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import LINK, companion_names
from diceytable_ls.schemas.kinds import is_sidecar
from diceytable_ls.text.quoting import quote


def sparse_harms(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for a left-out file that should move."""
    absent = mod.tree.not_checked_out
    if not absent:
        return
    moving = {path for path in mod.tree.files | absent if destinations.is_moved(path)}
    moving |= {companion for path in moving for companion in companion_names(path)}
    if staying := absent & moving:
        yield f"{quote(min(staying))} is left out of this sparse checkout, so it cannot move along."


def sparse_notes(mod: Mod) -> Iterator[str]:
    """A sentence about the left-out files that hold paths and that no player reads."""
    undeclared = mod.tree.not_checked_out - mod.declarations.declared
    if stale := [path for path in undeclared if path.endswith(LINK) or is_sidecar(path)]:
        yield f"Paths stay as they are in the files that this sparse checkout leaves out, such as {quote(min(stale))}."
