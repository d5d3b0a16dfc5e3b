"""Parsing JavaScript with tree-sitter, through whichever binding this Python has."""

import re
from typing import NamedTuple, Protocol

from diceytable_ls.script.tree import Columns, SyntaxTree

# The parser takes the text in pieces of this many characters.
_PIECE_LENGTH = 256
# It reads a sound script once or twice, but some broken ones again from every token, which would take minutes.
# The budget counts pieces and not seconds, so a busy machine gives the same verdict as an idle one.
_MOST_READINGS = 16
_SPARE_PIECES = 4000
_NEEDS_STAND_IN = re.compile("[\0\ud800-\udfff\U00010000-\U0010ffff]")
_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")


class Parsed(NamedTuple):
    columns: Columns
    has_error: bool


class Binding(Protocol):
    def __call__(self, text: str, piece_length: int, most_pieces: int) -> Parsed | None:
        """None if the parser asked for more pieces than it may. Each character of `text` is one UTF-16 unit."""


_chosen_binding: Binding | None = None


def use_binding(binding: Binding) -> None:
    """Replaces the native binding, for a Python that cannot load it. Call it before the first script is read."""
    global _chosen_binding
    _chosen_binding = binding


def parse(text: str) -> SyntaxTree | None:
    """None if the parse went over its budget."""
    most_pieces = _SPARE_PIECES + _MOST_READINGS * len(text) // _PIECE_LENGTH
    parsed = (_chosen_binding or _native_binding())(_with_stand_ins(text), _PIECE_LENGTH, most_pieces)
    return SyntaxTree(text, parsed.columns, parsed.has_error) if parsed else None


def _with_stand_ins(text: str) -> str:
    """A text of the same length, in which the parser's UTF-16 offsets are also offsets in the Python string."""
    # The grammar also refuses a NUL in a string, and misses a line end that is only a carriage return.
    return _LONE_CARRIAGE_RETURN.sub("\n", _NEEDS_STAND_IN.sub("\ufffd", text))


def _native_binding() -> Binding:
    from diceytable_ls.script.native_binding import parse_natively

    return parse_natively
