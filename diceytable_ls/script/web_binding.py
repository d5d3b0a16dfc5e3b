"""The parser under Pyodide: web-tree-sitter, behind the object that the runtime's scriptParser.ts makes."""

from collections.abc import Callable
from typing import Any

from diceytable_ls.script.parser import use_binding
from diceytable_ls.script.tree import Change


def use_web_parser(parser: Any) -> None:
    use_binding(_WebBinding(parser))


class _WebBinding:
    """The `Binding` of web-tree-sitter."""

    width, root, start, end, has_error = 1, "rootNode", "startIndex", "endIndex", "hasError"
    size, child, node_at = "descendantCount", "childForFieldName", "descendantForIndex"

    def __init__(self, parser: Any) -> None:
        self._parser = parser

    def parse(self, read: Callable[[int], str], change: Change | None) -> Any:
        if change is None:
            return self._parser.parse(read)
        return self._parser.parse(read, change[0], *(self._parser.place(*place) for place in change[1:]))

    def captures(self, tree: Any, query: str) -> list[tuple[str, Any]]:
        return [(capture.name, capture.node) for capture in self._parser.captures(tree, query)]

    def free(self, tree: Any) -> None:
        # It lives in WebAssembly's memory, which JavaScript's collector does not weigh.
        tree.delete()
