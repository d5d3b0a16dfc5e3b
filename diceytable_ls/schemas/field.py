"""One place in a schema, with its references resolved and its annotations read. docs/schemas.md explains each."""

import re
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

from diceytable_ls.schemas.loading import STRUCTURE, Schema, is_annotation, load, resolve, spelt_out
from diceytable_ls.schemas.paths import Role

# The Python types whose every value is of a JSON type. A float may be an integer too, but 0.5 is none.
_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "null": (type(None),),
}


class PathField(NamedTuple):
    """What a schema says of a field that holds a path."""

    role: Role
    kind: str | None = None
    template: bool = False


class IdReference(NamedTuple):
    """What the id in a field names."""

    kind: str
    # The target is inside the object that holds the reference.
    local: bool = False
    checked: bool = True
    # Only one published mod shows what it names, so an id that names nothing is only a hint.
    is_guess: bool = False
    # It names the item of the same list that this one is inside.
    is_parent: bool = False
    # A second kind that it may name.
    other_kind: str | None = None

    @property
    def kinds(self) -> tuple[str, ...]:
        return (self.kind, self.other_kind) if self.other_kind else (self.kind,)


class Field:
    """What a schema says of one place in a document.

    Children are built on first use, which also lets a schema refer to itself.
    """

    def __init__(self, source: Schema | bool, *, optional: bool) -> None:
        # `shared_as` is the `$ref` under which other places have the same members and items, if there is one.
        schema, self.shared_as = resolve(spelt_out(source))
        # The source is kept so that no other schema gets its `id` in `_fields`.
        self._source, self._schema = source, schema

        # What makes a value valid.
        self.is_forbidden = source is False
        self.accepts_null = optional and not self.is_forbidden
        declared = schema.get("type", [])
        self.types: list[str] = [declared] if isinstance(declared, str) else declared
        self.required: list[str] = schema.get("required", [])
        # All that the schema asks of the value, apart from the schemas of its members and items.
        self.assertions = _assertions_of(schema)
        if self.types and self.accepts_null and "null" not in self.types:
            self.assertions["type"] = [*self.types, "null"]
        allowed = self.assertions.get("type", list(_PYTHON_TYPES))
        self.python_types = _python_types([allowed] if isinstance(allowed, str) else allowed)
        self.asks_more_than_type = bool(self.assertions.keys() - {"type"})

        # What to tell an author.
        self.title: str = schema.get("title", "")
        self.description: str = schema.get("description", "")
        self.evidence: str = schema.get("x-evidence", "")
        self.values: dict[str, str] = schema.get("x-values", {})
        self._likely_values: str | None = schema.get("x-likely")
        self.examples: list[Any] = schema.get("examples") or schema.get("enum") or []
        self.templates: dict[str, Any] = schema.get("x-templates", {})
        self.noun: str | None = schema.get("x-noun")
        self.thing: str | None = schema.get("x-thing")
        self.things_by_kind: dict[str, str] = schema.get("x-thing-by-kind", {})
        self.has_default = "default" in schema

        # What the value means.
        self.is_free_form: bool = schema.get("x-free-form", False)
        self.only_when: dict[str, Any] = schema.get("x-only-when", {})
        self.expected: list[str] = schema.get("x-expected", [])
        self.is_nonzero: bool = schema.get("x-nonzero", False)
        self.at_most: str | None = schema.get("x-at-most")
        self.is_color: bool = schema.get("x-color", False)
        self.is_script: bool = schema.get("x-script", False)
        self.is_deck_part: bool = schema.get("x-deck-part", False)
        self.defines: str | None = schema.get("x-defines")
        self.refers = IdReference(**schema["x-refers"]) if "x-refers" in schema else None
        path = schema.get("x-path")
        self.path = PathField(**path | {"role": Role(path["role"])}) if path else None

        # How two versions of it are compared and merged.
        self.is_compiled: bool = schema.get("x-compiled", False)
        self.identity: str | None = schema.get("x-identity")
        self.is_set: bool = schema.get("x-set", False)
        self.is_atomic: bool = schema.get("x-atomic", False)

    @cached_property
    def properties(self) -> dict[str, "Field"]:
        schemas = self._schema.get("properties", {})
        return {key: _field(schema, optional=key not in self.required) for key, schema in schemas.items()}

    @cached_property
    def patterns(self) -> dict[str, "Field"]:
        schemas = self._schema.get("patternProperties", {})
        return {pattern: _field(schema, optional=True) for pattern, schema in schemas.items()}

    @cached_property
    def items(self) -> "Field | None":
        return self._subfield("items", optional=False)

    @cached_property
    def map_values(self) -> "Field | None":
        return self._subfield("additionalProperties", optional=True)

    @cached_property
    def map_keys(self) -> "Field | None":
        return self._subfield("propertyNames", optional=False)

    @cached_property
    def id_key(self) -> str | None:
        """The key whose value defines an id."""
        return next((key for key, field in self.properties.items() if field.defines), None)

    @cached_property
    def ordered_keys(self) -> list[tuple[str, str]]:
        """Pairs of keys whose first value cannot be above the second."""
        return [(key, field.at_most) for key, field in self.properties.items() if field.at_most]

    @property
    def blank(self) -> object:
        """The empty value of its type."""
        blanks = {"object": {}, "array": [], "number": 0, "integer": 0, "boolean": False}
        return blanks.get(self.types[0], "") if self.types else ""

    @property
    def usual(self) -> object:
        """A value to start from: the schema's `default`, an object with its required keys, or else a blank."""
        if self.has_default:
            return deepcopy(self._schema["default"])
        if self.required:
            return {key: self.child(key).usual for key in self.required}
        return self.blank

    @cached_property
    def kinds_defined(self) -> frozenset[str]:
        """The kinds of id that are defined here or below."""
        return frozenset(field.defines for field in self.all_fields if field.defines)

    @property
    def all_fields(self) -> set["Field"]:
        """This field, and all that the schema has below it."""
        seen, waiting = {self}, [self]
        while waiting:
            field = waiting.pop()
            named = *field.properties.values(), *field.patterns.values()
            for child in (*named, field.items, field.map_keys, field.map_values):
                if child and child not in seen:
                    seen.add(child)
                    waiting.append(child)
        return seen

    def knows(self, value: str) -> bool:
        """Whether the value is one of the field's known ones, or has their pattern."""
        return value in self.values or bool(self._likely_values and re.fullmatch(self._likely_values, value))

    def child(self, step: str | int) -> "Field":
        if isinstance(step, int):
            return self.items or UNKNOWN
        if step in self.properties:
            return self.properties[step]
        for pattern, field in self.patterns.items():
            if re.search(pattern, step):
                return field
        return self.map_values or UNKNOWN

    def at(self, pointer: tuple[str | int, ...]) -> "Field":
        field = self
        for step in pointer:
            field = field.child(step)
        return field

    def thing_holding(self, pointer: tuple[str | int, ...]) -> tuple[str | int, ...] | None:
        """The pointer of the innermost piece, material or other thing with a name that holds this place."""
        ways = (pointer[:length] for length in reversed(range(len(pointer))))
        return next((way for way in ways if self.at(way).thing), None)

    def _subfield(self, keyword: str, *, optional: bool) -> "Field | None":
        return _field(self._schema[keyword], optional=optional) if keyword in self._schema else None


def root_field(name: str) -> Field:
    return _field(load(f"{name}.schema.json"), optional=False)


def _field(schema: Schema | bool, *, optional: bool) -> Field:
    """One Field for each place in a schema, so that facts which hold one compare equal."""
    key = id(schema), optional
    if key not in _fields:
        _fields[key] = Field(schema, optional=optional)
    return _fields[key]


def _assertions_of(schema: Schema) -> Schema:
    assertions = {key: value for key, value in schema.items() if not is_annotation(key) and key not in STRUCTURE}
    # `propertyNames` mostly only annotates the keys of a map, and then jsonschema need not see it.
    if "propertyNames" in assertions and all(map(is_annotation, spelt_out(assertions["propertyNames"]))):
        del assertions["propertyNames"]
    return assertions


def _python_types(json_types: list[str]) -> frozenset[type]:
    return frozenset(python_type for name in json_types for python_type in _PYTHON_TYPES[name])


# The field of a value that no schema knows.
UNKNOWN = Field({}, optional=True)
# Each Field by the `id` of its schema, and by whether it is optional.
_fields: dict[tuple[int, bool], Field] = {}
