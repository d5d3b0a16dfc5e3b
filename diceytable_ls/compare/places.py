"""Where a value lies in a file, with what it takes to name that place to an author."""

from collections import Counter
from typing import Any, NamedTuple

from diceytable_ls.compare.matching import identity_of
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.field import Field
from diceytable_ls.syntax.nodes import Pointer

# The key of a setup's list of pieces.
PIECES = "objects"


class Item(NamedTuple):
    """Something that an author knows by a name or an id, such as a piece, a light or a material."""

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


class Place(NamedTuple):
    """Where a value is: its schema, its pointer in the new and in the old version, and the items that hold it."""

    field: Field
    pointer: Pointer = ()
    old_pointer: Pointer = ()
    # The outermost comes first. The last may be the value itself.
    items: tuple[Item, ...] = ()
    # Whether the value is an item of a list whose order means nothing.
    is_in_set: bool = False

    def of_member(self, key: str) -> "Place":
        """The place of a member of the object that is here. Where the keys are ids, each member is an item."""
        pointer, items = (*self.pointer, key), self.items
        if self.field.map_keys and self.field.map_keys.refers:
            items += (Item(pointer, None, key),)
        return Place(self.field.child(key), pointer, (*self.old_pointer, key), items)

    def of_item(self, value: Any, index: int, old_index: int, names: Counter[str | None]) -> "Place":
        """The place of an item of the list that is here. `names` counts the names in that list."""
        pointer, items, field = (*self.pointer, index), self.items, self.field.child(0)
        name, identity = human_name(value), identity_of(value, self.field)
        if name is not None or identity is not None:
            items += (Item(pointer, name, identity, names[name] if name else 1, value, field.thing),)
        return Place(field, pointer, (*self.old_pointer, old_index), items, self.field.is_set)

    @property
    def item(self) -> Item | None:
        """The innermost item that is here, or that holds this place."""
        return self.items[-1] if self.items else None

    @property
    def is_item(self) -> bool:
        return bool(self.items) and not self.below_item

    @property
    def below_item(self) -> Pointer:
        """The steps from the innermost item to here. Outside any item, the whole pointer."""
        return self.pointer[len(self.items[-1].pointer) :] if self.items else self.pointer


def without_indexes(pointer: Pointer) -> Pointer:
    """The pointer's keys alone. They are the same for one field in every item of a list."""
    return tuple(step for step in pointer if isinstance(step, str))
