"""What the entry script asks of `api`, and which strings it holds. The script is parsed, never run."""

import re
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from diceytable_ls.syntax.lines import LineIndex
from diceytable_ls.syntax.nodes import Span

_LANGUAGE = Language(tree_sitter_javascript.language())
_FUNCTIONS = (
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
)
_BLOCKS = ("statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause", *_FUNCTIONS)
_QUERY = """
(call_expression) @call
[(string) (template_string)] @string
[(variable_declarator) (assignment_expression) (pair)] @assignment
[(function_declaration) (generator_function_declaration) (method_definition)] @function
[(formal_parameters) (import_clause)] @pattern
(shorthand_property_identifier) @shorthand
(function_expression name: (_) @pattern)
(variable_declarator name: (_) @pattern)
(arrow_function parameter: (_) @pattern)
(catch_clause parameter: (_) @pattern)
(for_in_statement kind: _ left: (_) @pattern)
(class_declaration name: (_) @pattern)
"""
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,6})\}|(\r\n|.))", re.DOTALL)
_NAMED_ESCAPES = dict(zip("0bfnrtv", "\0\b\f\n\r\t\v", strict=True)) | {"\n": "", "\r\n": ""}
# A variable: its name, and the start of the scope that declares it, or None for a global.
_Variable = tuple[str, int | None]


class Argument(NamedTuple):
    span: Span
    # None unless it is a string literal.
    text: str | None


class ApiCall(NamedTuple):
    method: str
    span: Span
    # None while the call has a syntax error.
    arguments: list[Argument] | None


class Script:
    def __init__(self, text: str) -> None:
        self._offsets = LineIndex(text, "utf-8")
        root = Parser(_LANGUAGE).parse(text.encode("utf-8", "surrogatepass")).root_node
        self._captures = QueryCursor(_query()).captures(root)

    @cached_property
    def calls(self) -> list[ApiCall]:
        """Calls on `api` itself. A variable of that name counts only if `api` demonstrably reaches it."""
        holders = self._api_holders()
        names = {name for name, _ in holders}
        calls = []
        for call in self._all("call"):
            callee, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
            owner = callee and callee.child_by_field_name("object")
            method = callee and (callee.child_by_field_name("property") or callee.child_by_field_name("index"))
            if not (owner and method and arguments) or owner.type != "identifier" or _text(owner) not in names:
                continue
            name = _text(method) if method.type == "property_identifier" else _literal(method)
            if name and self._variable(owner) in holders:
                values = [Argument(self._span(node), _literal(node)) for node in _parts(arguments)]
                calls.append(ApiCall(name, self._span(method), None if call.has_error else values))
        return calls

    @cached_property
    def strings(self) -> frozenset[str]:
        return frozenset(self._strings)

    def spans_of(self, text: str) -> list[Span]:
        return [self._span(node) for node in self._strings.get(text, [])]

    @cached_property
    def _strings(self) -> dict[str, list[Node]]:
        strings: dict[str, list[Node]] = {}
        for node in self._all("string"):
            # Of a template, the fixed start: `cards/${n}.png` names the folder.
            strings.setdefault(_literal(node) or _text(node)[1:-1].partition("${")[0], []).append(node)
        return strings

    def _api_holders(self) -> set[_Variable]:
        """The global `api`, the first parameter of `setup`, and whatever those are assigned or passed to."""
        functions: dict[_Variable, Node] = {}
        setups = [name for name in self._all("shorthand") if _is_exported_setup(name)]
        flows: list[tuple[Node, Node]] = []
        for function in self._all("function"):
            if name := function.child_by_field_name("name"):
                functions[self._variable(name)] = function
                setups += [function] if _is_exported_setup(name) else []
        for assignment in self._all("assignment"):
            target, value = _field(assignment, "name", "left", "key"), _field(assignment, "value", "right")
            if not (target and value):
                continue
            if _is_exported_setup(target):
                setups.append(value)
            elif target.type == "identifier" and value.type in _FUNCTIONS:
                functions[self._variable(target)] = value
            elif target.type == value.type == "identifier":
                flows.append((value, target))

        def parameters(callee: Node) -> list[Node]:
            while callee.type == "parenthesized_expression" and (inner := _parts(callee)):
                callee = inner[0]
            function = functions.get(self._variable(callee)) if callee.type.endswith("identifier") else callee
            declared = _field(function, "parameters", "parameter") if function else None
            return [] if declared is None else _parts(declared) if declared.type == "formal_parameters" else [declared]

        for call in self._all("call"):
            callee, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
            if callee and arguments and callee.type != "member_expression":
                flows += zip(_parts(arguments), parameters(callee), strict=False)

        holders: set[_Variable] = {("api", None)}
        holders.update(self._variable(first) for setup in setups for first in parameters(setup)[:1])
        flows_from: dict[str, list[tuple[Node, Node]]] = {}
        for source, target in flows:
            if source.type == target.type == "identifier":
                flows_from.setdefault(_text(source), []).append((source, target))
        waiting = list(holders)
        while waiting:
            holder = waiting.pop()
            sent = flows_from.get(holder[0], [])
            reached = {self._variable(target) for source, target in sent if self._variable(source) == holder}
            waiting += reached - holders
            holders |= reached
        return holders

    def _variable(self, identifier: Node) -> _Variable:
        name = _text(identifier)
        scopes = self._scopes.get(name, ())
        scope: Node | None = identifier if scopes else None
        while scope and scope.id not in scopes:
            scope = scope.parent
        return name, scope.id if scope else None

    @cached_property
    def _scopes(self) -> dict[str, set[int]]:
        """For each name, the nodes that are the scope of a declaration of it."""
        scopes: dict[str, set[int]] = {}
        declarations = [(pattern, _scope_of(pattern)) for pattern in self._all("pattern")]
        for function in self._all("function"):
            if function.type != "method_definition" and (name := function.child_by_field_name("name")):
                declarations.append((name, _scope_of(function)))
        for pattern, scope in declarations:
            for name in _declared_names(pattern):
                scopes.setdefault(_text(name), set()).add(scope.id)
        return scopes

    def _all(self, capture: str) -> list[Node]:
        return sorted(self._captures.get(capture, []), key=lambda node: node.start_byte)

    def _span(self, node: Node) -> Span:
        return Span(self._offsets.from_units(node.start_byte), self._offsets.from_units(node.end_byte))


@cache
def _query() -> Query:
    return Query(_LANGUAGE, _QUERY)


def _text(node: Node) -> str:
    return (node.text or b"").decode("utf-8", "replace")


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _literal(node: Node) -> str | None:
    # Whether the scanner takes backticks is unknown, so a template without substitutions gets the benefit.
    if node.type not in ("string", "template_string"):
        return None
    if any(child.type == "template_substitution" for child in node.named_children):
        return None
    units = _ESCAPE.sub(_unescaped, _text(node)[1:-1])
    # Two escapes can be the halves of one character.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(min(int(digits, 16), sys.maxunicode))
    return _NAMED_ESCAPES.get(escape[4], escape[4])


def _is_exported_setup(name: Node) -> bool:
    if name.type == "member_expression":
        return _text(name) in ("exports.setup", "module.exports.setup")
    holder = name.parent if name.type == "shorthand_property_identifier" else name.parent and name.parent.parent
    if _text(name) != "setup" or holder is None:
        return False
    assigned_to = holder.parent and holder.parent.child_by_field_name("left")
    return holder.type == "export_statement" or bool(assigned_to and _text(assigned_to) == "module.exports")


def _scope_of(declared: Node) -> Node:
    statement = declared.parent and declared.parent.parent
    is_var = (
        declared.parent
        and declared.parent.type == "variable_declarator"
        and statement
        and statement.type == "variable_declaration"
    )
    scope = declared
    while scope.parent:
        scope = scope.parent
        if scope.type in (_FUNCTIONS if is_var else _BLOCKS):
            break
    return scope


def _declared_names(pattern: Node) -> Iterator[Node]:
    waiting = [pattern]
    while waiting:
        node = waiting.pop()
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            yield node
        else:
            # Of `name = default` and `key: name`, only the name is declared.
            inner = _field(node, "left", "value")
            waiting += [inner] if inner else node.named_children
