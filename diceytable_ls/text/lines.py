"""Offsets (in code points) to and from lines and columns, in any of the protocol's three encodings."""

import re
from bisect import bisect_right
from functools import cached_property
from io import StringIO
from itertools import accumulate
from typing import Literal

Units = Literal["utf-8", "utf-16", "utf-32"]

# Editors break lines here and nowhere else; str.splitlines knows eight more.
_LINE_BREAK = re.compile(r"\r\n?|\n")
# Columns are measured from the nearest checkpoint, so a 2 MB line costs no more than a short one.
_CHECKPOINT = 2048


class LineIndex:
    """Turns offsets in a text into lines and columns, and back.

    Lines and columns start at 0. Positions past the end of a line or the text are clamped.
    """

    def __init__(self, text: str, units: Units = "utf-32") -> None:
        self.text = text
        self._units = "utf-32" if text.isascii() else units

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        start = self._starts[line]
        if offset - start < _CHECKPOINT:
            return line, self._width(self.text[start:offset])
        return line, self._to_units(offset) - self._to_units(start)

    def offset(self, line: int, column: int) -> int:
        if line >= len(self._starts):
            return len(self.text)
        start, end = self.line_span(line)
        return min(self._from_units(self._to_units(start) + column), end)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def line_span(self, line: int) -> tuple[int, int]:
        """The line without its line break."""
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return start, len(self.text)
        end = self._starts[line + 1]
        return start, end - (2 if self.text.endswith("\r\n", start, end) else 1)

    def _from_units(self, units: int) -> int:
        """The offset of the character that holds this unit, counted from the start of the text."""
        if self._units == "utf-32":
            return units
        block = bisect_right(self._checkpoints, units) - 1
        start, left = block * _CHECKPOINT, units - self._checkpoints[block]
        piece = self.text[start : start + _CHECKPOINT]
        if piece.isascii():
            return min(start + left, len(self.text))
        fitting = bisect_right(range(len(piece) + 1), left, key=lambda count: self._width(piece[:count])) - 1
        return min(start + fitting, len(self.text))

    def _to_units(self, offset: int) -> int:
        if self._units == "utf-32":
            return offset
        block = offset // _CHECKPOINT
        return self._checkpoints[block] + self._width(self.text[block * _CHECKPOINT : offset])

    def _width(self, piece: str) -> int:
        if self._units == "utf-32" or piece.isascii():
            return len(piece)
        if self._units == "utf-8":
            return len(piece.encode("utf-8", "surrogatepass"))
        return len(piece.encode("utf-16", "surrogatepass")) // 2 - 1  # Less the codec's byte order mark.

    @cached_property
    def _checkpoints(self) -> list[int]:
        """How many units stand before each checkpoint, and last of all in the whole text."""
        pieces = (self.text[start : start + _CHECKPOINT] for start in range(0, len(self.text), _CHECKPOINT))
        return [0, *accumulate(map(self._width, pieces))]

    @cached_property
    def _starts(self) -> list[int]:
        """The offset of each line."""
        if "\n" not in self.text and "\r" not in self.text:
            return [0]
        # A text stream breaks lines as editors do. The space makes an empty last line count.
        return [0, *accumulate(map(len, StringIO(self.text + " ", newline="")))][:-1]


def line_break_of(text: str) -> str:
    """The first line break, or LF for a text that has none."""
    match = _LINE_BREAK.search(text) if "\r" in text else None
    return match[0] if match else "\n"


def indent_before(text: str, offset: int) -> str | None:
    """The indentation, if `offset` is the first thing on its line."""
    start = offset
    while start and text[start - 1] in " \t":
        start -= 1
    return text[start:offset] if start == 0 or text[start - 1] in "\r\n" else None
