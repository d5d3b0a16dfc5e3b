"""Which changes share a line of a report, and which are only counted."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import hypot, inf
from typing import NamedTuple

from diceytable_ls.compare.diff import Change, Kind, are_measures
from diceytable_ls.compare.matching import canonical
from diceytable_ls.compare.places import without_indexes

# The same change to this many items, or more, is told once.
_MANY = 3
_DECIMALS = 6


class Group(NamedTuple):
    """The changes that one line tells: a single one, all that a set gained or lost, or the same one to many items."""

    changes: list[Change]
    # Whether it is the same change to many items.
    is_shared: bool = False


def grouped(changes: Sequence[Change], *, across_items: bool) -> list[Group]:
    """The groups for these changes. The shared ones come first, from the largest down; the rest keep their order."""
    likenesses = [_likeness(change) if across_items else None for change in changes]
    counts = Counter(likenesses)
    groups: dict[Hashable, Group] = {}
    for index, (change, likeness) in enumerate(zip(changes, likenesses, strict=True)):
        is_shared = likeness is not None and counts[likeness] >= _MANY
        own_key = (change.kind, change.place.pointer[:-1]) if change.is_string_in_set else index
        groups.setdefault(likeness if is_shared else own_key, Group([], is_shared)).changes.append(change)
    return sorted(groups.values(), key=lambda group: -len(group.changes) if group.is_shared else 0)


def folded(groups: Sequence[Group], most: int, most_of_a_field: int) -> tuple[list[Group], list[list[Change]]]:
    """The groups that get a line, and the changes that are left over from each long run.

    A run is the lines about one field of any item, or about the items that a list gained, or lost. It is cut after
    `most` lines, so that it hides no other change. One about a field is cut after `most_of_a_field`, unless its changes
    are moves or scripts. The farthest moves keep their lines.
    """
    shown: set[int] = set()
    lengths: Counter[Hashable] = Counter()
    left_over: dict[Hashable, list[Change]] = {}
    for index, group in sorted(enumerate(groups), key=lambda pair: -_importance(pair[1])):
        first, place = group.changes[0], group.changes[0].place
        run = without_indexes(place.pointer), first.kind if place.is_item else None
        lengths[run] += 1
        if lengths[run] <= (most if place.is_item or first.is_move or place.field.is_script else most_of_a_field):
            shown.add(index)
        else:
            left_over.setdefault(run, []).extend(group.changes)
    return [groups[index] for index in sorted(shown)], list(left_over.values())


def _importance(group: Group) -> float:
    """Infinite for a change to many items, the distance for a move, and zero for any other change."""
    return inf if group.is_shared else hypot(*offset_of(group.changes[0]).values())


def offset_of(change: Change) -> dict[str, float]:
    """How far an item has moved along each axis. Empty for any other change."""
    old, new = change.old, change.new
    if not change.is_move or not are_measures(*old.values(), *new.values()):
        return {}
    return rounded({axis: new[axis] - old[axis] for axis in new})


def rounded(vector: dict[str, float]) -> dict[str, float]:
    """The vector without the physics' noise, such as -5.5109105057610103e-17. Adding zero drops the sign of -0.0."""
    return {axis: round(number, _DECIMALS) + 0 for axis, number in vector.items()}


def _likeness(change: Change) -> Hashable:
    """A value that is equal for the same change to several items of one kind. None for a change that stands alone."""
    place, kind = change.place, change.kind
    if not place.item or place.field.is_script or kind is Kind.REORDERED:
        return None
    items = without_indexes(place.item.pointer[:-1])
    if place.is_item:
        return items, kind
    if change.is_string_in_set:
        return items, kind, place.below_item[:-1], change.value
    # What a list has gained or lost at an index is not a field that was set.
    if kind is not Kind.CHANGED and isinstance(place.pointer[-1], int):
        return None
    if kind is Kind.REMOVED:
        return items, kind, place.below_item
    offset = offset_of(change)
    return items, "moved" if offset else "set", place.below_item, canonical(offset or change.new)
