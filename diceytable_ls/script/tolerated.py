"""Faults that tree-sitter's grammar lets pass and JavaScript does not. These are the ones that authors make."""

import re
from collections.abc import Iterator

from diceytable_ls.script.literals import CLOSED_STRING
from diceytable_ls.script.redeclarations import redeclarations
from diceytable_ls.script.scopes import FUNCTIONS, Scopes, is_async
from diceytable_ls.script.tree import AncestorSearch, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote

_ASSIGNMENT = "[(assignment_expression) (augmented_assignment_expression)]"
_VALUE = "(parenthesized_expression [(binary_expression) (ternary_expression)])"
_PROPERTY = "[(member_expression) (subscript_expression)]"
# A tree-sitter query. Each label names what may be wrong with the node.
_SUSPECTS = f"""
[(jsx_element) (jsx_self_closing_element)] @markup
(expression_statement (function_expression !name) @nameless_function)
(lexical_declaration kind: "const" (variable_declarator name: (identifier) @empty_constant !value))
(string) @string
(await_expression) @await
[(break_statement) (continue_statement)] @jump
(binary_expression {_ASSIGNMENT} @assignment_in_operation)
(unary_expression {_ASSIGNMENT} @assignment_in_operation)
(assignment_expression left: {_VALUE} @assigned_value)
(update_expression argument: [(number) {_VALUE}] @assigned_value)
(assignment_expression left: {_PROPERTY} @assigned_property)
(augmented_assignment_expression left: {_PROPERTY} @assigned_property)
(update_expression argument: {_PROPERTY} @assigned_property)
"""
_NO_TARGET = "Only a variable or a property can be given a value."
_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_AWAIT_AS_KEYWORD = re.compile(r"(await) +(?!in\b|instanceof\b|of\b)\w")
_SPARE_COMMA = re.compile(r"[({,]\s*+(?=,)")


def tolerated_faults(scopes: Scopes) -> Iterator[tuple[Span, str]]:
    """The place and the message of each such fault, in a tree that has no error."""
    goals = AncestorSearch(lambda node: node.kind in (*_LOOPS, *FUNCTIONS, "switch_statement", "labeled_statement"))
    for label, node in scopes.tree.captures(_SUSPECTS):
        if fault := _stray_jump(node, goals) if label == "jump" else _fault_of(label, node, scopes):
            yield fault
    yield from _spare_commas(scopes.tree)
    yield from redeclarations(scopes.tree)


def _fault_of(label: str, node: Node, scopes: Scopes) -> tuple[Span, str] | None:
    first_character = Span(node.start, node.start + 1)
    match label:
        case "markup":
            return first_character, "Plain JavaScript has no HTML tags."
        case "nameless_function":
            return first_character, "A function that stands by itself needs a name."
        case "empty_constant":
            return node.span, f"The constant {quote(node.text)} has no value. Give it one, or use let."
        case "string" if "\n" in node.text and not CLOSED_STRING.fullmatch(node.text):
            return first_character, "A string must end on its line. For several, use backticks."
        case "await":
            return _misplaced_await(node, scopes.functions.above(node))
        case "assignment_in_operation":
            # The grammar reads `a && b = 1` as `a && (b = 1)`. JavaScript reads `(a && b) = 1`, and refuses it.
            sign = next(child for child in node.children() if child.kind.endswith("="))
            advice = "To compare, write ===. To assign" if sign.kind == "=" else "To assign"
            return sign.span, f"{_NO_TARGET} {advice} to the last name, put that assignment in round brackets."
        case "assigned_value":
            return node.span, _NO_TARGET
        case "assigned_property" if "?." in node.text and (mark := _optional_step(node)):
            return mark.span, "Nothing can be assigned through ?. Test with if first, and write a plain dot."
    return None


def _misplaced_await(expression: Node, function: Node) -> tuple[Span, str] | None:
    # How the platform runs the top level is unknown. And in `await (x)`, await may be an ordinary name.
    keyword = _AWAIT_AS_KEYWORD.match(expression.tree.text, expression.start)
    if not keyword or not function or is_async(function) or expression.start < function.child("body").start:
        return None
    return Span(*keyword.span(1)), "await works only in an async function. Mark the function async."


def _stray_jump(jump: Node, goals: AncestorSearch) -> tuple[Span, str] | None:
    """The fault of a `break` or `continue` that has nowhere to go."""
    keyword, label = jump.children()[0], jump.child("label")
    kinds = (*_LOOPS, "switch_statement") if keyword.kind == "break" else _LOOPS
    place = goals.above(jump)
    while place and place.kind not in FUNCTIONS:
        if place.child("label").text == label.text if label else place.kind in kinds:
            return None
        place = goals.above(place)
    if label:
        return label.span, f"No loop around this {keyword.kind} has the label {quote(label.text)}."
    where = "a loop or a switch" if keyword.kind == "break" else "a loop"
    advice = "To leave a function, such as one that forEach calls, write return."
    return keyword.span, f"{keyword.kind} works only inside {where}. {advice}"


def _optional_step(target: Node) -> Node:
    """The `?.` in a target such as `seat?.hand.size`."""
    while target and not target.child("optional_chain"):
        target = target.child("object", "function")
    return target.child("optional_chain")


def _spare_commas(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    for match in _SPARE_COMMA.finditer(tree.text):
        before, comma = tree.node_at(match.start()), tree.node_at(match.end())
        # An array may have holes, and the first mark may be in a comment.
        if before.kind in ("(", "{", ",") and comma.parent.kind in ("arguments", "object"):
            yield comma.span, "Nothing stands before this comma."
