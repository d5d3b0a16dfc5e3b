"""The parser of an ordinary Python: the packages tree-sitter and tree-sitter-javascript."""

from collections.abc import Callable
from functools import cache, partial

import tree_sitter
import tree_sitter_javascript

from diceytable_ls.script.tree import Change, Node, SyntaxTree

_LANGUAGE = tree_sitter.Language(tree_sitter_javascript.language())
# This binding counts bytes, and is given UTF-16.
_WIDTH = 2
_compiled = cache(partial(tree_sitter.Query, _LANGUAGE))


def parse_natively(text: str, read: Callable[[int], str], change: Change | None) -> SyntaxTree:
    parse = partial(tree_sitter.Parser(_LANGUAGE).parse, lambda byte, _: read(byte // _WIDTH).encode("utf-16-le"))
    return _Tree(text, parse(_edited(change), encoding="utf16le") if change else parse(encoding="utf16le"))


def _edited(change: Change) -> tree_sitter.Tree:
    earlier, *places = change
    assert isinstance(earlier, _Tree)
    # The earlier version of the script may still be asked about.
    tree = earlier.raw.copy()
    start, old_end, new_end = (place.offset * _WIDTH for place in places)
    tree.edit(start, old_end, new_end, *((place.row, place.column * _WIDTH) for place in places))
    return tree


class _Tree(SyntaxTree):
    def __init__(self, text: str, raw: tree_sitter.Tree) -> None:
        self.text, self.raw = text, raw

    @property
    def root(self) -> Node:
        return _Node(self, self.raw.root_node)

    def node_at(self, offset: int) -> Node:
        root = self.raw.root_node
        return _Node(self, root.descendant_for_byte_range(offset * _WIDTH, (offset + 1) * _WIDTH) or root)

    def captures(self, query: str) -> list[tuple[str, Node]]:
        by_label = tree_sitter.QueryCursor(_compiled(query)).captures(self.raw.root_node)
        return [(label, _Node(self, raw)) for label, nodes in by_label.items() for raw in nodes]


class _Node(Node):
    __slots__ = ("_raw",)

    def __init__(self, tree: SyntaxTree, raw: tree_sitter.Node, parent: Node | None = None) -> None:
        self.tree, self._raw, self._parent = tree, raw, parent
        self.id, self.kind = raw.id, raw.type
        self.start, self.end = raw.start_byte // _WIDTH, raw.end_byte // _WIDTH

    @property
    def has_error(self) -> bool:
        return self._raw.has_error

    @property
    def size(self) -> int:
        return self._raw.descendant_count

    def children(self) -> list[Node]:
        return [_Node(self.tree, raw, self) for raw in self._raw.children]

    def child(self, *roles: str) -> Node | None:
        for role in roles:
            if raw := self._raw.child_by_field_name(role):
                return _Node(self.tree, raw, self)
        return None

    def _find_parent(self) -> Node | None:
        raw = self._raw.parent
        return _Node(self.tree, raw) if raw else None
