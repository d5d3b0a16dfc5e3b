"""The fast path: whole containers through the standard library's C scanner."""

import json
from contextlib import suppress
from typing import Any, NoReturn

from diceytable_ls.syntax.nodes import Node

MAX_DEPTH = 256
# The C scanner counts the lines up to each error, so a text full of errors is quicker read by hand.
_MAX_FAILURES = 50


class Scanner:
    """Reads a whole container at once, but only if the parser would have nothing to say about it."""

    def __init__(self, text: str) -> None:
        self._text, self._failures = text, 0

    def container_at(self, start: int, depth: int) -> Node | None:
        """The container that starts here, inside `depth` open ones."""
        if self._failures <= _MAX_FAILURES:
            with suppress(ValueError, RecursionError):
                value, end = _DECODER.raw_decode(self._text, start)
                if not _is_deeper_than(MAX_DEPTH - depth, value, self._text[start:end]):
                    return Node(start, end, value)
        self._failures += 1
        return None


def _is_deeper_than(allowed: int, value: Any, source: str) -> bool:
    if len(source) <= 2 * allowed or source.count("[") + source.count("{") <= allowed:
        return False
    level = [value]
    for _ in range(allowed):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True


def _refuse(_: object) -> NoReturn:
    raise ValueError


def _object_without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _refuse(pairs)


# Left alone, it would accept NaN and Infinity, and drop a repeated key without a word.
_DECODER = json.JSONDecoder(object_pairs_hook=_object_without_duplicates, parse_constant=_refuse)
