"""Which changes share a line of a report, and which are only counted."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import hypot, inf
from typing import NamedTuple

from diceytable_ls.compare.diff import Change, Kind, are_measures
from diceytable_ls.compare.matching import canonical
from diceytable_ls.syntax.nodes import Pointer

# The same change to so many items is told once.
_MANY = 3
_DECIMALS = 6


class Group(NamedTuple):
    """The changes that one line tells: a single one, all that a set gained or lost, or the same one to many items."""

    changes: list[Change]
    is_shared: bool = False


class Run(NamedTuple):
    """Lines that are alike: one kind of change at one way of keys, in any item; or, without a kind, any to one item."""

    kind: Kind | None
    way: Pointer


def grouped(changes: Sequence[Change], *, across_items: bool) -> list[Group]:
    """The groups: the shared ones from the largest down, and then the rest in the file's order."""
    likenesses = [_likeness(change) if across_items else None for change in changes]
    counts = Counter(likenesses)
    groups: dict[Hashable, Group] = {}
    for index, (change, likeness) in enumerate(zip(changes, likenesses, strict=True)):
        is_shared = likeness is not None and counts[likeness] >= _MANY
        own_key = (change.kind, change.place.pointer[:-1]) if change.is_string_in_set else index
        groups.setdefault(likeness if is_shared else own_key, Group([], is_shared)).changes.append(change)
    return sorted(groups.values(), key=lambda group: -len(group.changes) if group.is_shared else 0)


def folded(groups: Sequence[Group], most: int, most_of_a_field: int) -> tuple[list[Group], dict[Run, list[Change]]]:
    """The groups to show, and the rest of each run that is longer than `most`, so that it hides no other change.

    A run of changes to one field is cut at `most_of_a_field`, unless they are moves or scripts. Of moves the
    farthest are shown.
    """
    shown: set[int] = set()
    lengths: Counter[Run] = Counter()
    rests: dict[Run, list[Change]] = {}
    for index, group in sorted(enumerate(groups), key=lambda pair: -_claim_to_a_line(pair[1])):
        first, place = group.changes[0], group.changes[0].place
        kind = first.kind if place.is_item else Kind.CHANGED
        is_weighty = place.is_item or first.is_move or place.field.is_script
        limits = {Run(kind, _keys_of(place.pointer)): most if is_weighty else most_of_a_field}
        if place.item and not place.is_item and not group.is_shared and not first.is_move:
            limits[Run(None, place.item.pointer)] = most
        if full_run := next((run for run, limit in limits.items() if lengths[run] >= limit), None):
            rests.setdefault(full_run, []).extend(group.changes)
        else:
            lengths.update(limits.keys())
            shown.add(index)
    return [groups[index] for index in sorted(shown)], rests


def _claim_to_a_line(group: Group) -> float:
    """Highest for a change to many items, then the distance of a move, and zero for any other change."""
    return inf if group.is_shared else hypot(*(offset_of(group.changes[0]) or {}).values())


def offset_of(change: Change) -> dict[str, float] | None:
    """How far an item has moved along each axis. None for any other change."""
    old, new = change.old, change.new
    if not change.is_move or not are_measures(*old.values(), *new.values()):
        return None
    # Adding zero drops the sign of -0.0.
    return {axis: round(new[axis] - old[axis], _DECIMALS) + 0 for axis in new}


def _likeness(change: Change) -> Hashable:
    """What is equal for the same change to several items of one kind. None for one that is always told by itself."""
    place, kind = change.place, change.kind
    if not place.item or place.field.is_script or kind is Kind.REORDERED:
        return None
    items = _keys_of(place.item.pointer[:-1])
    if place.is_item:
        return items, kind, (), None
    if change.is_string_in_set:
        return items, kind, place.below_item[:-1], change.value
    # What a list has gained or lost at an index is not a field that was set.
    if kind is not Kind.CHANGED and isinstance(place.pointer[-1], int):
        return None
    if kind is Kind.REMOVED:
        return items, kind, place.below_item, None
    offset = offset_of(change)
    return items, "moved" if offset else "set", place.below_item, canonical(offset or change.new)


def _keys_of(pointer: Pointer) -> Pointer:
    return tuple(step for step in pointer if isinstance(step, str))
