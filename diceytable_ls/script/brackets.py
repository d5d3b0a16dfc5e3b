"""Pairing the brackets of a script that does not parse."""

import re
from typing import NamedTuple

from diceytable_ls.script.tree import Node, SyntaxTree

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}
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
    """The brackets that have no partner in the text before the offset `end`."""
    unclosed: list[Node] = []
    # The brackets in a sound node pair off among themselves.
    for node in tree.walk(enters=lambda node: node.has_error or node.start < end < node.end):
        if node.start >= end or node.is_missing:
            continue
        if node.kind in CLOSERS:
            unclosed.append(node)
        elif unclosed and CLOSERS[unclosed[-1].kind] == node.kind:
            unclosed.pop()
        elif node.kind in CLOSERS.values():
            return Brackets(unclosed, node)
    return Brackets(unclosed, None)


def leaves_open(text: str, most: int) -> bool:
    """Whether counting alone, with no parse, shows more than `most` unclosed brackets."""
    return _surplus_of_openers(text) > most and _surplus_of_openers(_NOT_CODE.sub("", text)) > most


def _surplus_of_openers(text: str) -> int:
    return sum(max(text.count(opener) - text.count(CLOSERS[opener]), 0) for opener in "([{")
