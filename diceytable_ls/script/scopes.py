"""Which variable a name in a script means. Only the names that are asked about are worked out."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.script.tree import ERROR, AncestorSearch, Node, SyntaxTree

FUNCTION_DECLARATIONS = ("function_declaration", "generator_function_declaration")
FUNCTIONS = (*FUNCTION_DECLARATIONS, "function_expression", "generator_function", "arrow_function", "method_definition")
_BLOCKS = (*FUNCTIONS, "statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause")
_NAMES = frozenset({"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"})
# The nodes that can stand between a declaration and the names that it declares, as in `const {a: [b = 1]} = c`.
PATTERNS = (
    "object_pattern",
    "array_pattern",
    "rest_pattern",
    "pair_pattern",
    "assignment_pattern",
    "object_assignment_pattern",
)
_IMPORTS = ("import_clause", "namespace_import", "import_specifier")
# Most scripts hold `api` under a name or two, and a search of the text finds those sooner than an index of all names.
_MOST_SEARCHES = 20


class Variable(NamedTuple):
    name: str
    # The function or block that declares it, or None for a global.
    scope: Node | None


class Scopes:
    def __init__(self, tree: SyntaxTree) -> None:
        self.tree = tree
        kinds = tree.columns.kinds
        self._found_names: dict[str, list[Node]] = {}
        self._functions = AncestorSearch(tree, lambda number: kinds[number] in FUNCTIONS)
        self._blocks = AncestorSearch(tree, lambda number: kinds[number] in _BLOCKS)
        self._errors = AncestorSearch(tree, lambda number: kinds[number] == ERROR)
        self._declaring_scopes: dict[str, AncestorSearch] = {}
        self._mentions: dict[str, dict[Variable, list[Node]]] = {}

    def variable(self, name: Node) -> Variable:
        text = name.text
        if text not in self._declaring_scopes:
            scopes = {scope.number for scope in map(self._scope_declared_in, self.named(text)) if scope}
            self._declaring_scopes[text] = AncestorSearch(self.tree, scopes.__contains__)
        # The name of a function stands inside the function, and belongs to the scope around it.
        parent = name.parent if name.role == "name" else None
        place = parent if parent and parent.kind in FUNCTION_DECLARATIONS else name
        return Variable(text, self._declaring_scopes[text].above(place))

    def named(self, name: str) -> list[Node]:
        """Every place where a variable of this name stands, whichever it is."""
        if name not in self._found_names:
            is_worth_an_index = len(self._found_names) >= _MOST_SEARCHES or not name
            self._found_names[name] = self._all_names.get(name, []) if is_worth_an_index else self._search(name)
        return self._found_names[name]

    def mentions(self, variable: Variable) -> list[Node]:
        """Every place where this variable stands, its declaration included."""
        if variable.name not in self._mentions:
            groups = self._mentions[variable.name] = defaultdict(list)
            for node in self.named(variable.name):
                groups[self.variable(node)].append(node)
        return self._mentions[variable.name].get(variable, [])

    def is_obscured(self, name: Node) -> bool:
        """Whether the parser lost its way before this name, so that its declaration may have gone unseen."""
        error = self._errors.above(name) if self.tree.has_error else None
        while error and error.start == name.start:
            error = self._errors.above(error)
        return error is not None

    def _search(self, name: str) -> list[Node]:
        kinds, _, starts, lengths, _ = self.tree.columns
        found = []
        for match in re.finditer(re.escape(name) + r"(?![A-Za-z0-9_$])", self.tree.text):
            # Of the nodes that start at one place, the smallest comes last.
            number = bisect_right(starts, match.start()) - 1
            if kinds[number] in _NAMES and starts[number] == match.start() and lengths[number] == len(name):
                found.append(Node(self.tree, number))
        return found

    @cached_property
    def _all_names(self) -> dict[str, list[Node]]:
        names = defaultdict(list)
        for node in self.tree.all(_NAMES):
            names[node.text].append(node)
        return names

    def _scope_declared_in(self, name: Node) -> Node | None:
        """None if the name is only used here."""
        if name.role == "object":
            return None
        pattern, holder = name, name.parent
        while holder and holder.kind in PATTERNS and pattern.role not in ("key", "right"):
            pattern, holder = holder, holder.parent
        if holder is None:
            return None
        kind, role = holder.kind, pattern.role
        if kind == "variable_declarator" and role == "name":
            is_var = holder.parent is not None and holder.parent.kind == "variable_declaration"
            return (self._functions if is_var else self._blocks).above(holder) or self.tree.root
        if kind in (*FUNCTION_DECLARATIONS, "class_declaration") and role == "name":
            return self._blocks.above(holder) or self.tree.root
        if kind == "formal_parameters":
            return holder.parent
        if role == "parameter" or (kind in FUNCTIONS and role == "name"):
            return holder
        if kind == "for_in_statement" and role == "left" and holder.child("kind"):
            return holder
        return self.tree.root if kind in _IMPORTS else None
