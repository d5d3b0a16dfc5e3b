"""Assignments to something that cannot take a value."""

from collections.abc import Iterator

from diceytable_ls.script.tree import Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span

_ASSIGNMENTS = ("assignment_expression", "augmented_assignment_expression")
# The grammar reads `a && b = 1` as `a && (b = 1)`. JavaScript reads `(a && b) = 1`, and refuses it.
_OPERATIONS = ("binary_expression", "unary_expression", "await_expression")
_MERE_VALUES = (
    *("number", "string", "template_string", "true", "false", "null", "this"),
    *("binary_expression", "ternary_expression", "sequence_expression"),
)
_NO_TARGET = "Only a variable or a property can be given a value."


def impossible_assignments(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    """The place and the message of each."""
    for node in tree.all((*_ASSIGNMENTS, "update_expression")):
        target = node.child("left", "argument")
        if target is None:
            continue
        if node.kind in _ASSIGNMENTS and node.parent and node.parent.kind in _OPERATIONS:
            sign = next(child for child in node.children() if child.kind.endswith("="))
            advice = "To compare, write ===. To assign" if sign.kind == "=" else "To assign"
            yield sign.span, f"{_NO_TARGET} {advice} to the last name, put that assignment in round brackets."
        elif _without_brackets(target).kind in _MERE_VALUES:
            yield target.span, _NO_TARGET
        elif mark := _optional_step(_without_brackets(target)):
            yield mark.span, "Nothing can be assigned through ?. Test with if first, and write a plain dot."


def _without_brackets(node: Node) -> Node:
    while node.kind == "parenthesized_expression" and (inner := node.items()):
        node = inner[0]
    return node


def _optional_step(target: Node) -> Node | None:
    """The `?.` in a target such as `seat?.hand.size`."""
    step: Node | None = target
    while step:
        if mark := step.child("optional_chain"):
            return mark
        step = step.child("object", "function")
    return None
