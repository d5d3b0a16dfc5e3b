"""The parser of an ordinary Python: the packages tree-sitter and tree-sitter-javascript."""

from collections.abc import Callable
from functools import cache, partial

import tree_sitter
import tree_sitter_javascript

from diceytable_ls.script.tree import Change

_LANGUAGE = tree_sitter.Language(tree_sitter_javascript.language())
_compiled = cache(partial(tree_sitter.Query, _LANGUAGE))


class NativeBinding:
    """The `Binding` of py-tree-sitter. It is given UTF-16, and counts bytes."""

    width, root, start, end, has_error = 2, "root_node", "start_byte", "end_byte", "has_error"
    size, child, node_at = "descendant_count", "child_by_field_name", "descendant_for_byte_range"

    def parse(self, read: Callable[[int], str], change: Change | None) -> tree_sitter.Tree:
        parser, width = tree_sitter.Parser(_LANGUAGE), self.width
        parse = partial(parser.parse, lambda byte, _: read(byte // width).encode("utf-16-le"), encoding="utf16le")
        if change is None:
            return parse()
        # A copy is edited, since the earlier version of the script may still be asked about.
        earlier, places = change[0].copy(), change[1:]
        earlier.edit(
            *(offset * width for offset, _, _ in places), *((row, column * width) for _, row, column in places)
        )
        return parse(earlier)

    def captures(self, tree: tree_sitter.Tree, query: str) -> list[tuple[str, tree_sitter.Node]]:
        by_label = tree_sitter.QueryCursor(_compiled(query)).captures(tree.root_node)
        return [(label, node) for label, nodes in by_label.items() for node in nodes]

    def free(self, tree: tree_sitter.Tree) -> None:
        """Python frees such a tree by itself."""
