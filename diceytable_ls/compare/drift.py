"""Changes that nobody made: numbers that drift in their last digits, and pieces that settle between two publishes."""

from math import dist, isclose, remainder
from typing import Any

from diceytable_ls.compare.diff import Change, are_measures

# A number that has been stored with single precision keeps about seven digits.
_ROUNDING = 1e-6
# The platform writes a position with three decimals, so a piece that has come to rest is off by a step or two.
_SETTLING_DISTANCE = 0.0025
_SETTLING_DEGREES = 1


def is_drift(change: Change) -> bool:
    """Whether rounding or physics, and no author, may have made this change."""
    old, new = change.old, change.new
    if change.is_of_vector:
        return all(old[axis] == new[axis] or _is_rounding(old[axis], new[axis]) for axis in new) or _has_settled(change)
    return _is_rounding(old, new)


def _is_rounding(old: Any, new: Any) -> bool:
    """Whether two numbers differ only in their last digits. Two whole numbers never do."""
    return (
        are_measures(old, new)
        and float in (type(old), type(new))
        and isclose(old, new, rel_tol=_ROUNDING, abs_tol=1e-9)
    )


def _has_settled(change: Change) -> bool:
    """Whether physics may have made this change to a vector. It does not move a locked piece."""
    item, old, new = change.place.item, change.old, change.new
    if not item or not item.is_piece or item.value.get("locked") or not are_measures(*old.values(), *new.values()):
        return False
    match change.place.below_item:
        case ("position" | "velocity",):
            return dist([old[axis] for axis in new], list(new.values())) <= _SETTLING_DISTANCE
        case ("rotation" | "angularVelocity",):
            return all(abs(remainder(new[axis] - old[axis], 360)) < _SETTLING_DEGREES for axis in new)
    return False
