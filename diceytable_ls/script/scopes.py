"""Which variable a name in a script means. Only the names that are asked about are worked out."""

from collections import defaultdict
from typing import NamedTuple

from diceytable_ls.script.tree import ERROR, AncestorSearch, Node, SyntaxTree

FUNCTION_DECLARATIONS = ("function_declaration", "generator_function_declaration")
FUNCTIONS = (*FUNCTION_DECLARATIONS, "function_expression", "generator_function", "arrow_function", "method_definition")
_BLOCKS = (*FUNCTIONS, "statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause")
# The `log` of `const { log } = api`, which is both a key and a variable.
SHORTHAND = "shorthand_property_identifier_pattern"
NAMES = ("identifier", "shorthand_property_identifier", SHORTHAND)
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


class Variable(NamedTuple):
    """A variable, as opposed to one place where its name stands."""

    name: str
    # The function or block that declares it. A global has none.
    scope: Node


class Scopes:
    """The variables of one tree."""

    def __init__(self, tree: SyntaxTree) -> None:
        self.tree = tree
        self.functions = AncestorSearch(lambda node: node.kind in FUNCTIONS)
        self._blocks = AncestorSearch(lambda node: node.kind in _BLOCKS)
        self._errors = AncestorSearch(lambda node: node.kind == ERROR)
        self._found_names: dict[str, list[Node]] = {}
        self._declaring_scopes: dict[str, AncestorSearch] = {}
        self._mentions: dict[str, dict[Variable, list[Node]]] = {}

    def variable(self, name: Node) -> Variable:
        """The variable that the name at this place means."""
        text = name.text
        if text not in self._declaring_scopes:
            scopes = set(map(self._scope_declared_in, self.named(text)))
            self._declaring_scopes[text] = AncestorSearch(scopes.__contains__)
        # The name of a function stands inside the function, and belongs to the scope around it.
        place = name.parent if name.parent_by("name").kind in FUNCTION_DECLARATIONS else name
        return Variable(text, self._declaring_scopes[text].above(place))

    def named(self, name: str) -> list[Node]:
        """Every place where a variable of this name stands, whichever it is."""
        if name not in self._found_names:
            self._found_names[name] = [one for one in self.tree.find(name) if one.kind in NAMES and one.text == name]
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
        if not self.tree.has_error:
            return False
        error = self._errors.above(name)
        while error and error.start == name.start:
            error = self._errors.above(error)
        return bool(error)

    def _scope_declared_in(self, name: Node) -> Node | None:
        """The scope in which this place declares the name. None if the name is only used here."""
        pattern = name
        while pattern.parent.kind in PATTERNS and not pattern.parent_by("key", "right"):
            pattern = pattern.parent
        holder, kind = pattern.parent, pattern.parent.kind
        if kind in ("variable_declarator", *FUNCTION_DECLARATIONS, "class_declaration") and pattern.parent_by("name"):
            is_var = holder.parent.kind == "variable_declaration"
            return (self.functions if is_var else self._blocks).above(holder) or self.tree.root
        if kind == "formal_parameters":
            return holder.parent
        if kind in (*FUNCTIONS, "catch_clause") and pattern.parent_by("parameter", "name"):
            return holder
        if kind == "for_in_statement" and pattern.parent_by("left") and holder.child("kind"):
            return holder
        return self.tree.root if kind in _IMPORTS else None


def parameters_of(function: Node) -> list[Node]:
    """The name or pattern of each parameter. A node that is no function has none."""
    if function.kind not in FUNCTIONS:
        return []
    parameters = [only] if (only := function.child("parameter")) else function.child("parameters").items()
    # A parameter with a default, as in `api = {}`, has its name on the left.
    return [parameter.child("left") or parameter for parameter in parameters]


def is_async(function: Node) -> bool:
    return any(child.kind == "async" for child in function.children())
