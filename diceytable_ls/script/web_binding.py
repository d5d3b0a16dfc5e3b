"""The parser under Pyodide: web-tree-sitter, behind the object that the runtime's scriptParser.ts makes."""

from collections.abc import Callable
from typing import Any

from diceytable_ls.script.parser import use_binding
from diceytable_ls.script.tree import Change, Node, SyntaxTree


def use_web_parser(parser: Any) -> None:
    def parse_on_the_web(text: str, read: Callable[[int], str], change: Change | None) -> SyntaxTree:
        if change is None:
            return _Tree(text, parser.parse(read), parser)
        earlier, *places = change
        assert isinstance(earlier, _Tree)
        return _Tree(text, parser.parse(read, earlier.raw, *(parser.place(*place) for place in places)), parser)

    use_binding(parse_on_the_web)


class _Tree(SyntaxTree):
    def __init__(self, text: str, raw: Any, parser: Any) -> None:
        self.text, self.raw, self._raw_root, self._parser = text, raw, raw.rootNode, parser

    def __del__(self) -> None:
        # It lives in WebAssembly's memory, which JavaScript's collector does not weigh.
        self.raw.delete()

    @property
    def root(self) -> Node:
        return _Node(self, self._raw_root)

    def node_at(self, offset: int) -> Node:
        return _Node(self, self._raw_root.descendantForIndex(offset, offset + 1) or self._raw_root)

    def captures(self, query: str) -> list[tuple[str, Node]]:
        return [(one.name, _Node(self, one.node)) for one in self._parser.captures(self.raw, query)]


class _Node(Node):
    __slots__ = ("_raw",)

    def __init__(self, tree: SyntaxTree, raw: Any, parent: Node | None = None) -> None:
        self.tree, self._raw, self._parent = tree, raw, parent
        self.id, self.kind, self.start, self.end = raw.id, raw.type, raw.startIndex, raw.endIndex

    @property
    def has_error(self) -> bool:
        return bool(self._raw.hasError)

    @property
    def size(self) -> int:
        return int(self._raw.descendantCount)

    def children(self) -> list[Node]:
        return [_Node(self.tree, raw, self) for raw in self._raw.children]

    def child(self, *roles: str) -> Node | None:
        for role in roles:
            if raw := self._raw.childForFieldName(role):
                return _Node(self.tree, raw, self)
        return None

    def _find_parent(self) -> Node | None:
        raw = self._raw.parent
        return _Node(self.tree, raw) if raw else None
