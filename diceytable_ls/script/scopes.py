"""Which declaration a name in a script means. It goes by byte ranges, since `Node.parent` searches from the root."""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping

from tree_sitter import Node

FUNCTIONS = (
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
)
SCOPES_QUERY = f"""
[{" ".join(f"({name})" for name in FUNCTIONS)}] @function_scope
[(statement_block) (for_statement) (for_in_statement) (switch_body) (catch_clause)] @block_scope
[(function_declaration) (generator_function_declaration)] @declared_function
(variable_declaration (variable_declarator name: (_) @var))
(variable_declarator name: (_) @pattern)
[(formal_parameters) (import_clause)] @pattern
(function_expression name: (_) @pattern)
(arrow_function parameter: (_) @pattern)
(catch_clause parameter: (_) @pattern)
(for_in_statement kind: _ left: (_) @pattern)
(class_declaration name: (_) @pattern)
"""
_Range = tuple[int, int]
_WHOLE_FILE = (-1, sys.maxsize)
# A name, and the scope that declares it, or None for a global.
Variable = tuple[str, _Range | None]


def text_of(node: Node) -> str:
    return (node.text or b"").decode("utf-8", "replace")


def field_of(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


class Scopes:
    def __init__(self, captures: Mapping[str, list[Node]]) -> None:
        """`captures` are those of SCOPES_QUERY."""
        function_ranges = [node.byte_range for node in captures.get("function_scope", [])]
        functions = _Nesting(function_ranges)
        blocks = _Nesting([*function_ranges, *(node.byte_range for node in captures.get("block_scope", []))])
        hoisted = {node.id for node in captures.get("var", [])}
        declared: dict[str, set[_Range]] = {}
        for pattern in captures.get("pattern", []):
            scope = (functions if pattern.id in hoisted else blocks).around(pattern.byte_range)
            for name in _declared_names(pattern):
                declared.setdefault(text_of(name), set()).add(scope or _WHOLE_FILE)
        for function in captures.get("declared_function", []):
            if function_name := field_of(function, "name"):
                declared.setdefault(text_of(function_name), set()).add(
                    blocks.around(function.byte_range) or _WHOLE_FILE
                )
        self._declared = {name: _Nesting(scopes) for name, scopes in declared.items()}

    def variable(self, identifier: Node) -> Variable:
        name = text_of(identifier)
        return name, self._declared[name].around(identifier.byte_range) if name in self._declared else None


class _Nesting:
    """Ranges of which any two are apart, or one is inside the other."""

    def __init__(self, ranges: Iterable[_Range]) -> None:
        self._ranges = sorted(set(ranges), key=lambda one: (one[0], -one[1]))
        self._parents: list[int] = []
        for index, one in enumerate(self._ranges):
            self._parents.append(self._climb(index - 1, one))

    def around(self, inner: _Range) -> _Range | None:
        """The smallest range that holds this one and more."""
        index = self._climb(bisect_right(self._ranges, inner[0], key=lambda one: one[0]) - 1, inner)
        return self._ranges[index] if index >= 0 else None

    def _climb(self, index: int, inner: _Range) -> int:
        while index >= 0 and (self._ranges[index][1] < inner[1] or self._ranges[index] == inner):
            index = self._parents[index]
        return index


def _declared_names(pattern: Node) -> Iterator[Node]:
    waiting = [pattern]
    while waiting:
        node = waiting.pop()
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            yield node
        else:
            # Of `name = default` and `key: name`, only the name is declared.
            inner = field_of(node, "left", "value")
            waiting += [inner] if inner else node.named_children
