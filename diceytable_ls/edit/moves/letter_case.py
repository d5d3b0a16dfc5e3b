"""Moves that change only the letter case of a tracked file. An editor makes them on disk, and does not tell git."""

from diceytable_ls.edit.moves.companions import companion_moves
from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.files.moving import Moves
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.text.quoting import quote


def case_changes_of_tracked_files(mod: Mod, moves: Moves) -> dict[str, str]:
    return {
        old: new
        for old, new in moves.items()
        if fold(old) == fold(new) and Destinations(mod, {old: new}).tracked_renames()
    }


def git_overlooks_case(mod: Mod) -> bool:
    """Whether git keeps its old spelling after such a move, as it does on Windows and macOS."""
    return mod.tree.repository is not None and mod.tree.repository.ignores_case


def git_mv_advice(mod: Mod, moves: Moves) -> str:
    with_companions = {**moves, **companion_moves(mod, Destinations(mod, moves))}
    commands = (f"git mv {quote(mod.tree.from_disk(old))} {quote(new)}" for old, new in with_companions.items())
    return f"To use the new name, run {' and '.join(commands)}, then correct the paths. Or use diceytable-ls mv."


def staging_advice(case_changes: Moves) -> list[str]:
    return [
        f"Git still has {quote(old)}. Stage the new name before you commit, as git mv would have, or players will"
        f" not find {quote(new)}."
        for old, new in case_changes.items()
    ]
