"""A JavaScript syntax tree, whichever binding of tree-sitter made it.

A node refers to its tree, and a tree keeps no node. So an outdated tree is freed at once, without the cycle collector.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from diceytable_ls.syntax.nodes import Span

ERROR = "ERROR"
COMMENTS = ("comment", "html_comment", "hash_bang_line")
_PUNCTUATION = ("(", ")", "[", "]", "{", "}", ",")
_WORD_CHARACTER = re.compile(r"[\w$]")


class Node(ABC):
    """One node of a tree. It is made only when asked for, since a large script has tens of thousands."""

    __slots__ = ("_parent", "end", "id", "kind", "start", "tree")
    tree: "SyntaxTree"
    id: int
    # The grammar's name for the node, or the text of a keyword or a punctuation mark.
    kind: str
    start: int
    end: int
    _parent: "Node | None"

    @property
    @abstractmethod
    def has_error(self) -> bool: ...

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of nodes in this one, itself included."""

    @abstractmethod
    def children(self) -> list["Node"]: ...

    @abstractmethod
    def child(self, *roles: str) -> "Node | None":
        """The child that has one of these roles. A role is a field of the grammar, such as "body"."""

    @abstractmethod
    def _find_parent(self) -> "Node | None": ...

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.id == other.id

    def __hash__(self) -> int:
        return self.id

    @property
    def parent(self) -> "Node | None":
        # tree-sitter searches for it from the root.
        if self._parent is None:
            self._parent = self._find_parent()
        return self._parent

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.tree.text[self.start : self.end]

    @property
    def is_missing(self) -> bool:
        """Whether it is a token that the parser made up in order to go on."""
        return self.start == self.end

    def has_role(self, *roles: str) -> bool:
        """Whether it is that to its parent, as `api` is the "object" of `api.log`."""
        parent = self.parent
        return parent is not None and parent.child(*roles) == self

    def items(self) -> list["Node"]:
        """What stands between the brackets and commas of a list, such as a call's arguments."""
        return [child for child in self.children() if child.kind not in _PUNCTUATION and child.kind not in COMMENTS]


class SyntaxTree(ABC):
    """A text with its parse. Offsets count the text's code points."""

    text: str

    @property
    @abstractmethod
    def root(self) -> Node: ...

    @abstractmethod
    def node_at(self, offset: int) -> Node:
        """The smallest node that holds the character at this offset."""

    @abstractmethod
    def captures(self, query: str) -> list[tuple[str, Node]]:
        """The nodes that a tree-sitter query captures, each after its label. It can take minutes on a broken text."""

    @property
    def has_error(self) -> bool:
        return self.root.has_error

    def find(self, word: str) -> Iterator[Node]:
        """The smallest node around each place where this word stands, be it a name, a string or a comment."""
        for match in re.finditer(rf"{re.escape(word)}(?![\w$])", self.text):
            if not _WORD_CHARACTER.fullmatch(self.text, max(match.start() - 1, 0), match.start()):
                yield self.node_at(match.start())

    def walk(self, enters: Callable[[Node], bool]) -> Iterator[Node]:
        """The nodes in the order of the text, leaving out the inside of each that `enters` refuses."""
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            yield node
            if enters(node):
                waiting += reversed(node.children())

    def tokens_before(self, offset: int) -> Iterator[Node]:
        """The tokens that start before the offset, the nearest first. Comments are left out."""
        waiting = self.root.children()
        while waiting:
            node = waiting.pop()
            if node.start >= offset or node.is_missing or node.kind in COMMENTS:
                continue
            if children := node.children():
                waiting += children
            else:
                yield node


class Place(NamedTuple):
    """A place in a text, as tree-sitter wants it for an edit."""

    offset: int
    row: int
    column: int


class Change(NamedTuple):
    """How a text differs from that of an earlier tree."""

    earlier: SyntaxTree
    start: Place
    old_end: Place
    new_end: Place


class AncestorSearch:
    """A search for the nearest ancestor of some sort. It remembers its way up, so a deep tree is climbed only once."""

    def __init__(self, is_wanted: Callable[[Node], bool]) -> None:
        self._is_wanted = is_wanted
        self._answers: dict[int, Node | None] = {}

    def above(self, node: Node) -> Node | None:
        step, passed = node.parent, []
        while step and step.id not in self._answers and not self._is_wanted(step):
            passed.append(step.id)
            step = step.parent
        answer = self._answers.get(step.id, step) if step else None
        self._answers.update(dict.fromkeys(passed, answer))
        return answer
