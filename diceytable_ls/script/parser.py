"""Parsing JavaScript with tree-sitter, through whichever binding this Python has."""

import re

from diceytable_ls.script.tree import Binding, Change, Place, SyntaxTree
from diceytable_ls.text.edits import shared_ends

# The parser takes the text in pieces of this many characters.
_PIECE_LENGTH = 256
# It reads a sound script once or twice, but some broken ones again from every token, which would take minutes.
# The budget counts pieces and not seconds, so a busy machine gives the same verdict as an idle one.
_MOST_READINGS = 16
_SPARE_PIECES = 4000
# Past these two, each step from a node to its parent is slow.
_MOST_UNCLOSED_BRACKETS = 1000
_DEEPEST = 10_000
_NEEDS_STAND_IN = re.compile("[\0\ud800-\udfff\U00010000-\U0010ffff]")
_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")

_chosen_binding: Binding | None = None


def use_binding(binding: Binding) -> None:
    """Replaces the native binding, for a Python that cannot load it. Call it before the first script is read."""
    global _chosen_binding
    _chosen_binding = binding


def parse(text: str, earlier: SyntaxTree | None = None) -> SyntaxTree:
    """The text's tree, or that of an empty text if it is past a limit. Only what differs from `earlier` is parsed."""
    readable = _with_stand_ins(text)
    pieces_left = _SPARE_PIECES + _MOST_READINGS * len(text) // _PIECE_LENGTH

    def read(start: int) -> str:
        nonlocal pieces_left
        pieces_left -= 1
        # An empty piece is the end of the text, so the parser stops.
        return readable[start : start + _PIECE_LENGTH] if pieces_left >= 0 else ""

    binding = _chosen_binding or _native_binding()
    tree = SyntaxTree(text, binding.parse(read, _change(earlier, text) if earlier else None), binding)
    return parse("") if pieces_left < 0 or _leaves_too_much_open(tree) or _is_too_deep(tree) else tree


def _with_stand_ins(text: str) -> str:
    """A text of the same length, in which the parser's UTF-16 offsets are also offsets in the Python string."""
    # The grammar also refuses a NUL in a string, and misses a line end that is only a carriage return.
    return _LONE_CARRIAGE_RETURN.sub("\n", _NEEDS_STAND_IN.sub("\ufffd", text))


def _change(earlier: SyntaxTree, new: str) -> Change:
    """The change that lies between the start and the end that both texts share."""
    old = earlier.text
    head, tail = shared_ends(old, new)
    # What the parser reads for a carriage return depends on the character after it.
    head -= old.endswith("\r", 0, head)
    return earlier.raw, _place(old, head), _place(old, len(old) - tail), _place(new, len(new) - tail)


def _place(text: str, offset: int) -> Place:
    return offset, text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def _leaves_too_much_open(tree: SyntaxTree) -> bool:
    count = tree.text.count
    return tree.has_error and any(
        count(pair[0]) - count(pair[1]) > _MOST_UNCLOSED_BRACKETS for pair in ("()", "[]", "{}")
    )


def _is_too_deep(tree: SyntaxTree) -> bool:
    level = [tree.root]
    for levels_left in range(_DEEPEST, 0, -1):
        # A node has no more levels than it has nodes.
        level = [child for node in level if node.size > levels_left for child in node.children()]
        if not level:
            return False
    return True


def _native_binding() -> Binding:
    # Pyodide has no such package, and a mod without a script need not wait for it.
    from diceytable_ls.script.native_binding import NativeBinding

    return NativeBinding()
