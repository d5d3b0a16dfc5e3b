"""Switching a whole JSON text between one value a line and one line, or saying why that cannot be done."""

import re

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, compact, expand
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.lines import LineIndex

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_BRACKET_OR_COMMAS = re.compile(r"[{\[\]}]|,+")
_NO_MARK = re.compile(r"[^{\[\]},]+")


class LayoutError(Exception):
    """Says why a text is left as it is, in words that follow the file's name."""


def laid_out(document: Document, *, expands: bool, indent: str | None = None, most_bytes: int) -> str:
    """The text expanded or compacted. Without `indent`, it keeps its own. Raises LayoutError."""
    text = document.text
    if document.too_deep_at is not None:
        raise LayoutError(f"nests more than {MAX_DEPTH} levels deep, so it was left as it is.")
    if document.faults:
        fault = document.faults[0]
        line, column = LineIndex(text).position(fault.span.start)
        raise LayoutError(f"was left as it is. Line {line + 1}, column {column + 1}: {fault.message}")
    if not expands:
        return compact(text)
    if indent is None:
        indent = Style.of(text).indent or DEFAULT_INDENT
    # Deep nesting makes a text hundreds of times longer, so that is found out before the memory is taken.
    if _indents_needed(text) * len(indent) > most_bytes:
        raise LayoutError(f"would grow past {most_bytes // 2**20} MiB, which is more than we read.")
    return expand(text, indent)


def _indents_needed(text: str) -> int:
    """The sum of the depths of the lines that the expanded text would have, counted by its commas."""
    depth = indents = 0
    for mark in _BRACKET_OR_COMMAS.findall(_NO_MARK.sub("", _STRING.sub("", text))):
        if mark in "{[":
            depth += 1
        elif mark in "]}":
            depth -= 1
        else:
            indents += depth * len(mark)
    return indents
