"""The changes between two versions of a JSON value."""

from collections import Counter, deque
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from diceytable_ls.compare.matching import Key, identity_of, item_keys, same
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.field import Field
from diceytable_ls.syntax.nodes import Pointer

AXES = ("x", "y", "z", "w")
# The key of a setup's list of pieces.
PIECES = "objects"


class Kind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    REORDERED = "reordered"


class NamedItem(NamedTuple):
    """A piece, a light, a material: an item with a name or an identity, or a map's entry for an id."""

    pointer: Pointer
    name: str | None
    identity: str | int | float | None
    # How many items of the list have this name, itself included. There may be twelve "White Checker".
    namesakes: int = 1
    # The item as it is now, or as it was if it is gone.
    value: Any = None
    # What its schema calls such an item.
    noun: str | None = None

    @property
    def is_piece(self) -> bool:
        return self.pointer[-2:-1] == (PIECES,) and isinstance(self.value, dict)


class ValuePlace(NamedTuple):
    """Where a value is: its schema, its pointer in each version, and the items that hold it."""

    field: Field
    # For a removal the way in the old version, and otherwise in the new one.
    pointer: Pointer = ()
    old_pointer: Pointer = ()
    # The items that the way leads through or to, the outermost first.
    items: tuple[NamedItem, ...] = ()
    is_in_set: bool = False

    def member(self, key: str) -> "ValuePlace":
        pointer, items = (*self.pointer, key), self.items
        if self.field.map_keys and self.field.map_keys.refers:
            items += (NamedItem(pointer, None, key),)
        return ValuePlace(self.field.child(key), pointer, (*self.old_pointer, key), items)

    @property
    def is_item(self) -> bool:
        return bool(self.items) and self.items[-1].pointer == self.pointer

    @property
    def item(self) -> NamedItem | None:
        """The innermost item that is here, or that holds this place."""
        return self.items[-1] if self.items else None

    @property
    def below_item(self) -> Pointer:
        """The way from that item to here."""
        return self.pointer[len(self.items[-1].pointer) :] if self.items else self.pointer


class Change(NamedTuple):
    """One difference. An added or removed item is one, and so is a vector. A reordering holds the two orders."""

    kind: Kind
    place: ValuePlace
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
    def is_move(self) -> bool:
        """Whether an item has another position."""
        is_position = bool(self.place.items) and self.place.below_item == ("position",)
        return is_position and is_vector(self.old) and is_vector(self.new) and self.old.keys() == self.new.keys()

    @property
    def name(self) -> str | None:
        return next((item.name for item in reversed(self.place.items) if item.name), None)


def changes_between(old: Any, new: Any, field: Field) -> list[Change]:
    return list(_changes(old, new, ValuePlace(field)))


def differ(old: Any, new: Any, field: Field) -> bool:
    return next(_changes(old, new, ValuePlace(field)), None) is not None


def is_vector(value: Any) -> bool:
    if not isinstance(value, dict) or len(value) < 2:
        return False
    return all(axis in AXES and type(number) in (int, float) for axis, number in value.items())


def are_measures(*values: Any) -> bool:
    """Whether all are numbers that can be computed with. JSON also allows 1e999, and integers of any length."""
    return all(type(value) in (int, float) and abs(value) < 1e15 for value in values)


def _changes(old: Any, new: Any, place: ValuePlace) -> Iterator[Change]:
    if same(old, new):
        return
    if isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, place)
    elif isinstance(old, dict) and isinstance(new, dict) and not _are_like_vectors(old, new):
        yield from _member_changes(old, new, place)
    else:
        yield Change(Kind.CHANGED, place, old, new)


def _are_like_vectors(old: dict[str, Any], new: dict[str, Any]) -> bool:
    return is_vector(old) and is_vector(new) and old.keys() == new.keys()


def _member_changes(old: dict[str, Any], new: dict[str, Any], place: ValuePlace) -> Iterator[Change]:
    for key, value in new.items():
        if key not in old:
            yield from _whole_member(Kind.ADDED, value, place.member(key))
        elif not same(old[key], value):
            yield from _changes(old[key], value, place.member(key))
    for key, value in old.items():
        if key not in new:
            yield from _whole_member(Kind.REMOVED, value, place.member(key))


def _whole_member(kind: Kind, value: Any, place: ValuePlace) -> Iterator[Change]:
    """The changes for a key that is new or gone. The platform leaves out an empty list, so its items are told."""
    if isinstance(value, list) and value and (place.field.identity or place.field.is_set):
        old, new = ([], value) if kind is Kind.ADDED else (value, [])
        yield from _list_changes(old, new, place)
    elif kind is Kind.ADDED:
        yield Change(kind, place, new=value)
    else:
        yield Change(kind, place, old=value)


def _list_changes(old: list[Any], new: list[Any], place: ValuePlace) -> Iterator[Change]:
    field = place.field
    old_keys, new_keys = item_keys(field, old, new)
    old_index_of = _partners(old, new, old_keys, new_keys, field)
    old_names, new_names = Counter(map(human_name, old)), Counter(map(human_name, new))

    def place_of(item: Any, old_index: int, new_index: int) -> ValuePlace:
        pointer, items = (*place.pointer, new_index), place.items
        name, identity = human_name(item), identity_of(item, field)
        if name is not None or identity is not None:
            namesakes = max(old_names[name], new_names[name]) if name else 1
            items += (NamedItem(pointer, name, identity, namesakes, item, field.child(0).thing),)
        return ValuePlace(field.child(0), pointer, (*place.old_pointer, old_index), items, field.is_set)

    def is_repeat(key: Key) -> bool:
        return field.is_set and key.copy > 0

    for index, item in enumerate(new):
        old_index = old_index_of.get(index)
        if old_index is None:
            if not is_repeat(new_keys[index]):
                yield Change(Kind.ADDED, place_of(item, index, index), new=item)
        elif not same(old[old_index], item):
            yield from _changes(old[old_index], item, place_of(item, old_index, index))
    kept = set(old_index_of.values())
    for index, item in enumerate(old):
        if index not in kept and not is_repeat(old_keys[index]):
            yield Change(Kind.REMOVED, place_of(item, index, index), old=item)
    order = [old_index_of[index] for index in sorted(old_index_of)]
    if not field.is_set and order != sorted(order):
        yield Change(Kind.REORDERED, place, _order_of(old, field), _order_of(new, field))


def _partners(old: list[Any], new: list[Any], old_keys: list[Key], new_keys: list[Key], field: Field) -> dict[int, int]:
    """For each index of the new list, the index that its item had in the old one, if it was there."""
    are_numbers = len(old) == len(new) and all(isinstance(item, int | float) for item in (*old, *new))
    if are_numbers and not field.is_set and set(old_keys) != set(new_keys):
        return {index: index for index in range(len(new))}
    old_index_by_key = {key: index for index, key in enumerate(old_keys)}
    partners = {index: old_index_by_key[key] for index, key in enumerate(new_keys) if key in old_index_by_key}
    if field.is_set:
        return partners
    # An item that goes by its content looks new after an edit. It is the one that stood in its spot.
    shared = old_index_by_key.keys() & new_keys
    vacated: dict[object, deque[int]] = {}
    for spot, index in _spots(old, old_keys, shared, field):
        vacated.setdefault(spot, deque()).append(index)
    for spot, index in _spots(new, new_keys, shared, field):
        if vacated.get(spot):
            partners[index] = vacated[spot].popleft()
    return partners


def _spots(items: list[Any], keys: list[Key], shared: set[Key], field: Field) -> Iterator[tuple[object, int]]:
    """The spot and the index of each unmatched item that goes by its content. A repeated id is part of the spot."""
    previous = None
    for index, key in enumerate(keys):
        if key in shared:
            previous = key
        elif key.is_content:
            yield (previous, identity_of(items[index], field)), index


def _order_of(items: list[Any], field: Field) -> list[Any]:
    return [item if (identity := identity_of(item, field)) is None else identity for item in items]
