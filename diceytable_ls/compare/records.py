"""Comparisons as records for a program: complete, with a change for each value."""

from collections.abc import Iterator
from typing import Any

from diceytable_ls.compare.comparison import Comparison
from diceytable_ls.compare.diff import Change, Kind
from diceytable_ls.syntax.nodes import Pointer


def records_of(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """The items of `changes` in the output of `diff --format json`."""
    for file in comparison.edited_json:
        for change in (*file.changes, *file.path_updates):
            name = next((item.name for item in reversed(change.place.items) if item.name), None)
            for pointer, old, new in _values_of(change):
                yield _record(file.path, change.kind, name, pointer, old, new)
    for other in comparison.other_files:
        old = None if other.kind is Kind.ADDED else {"bytes": other.old_bytes}
        new = None if other.kind is Kind.REMOVED else {"bytes": other.new_bytes}
        yield _record(other.path, other.kind, None, (), old, new)
    # Programs know only the four kinds, so a move is a removal and an addition that name each other.
    for old_path, new_path, old_bytes, new_bytes in comparison.moved_files:
        yield _record(old_path, Kind.REMOVED, None, (), {"bytes": old_bytes}, None) | {"movedTo": new_path}
        yield _record(new_path, Kind.ADDED, None, (), None, {"bytes": new_bytes}) | {"movedFrom": old_path}


def _values_of(change: Change) -> Iterator[tuple[Pointer, Any, Any]]:
    """The pointer, the old value and the new one, for each record of a change. A vector has one for each axis."""
    old, new = change.old, change.new
    if change.place.field.is_compiled:
        yield change.pointer, None, None
    elif change.is_of_vector:
        yield from (((*change.pointer, axis), old[axis], new[axis]) for axis in new if old[axis] != new[axis])
    else:
        yield change.pointer, old, new


def _record(path: str, kind: Kind, name: str | None, pointer: Pointer, old: Any, new: Any) -> dict[str, Any]:
    steps = (str(step).replace("~", "~0").replace("/", "~1") for step in pointer)
    json_pointer = "".join("/" + step for step in steps)
    return {"path": path, "kind": kind.value, "name": name, "pointer": json_pointer, "old": old, "new": new}
