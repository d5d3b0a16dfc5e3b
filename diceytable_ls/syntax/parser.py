"""A JSON parser that accepts exactly what JSON.parse does, and reads on past what it refuses.

The top levels are parsed here. Deeper containers go to the scanner whole, and come back only if that fails.
"""

import re
import sys
from dataclasses import replace
from itertools import pairwise

from diceytable_ls.syntax.nodes import Damage, Fault, Node, Repair, Span
from diceytable_ls.syntax.reuse import PreviousVersion
from diceytable_ls.syntax.scanner import MAX_DEPTH, Scanner
from diceytable_ls.syntax.tokens import is_full_stop_at, key_starts_at, read_decimal_comma, read_scalar
from diceytable_ls.syntax.trivia import skip_space, skip_trivia
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.encoding import BOM

# Past this many faults the file is not JSON at all, and reading on would only take time.
_MAX_FAULTS = 10_000
_LIST_OF_OBJECTS_OR_STRINGS = re.compile(r'\[\s*[{"]')
_CLOSERS = {"{": "}", "[": "]"}
_NAMES_OF_MARKS = {";": "semicolons", ".": "full stops"}
_NO_VALUE = ("", ",", ":", "]", "}")
_ONLY_MARKS = re.compile("[ ,:]*")

# A level of nesting takes four calls here, and the default limit leaves no room for the deepest file.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 8 * MAX_DEPTH))


class TooDeepError(Exception):
    """The text nests deeper than we read."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class Parser:
    """Reads one JSON text, and goes on past each fault."""

    def __init__(self, text: str, previous: PreviousVersion | None = None) -> None:
        self._text, self._previous, self._scanner = text, previous, Scanner(text)
        # The closing bracket that each open container waits for.
        self._open: list[str] = []
        self.faults: list[Fault] = []
        # Members with the same key, the earlier one first.
        self.duplicates: list[tuple[Node, Node]] = []

    def parse(self) -> Node | None:
        """The text's top value, or None if it has none. Raises TooDeepError. Every other problem becomes a fault."""
        text = self._text
        start = self._skip(int(text.startswith(BOM)))
        if start == len(text):
            self.faults = [Fault(Span(0, 0), "The file is empty, which is not JSON. Start with {}.", Damage.STRUCTURE)]
            return None
        root = self._value(start)
        rest = self._skip(root.end)
        if rest < len(text):
            damage = Damage.STRUCTURE if '"' in text[rest:] or not root.is_container else Damage.NONE
            message = "The JSON has already ended here. Remove this, or look for an extra closing bracket before it."
            self.faults.append(Fault(Span(rest, rest + 1), message, damage))
        self._doubt_neighbours()
        return root

    def _doubt_neighbours(self) -> None:
        """Marks the repairs of two faults that stand side by side as guesses, since one slip may have caused both.

        That does not hold for the same sure mistake made twice, such as curly quotes around a key and its value.
        """
        for index, (one, other) in enumerate(pairwise(self.faults)):
            gap = one.span.end, max(one.span.end, other.span.start)
            is_repeated = one.message == other.message and one.has_sure_repair and other.has_sure_repair
            is_harmless = one.damage is other.damage is Damage.NONE
            if _ONLY_MARKS.fullmatch(self._text, *gap) and not is_repeated and not is_harmless:
                self.faults[index : index + 2] = one.with_guessed_repair(), other.with_guessed_repair()

    def container(self, start: int) -> Node:
        if len(self._open) >= MAX_DEPTH:
            raise TooDeepError(start)
        is_object = self._text[start] == "{"
        children: list[Node] = []
        self._open.append(_CLOSERS[self._text[start]])
        end, closed = self._read_children(start, children, is_object)
        self._open.pop()
        value = self._members(children) if is_object else [child.value for child in children]
        return Node(start, end, value, closed, children=children)

    def _read_children(self, start: int, children: list[Node], is_object: bool) -> tuple[int, bool]:
        """Reads a container's items into `children`, and gives its end and whether it has its closing bracket."""
        text, faults = self._text, self.faults
        position = start + 1
        last: Node | None = None
        while len(faults) < _MAX_FAULTS:
            position = skip_trivia(text, position, faults)
            character = text[position : position + 1]
            if character == "," and last and last.comma is None:
                last.comma = position
                position += 1
            elif character in ("", "]", "}"):
                return self._close(start, position, last)
            elif character in ",;:" or (character == "." and last and is_full_stop_at(text, position)):
                self._stray_punctuation(position, last)
                position += 1
            elif self._belongs_outside(position, is_object):
                self._unclosed(start, position)
                if last is None:
                    return start + 1, False
                # The comma belongs to the container outside.
                children[-1] = replace(last, comma=None)
                return last.end, False
            elif unchanged := self._unchanged_children(position, last, is_object):
                children += unchanged
                last = unchanged[-1]
                position = last.comma + 1 if last.comma else last.end
            else:
                last = self._child(position, last, is_object)
                children.append(last)
                position = last.end
        message = f"The file has {_MAX_FAULTS:,} syntax errors before this point, so the rest was not read."
        faults.append(Fault(Span(position, min(position + 1, len(text))), message, Damage.STRUCTURE))
        return position, False

    def _unchanged_children(self, start: int, last: Node | None, is_object: bool) -> list[Node]:
        if self._previous is None or (last and last.comma is None):
            return []
        return self._previous.children_from(start, len(self._open), is_object)

    def _child(self, start: int, last: Node | None, is_member: bool) -> Node:
        """Reads one member or item, and reports a comma that is missing between it and the `last` one."""
        lacks_comma = last is not None and last.comma is None and not self._is_damaged(last)
        count = len(self.faults)
        child = self._member(start) if is_member else self._value(start)
        # An item that is still being typed has its own fault.
        if last and lacks_comma and not (len(self.faults) > count and self.faults[count].span == child.head.span):
            repair = self._insertion("Add the missing comma", ",", last)
            # A list's items are of one type, so one of another may be a stray key press.
            if not is_member and isinstance(last.value, str) != isinstance(child.value, str):
                repair = repair._replace(is_guess=True)
            self.faults.insert(count, Fault(child.head.token, "A comma is missing before this item.", repair=repair))
        return child

    def _value(self, start: int) -> Node:
        text = self._text
        if text[start] not in "{[":
            return self._noted(*read_scalar(text, start, is_key=False))
        scanned = None if self._is_split(start) else self._scanner.container_at(start, len(self._open))
        return scanned or self.container(start)

    def _is_split(self, start: int) -> bool:
        """Whether this is the root or one of its lists. Those are read item by item, so that an edit costs one item."""
        depth = len(self._open)
        if self._text[start] == "{":
            return depth == 0
        return depth <= 1 and _LIST_OF_OBJECTS_OR_STRINGS.match(self._text, start) is not None

    def _noted(self, node: Node, fault: Fault | None) -> Node:
        """Notes a token's fault, if it has one, and gives the token."""
        if fault:
            self.faults.append(fault)
        return node

    def _member(self, start: int) -> Node:
        text = self._text
        key = self._noted(*read_scalar(text, start, is_key=True))
        # A key that is still being typed has its own fault, and needs none for its colon or its value.
        is_explained = self._is_damaged(key)
        fault_count = len(self.faults)
        position, colon = self._skip(key.end), None
        if text.startswith((":", "="), position) or (text.startswith(";", position) and self._has_value(position + 1)):
            colon = position
            if text[colon] != ":":
                self._replace(colon, ":", 'JSON has a colon (":") between a key and its value.')
            elif text.startswith((":", ";"), colon + 1) and self._has_value(colon + 2):
                position += 1
                self._replace(position, "", "One colon is enough between a key and its value. Remove this.")
            fault_count = len(self.faults)
            position = self._skip(position + 1)
        if not self._has_value(position):
            del self.faults[fault_count:]  # What was skipped is read again.
            end = key.end if colon is None else colon + 1
            node = Node(end, end, None)
            if not is_explained:
                self.faults.append(Fault(key.span, 'This key has no value. Write "key": value.', Damage.MEMBER))
        else:
            if colon is None and not is_explained:
                repair = self._insertion("Add the colon", ":", key)
                self.faults.append(Fault(key.span, "A colon is missing after this key.", Damage.MEMBER, repair))
            number = read_decimal_comma(text, position)
            node = self._noted(*number) if number else self._value(position)
        node.key, node.colon = key, colon
        return node

    def _has_value(self, position: int) -> bool:
        """Whether a value follows, and not a mark or the next key."""
        position = skip_space(self._text, position)
        return self._text[position : position + 1] not in _NO_VALUE and not key_starts_at(self._text, position)

    def _members(self, children: list[Node]) -> dict[str, object]:
        """An object's value. Of two members with one key the last wins, unless it has no value yet."""
        latest: dict[str, Node] = {}
        for child in children:
            name = child.head.value
            if name in latest:
                if child.is_absent:
                    continue
                self.duplicates.append((latest[name], child))
            latest[name] = child
        return {name: child.value for name, child in latest.items()}

    def _close(self, start: int, position: int, last: Node | None) -> tuple[int, bool]:
        character = self._text[position : position + 1]
        if character == self._open[-1]:
            if last and last.comma is not None:
                repair = Repair("Remove the trailing comma", Edit(last.comma, last.comma + 1, ""), safe=True)
                message = "JSON allows no trailing comma after the last item. Remove it."
                self.faults.append(Fault(Span(last.comma, last.comma + 1), message, repair=repair))
            return position + 1, True
        if not character and last and self._is_damaged(last):
            self.faults[-1] = self.faults[-1]._replace(damage=Damage.STRUCTURE)
        else:
            self._unclosed(start, position)
        # A bracket of the wrong sort closes an outer container if one waits for it, and else stands in for ours.
        belongs_outside = not character or character in self._open
        return (position, False) if belongs_outside else (position + 1, True)

    def _belongs_outside(self, position: int, is_object: bool) -> bool:
        """Whether a bracket was lost before here, as a key in a list shows, or a container in place of a key."""
        if is_object:
            return self._text[position] in "{["
        return self._text[position] == '"' and key_starts_at(self._text, position)

    def _unclosed(self, start: int, position: int) -> None:
        opener, closer = self._text[start], self._open[-1]
        if position >= len(self._text):
            fault = Fault(Span(start, start + 1), f'This "{opener}" is never closed: a "{closer}" is missing.')
        else:
            message = (
                f'A bracket is missing before this point, perhaps the "{closer}" that closes an earlier "{opener}".'
            )
            fault = Fault(Span(position, position + 1), message)
        self.faults.append(fault._replace(damage=Damage.STRUCTURE))

    def _stray_punctuation(self, position: int, last: Node | None) -> None:
        character = self._text[position]
        if character == ":":
            message = "This colon has no key before it. Look for a missing key or bracket."
            self.faults.append(Fault(Span(position, position + 1), message, Damage.STRUCTURE))
        elif last and last.comma is None:
            last.comma = position
            self._replace(position, ",", f"JSON has commas between its items, not {_NAMES_OF_MARKS[character]}.")
        else:
            self._replace(position, "", f'There is no item before this "{character}". Remove it.')
            if not last:  # In `{,` the lost bracket may be the one that closed an empty object.
                self.faults[-1] = self.faults[-1]._replace(damage=Damage.MEMBER)

    def _replace(self, position: int, character: str, message: str) -> None:
        repair = Repair(f'Write "{character}"' if character else "Remove it", Edit(position, position + 1, character))
        self.faults.append(Fault(Span(position, position + 1), message, repair=repair))

    def _insertion(self, title: str, mark: str, after: Node) -> Repair:
        """The repair that adds a mark. It is a guess if the mark may have slipped inside the quotes, as in "a,""b"."""
        text, end = self._text, after.end
        is_guess = text.endswith(f'{mark}"', 0, end) or text.startswith(f'"{mark}', skip_space(text, end))
        return Repair(title, Edit(end, end, mark), is_guess=is_guess)

    def _is_damaged(self, node: Node) -> bool:
        if node.is_absent:
            return True
        return bool(self.faults) and self.faults[-1].span == node.span and self.faults[-1].damage is not Damage.NONE

    def _skip(self, position: int) -> int:
        return skip_trivia(self._text, position, self.faults)
