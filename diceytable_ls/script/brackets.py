"""Pairing the brackets of a script that does not parse."""

import re
from typing import NamedTuple

from diceytable_ls.script.tree import Node, SyntaxTree

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}
_BRACKETS = frozenset({*CLOSERS, *CLOSERS.values()})
# Near enough for counting. A comment or string that is never closed runs on, so no text is searched twice.
_NOT_CODE = re.compile(
    r"""
      /\*.*?(?:\*/|\Z) | //[^\r\n]*+
    | "(?:\\.|[^"\\\r\n])*+"? | '(?:\\.|[^'\\\r\n])*+'? | `(?:\\.|[^`\\])*+`?
    # A regular expression.
    | /[^/\r\n]*+/
    """,
    re.DOTALL | re.VERBOSE,
)


class Brackets(NamedTuple):
    # The outermost first.
    unclosed: list[Node]
    # The first closing bracket that does not fit. Pairing stops there.
    stray: Node | None


def pair_brackets(tree: SyntaxTree, end: int) -> Brackets:
    """Of the text before the offset `end`."""
    unclosed: list[Node] = []
    for bracket in tree.all(_BRACKETS):
        if bracket.start >= end or bracket.is_missing:
            continue
        if bracket.kind in CLOSERS:
            unclosed.append(bracket)
        elif unclosed and CLOSERS[unclosed[-1].kind] == bracket.kind:
            unclosed.pop()
        else:
            return Brackets(unclosed, bracket)
    return Brackets(unclosed, None)


def plainly_leaves_open(text: str, most: int) -> bool:
    """Whether counting alone shows more than `most` unclosed brackets. It is a hundred times quicker than a parse."""
    return _surplus_of_openers(text) > most and _surplus_of_openers(_NOT_CODE.sub("", text)) > most


def _surplus_of_openers(text: str) -> int:
    return sum(max(text.count(opener) - text.count(CLOSERS[opener]), 0) for opener in "([{")
