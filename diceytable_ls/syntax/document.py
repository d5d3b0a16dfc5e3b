"""A parsed JSON text: its value, its faults, and the place of anything in it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from diceytable_ls.syntax.nodes import Damage, Fault, Node, Pointer, Span
from diceytable_ls.syntax.parser import Parser, TooDeepError
from diceytable_ls.syntax.reuse import PreviousVersion
from diceytable_ls.syntax.trivia import holds_conflict_marker
from diceytable_ls.text.lines import indent_before

__all__ = ["Document", "holds_conflict_marker"]


class Document:
    """A JSON text with its values, their places and its faults.

    Parsing never fails. Pass the previous version of the text to parse only what changed.
    """

    def __init__(self, text: str, previous: "Document | None" = None) -> None:
        self.text = text
        self._members: dict[Node, dict[str, Node]] = {}
        self.root: Node | None = None
        self.too_deep_at: int | None = None
        parser = Parser(text, previous._as_previous_of(text) if previous else None)
        try:
            self.root = parser.parse()
        except TooDeepError as error:
            self.too_deep_at = error.offset
            parser.faults.clear()
        self._all_faults = parser.faults
        self.value: Any = self.root.value if self.root else None
        self.duplicates = parser.duplicates
        # Where a lost bracket or a merge conflict shows; past it, nothing is known.
        self.lost_at: int | None = 0 if self.root is None else None
        self.faults = self._without_follow_ons(parser.faults)

    @property
    def is_valid(self) -> bool:
        return self.root is not None and not self.faults

    @cached_property
    def has_conflict(self) -> bool:
        return not self.is_valid and holds_conflict_marker(self.text)

    @cached_property
    def guessed_tokens(self) -> frozenset[Span]:
        """The tokens whose value is only the parser's guess at what was meant."""
        return frozenset(fault.span for fault in self.faults if fault.damage is not Damage.NONE)

    def get(self, *pointer: str | int) -> Any:
        """The value there, or None."""
        value = self.value
        for step in pointer:
            if isinstance(value, dict):
                value = value.get(step)
            elif isinstance(value, list) and isinstance(step, int) and step < len(value):
                value = value[step]
            else:
                return None
        return value

    def children(self, node: Node) -> list[Node]:
        """The members or items of a container.

        A container that the scanner took whole is parsed when it is first looked into.
        """
        if node.children is None and node.is_container:
            node.children = Parser(self.text).container(node.start).children
        return node.parsed_children() or []

    def steps(self, node: Node) -> Iterator[tuple[str | int, Node]]:
        """Each child with its key or index."""
        for index, child in enumerate(self.children(node)):
            yield (child.key.value if child.key else index), child

    def find(self, pointer: Pointer) -> Node | None:
        node = self.root
        for step in pointer:
            if node is None:
                break
            children = self.children(node)
            if isinstance(step, int):
                node = children[step] if isinstance(node.value, list) and step < len(children) else None
            else:
                node = self._members_of(node).get(step)
        return node

    def node(self, pointer: Pointer) -> Node:
        """The node at a pointer that came from this document's value, and that is therefore sure to exist."""
        node = self.find(pointer)
        if node is None:
            raise LookupError(pointer)
        return node

    def trail(self, offset: int) -> list[tuple[Pointer, Node]]:
        """The nodes that touch this offset, from the root inward. A member reaches from its key to its end."""
        trail: list[tuple[Pointer, Node]] = []
        node = self.root
        pointer: Pointer = ()
        while node and node.head.start <= offset <= node.end:
            trail.append((pointer, node))
            children = self.children(node)
            index = bisect_right(children, offset, key=lambda child: child.head.start) - 1
            if index < 0:
                break
            node = children[index]
            pointer += (node.key.value if node.key else index,)
        return trail

    def _as_previous_of(self, new_text: str) -> PreviousVersion | None:
        remarks = [fault.span.start for fault in self._all_faults] + [later.start for _, later in self.duplicates]
        return PreviousVersion(self.text, self.root, sorted(remarks), new_text) if self.root else None

    def _members_of(self, node: Node) -> dict[str, Node]:
        if node not in self._members:
            # The last one wins, unless it is only a key so far.
            ordered = sorted(self.children(node), key=lambda child: not child.is_absent)
            self._members[node] = {child.key.value: child for child in ordered if child.key}
        return self._members[node]

    def _without_follow_ons(self, faults: list[Fault]) -> list[Fault]:
        """The faults, without those that merely follow from a lost bracket. It also sets `lost_at`."""
        damages = [fault.damage for fault in faults]
        if Damage.STRUCTURE not in damages:
            return faults
        first = next(index for index, damage in enumerate(damages) if damage in (Damage.MEMBER, Damage.STRUCTURE))
        cause = faults[first]
        self.lost_at = cause.span.start
        # A bracket that is "never closed" shows only at the end of the file, so look for where it was lost.
        if cause.damage is Damage.STRUCTURE and (unclosed := self._unclosed_at(cause.span.start)):
            culprit = self._closed_by_its_parents_bracket(unclosed)
            self.lost_at = culprit.end
            if self.text[culprit.start] == self.text[unclosed.start]:
                cause = cause._replace(span=culprit.token)
        return [*faults[:first], cause]

    def _unclosed_at(self, start: int) -> Node | None:
        trail = self.trail(start)
        node = trail[-1][1] if trail else None
        return node if node and node.is_container and node.start == start and not node.closed else None

    def _closed_by_its_parents_bracket(self, unclosed: Node) -> Node:
        """The container that really lost its closing bracket.

        The outermost is the one left open, so the indentation must tell.
        """
        while (children := self.children(unclosed)) and children[-1].is_container:
            last = children[-1]
            opened, closed = indent_before(self.text, last.head.start), indent_before(self.text, last.end - 1)
            if opened is None or closed is None or len(closed) >= len(opened):
                break
            unclosed = last
        return unclosed
