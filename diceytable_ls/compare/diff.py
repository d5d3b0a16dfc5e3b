"""The changes between two versions of a JSON value."""

from collections import Counter
from collections.abc import Hashable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from diceytable_ls.compare.matching import identity_of, item_keys, same
from diceytable_ls.compare.places import Place
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.field import Field
from diceytable_ls.syntax.nodes import Pointer

AXES = ("x", "y", "z", "w")


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    REORDERED = "reordered"


class Change(NamedTuple):
    """One difference. A whole added or removed item is one change, and so is a changed vector.

    For a reordering, `old` and `new` are the two orders.
    """

    kind: Kind
    place: Place
    old: Any = None
    new: Any = None

    @property
    def pointer(self) -> Pointer:
        return self.place.old_pointer if self.kind is Kind.REMOVED else self.place.pointer

    @property
    def value(self) -> Any:
        """What was removed, or else what is there now."""
        return self.old if self.kind is Kind.REMOVED else self.new

    @property
    def is_string_in_set(self) -> bool:
        return self.place.is_in_set and isinstance(self.value, str)

    @property
    def is_of_vector(self) -> bool:
        """Whether both values are vectors. They then have the same axes."""
        return is_vector(self.old) and is_vector(self.new)

    @property
    def is_move(self) -> bool:
        """Whether an item has another position."""
        return bool(self.place.items) and self.place.below_item == ("position",) and self.is_of_vector


def changes_between(old: Any, new: Any, field: Field) -> list[Change]:
    return list(_changes(old, new, Place(field)))


def differ(old: Any, new: Any, field: Field) -> bool:
    """Whether there is any change. Unlike `same`, this knows that the order of a set means nothing."""
    return any(_changes(old, new, Place(field)))


def is_vector(value: Any) -> bool:
    if not isinstance(value, dict) or len(value) < 2:
        return False
    return all(axis in AXES and type(number) in (int, float) for axis, number in value.items())


def are_measures(*values: Any) -> bool:
    """Whether all are numbers that can be computed with. JSON also allows 1e999, and integers of any length."""
    return all(type(value) in (int, float) and abs(value) < 1e15 for value in values)


def _changes(old: Any, new: Any, place: Place) -> Iterator[Change]:
    if same(old, new):
        return
    are_like_vectors = is_vector(old) and is_vector(new) and old.keys() == new.keys()
    if isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, place)
    elif isinstance(old, dict) and isinstance(new, dict) and not are_like_vectors:
        yield from _member_changes(old, new, place)
    else:
        yield Change(Kind.CHANGED, place, old, new)


def _member_changes(old: dict[str, Any], new: dict[str, Any], place: Place) -> Iterator[Change]:
    removed = {key: value for key, value in old.items() if key not in new}
    for key, value in (new | removed).items():
        if key in old and key in new:
            if not same(old[key], value):  # Most members are unchanged, and a Place for each would be slow.
                yield from _changes(old[key], value, place.of_member(key))
            continue
        member = place.of_member(key)
        if isinstance(value, list) and value and (member.field.identity or member.field.is_set):
            # The platform leaves out a list that is empty, so it is the items that have come or gone.
            yield from _list_changes(old.get(key, []), new.get(key, []), member)
        else:
            yield Change(Kind.ADDED if key in new else Kind.REMOVED, member, old.get(key), new.get(key))


def _list_changes(old: list[Any], new: list[Any], place: Place) -> Iterator[Change]:
    field = place.field
    names = Counter(map(human_name, old)) | Counter(map(human_name, new))
    old_indexes, new_indexes = _indexes_by_key(old, new, field)
    for key, index in new_indexes.items():
        item, old_index = new[index], old_indexes.get(key)
        if old_index is None:
            yield Change(Kind.ADDED, place.of_item(item, index, index, names), new=item)
        elif not same(old[old_index], item):
            yield from _changes(old[old_index], item, place.of_item(item, index, old_index, names))
    for key, index in old_indexes.items():
        if key not in new_indexes:
            yield Change(Kind.REMOVED, place.of_item(old[index], index, index, names), old=old[index])
    order = [old_indexes[key] for key in new_indexes if key in old_indexes]
    if not field.is_set and order != sorted(order):
        yield Change(Kind.REORDERED, place, _order_of(old, field), _order_of(new, field))


def _indexes_by_key(old: list[Any], new: list[Any], field: Field) -> list[dict[Hashable, int]]:
    """For the old and the new list, each item's index, under a key that an item of both lists has in both."""
    old_keys, new_keys = versions = item_keys(field, old, new)
    if field.is_set:  # A second copy adds nothing to a set.
        return [{key: index for index, key in enumerate(keys) if key.copy < 1} for keys in versions]
    # An edit changes the key of an item that has no identity, such as a colour's number. So those go by their index.
    if len(old) == len(new) and all(key.is_content for key in old_keys + new_keys) and set(old_keys) != set(new_keys):
        return [{index: index for index in range(len(new))}] * 2
    return [{key: index for index, key in enumerate(keys)} for keys in versions]


def _order_of(items: list[Any], field: Field) -> list[Any]:
    return [item if (identity := identity_of(item, field)) is None else identity for item in items]
