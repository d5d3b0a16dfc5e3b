"""The one walk that turns a value and its schema into facts."""

import re
from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from diceytable_ls.schemas.facts import (
    BlindSpot,
    BuiltInPath,
    DeckPart,
    Fact,
    Gap,
    IdDefinition,
    IdUse,
    Misordered,
    PathUse,
    ScriptMention,
    UnknownKey,
    UnknownValue,
    UnusualColor,
)
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.schemas.paths import Role, looks_like_path, quoted_paths, read_path
from diceytable_ls.schemas.validation import is_number, violations
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.spelling import is_respelling, slip_of

FactType = TypeVar("FactType", bound=Fact)
# The items of a list, each with the facts that it gave.
_Items = list[tuple[Any, list[Fact]]]

# The parser reuses the root's members and the items of the root's lists, so remembering deeper ones would not pay.
_REMEMBERED_DEPTH = 1
# In `assets` and `entry`, an empty path or a leading slash is a flaw of the path. Other paths are never checked.
_FETCHED_ROLES = (Role.LOADED, Role.EXISTS)
_USUAL_COLOR = re.compile(r"#[0-9a-fA-F]{6}")
# In a free-form map any short word may be the author's own, however near it is to one of the platform's.
_SHORTEST_RESPELLING, _SHORTEST_TYPO = 8, 12


class _Walked(NamedTuple):
    """A container, and the facts that were found inside it."""

    value: Any
    facts: list[Fact]
    items: _Items


_NOTHING_WALKED = _Walked([], [], [])


class Survey:
    """The facts in one document. Given the survey of the previous version, it walks only what has changed.

    A value counts as unchanged if it is the very same object, at the same pointer and under the same field.
    """

    def __init__(self, value: Any, field: Field, previous: "Survey | None" = None) -> None:
        self.field = field
        self.facts: list[Fact] = []
        self._walked: dict[tuple[Pointer, Field], _Walked] = {}
        self._walked_before = previous._walked if previous else {}
        self._visit(value, field, ())
        self._walked_before = {}
        # Most edits change no fact.
        is_same = previous and previous.facts == self.facts
        self._groups: dict[type | Role, list[Any]] = previous._groups if previous and is_same else _grouped(self.facts)

    def all(self, fact_type: type[FactType]) -> list[FactType]:
        return self._groups.get(fact_type, [])

    def paths(self, role: Role) -> list[PathUse]:
        return self._groups.get(role, [])

    def _visit(self, value: Any, field: Field, pointer: Pointer) -> None:
        kind = type(value)
        if kind not in field.python_types or field.asks_more_than_type:
            field = self._validate(value, field, pointer)
        if kind is str:
            self._visit_string(value, field, pointer)
        if kind is not dict and kind is not list:
            return
        if field.is_deck_part:
            self.facts.append(DeckPart(pointer))
        if len(pointer) <= _REMEMBERED_DEPTH:
            self._visit_and_remember(value, field, pointer)
        elif kind is dict:
            self._visit_object(value, field, pointer)
        else:
            for index, item in enumerate(value):
                self._visit(item, field.child(index), (*pointer, index))

    def _validate(self, value: Any, field: Field, pointer: Pointer) -> Field:
        """Records the value's violations, and gives the field to go on with.

        A value of the wrong type is read as if no schema knew it.
        """
        found = violations(field, value, pointer)
        self.facts += found
        if found and any(violation.keyword == "type" and violation.pointer == pointer for violation in found):
            self.facts.append(BlindSpot(pointer, field))
            return UNKNOWN
        return field

    def _visit_and_remember(self, container: Any, field: Field, pointer: Pointer) -> None:
        before = self._walked_before.get((pointer, field), _NOTHING_WALKED)
        if before.value is container:
            self.facts += before.facts
            self._walked[pointer, field] = before
            return
        first_fact = len(self.facts)
        items = []
        if type(container) is dict:
            self._visit_object(container, field, pointer)
        else:
            items = self._visit_changed_items(container, field, pointer, before.items)
        self._walked[pointer, field] = _Walked(container, self.facts[first_fact:], items)

    def _visit_changed_items(self, items: list[Any], field: Field, pointer: Pointer, before: _Items) -> _Items:
        """Visits the items that have changed, and takes over the facts of the others."""
        walked = []
        for index, item in enumerate(items):
            if index < len(before) and before[index][0] is item:
                self.facts += before[index][1]
                walked.append(before[index])
            else:
                first_fact = len(self.facts)
                self._visit(item, field.child(index), (*pointer, index))
                walked.append((item, self.facts[first_fact:]))
        return walked

    def _visit_object(self, members: dict[str, Any], field: Field, pointer: Pointer) -> None:
        if field.only_when and any(members.get(key) != value for key, value in field.only_when.items()):
            field = UNKNOWN
        known = field.properties
        if field.id_key and members.get(field.id_key) is None:
            self.facts.append(BlindSpot((*pointer, field.id_key), known[field.id_key]))
        for key in field.expected:
            value = members.get(key)
            if value in (None, "") or (field.is_nonzero and is_number(value) and value == 0):
                self.facts.append(Gap((*pointer, key)))
        for lower_key, upper_key in field.ordered_keys:
            lower, upper = members.get(lower_key), members.get(upper_key)
            if is_number(lower) and is_number(upper) and lower > upper >= 0:
                self.facts.append(Misordered((*pointer, lower_key), upper_key))
        for key, value in members.items():
            child = known.get(key) or self._other_key(key, members, field, pointer)
            kind = type(value)
            # Most values are numbers and flags of the right type, and a call for each would double the time.
            may_give_facts = kind is str or kind is dict or kind is list or child.asks_more_than_type
            if may_give_facts or kind not in child.python_types:
                self._visit(value, child, (*pointer, key))

    def _other_key(self, key: str, members: dict[str, Any], field: Field, pointer: Pointer) -> Field:
        """Gives the field of a key that is not among the object's `properties`."""
        child = field.child(key)
        if field.map_keys and field.map_keys.refers:
            self.facts.append(IdUse((*pointer, key), field.map_keys.refers, key, is_key=True))
        if field.properties and not field.map_values and key != "$schema":
            self._note_unknown_key(key, members, field, pointer)
        # A key that merely ends like a path key may hold something else.
        if child.path and child is not field.map_values and not looks_like_path(str(members[key])):
            return UNKNOWN
        return child

    def _note_unknown_key(self, key: str, members: dict[str, Any], field: Field, pointer: Pointer) -> None:
        intended = slip_of(key, (name for name in field.properties if name not in members))
        if intended and (not field.is_free_form or _is_surely_a_slip(key, intended)):
            self.facts.append(BlindSpot((*pointer, intended), field.properties[intended]))
            self.facts.append(UnknownKey((*pointer, key), intended))
        elif not field.is_free_form:
            self.facts.append(UnknownKey((*pointer, key), None))

    def _visit_string(self, text: str, field: Field, pointer: Pointer) -> None:
        if not text and _must_be_filled_in(field):
            self.facts.append(Gap(pointer))
        if field.path:
            if path := read_path(text, field.path.role, template=field.path.template):
                self.facts.append(PathUse(pointer, field.path.role, path, field.path.kind))
            elif text.startswith("/") and field.path.role in _FETCHED_ROLES:
                rest = read_path(text.lstrip("/"), field.path.role)
                self.facts += [BuiltInPath(pointer, field.path.role, rest.target)] if rest else []
        elif field.defines:
            self.facts.append(IdDefinition(pointer, field.defines, text))
        elif field.refers:
            self.facts.append(IdUse(pointer, field.refers, text))
        elif field.values:
            # A closed list has had its say already.
            if not field.knows(text) and "enum" not in field.assertions:
                self.facts.append(UnknownValue(pointer, field, text, slip_of(text, field.values)))
        elif field.is_color:
            if not _USUAL_COLOR.fullmatch(text):
                self.facts.append(UnusualColor(pointer, text))
        elif field.is_script:
            self.facts += (ScriptMention(pointer, path) for path in dict.fromkeys(quoted_paths(text)))
        elif not field.types and looks_like_path(text):
            path = read_path(text, Role.GUESS)
            if path and not path.flaw:
                self.facts.append(PathUse(pointer, Role.GUESS, path))


def _must_be_filled_in(field: Field) -> bool:
    """Whether the field holds an id, a reference that is checked, or the path of a file that players fetch."""
    if field.path:
        return field.path.role in _FETCHED_ROLES
    return bool(field.defines or (field.refers and field.refers.checked))


def _grouped(facts: list[Fact]) -> dict[type | Role, list[Fact]]:
    """The facts by their type, and the paths also by their role."""
    groups: dict[type | Role, list[Fact]] = defaultdict(list)
    for fact_type, same in groupby(facts, type):
        groups[fact_type] += same
    for role, run in groupby(groups[PathUse], attrgetter("role")):
        groups[role] += run
    return groups


def _is_surely_a_slip(key: str, intended: str) -> bool:
    if is_respelling(key, intended):
        return len(intended) >= _SHORTEST_RESPELLING
    return len(intended) >= _SHORTEST_TYPO and key != intended + "s"
