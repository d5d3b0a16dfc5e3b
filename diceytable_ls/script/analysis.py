"""What the entry script asks of `api`, and which strings it holds. The script is parsed, never run."""

import re
import sys
from functools import cache, cached_property
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from diceytable_ls.script.scopes import FUNCTIONS, SCOPES_QUERY, Scopes, Variable, field_of, text_of
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.lines import LineIndex

_LANGUAGE = Language(tree_sitter_javascript.language())
_QUERY = """
(call_expression) @call
[(string) (template_string)] @string
[(variable_declarator) (assignment_expression) (pair)] @assignment
[(function_declaration) (generator_function_declaration) (method_definition)] @function
(shorthand_property_identifier) @shorthand
"""
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,6})\}|(\r\n|.))", re.DOTALL)
_NAMED_ESCAPES = dict(zip("0bfnrtv", "\0\b\f\n\r\t\v", strict=True)) | {"\n": "", "\r\n": ""}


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
        self._scopes = Scopes(self._captures)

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
            if not (owner and method and arguments) or owner.type != "identifier" or text_of(owner) not in names:
                continue
            name = text_of(method) if method.type == "property_identifier" else _literal(method)
            if name and self._scopes.variable(owner) in holders:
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
            strings.setdefault(_literal(node) or text_of(node)[1:-1].partition("${")[0], []).append(node)
        return strings

    def _api_holders(self) -> set[Variable]:
        """The global `api`, the first parameter of `setup`, and whatever those are assigned or passed to."""
        functions: dict[Variable, Node] = {}
        setups = [name for name in self._all("shorthand") if _is_exported_setup(name)]
        flows: list[tuple[Node, Node]] = []
        for function in self._all("function"):
            if name := function.child_by_field_name("name"):
                functions[self._scopes.variable(name)] = function
                setups += [function] if _is_exported_setup(name) else []
        for assignment in self._all("assignment"):
            target, value = field_of(assignment, "name", "left", "key"), field_of(assignment, "value", "right")
            if not (target and value):
                continue
            if _is_exported_setup(target):
                setups.append(value)
            elif target.type == "identifier" and value.type in FUNCTIONS:
                functions[self._scopes.variable(target)] = value
            elif target.type == value.type == "identifier":
                flows.append((value, target))

        def parameters(callee: Node) -> list[Node]:
            while callee.type == "parenthesized_expression" and (inner := _parts(callee)):
                callee = inner[0]
            function = functions.get(self._scopes.variable(callee)) if callee.type.endswith("identifier") else callee
            declared = field_of(function, "parameters", "parameter") if function else None
            return [] if declared is None else _parts(declared) if declared.type == "formal_parameters" else [declared]

        for call in self._all("call"):
            callee, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
            if callee and arguments and callee.type != "member_expression":
                flows += zip(_parts(arguments), parameters(callee), strict=False)

        holders: set[Variable] = {("api", None)}
        holders.update(self._scopes.variable(first) for setup in setups for first in parameters(setup)[:1])
        targets: dict[Variable, set[Variable]] = {}
        for source, target in flows:
            if source.type == target.type == "identifier":
                targets.setdefault(self._scopes.variable(source), set()).add(self._scopes.variable(target))
        waiting = list(holders)
        while waiting:
            reached = targets.get(waiting.pop(), set()) - holders
            waiting += reached
            holders |= reached
        return holders

    def _all(self, capture: str) -> list[Node]:
        return sorted(self._captures.get(capture, []), key=lambda node: node.start_byte)

    def _span(self, node: Node) -> Span:
        return Span(self._offsets.from_units(node.start_byte), self._offsets.from_units(node.end_byte))


@cache
def _query() -> Query:
    return Query(_LANGUAGE, _QUERY + SCOPES_QUERY)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _literal(node: Node) -> str | None:
    # Whether the scanner takes backticks is unknown, so a template without substitutions gets the benefit.
    if node.type not in ("string", "template_string"):
        return None
    if any(child.type == "template_substitution" for child in node.named_children):
        return None
    units = _ESCAPE.sub(_unescaped, text_of(node)[1:-1])
    # Two escapes can be the halves of one character.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2] or escape[3]:
        return chr(min(int(digits, 16), sys.maxunicode))
    return _NAMED_ESCAPES.get(escape[4], escape[4])


def _is_exported_setup(name: Node) -> bool:
    if name.type == "member_expression":
        return text_of(name) in ("exports.setup", "module.exports.setup")
    if text_of(name) != "setup":
        return False
    holder = name.parent if name.type == "shorthand_property_identifier" else name.parent and name.parent.parent
    if holder is None:
        return False
    assigned_to = holder.parent and holder.parent.child_by_field_name("left")
    return holder.type == "export_statement" or bool(assigned_to and text_of(assigned_to) == "module.exports")
