"""Moves that happen at once. Each is an old path and a new one, of a file or of a folder with all that is in it."""

from collections.abc import Callable, Container, Mapping
from random import randbytes

from diceytable_ls.schemas.conventions import fold, folders_above

Moves = Mapping[str, str]


def is_within(path: str, places: Container[str]) -> bool:
    """Whether the path is one of these files and folders, or lies in one. Given moves, whether they take it along."""
    return any(place in places for place in (path, *folders_above(path)))


def moved(path: str, moves: Moves) -> str:
    """Where the moves take a path. If several take it along, the innermost counts."""
    source = next((source for source in (path, *folders_above(path)) if source in moves), None)
    return path if source is None else moves[source] + path.removeprefix(source)


def reversed_moves(moves: Moves) -> dict[str, str]:
    return {new: old for old, new in moves.items()}


def in_steps(moves: Moves, temporary_path: Callable[[], str]) -> list[tuple[str, str]]:
    """The moves as renames to make one after another, none of which lands on anything.

    If any of their paths meet, as in a chain or a swap, all go by way of temporary names. That includes a change of
    letter case alone, which some disks accept and then do not make.
    """
    ends = {fold(path) for move in moves.items() for path in move}
    if len(ends) == 2 * len(moves) and all(ends.isdisjoint(folders_above(path)) for path in ends):
        return list(moves.items())
    # What lies inside a folder leaves before it, and arrives after it.
    departures = {old: temporary_path() for old in sorted(moves, key=len, reverse=True)}
    arrivals = [(departures[old], moves[old]) for old in sorted(moves, key=lambda old: len(moves[old]))]
    return [*departures.items(), *arrivals]


def temporary_name() -> str:
    return f".diceytable-{randbytes(4).hex()}.tmp"
