"""A JavaScript syntax tree as plain lists, whichever binding of tree-sitter made it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.syntax.nodes import Span

ERROR = "ERROR"
COMMENTS = ("comment", "html_comment", "hash_bang_line")
NO_PARENT = -1
_PUNCTUATION = ("(", ")", "[", "]", "{", "}", ",")


class Columns(NamedTuple):
    """Each list has one item for each node. A node comes before its children, so the root is number 0.

    A node's end and its parent are stored relative to the node, so an edit further up leaves most of them as they are.
    """

    # The grammar's name for the node, or the text of a keyword or a punctuation mark.
    kinds: list[str]
    # What the node is to its parent, such as "body".
    roles: list[str | None]
    starts: list[int]
    lengths: list[int]
    # The node's number less its parent's.
    parent_distances: list[int]

    def end(self, number: int) -> int:
        return self.starts[number] + self.lengths[number]

    def parent(self, number: int) -> int:
        return number - self.parent_distances[number]

    def number_after(self, number: int) -> int:
        """The first node that is neither this one nor inside it."""
        after = bisect_left(self.starts, self.end(number), number + 1)
        # A missing token at the very end still belongs to this node.
        while after < len(self.kinds) and self.parent(after) >= number:
            after += 1
        return after

    def children(self, number: int) -> Iterator[int]:
        child = number + 1
        while child < len(self.kinds) and self.parent(child) == number:
            yield child
            child = self.number_after(child)


@dataclass(frozen=True, eq=False)
class SyntaxTree:
    text: str
    columns: Columns
    has_error: bool

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    @cached_property
    def errors(self) -> list["Node"]:
        """The text that the parser skipped, and the tokens that it made up, in order."""
        nodes = self.root.walk() if self.has_error else ()
        return [node for node in nodes if node.kind == ERROR or node.is_missing]

    def all(self, kinds: Iterable[str]) -> list["Node"]:
        wanted = frozenset(kinds)
        return [Node(self, number) for number, kind in enumerate(self.columns.kinds) if kind in wanted]

    def node_at(self, offset: int) -> "Node":
        """The smallest node that holds the character at this offset."""
        node = Node(self, max(bisect_right(self.columns.starts, offset) - 1, 0))
        while node.end <= offset and (parent := node.parent):
            node = parent
        return node

    def tokens_before(self, offset: int) -> Iterator["Node"]:
        """The tokens that start before the offset, the nearest first. Comments are left out."""
        for number in reversed(range(bisect_left(self.columns.starts, offset))):
            node = Node(self, number)
            if node.is_token and node.kind not in COMMENTS and not node.is_missing:
                yield node


class Node(NamedTuple):
    tree: SyntaxTree
    number: int

    @property
    def kind(self) -> str:
        return self.tree.columns.kinds[self.number]

    @property
    def role(self) -> str | None:
        return self.tree.columns.roles[self.number]

    @property
    def start(self) -> int:
        return self.tree.columns.starts[self.number]

    @property
    def end(self) -> int:
        return self.tree.columns.end(self.number)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.tree.text[self.start : self.end]

    @property
    def parent(self) -> "Node | None":
        number = self.tree.columns.parent(self.number)
        return None if number == NO_PARENT else Node(self.tree, number)

    @property
    def is_token(self) -> bool:
        return next(self.tree.columns.children(self.number), None) is None

    @property
    def is_missing(self) -> bool:
        """Whether it is a token that the parser made up in order to go on."""
        return self.start == self.end and self.number != 0

    @property
    def has_error(self) -> bool:
        errors = self.tree.errors
        index = bisect_left(errors, self.number, key=lambda error: error.number)
        return index < len(errors) and errors[index].number < self.tree.columns.number_after(self.number)

    def walk(self) -> Iterator["Node"]:
        """This node and all inside it, in the order of the text."""
        return (Node(self.tree, number) for number in range(self.number, self.tree.columns.number_after(self.number)))

    def children(self) -> list["Node"]:
        return [Node(self.tree, number) for number in self.tree.columns.children(self.number)]

    def child(self, *roles: str) -> "Node | None":
        """The first child that has one of these roles."""
        columns = self.tree.columns
        for number in columns.children(self.number):
            if columns.roles[number] in roles:
                return Node(self.tree, number)
        return None

    def items(self) -> list["Node"]:
        """What stands between the brackets and commas of a list, such as a call's arguments."""
        return [child for child in self.children() if child.kind not in _PUNCTUATION and child.kind not in COMMENTS]


class AncestorSearch:
    """Finds the nearest ancestor of some sort. It remembers its way up, so a deep tree is climbed only once."""

    def __init__(self, tree: SyntaxTree, is_wanted: Callable[[int], bool]) -> None:
        """`is_wanted` is given a node's number."""
        self._tree, self._is_wanted = tree, is_wanted
        self._answers: dict[int, Node | None] = {NO_PARENT: None}

    def above(self, node: Node) -> Node | None:
        columns = self._tree.columns
        number, passed = columns.parent(node.number), []
        while number not in self._answers and not self._is_wanted(number):
            passed.append(number)
            number = columns.parent(number)
        answer = self._answers[number] if number in self._answers else Node(self._tree, number)
        for step in passed:
            self._answers[step] = answer
        return answer
