"""A JavaScript syntax tree, whichever binding of tree-sitter made it.

A node refers to its tree, and a tree keeps no node. So an outdated tree is freed at once, without the cycle collector.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from diceytable_ls.syntax.nodes import Span

ERROR = "ERROR"
COMMENTS = ("comment", "html_comment", "hash_bang_line")
_PUNCTUATION = ("(", ")", "[", "]", "{", "}", ",")
_WORD_CHARACTER = re.compile(r"[\w$]")

# An offset, with its row and its column.
Place = tuple[int, int, int]
# An earlier raw tree, where the text has changed since then, and where that change ends in the old and the new text.
Change = tuple[Any, Place, Place, Place]


class Binding(Protocol):
    """A way to call tree-sitter. A "raw" tree or node is the binding's own object."""

    # How many of the binding's offsets make one character.
    width: int
    # What it calls these members of a raw tree or node. The other members have one name in every binding.
    root: str
    start: str
    end: str
    has_error: str
    size: str
    child: str
    node_at: str

    def parse(self, read: Callable[[int], str], change: Change | None) -> Any:
        """The raw tree of a text. `read` gives the piece of that text at an offset."""

    def captures(self, tree: Any, query: str) -> list[tuple[str, Any]]:
        """The raw nodes that a tree-sitter query captures, each after its label."""

    def free(self, tree: Any) -> None:
        """Gives a raw tree's memory back."""


class Node:
    """One node of a tree. It is made only when asked for, since a large script has tens of thousands.

    A parent or a child that does not exist is a false node of no kind, so a chain of steps needs one test, at its end.
    """

    __slots__ = ("_raw", "end", "id", "kind", "start", "tree")

    def __init__(self, tree: "SyntaxTree", raw: Any, parent: "Node | None" = None) -> None:
        self.tree, self._raw = tree, raw
        # The kind is the grammar's name for the node, or the text of a keyword or a punctuation mark.
        self.id, self.kind, self.start, self.end = 0, "", 0, 0
        if raw is not None:
            binding = tree.binding
            self.id, self.kind = raw.id, raw.type
            self.start = getattr(raw, binding.start) // binding.width
            self.end = getattr(raw, binding.end) // binding.width
            if parent:
                tree.raw_parents[self.id] = parent._raw

    def __bool__(self) -> bool:
        return self.id != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.id == other.id

    def __hash__(self) -> int:
        return self.id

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

    @property
    def has_error(self) -> bool:
        return bool(self and getattr(self._raw, self.tree.binding.has_error))

    @property
    def size(self) -> int:
        """The number of nodes in this one, itself included."""
        return int(getattr(self._raw, self.tree.binding.size))

    @property
    def parent(self) -> "Node":
        known = self.tree.raw_parents
        if self.id and self.id not in known:
            known[self.id] = self._raw.parent or None
        return Node(self.tree, known.get(self.id))

    def children(self) -> list["Node"]:
        return [Node(self.tree, raw, self) for raw in self._raw.children] if self else []

    def items(self) -> list["Node"]:
        """What stands between the brackets and commas of a list, such as a call's arguments."""
        return [child for child in self.children() if child.kind not in _PUNCTUATION and child.kind not in COMMENTS]

    def child(self, *roles: str) -> "Node":
        """The child that has one of these roles. A role is a field of the grammar, such as "body"."""
        return Node(self.tree, self._raw_child(roles), self)

    def parent_by(self, *roles: str) -> "Node":
        """The parent, if this node has one of these roles in it. `api` is the "object" of `api.log`."""
        raw = (parent := self.parent)._raw_child(roles)
        return parent if raw is not None and raw.id == self.id else Node(self.tree, None)

    def _raw_child(self, roles: tuple[str, ...]) -> Any:
        return next(filter(None, map(getattr(self._raw, self.tree.binding.child), roles)), None) if self.id else None


class SyntaxTree:
    """A text with its parse. Offsets count the text's code points."""

    def __init__(self, text: str, raw: Any, binding: Binding) -> None:
        self.text, self.raw, self.binding = text, raw, binding
        # By a node's id, since tree-sitter searches for a parent from the root. Nodes that held their parents would
        # make a long chain, and freeing that overflows Pyodide's stack.
        self.raw_parents: dict[int, Any] = {}
        self._raw_root = getattr(raw, binding.root)
        self.has_error = self.root.has_error

    def __del__(self) -> None:
        self.binding.free(self.raw)

    @property
    def root(self) -> Node:
        return Node(self, self._raw_root)

    def node_at(self, offset: int) -> Node:
        """The smallest node that holds the character at this offset."""
        search, width = getattr(self._raw_root, self.binding.node_at), self.binding.width
        return Node(self, search(offset * width, (offset + 1) * width) or None)

    def captures(self, query: str) -> list[tuple[str, Node]]:
        """The nodes that a tree-sitter query captures, each after its label. It can take minutes on a broken text."""
        return [(label, Node(self, raw)) for label, raw in self.binding.captures(self.raw, query)]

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

    def token_before(self, offset: int) -> Node:
        return next(self.tokens_before(offset), Node(self, None))


class AncestorSearch:
    """A search for the nearest ancestor of some sort. It remembers its way up, so a deep tree is climbed only once."""

    def __init__(self, is_wanted: Callable[[Node], bool]) -> None:
        self._is_wanted = is_wanted
        self._answers: dict[int, Node] = {}

    def above(self, node: Node) -> Node:
        step, passed = node.parent, []
        while step.id and step.id not in self._answers and not self._is_wanted(step):
            passed.append(step.id)
            step = step.parent
        answer = self._answers.get(step.id, step)
        self._answers.update(dict.fromkeys(passed, answer))
        return answer
