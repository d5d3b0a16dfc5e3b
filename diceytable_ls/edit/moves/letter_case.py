"""Moves that change only the letter case of a tracked file. An editor makes them on disk, and does not tell git."""

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.files.moving import Moves
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def case_changes_of_tracked_files(mod: Mod, moves: Moves) -> dict[str, str]:
    return {
        old: new
        for old, new in moves.items()
        if fold(old) == fold(new) and Destinations(mod, {old: new}).tracked_renames()
    }


def git_overlooks_case(mod: Mod) -> bool:
    """Whether git keeps its old spelling after such a move, as it does on Windows and macOS."""
    return mod.tree.repository is not None and mod.tree.repository.ignores_case


def advice_on_overlooked_case(mod: Mod, case_changes: Moves) -> str:
    """The sentences that say why the paths cannot follow, and how to get a new name without a terminal."""
    names = listed([mod.tree.from_disk(old) for old in case_changes], "and")
    return (
        f"Git overlooks a change of letter case, so players still get {names}, and the paths stay as they are. Choose a"
        " name that differs by more than letter case. Once you have committed that, you can rename it to the one that"
        " you want."
    )


def staging_advice(case_changes: Moves) -> list[str]:
    return [
        f"Git still has {quote(old)}. Stage all your changes before you commit, or players will not find {quote(new)}."
        for old, new in case_changes.items()
    ]
