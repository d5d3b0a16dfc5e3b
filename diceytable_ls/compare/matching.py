"""When two JSON values are the same, and which item of one list is which item of another."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from diceytable_ls.schemas.field import Field

# The identity of a list whose schema states none. The platform keeps adding lists, and nearly all have this key.
_USUAL_IDENTITY = "id"


class Key(NamedTuple):
    """What matches an item with itself in another version of its list: its identity, or else its whole content."""

    text: str
    # Items with equal content are numbered from 0. An item that is matched by its identity has -1.
    copy: int = -1

    @property
    def is_content(self) -> bool:
        return self.copy >= 0


def same(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal. Key order and the spelling of a number do not count."""
    # To Python, true equals 1, so == is not enough. Comparing with repr first spares most values the slow test.
    return one == other and (repr(one) == repr(other) or canonical(one) == canonical(other))


def canonical(value: Any) -> str:
    """A text that is equal for two values exactly if they are the `same`."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{canonical(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)


def identity_of(item: Any, list_field: Field) -> str | int | float | None:
    """The id, or other value, by which an item of this list is known. None if it has none."""
    if isinstance(item, str):  # In a list of references, such as sceneScriptIds, the item is an id.
        return item if list_field.child(0).refers and not list_field.is_set else None
    identity = item.get(list_field.identity or _USUAL_IDENTITY) if isinstance(item, dict) else None
    return identity if type(identity) in (str, int, float) else None


def item_keys(list_field: Field, *versions: Sequence[Any]) -> list[list[Key]]:
    """The keys of the items, for each version of a list. An identity that any version holds twice is not used."""
    identities = ([identity_of(item, list_field) for item in items] for items in versions)
    useless = {None, *(one for version in identities for one, count in Counter(version).items() if count > 1)}

    def keys_of(items: Sequence[Any]) -> Iterator[Key]:
        copies: Counter[str] = Counter()
        for item in items:
            if (identity := identity_of(item, list_field)) not in useless:
                yield Key(canonical(identity))
            else:
                content = canonical(item)
                yield Key(content, copies[content])
                copies[content] += 1

    return [list(keys_of(items)) for items in versions]
