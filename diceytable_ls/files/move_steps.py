"""Making several moves with renames that each take one step."""

from collections import Counter
from collections.abc import Callable
from secrets import token_hex

from diceytable_ls.files.moving import Moves
from diceytable_ls.schemas.conventions import fold, folders_above


def in_steps(moves: Moves, temporary_path: Callable[[], str]) -> list[tuple[str, str]]:
    """The moves as renames to make one after another, none of which lands on anything.

    Moves that touch each other, as in a chain or a swap, go by way of a temporary name. So does a change of letter
    case alone, which some disks accept and then do not make.
    """
    ends = Counter(fold(path) for move in moves.items() for path in move)
    holders = {folder for path in ends for folder in folders_above(path)}

    def touches_another(path: str) -> bool:
        folded = fold(path)
        return ends[folded] > 1 or folded in holders or any(folder in ends for folder in folders_above(folded))

    tangled = {old: temporary_path() for old, new in moves.items() if touches_another(old) or touches_another(new)}
    # What lies inside a folder leaves before it, and arrives after it.
    departures = [(old, tangled[old]) for old in sorted(tangled, key=len, reverse=True)]
    arrivals = [(tangled.get(old, old), moves[old]) for old in sorted(moves, key=lambda old: moves[old].count("/"))]
    return departures + arrivals


def temporary_name() -> str:
    return f".diceytable-{token_hex(4)}.tmp"
