"""Names that a script declares twice where JavaScript allows only one."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from diceytable_ls.script.scopes import FUNCTION_DECLARATIONS, FUNCTIONS, PATTERNS
from diceytable_ls.script.tree import AncestorSearch, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote

_BLOCKS = ("program", "statement_block", "switch_body", "for_statement", "for_in_statement")
_HOLDERS_OF_STATEMENTS = ("program", "statement_block", "switch_case", "switch_default", "export_statement")
_DECLARERS = ("variable_declarator", "for_in_statement", "class_declaration", "catch_clause", *FUNCTIONS)
_NAMES = ("identifier", "shorthand_property_identifier_pattern")


class _Sort(Enum):
    """Two declarations may share a name in a block only if they are of one sort, and that is not UNIQUE."""

    # let, const and class.
    UNIQUE = auto()
    # var, a parameter, and a function at the top of a function or of the script.
    LIKE_VAR = auto()
    FUNCTION_IN_BLOCK = auto()


class _Declaration(NamedTuple):
    name: Node
    sort: _Sort
    block: Node
    # A var also takes its name in each block around this one, up to its function.
    is_hoisted: bool = False


def redeclarations(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    """The place and the message of each declaration that clashes with an earlier one."""
    blocks = AncestorSearch(tree, lambda number: tree.columns.kinds[number] in _BLOCKS)
    by_name: dict[str, list[_Declaration]] = defaultdict(list)
    for node in tree.all(_DECLARERS):
        for declaration in _declared_by(node, blocks.above(node) or tree.root):
            by_name[declaration.name.text].append(declaration)
    for name, declarations in by_name.items():
        if len(declarations) > 1 and (later := _first_clash(declarations, blocks)):
            yield later.span, f"{quote(name)} is already declared here. Rename one of the two."


def _first_clash(declarations: list[_Declaration], blocks: AncestorSearch) -> Node | None:
    """Among the declarations of one name."""
    taken: dict[Node, _Sort] = {}
    for name, sort, first_block, is_hoisted in sorted(declarations, key=lambda one: one.name.start):
        block: Node | None = first_block
        while block:
            if block in taken and (sort is _Sort.UNIQUE or sort is not taken[block]):
                return name
            taken[block] = sort
            block = blocks.above(block) if is_hoisted and not _is_top(block) else None
    return None


def _declared_by(node: Node, block: Node) -> Iterator[_Declaration]:
    """The declarations that one node makes. `block` is the nearest one around it."""
    kind, parent = node.kind, node.parent
    if kind == "variable_declarator" and parent:
        yield from _variables(node.child("name"), block, is_var=parent.kind == "variable_declaration")
    elif kind == "for_in_statement" and (keyword := node.child("kind")):
        yield from _variables(node.child("left"), node, is_var=keyword.kind == "var")
    elif kind == "class_declaration":
        yield from _variables(node.child("name"), block, is_var=False)
    elif kind in FUNCTIONS or kind == "catch_clause":
        yield from _parameters(node)
    if kind in FUNCTION_DECLARATIONS and parent and parent.kind in _HOLDERS_OF_STATEMENTS:
        sort = _Sort.LIKE_VAR if _is_top(block) else _Sort.FUNCTION_IN_BLOCK
        yield from (_Declaration(name, sort, block) for name in _names_in(node.child("name")))


def _variables(pattern: Node | None, block: Node, *, is_var: bool) -> Iterator[_Declaration]:
    for name in _names_in(pattern):
        yield _Declaration(name, _Sort.LIKE_VAR if is_var else _Sort.UNIQUE, block, is_hoisted=is_var)


def _parameters(function: Node) -> Iterator[_Declaration]:
    """Each parameter takes its name in the body, and mostly in the list of parameters too."""
    parameters, body = function.child("parameters", "parameter"), function.child("body")
    if not parameters or not body:
        return
    # Only an ordinary function whose parameters are all plain names may repeat one.
    is_plain = all(one.kind == "identifier" for one in parameters.items())
    may_repeat = is_plain and function.kind not in ("arrow_function", "method_definition")
    for name in _names_in(parameters):
        yield _Declaration(name, _Sort.LIKE_VAR, body)
        if not may_repeat:
            yield _Declaration(name, _Sort.UNIQUE, parameters)


def _names_in(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern declares: of `{a: [b = c], d}`, b and d."""
    waiting = [pattern] if pattern else []
    while waiting:
        node = waiting.pop()
        if node.kind in _NAMES:
            yield node
        elif node.kind in PATTERNS or node.kind == "formal_parameters":
            waiting += (part for part in node.children() if part.role not in ("key", "right"))


def _is_top(block: Node) -> bool:
    """Whether it is the whole script, or the body of a function."""
    return block.parent is None or block.parent.kind in (*FUNCTIONS, "class_static_block")
