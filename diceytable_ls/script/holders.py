"""Which variables hold the platform's `api`. A variable counts only if `api` demonstrably reaches it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.script.literals import literal_value
from diceytable_ls.script.scopes import FUNCTIONS, Scopes, Variable
from diceytable_ls.script.tree import Node

API = "api"
# The `log` of `const { log } = api`, which is both the key and the variable.
SHORTHAND = "shorthand_property_identifier_pattern"
_PLAIN_KEYS = ("property_identifier", SHORTHAND)
_ASSIGNMENTS = ("variable_declarator", "assignment_expression")
_SETUP = "setup"


class TakenMethod(NamedTuple):
    """One member of the pattern in `const { log, getDeck: deck } = api`."""

    method: str
    key: Node


class Holders:
    """The variables that hold `api`.

    They are the global, the first parameter of the exported `setup`, and whatever those are assigned or passed to.
    """

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        self._parameters_of_variables: dict[Variable, list[Node]] = {}
        self._positions_of_arguments: dict[Node, int] = {}

    def holds_api(self, variable: Variable) -> bool:
        # Mostly it is one of the sources, and then `api` need not be followed through the script.
        return variable in self._sources or variable in self.variables

    @cached_property
    def variables(self) -> set[Variable]:
        return {*self._sources, *self._variables(self._targets)}

    @cached_property
    def taken_methods(self) -> dict[Variable, TakenMethod]:
        """The variables that hold one method each, since `api` was destructured into them."""
        taken = {}
        for pattern in self._targets:
            for member in pattern.items() if pattern.kind == "object_pattern" else []:
                key, name = member.child("key") or member, member.child("value") or member
                method = key.text if key.kind in _PLAIN_KEYS else literal_value(key)
                # With a default, as in `{ log = print }`, the script does not count on the method.
                if method and name.kind in ("identifier", SHORTHAND):
                    taken[self.scopes.variable(name)] = TakenMethod(method, key)
        return taken

    @cached_property
    def _setup_parameters(self) -> list[Node]:
        return [first for setup in _exported_setups(self.scopes) for first in self._parameters(setup)[:1]]

    @cached_property
    def _sources(self) -> set[Variable]:
        """The variables in which the platform hands `api` over."""
        return {Variable(API, None), *self._variables(self._setup_parameters)}

    @cached_property
    def _targets(self) -> list[Node]:
        """Each name or pattern that receives `api`."""
        targets = list(self._setup_parameters)
        followed: set[Variable] = set()
        waiting = list(self._sources)
        while waiting:
            variable = waiting.pop()
            if variable not in followed:
                followed.add(variable)
                receivers = [one for mention in self.scopes.mentions(variable) for one in self._receivers(mention)]
                targets += receivers
                waiting += self._variables(receivers)
        return targets

    def _variables(self, names: list[Node]) -> list[Variable]:
        return [self.scopes.variable(name) for name in names if name.kind == "identifier"]

    def _receivers(self, value: Node) -> list[Node]:
        """The variable that this value is assigned to, or the parameter that it is passed as."""
        parent = value.parent
        if parent is None:
            return []
        if parent.kind in _ASSIGNMENTS and value.has_role("value", "right"):
            target = parent.child("name", "left")
            return [target] if target else []
        callee = parent.parent.child("function") if parent.kind == "arguments" and parent.parent else None
        if callee is None:
            return []
        if value not in self._positions_of_arguments:
            self._positions_of_arguments |= {argument: index for index, argument in enumerate(parent.items())}
        position = self._positions_of_arguments[value]
        return self._parameters(callee)[position : position + 1]

    def _parameters(self, function: Node) -> list[Node]:
        """The parameters of a function that is written here, or named here."""
        while function.kind == "parenthesized_expression" and (inner := function.items()):
            function = inner[0]
        if function.kind not in ("identifier", "shorthand_property_identifier"):
            return parameters_of(function)
        variable = self.scopes.variable(function)
        if variable not in self._parameters_of_variables:
            functions = list(filter(None, map(_function_named_by, self.scopes.mentions(variable))))
            self._parameters_of_variables[variable] = parameters_of(functions[-1]) if functions else []
        return self._parameters_of_variables[variable]


def member_name(member: Node) -> tuple[Node, str] | None:
    """The name in `owner.name` or `owner["name"]`, after the node that gives it."""
    node = member.child("property", "index")
    if node is None:
        return None
    name = node.text if node.kind == "property_identifier" else literal_value(node)
    return (node, name) if name else None


def parameters_of(function: Node) -> list[Node]:
    declared = function.child("parameters", "parameter") if function.kind in FUNCTIONS else None
    if declared is None:
        return []
    parameters = declared.items() if declared.kind == "formal_parameters" else [declared]
    # A parameter with a default, as in `api = {}`, has its name on the left.
    return [parameter.child("left") or parameter for parameter in parameters]


def _function_named_by(name: Node) -> Node | None:
    """The function that gets its name here, by a declaration or an assignment."""
    parent = name.parent if name.has_role("name", "left") else None
    if parent is None:
        return None
    if parent.kind in FUNCTIONS:
        return parent
    value = parent.child("value", "right") if parent.kind in _ASSIGNMENTS else None
    return value if value and value.kind in FUNCTIONS else None


def _exported_setups(scopes: Scopes) -> Iterator[Node]:
    """Each function, or name of one, that the script exports as `setup`."""
    for name in scopes.named("exports") + scopes.named("module"):
        target = name
        while target.has_role("object") and target.parent:
            target = target.parent
        value = target.parent.child("right") if target.has_role("left") and target.parent else None
        if value and target.text in ("exports.setup", "module.exports.setup"):
            yield value
        elif value and target.text == "module.exports" and value.kind == "object":
            yield from _setups_among(value.items())
    for name in scopes.named(_SETUP):
        if name.has_role("name") and name.parent and _is_exported(name.parent):
            yield name


def _setups_among(members: list[Node]) -> Iterator[Node]:
    """The functions that an object holds as `{setup}`, `{setup() {…}}` or `{setup: …}`."""
    for member in members:
        key = member.child("key", "name") or member
        if (literal_value(key) or key.text) == _SETUP:
            yield member.child("value") or member


def _is_exported(declaration: Node) -> bool:
    statement = declaration.parent if declaration.kind == "variable_declarator" else declaration
    return statement is not None and statement.parent is not None and statement.parent.kind == "export_statement"
