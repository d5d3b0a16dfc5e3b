"""When two JSON values are the same, and which item of one list is which item of another."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from diceytable_ls.schemas.field import Field

# For a list whose schema states none. The platform keeps adding lists, and keys nearly all of them like this.
_USUAL_IDENTITY = "id"


class Key(NamedTuple):
    """What an item goes by in every version of its list."""

    text: str
    # An item without an identity of its own goes by its whole content, and equal ones are counted off from 0.
    copy: int = -1

    @property
    def is_content(self) -> bool:
        return self.copy >= 0


def same(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal. Key order and the spelling of a number do not count."""
    return one == other and _booleans_agree(one, other)


def identity_of(item: Any, list_field: Field) -> str | int | float | None:
    """The id, or other key, by which an item of this list is known. None if it has none."""
    if isinstance(item, str):  # In a list of references, such as sceneScriptIds, the item is an id.
        return item if list_field.child(0).refers and not list_field.is_set else None
    identity = item.get(list_field.identity or _USUAL_IDENTITY) if isinstance(item, dict) else None
    return identity if type(identity) in (str, int, float) else None


def item_keys(list_field: Field, *versions: Sequence[Any]) -> list[list[Key]]:
    """A key for each item of each version. An identity that any version holds twice identifies nothing."""
    identities = [[identity_of(item, list_field) for item in items] for items in versions]
    useless = {None, *(one for version in identities for one, count in Counter(version).items() if count > 1)}
    all_keys = []
    for items, version in zip(versions, identities, strict=True):
        keys = []
        copies: Counter[str] = Counter()
        for item, identity in zip(items, version, strict=True):
            if identity in useless:
                content = canonical(item)
                keys.append(Key(content, copies[content]))
                copies[content] += 1
            else:
                keys.append(Key(canonical(identity)))
        all_keys.append(keys)
    return all_keys


def _booleans_agree(one: Any, other: Any) -> bool:
    """Whether two values that Python calls equal have booleans in the same places. To Python, true is 1."""
    if type(one) is dict:
        pairs = zip(one.values(), map(other.get, one), strict=True)
    elif type(one) is list:
        pairs = zip(one, other, strict=True)
    else:
        return (type(one) is bool) == (type(other) is bool)
    # Strings, booleans and null need no second look, and skipping them saves most of the calls.
    return all(_booleans_agree(left, right) for left, right in pairs if left is not right and type(left) is not str)


def canonical(value: Any) -> str:
    """A text that is equal for two values exactly if they are the `same`."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{canonical(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)
