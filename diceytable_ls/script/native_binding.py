"""The parser of an ordinary Python: the packages tree-sitter and tree-sitter-javascript."""

import tree_sitter_javascript
from tree_sitter import Language, Parser, Point, TreeCursor

from diceytable_ls.script.parser import Parsed
from diceytable_ls.script.tree import NO_PARENT, Columns

_LANGUAGE = Language(tree_sitter_javascript.language())
_KINDS = {number: _LANGUAGE.node_kind_for_id(number) or "" for number in range(_LANGUAGE.node_kind_count)}
_BYTES_A_CHARACTER = 2


def parse_natively(text: str, piece_length: int, most_pieces: int) -> Parsed | None:
    encoded = text.encode("utf-16-le")
    pieces = 0

    def read(start: int, _: Point) -> bytes:
        nonlocal pieces
        pieces += 1
        # An empty piece is the end of the text, so the parser stops.
        return encoded[start : start + piece_length * _BYTES_A_CHARACTER] if pieces <= most_pieces else b""

    tree = Parser(_LANGUAGE).parse(read, encoding="utf16le")
    return Parsed(_flatten(tree.walk()), tree.root_node.has_error) if pieces <= most_pieces else None


def _flatten(cursor: TreeCursor) -> Columns:
    """By a walk, since a tree-sitter query takes quadratic time on a long run of unclosed brackets."""
    kinds, roles, starts, lengths, parent_distances = columns = Columns([], [], [], [], [])
    parent = NO_PARENT
    while node := cursor.node:
        number, start = len(kinds), node.start_byte
        kinds.append(_KINDS.get(node.kind_id) or node.type)
        roles.append(cursor.field_name)
        starts.append(start // _BYTES_A_CHARACTER)
        lengths.append((node.end_byte - start) // _BYTES_A_CHARACTER)
        parent_distances.append(number - parent)
        if cursor.goto_first_child():
            parent = number
            continue
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return columns
            parent -= parent_distances[parent]
    return columns
