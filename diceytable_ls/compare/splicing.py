"""Putting a merged text together from pieces of the two sources. No token is ever written anew."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, compact, expand
from diceytable_ls.syntax.nodes import Node

_STRING_OR_PUNCTUATION = re.compile(r'("(?:[^"\\]++|\\.)*+")|([,:])')


class Source(NamedTuple):
    """A value in one side's text."""

    document: Document
    node: Node

    @property
    def text(self) -> str:
        return self.document.text[self.node.start : self.node.end]

    @property
    def label(self) -> str:
        """What stands before a member's value: its key and the colon. An item has none."""
        return self.document.text[self.node.head.start : self.node.start]

    @property
    def children(self) -> list["Source"]:
        return [Source(self.document, child) for child in self.document.children(self.node)]


class Layout(NamedTuple):
    """How our side lays out the values at one place."""

    style: Style
    # The indentation of their lines, or None where they share a line.
    margin: str | None

    def value(self, theirs: Source) -> str:
        if not theirs.node.is_container:
            return theirs.text
        text = compact(theirs.text)
        if self.margin is not None:
            return expand(text, self.indent).replace("\n", self.style.line_break + self.margin)
        if self.space:
            return _STRING_OR_PUNCTUATION.sub(lambda match: match[1] or match[2] + " ", text)
        return text

    def label(self, theirs: Source) -> str:
        key = theirs.node.key
        return Source(theirs.document, key).text + self.style.colon if key else ""

    @property
    def indent(self) -> str:
        return self.style.indent or DEFAULT_INDENT

    @property
    def space(self) -> str:
        """What follows a comma or a colon within a line."""
        return self.style.colon.removeprefix(":")


class Frame:
    """The brackets, commas and whitespace of one of our containers, to be filled with other children."""

    def __init__(self, ours: Source, outer: Layout) -> None:
        text, node = ours.document.text, ours.node
        children = ours.document.children(node)
        self.brackets = text[node.start] + text[node.end - 1]
        self._empty = self.brackets if children else ours.text
        self._gap_before = {later: text[earlier.end : later.head.start] for earlier, later in pairwise(children)}
        if children:
            self._opening = text[node.start + 1 : children[0].head.start]
            self._closing = text[children[-1].end : node.end - 1]
        elif outer.margin is not None:
            self._closing = outer.style.line_break + outer.margin
            self._opening = self._closing + outer.indent
        else:
            self._opening = self._closing = ""
        margin = _margin_after(self._opening)
        self.inner = Layout(outer.style, margin)
        made_up_gap = "," + (outer.space if margin is None else self._opening)
        self._usual_gap = next(iter(self._gap_before.values()), made_up_gap)

    def fill(self, children: Sequence[tuple[Node | None, str]]) -> str:
        """Each child is its text, after the node of ours that it stands for, if any."""
        if not children:
            return self._empty
        pieces = [self.brackets[0], self._opening, children[0][1]]
        for node, text in children[1:]:
            pieces += [self._gap_before.get(node, self._usual_gap) if node else self._usual_gap, text]
        return "".join([*pieces, self._closing, self.brackets[1]])


def _margin_after(whitespace: str) -> str | None:
    _, line_break, margin = whitespace.replace("\r", "\n").rpartition("\n")
    return margin if line_break else None
