"""The one walk that turns a value and its schema into facts."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar, cast

from diceytable_ls.schemas.facts import (
    BlindSpot,
    Fact,
    IdDefinition,
    IdUse,
    Misordered,
    PathUse,
    ScriptMention,
    UnknownKey,
    UnknownValue,
    Violation,
)
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.schemas.paths import Role, looks_like_path, read_path
from diceytable_ls.schemas.validation import broken_keywords, is_number
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.spelling import is_respelling, slip_of

FactType = TypeVar("FactType", bound=Fact)

# The parser reuses containers down to this depth, so this is where remembering them pays.
_REMEMBERED_DEPTH = 2
_END_OF_QUOTED_PATH = re.compile(r"""(?:\.[A-Za-z][A-Za-z0-9]{1,4}|\w/)(?:["'`]|\$\{)""")
_START_OF_QUOTED_PATH = re.compile(r"""["'`]([^"'`\r\n]*)\Z""")
# In a free-form map any short word may be the author's own, however near it is to one of the platform's.
_SHORTEST_RESPELLING, _SHORTEST_TYPO = 8, 12


class Survey:
    """Pass the survey of the previous version to walk only the containers that changed."""

    def __init__(self, value: Any, field: Field, previous: "Survey | None" = None) -> None:
        self.field = field
        self.facts: list[Fact] = []
        self._remembered: dict[Pointer, tuple[Any, list[Fact]]] = {}
        self._earlier = previous._remembered if previous and previous.field is field else {}
        self._visit(value, field, ())
        self._earlier = {}
        # Most edits change no fact.
        is_same = previous and previous.facts == self.facts
        self._groups: dict[type | Role, list[Fact]] = previous._groups if previous and is_same else _grouped(self.facts)

    def all(self, fact_type: type[FactType]) -> list[FactType]:
        return cast("list[FactType]", self._groups.get(fact_type, []))

    def paths(self, role: Role) -> list[PathUse]:
        return cast("list[PathUse]", self._groups.get(role, []))

    def _visit(self, value: Any, field: Field, pointer: Pointer) -> None:
        kind = type(value)
        if kind not in field.python_types or field.required or field.is_bounded:
            field = self._validate(value, field, pointer)
        if kind is str:
            self._visit_string(value, field, pointer)
        elif kind is dict or kind is list:
            is_remembered = 0 < len(pointer) <= _REMEMBERED_DEPTH
            earlier = self._earlier.get(pointer) if is_remembered else None
            if earlier and earlier[0] is value:
                self._remembered[pointer] = earlier
                self.facts += earlier[1]
                return
            first_fact = len(self.facts)
            if kind is dict:
                self._visit_object(value, field, pointer)
            else:
                item_field = field.items or UNKNOWN
                for index, item in enumerate(value):
                    self._visit(item, item_field, (*pointer, index))
            if is_remembered:
                self._remembered[pointer] = value, self.facts[first_fact:]

    def _validate(self, value: Any, field: Field, pointer: Pointer) -> Field:
        """Gives the field to go on with: a value of the wrong type is read as if no schema knew it."""
        keywords = broken_keywords(field, value)
        self.facts += (Violation(pointer, keyword, field) for keyword in keywords)
        if "type" not in keywords:
            return field
        self.facts.append(BlindSpot(pointer, field))
        return UNKNOWN

    def _visit_object(self, members: dict[str, Any], field: Field, pointer: Pointer) -> None:
        known = field.properties
        if field.id_key and members.get(field.id_key) is None:
            self.facts.append(BlindSpot((*pointer, field.id_key), known[field.id_key]))
        for lower_key, upper_key in field.ordered_keys:
            lower, upper = members.get(lower_key), members.get(upper_key)
            if is_number(lower) and is_number(upper) and lower > upper >= 0:
                self.facts.append(Misordered((*pointer, lower_key), upper_key))
        for key, value in members.items():
            child = known.get(key) or self._other_key(key, members, field, pointer)
            kind = type(value)
            # Most values are numbers and flags of the right type, and a call for each would double the time.
            if kind is str or kind is dict or kind is list or kind not in child.python_types or child.is_bounded:
                self._visit(value, child, (*pointer, key))

    def _other_key(self, key: str, members: dict[str, Any], field: Field, pointer: Pointer) -> Field:
        child = field.child(key)
        if field.map_keys and field.map_keys.refers:
            self.facts.append(IdUse((*pointer, key), field.map_keys.refers, key, is_key=True))
        if field.properties and not field.map_values and key != "$schema":
            intended = slip_of(key, (name for name in field.properties if name not in members))
            if intended and field.is_free_form and not _is_surely_a_slip(key, intended):
                intended = None
            if intended:
                self.facts.append(BlindSpot((*pointer, intended), field.properties[intended]))
            if intended or not field.is_free_form:
                self.facts.append(UnknownKey((*pointer, key), intended))
        # A key that merely ends like a path key may hold something else.
        if child.path and child is not field.map_values and not looks_like_path(str(members[key])):
            return UNKNOWN
        return child

    def _visit_string(self, text: str, field: Field, pointer: Pointer) -> None:
        if field.path:
            if path := read_path(text, field.path.role, template=field.path.template):
                self.facts.append(PathUse(pointer, field.path.role, path))
        elif field.defines:
            self.facts.append(IdDefinition(pointer, field.defines, text))
        elif field.refers:
            self.facts.append(IdUse(pointer, field.refers, text))
        elif field.values:
            if text not in field.values:
                self.facts.append(UnknownValue(pointer, field, text, slip_of(text, field.values)))
        elif field.is_script:
            self.facts += (ScriptMention(pointer, path) for path in dict.fromkeys(_quoted_paths(text)))
        elif not field.types and looks_like_path(text) and (path := read_path(text, Role.GUESS)) and not path.flaw:
            self.facts.append(PathUse(pointer, Role.GUESS, path))


def _grouped(facts: list[Fact]) -> dict[type | Role, list[Fact]]:
    """By type, and paths also by role."""
    groups: dict[type | Role, list[Fact]] = {}
    for fact in facts:
        groups.setdefault(type(fact), []).append(fact)
        if type(fact) is PathUse:
            groups.setdefault(fact.role, []).append(fact)
    return groups


def _is_surely_a_slip(key: str, intended: str) -> bool:
    if is_respelling(key, intended):
        return len(intended) >= _SHORTEST_RESPELLING
    return len(intended) >= _SHORTEST_TYPO and key != intended + "s"


def _quoted_paths(script: str) -> Iterator[str]:
    for ending in _END_OF_QUOTED_PATH.finditer(script):
        end = ending.end() - (2 if ending[0].endswith("{") else 1)
        if match := _START_OF_QUOTED_PATH.search(script, max(0, end - 300), end):
            yield match[1]
