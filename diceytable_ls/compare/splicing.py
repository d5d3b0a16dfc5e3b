"""Putting a merged text together from pieces of our text and theirs. No token is ever written anew."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, compact, expand

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_STRING_OR_PUNCTUATION = re.compile(rf"({_STRING})|([,:])")
# From the end of one child of a container to the value of the next: the gap, and a member's key and colon.
_WAY_TO_CHILD = re.compile(rf"([\s,]*+)((?:{_STRING}\s*:\s*)?)")
# This decoder only finds where a value ends, so it need not convert numbers.
_END_FINDER = json.JSONDecoder(parse_float=len, parse_int=len)


class Excerpt(NamedTuple):
    """A value of our side or of theirs, with the text that it has there."""

    value: Any
    text: str
    # What stands before a member's value: its key and the colon. An item has none.
    label: str = ""
    # What stands before that: whitespace, and a comma unless it is the first of its container.
    gap: str = ""

    @property
    def with_label(self) -> str:
        return self.label + self.text


class Opened(NamedTuple):
    """A container, taken apart."""

    whole: Excerpt
    children: list[Excerpt]
    # The whitespace before the closing bracket.
    closing: str


def opened(whole: Excerpt) -> Opened | None:
    """The container, taken apart into its children.

    None for an object that holds a key twice, which is merged whole so that neither member is lost.
    The text is known to be valid, so this is several times quicker than the parser, which has to expect faults.
    """
    text, position = whole.text, 1
    children = []
    for value in whole.value.values() if isinstance(whole.value, dict) else whole.value:
        way = _WAY_TO_CHILD.match(text, position)
        assert way
        _, position = _END_FINDER.raw_decode(text, way.end())
        children.append(Excerpt(value, text[way.end() : position], way[2], way[1]))
    closing = text[position:-1]
    return None if closing.strip() else Opened(whole, children, closing)


class Layout(NamedTuple):
    """How our side lays out the values at one place."""

    style: Style
    # The indentation of their lines, or None where they share a line.
    margin: str | None

    def value(self, theirs: Excerpt) -> str:
        """Their value's text, laid out our way."""
        if not isinstance(theirs.value, dict | list):
            return theirs.text
        text = compact(theirs.text)
        if self.margin is not None:
            return expand(text, self.indent).replace("\n", self.style.line_break + self.margin)
        if self.space:
            return _STRING_OR_PUNCTUATION.sub(lambda match: match[1] or match[2] + " ", text)
        return text

    def label(self, theirs: Excerpt) -> str:
        """Their member's key, with a colon spaced our way. Empty for an item."""
        key = theirs.label.rpartition(":")[0].rstrip()
        return key + self.style.colon if key else ""

    @property
    def indent(self) -> str:
        return self.style.indent or DEFAULT_INDENT

    @property
    def space(self) -> str:
        """What follows a comma or a colon within a line."""
        return self.style.colon.removeprefix(":")


class Frame:
    """The brackets, commas and whitespace of one of our containers, to be filled with other children."""

    def __init__(self, ours: Opened, outer: Layout) -> None:
        text, children = ours.whole.text, ours.children
        self.brackets = text[0] + text[-1]
        self._empty = self.brackets if children else text
        if children:
            self._opening, self._closing = children[0].gap, ours.closing
        elif outer.margin is not None:
            self._closing = outer.style.line_break + outer.margin
            self._opening = self._closing + outer.indent
        else:
            self._opening = self._closing = ""
        _, line_break, last_line = self._opening.replace("\r", "\n").rpartition("\n")
        margin = last_line if line_break else None
        # The layout of the children.
        self.inner = Layout(outer.style, margin)
        made_up_gap = "," + (outer.space if margin is None else self._opening)
        self._usual_gap = children[1].gap if len(children) > 1 else made_up_gap

    def fill(self, children: Sequence[tuple[str, str]]) -> str:
        """The container's text with these children. A child is its text, and the gap before it on our side, if any."""
        if not children:
            return self._empty
        pieces = [self.brackets[0], self._opening, children[0][0]]
        for text, gap in children[1:]:
            pieces += [gap if "," in gap else self._usual_gap, text]
        return "".join([*pieces, self._closing, self.brackets[1]])
