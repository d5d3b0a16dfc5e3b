"""Moves that happen at once. Each is an old path and a new one, of a file or of a folder with all that is in it."""

from collections.abc import Mapping

from diceytable_ls.schemas.conventions import folders_above

Moves = Mapping[str, str]


def source_holding(path: str, moves: Moves) -> str | None:
    """The old path of the move that takes this one along. Of several, the innermost counts."""
    if path in moves:
        return path
    return next((folder for folder in folders_above(path) if folder in moves), None)


def moved(path: str, moves: Moves) -> str:
    source = source_holding(path, moves)
    return path if source is None else moves[source] + path.removeprefix(source)


def reversed_moves(moves: Moves) -> dict[str, str]:
    return {new: old for old, new in moves.items()}
