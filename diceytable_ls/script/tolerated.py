"""Faults that tree-sitter's grammar lets pass and JavaScript does not. These are the ones that authors make."""

import re
from collections.abc import Iterator

from diceytable_ls.script.assignments import impossible_assignments
from diceytable_ls.script.jumps import stray_jumps
from diceytable_ls.script.literals import CLOSED_STRING
from diceytable_ls.script.redeclarations import redeclarations
from diceytable_ls.script.scopes import FUNCTIONS
from diceytable_ls.script.tree import AncestorSearch, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote

_MARKUP = ("jsx_element", "jsx_self_closing_element")
_AWAIT_AS_KEYWORD = re.compile(r"(await) +(?!in\b|instanceof\b|of\b)\w")
_SPARE_COMMA = re.compile(r"[({,]\s*+(?=,)")


def tolerated_faults(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    functions = AncestorSearch(tree, lambda number: tree.columns.kinds[number] in FUNCTIONS)
    for node in tree.all({*_MARKUP, "await_expression", "lexical_declaration", "string", "function_expression"}):
        if node.kind in _MARKUP:
            yield _first_character(node), "Plain JavaScript has no HTML tags."
        elif node.kind == "await_expression":
            yield from _misplaced_await(node, functions.above(node))
        elif node.kind == "lexical_declaration":
            yield from _constants_without_value(node)
        elif node.kind == "string" and "\n" in node.text and not CLOSED_STRING.fullmatch(node.text):
            yield _first_character(node), "A string must end on its line. For several, use backticks."
        elif node.kind == "function_expression" and _is_a_statement(node) and not node.child("name"):
            yield _first_character(node), "A function that stands by itself needs a name."
    yield from _spare_commas(tree)
    yield from redeclarations(tree)
    yield from impossible_assignments(tree)
    yield from stray_jumps(tree)


def _first_character(node: Node) -> Span:
    return Span(node.start, node.start + 1)


def _is_a_statement(node: Node) -> bool:
    return node.parent is not None and node.parent.kind == "expression_statement"


def _spare_commas(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    for match in _SPARE_COMMA.finditer(tree.text):
        before, comma = tree.node_at(match.start()), tree.node_at(match.end())
        is_code = before.kind in ("(", "{", ",")
        # An array may have holes.
        if is_code and comma.parent and comma.parent.kind in ("arguments", "object"):
            yield comma.span, "Nothing stands before this comma."


def _misplaced_await(expression: Node, function: Node | None) -> Iterator[tuple[Span, str]]:
    # How the platform runs the top level is unknown. And in `await (x)`, await may be an ordinary name.
    body = function.child("body") if function and not _is_async(function) else None
    if body is None or expression.start < body.start:
        return
    if match := _AWAIT_AS_KEYWORD.match(expression.tree.text, expression.start):
        yield Span(*match.span(1)), "await works only in an async function. Mark the function async."


def _is_async(function: Node) -> bool:
    return any(child.kind == "async" for child in function.children())


def _constants_without_value(declaration: Node) -> Iterator[tuple[Span, str]]:
    keyword, *declarators = declaration.children()
    for declarator in declarators if keyword.kind == "const" else ():
        name = declarator.child("name")
        if name and name.kind == "identifier" and not declarator.child("value"):
            yield name.span, f"The constant {quote(name.text)} has no value. Give it one, or use let."
