"""Names that a script declares twice where JavaScript allows only one."""

from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.script.scopes import FUNCTIONS, NAMES, PATTERNS
from diceytable_ls.script.tree import Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote

# A `var` belongs to the nearest of these.
_VAR_SCOPES = (*FUNCTIONS, "class_static_block", "program")
# These and the block that is their body are one scope.
_SCOPES_WITH_BODY = (*FUNCTIONS, "class_static_block", "catch_clause")
_SCOPES = (*_SCOPES_WITH_BODY, "statement_block", "switch_body", "for_statement", "for_in_statement")
_DECLARED_FUNCTION = "[(function_declaration) (generator_function_declaration)] @function"
# A tree-sitter query. Each label but "scope" is a sort of declaration.
_DECLARATIONS = f"""
[{" ".join(f"({kind})" for kind in _SCOPES)}] @scope
(lexical_declaration (variable_declarator name: (_) @let))
(for_in_statement kind: ["let" "const"] left: (_) @let)
(class_declaration name: (_) @let)
(variable_declaration (variable_declarator name: (_) @var))
(for_in_statement kind: "var" left: (_) @var)
(formal_parameters (_) @parameter)
(arrow_function parameter: (_) @parameter)
(catch_clause parameter: (_) @parameter)
(program {_DECLARED_FUNCTION})
(statement_block {_DECLARED_FUNCTION})
"""


class _Scope(NamedTuple):
    """A function or a block that the search is inside."""

    node: Node
    # The names that are taken in it, each with the sort of its first declaration.
    sorts: dict[str, str]


def redeclarations(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    """The place and the message of each declaration that clashes with an earlier one."""
    scopes = [_Scope(tree.root, {})]
    # The outer of two nodes comes first, and a function's name is declared before its own scope opens.
    captures = sorted(tree.captures(_DECLARATIONS), key=lambda one: (one[1].start, -one[1].end, one[0] == "scope"))
    for sort, node in captures:
        while scopes[-1].node.end <= node.start:
            scopes.pop()
        if sort != "scope":
            for name in _names_in(node.child("name") if sort == "function" else node):
                if not _declare(name.text, sort, scopes):
                    yield name.span, f"{quote(name.text)} is already declared here. Rename one of the two."
        elif not _is_body_of(scopes[-1].node, node):
            scopes.append(_Scope(node, {}))


def _is_body_of(owner: Node, block: Node) -> bool:
    return block.kind == "statement_block" and owner.kind in _SCOPES_WITH_BODY and block.end == owner.end


def _declare(name: str, sort: str, scopes: list[_Scope]) -> bool:
    """Takes the name in the innermost scope, and a `var` also in those up to its function. False if it clashes."""
    for scope in reversed(scopes):
        if name in scope.sorts and not _may_share(scope.sorts[name], sort, scope.node):
            return False
        scope.sorts.setdefault(name, sort)
        if sort != "var" or scope.node.kind in _VAR_SCOPES:
            break
    return True


def _may_share(earlier: str, later: str, scope: Node) -> bool:
    if earlier == later == "parameter":
        return scope.kind not in ("arrow_function", "method_definition")
    if "function" in (earlier, later) and scope.kind not in _VAR_SCOPES:
        return earlier == later
    return "let" not in (earlier, later)


def _names_in(pattern: Node) -> Iterator[Node]:
    """The names that a pattern declares: of `{a: [b = c], d}`, b and d."""
    waiting = [pattern]
    while waiting:
        node = waiting.pop()
        if node.kind in NAMES:
            yield node
        elif node.kind in PATTERNS:
            waiting += (part for part in reversed(node.items()) if not part.parent_by("key", "right"))
