"""Pairing the brackets of a script that does not parse."""

from typing import NamedTuple

from diceytable_ls.script.tree import Node, SyntaxTree

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}


class Brackets(NamedTuple):
    """The brackets that have no partner."""

    # The outermost first.
    unclosed: list[Node]
    # The first closing bracket that does not fit. Pairing stops there.
    stray: Node | None


def pair_brackets(tree: SyntaxTree, end: int) -> Brackets:
    """Pairs the brackets before the offset `end`, and gives those that are left over."""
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
