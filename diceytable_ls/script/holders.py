"""Which variables hold the platform's `api`. A variable counts only if `api` demonstrably reaches it."""

from collections.abc import Iterator
from functools import cached_property

from diceytable_ls.script.literals import key_of
from diceytable_ls.script.scopes import FUNCTIONS, NAMES, Scopes, Variable, parameters_of
from diceytable_ls.script.tree import Node

API = "api"
_ASSIGNMENTS = ("variable_declarator", "assignment_expression")
_SETUP = "setup"


class Holders:
    """The variables that hold `api`.

    They are the global, the first parameter of the exported `setup`, and whatever those are assigned or passed to.
    """

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        # Without these two, a function with thousands of calls or arguments would take quadratic time.
        self._parameters_of_variables: dict[Variable, list[Node]] = {}
        self._positions_of_arguments: dict[Node, int] = {}

        # Each name or pattern that receives `api`.
        self._receivers = [first for setup in _exported_setups(scopes) for first in self._parameters(setup)[:1]]
        self.variables: set[Variable] = set()
        waiting = [Variable(API, scopes.tree.root.parent), *self._variables(self._receivers)]
        while waiting:
            variable = waiting.pop()
            if variable not in self.variables:
                self.variables.add(variable)
                receivers = [one for mention in scopes.mentions(variable) for one in self._receiver_of(mention)]
                self._receivers += receivers
                waiting += self._variables(receivers)

    @cached_property
    def taken_methods(self) -> dict[Variable, Node]:
        """The variables of `const { log, getDeck: deck } = api`, each with the member of the pattern that fills it."""
        members = (member for one in self._receivers if one.kind == "object_pattern" for member in one.items())
        # With a default, as in `{ log = print }`, the script does not count on the method.
        return {
            self._scopes.variable(name): member
            for member in members
            if (name := member.child("value") or member).kind in NAMES
            and member.child("key").kind != "computed_property_name"
        }

    def _variables(self, names: list[Node]) -> list[Variable]:
        return [self._scopes.variable(name) for name in names if name.kind == "identifier"]

    def _receiver_of(self, value: Node) -> list[Node]:
        """The name or pattern, if any, that this value is assigned to or passed as."""
        if value.parent.kind in _ASSIGNMENTS and value.parent_by("value", "right"):
            return [value.parent.child("name", "left")]
        if value.parent.kind != "arguments":
            return []
        if value not in self._positions_of_arguments:
            self._positions_of_arguments |= {argument: index for index, argument in enumerate(value.parent.items())}
        position = self._positions_of_arguments[value]
        return self._parameters(value.parent.parent.child("function"))[position : position + 1]

    def _parameters(self, function: Node) -> list[Node]:
        """The parameters of a function that is written here, or named here."""
        while function.kind == "parenthesized_expression" and (inner := function.items()):
            function = inner[0]
        if function.kind not in NAMES:
            return parameters_of(function)
        variable = self._scopes.variable(function)
        if variable not in self._parameters_of_variables:
            functions = [one for one in map(_value_of, self._scopes.mentions(variable)) if one.kind in FUNCTIONS]
            self._parameters_of_variables[variable] = parameters_of(functions[-1]) if functions else []
        return self._parameters_of_variables[variable]


def _value_of(name: Node) -> Node:
    """What gets its name here, by a declaration or an assignment."""
    holder = name.parent_by("name", "left")
    return holder.child("value", "right") if holder.kind in _ASSIGNMENTS else holder


def _exported_setups(scopes: Scopes) -> Iterator[Node]:
    """Each function, or name of one, that the script exports as `setup`."""
    for target in scopes.named("exports") + scopes.named("module"):
        while member := target.parent_by("object"):
            target = member
        value = _value_of(target)
        if target.text in ("exports.setup", "module.exports.setup"):
            yield value
        elif target.text == "module.exports" and value.kind == "object":
            yield from (member.child("value") or member for member in value.items() if key_of(member) == _SETUP)
    for name in scopes.named(_SETUP):
        declaration = name.parent_by("name")
        statement = declaration.parent if declaration.kind == "variable_declarator" else declaration
        if statement.parent.kind == "export_statement":
            yield name
