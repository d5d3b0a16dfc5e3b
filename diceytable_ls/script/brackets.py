"""Pairing the brackets of a script that does not parse."""

from typing import NamedTuple

from diceytable_ls.script.tree import Node, Tree

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}
_BRACKETS = frozenset({*CLOSERS, *CLOSERS.values()})


class Brackets(NamedTuple):
    # The outermost first.
    unclosed: list[Node]
    # The first closing bracket that does not fit. Pairing stops there.
    stray: Node | None


def pair_brackets(tree: Tree, end: int) -> Brackets:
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
