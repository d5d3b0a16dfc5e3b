"""The fast path: whole containers through the standard library's C scanner, or straight from the last parse."""

import json
import re
from typing import Any, NoReturn

from diceytable_ls.syntax.nodes import Node

MAX_DEPTH = 256
# The scanner counts the lines up to each error, so a text full of errors is quicker read by hand.
_MAX_FAILURES = 50
_STRING_ITEM = re.compile(r'("(?:[^"\\]++|\\.)*+")\s*(,)?')


def _refuse(_: object) -> NoReturn:
    raise ValueError


def _object_without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _refuse(pairs)


_DECODER = json.JSONDecoder(object_pairs_hook=_object_without_duplicates, parse_constant=_refuse)


class Scanner:
    """Gives a container's value only if the parser would have nothing to say about it.

    A container that an edit left alone keeps its value object, so later steps can cache by identity.
    """

    def __init__(self, text: str, previous: "Scanner | None" = None) -> None:
        self._text = text
        self._failures = 0
        self._scanned: dict[int, tuple[str, int, Any]] = {}
        self._earlier = previous._scanned if previous else {}
        self._growth = len(text) - len(previous._text) if previous else 0

    def scan(self, start: int, depth: int) -> tuple[Any, int] | None:
        for earlier_start in (start, start - self._growth):
            known = self._earlier.get(earlier_start)
            if known and known[1] == depth and self._text.startswith(known[0], start):
                self._scanned[start] = known
                return known[2], start + len(known[0])
        if self._failures > _MAX_FAILURES:
            return None
        try:
            value, end = _DECODER.raw_decode(self._text, start)
            source = self._text[start:end]
            _require_depth(source, value, MAX_DEPTH - depth)
        except (ValueError, RecursionError):
            self._failures += 1
            return None
        self._scanned[start] = source, depth, value
        return value, end

    def forget_previous(self) -> None:
        self._earlier = {}


def scan_strings(text: str, strings: Node) -> list[Node]:
    """The items of a list that the scanner has accepted, and that holds only strings, as assets[] does."""
    matches = _STRING_ITEM.finditer(text, strings.start, strings.end)
    return [
        Node(match.start(), match.end(1), value, comma=match.start(2) if match[2] else None)
        for match, value in zip(matches, strings.value, strict=True)
    ]


def _require_depth(source: str, value: Any, allowed: int) -> None:
    if len(source) <= 2 * allowed or source.count("[") + source.count("{") <= allowed:
        return
    level = [value]
    for _ in range(allowed):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise ValueError
