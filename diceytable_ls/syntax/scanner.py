"""The fast path: whole values through the standard library's C scanner, or straight from the last parse."""

import json
import re
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn

from diceytable_ls.syntax.nodes import Node
from diceytable_ls.syntax.trivia import skip_space
from diceytable_ls.text.edits import shared_ends

MAX_DEPTH = 256
# The C scanner counts the lines up to each error, so a text full of errors is quicker read by hand.
_MAX_FAILURES = 50
_COMMA = re.compile(r"[ \t\r\n]*,")


class Scanned(NamedTuple):
    """A value that the scanner has read, with the length of its text."""

    value: Any
    length: int
    depth: int


class _Run(NamedTuple):
    """Items of a list that follow each other, each faultless and with its comma."""

    items: list[Node]
    depth: int
    # How far the items have moved in the text since these nodes were made.
    shift: int = 0

    @property
    def start(self) -> int:
        return self.items[0].start + self.shift


class _Unchanged(NamedTuple):
    """Where the previous text holds the same characters as the new one does from some position on."""

    start: int
    end: int


class Scanner:
    """Reads a whole container at once, with the standard library's C scanner or from the previous version.

    Gives a value only if the parser would have nothing to say about it.

    Given the scanner of the previous text, it compares the two texts and reads only what lies between their shared
    start and their shared end. A value that the edit left alone is the same object as before, so that later steps can
    skip it too.
    """

    def __init__(self, text: str, previous: "Scanner | None" = None) -> None:
        self._text = text
        self._failures = 0
        # By start. None stands for a value with a fault.
        self._values: dict[int, Scanned | None] = {}
        # In the order of the text.
        self._runs: list[_Run] = []
        self._previous = previous
        self._shared_start, self._shared_end = shared_ends(previous._text, text) if previous else (0, 0)

    def forget_previous(self) -> None:
        """Ends the chain of versions, which would otherwise keep every text in memory."""
        self._previous = None

    def value_at(self, start: int, depth: int) -> Scanned | None:
        """The container or string that starts here, inside `depth` open containers."""
        if start not in self._values:
            self._values[start] = self._unchanged_value(start, depth) or self._scan(start, depth)
        return self._values[start]

    def remember(self, node: Node, depth: int) -> None:
        """Keeps a faultless container that the parser has read item by item, for the next version to reuse."""
        self._values[node.start] = Scanned(node.value, node.end - node.start, depth)

    def unchanged_container_at(self, start: int, depth: int) -> Scanned | None:
        """The container that the previous version had here, if its text is the same.

        The runs inside move along, for an edit there to start from.
        """
        scanned, unchanged = self._unchanged_value(start, depth), self._unchanged_from(start)
        if scanned and unchanged and self._previous:
            self._values[start] = scanned
            inside = (run for run in self._previous._runs if 0 < run.start - unchanged.start < scanned.length)
            self._runs += (run._replace(shift=run.shift + start - unchanged.start) for run in inside)
        return scanned

    def items_at(self, start: int, depth: int) -> list[Node]:
        """The items of a list from here on, for as long as each is faultless and has its comma.

        The next version of the document shares these nodes, so the caller must not change them.
        """
        items: list[Node] = []
        position = start
        while more := self._unchanged_items(position, depth) or self._scan_item(position, depth):
            items += more
            position = skip_space(self._text, _comma_of(items[-1]) + 1)
        if items:
            self._runs.append(_Run(items, depth))
        return items

    def _scan(self, start: int, depth: int) -> Scanned | None:
        if self._failures > _MAX_FAILURES:
            return None
        try:
            value, end = _DECODER.raw_decode(self._text, start)
        except (ValueError, RecursionError):
            self._failures += 1
            return None
        if _is_deeper_than(MAX_DEPTH - depth, value, self._text[start:end]):
            self._failures += 1
            return None
        return Scanned(value, end - start, depth)

    def _scan_item(self, start: int, depth: int) -> list[Node]:
        """The one item here, or nothing."""
        scanned = self.value_at(start, depth) if self._text.startswith(("{", "[", '"'), start) else None
        if not scanned:
            return []
        end = start + scanned.length
        comma = _COMMA.match(self._text, end)
        return [Node(start, end, scanned.value, comma=comma.end() - 1)] if comma else []

    def _unchanged_from(self, position: int) -> _Unchanged | None:
        if self._previous is None:
            return None
        if position < self._shared_start:
            return _Unchanged(position, self._shared_start)
        rest = len(self._text) - position
        previous_length = len(self._previous._text)
        return _Unchanged(previous_length - rest, previous_length) if rest <= self._shared_end else None

    def _unchanged_value(self, start: int, depth: int) -> Scanned | None:
        unchanged = self._unchanged_from(start)
        if not (unchanged and self._previous):
            return None
        earlier = self._previous._values.get(unchanged.start)
        fits = earlier and earlier.depth >= depth and unchanged.start + earlier.length <= unchanged.end
        return earlier if fits else None

    def _unchanged_items(self, start: int, depth: int) -> list[Node]:
        unchanged = self._unchanged_from(start)
        if not (unchanged and self._previous):
            return []
        items = self._previous._items_within(unchanged, depth)
        if not items or items[0].start == start:
            return items
        shift = start - items[0].start
        # Thousands of items may move at each key press, and arguments by name would take a third longer.
        return [
            Node(item.start + shift, item.end + shift, item.value, True, None, None, _comma_of(item) + shift)
            for item in items
        ]

    def _items_within(self, stretch: _Unchanged, depth: int) -> list[Node]:
        """The items that this scanner read from exactly the stretch's start on, and whose commas lie inside it."""
        run_index = bisect_right(self._runs, stretch.start, key=attrgetter("start")) - 1
        if run_index < 0 or self._runs[run_index].depth < depth:
            return []
        items, _, shift = self._runs[run_index]
        first = bisect_left(items, stretch.start - shift, key=attrgetter("start"))
        if first == len(items) or items[first].start != stretch.start - shift:
            return []
        return items[first : bisect_left(items, stretch.end - shift, key=_comma_of)]


def _comma_of(item: Node) -> int:
    assert item.comma is not None, "every item of a run has its comma"
    return item.comma


def _is_deeper_than(allowed: int, value: Any, source: str) -> bool:
    if type(value) is str:
        return False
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
