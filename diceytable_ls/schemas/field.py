"""One place in a schema, with its references resolved and its annotations read."""

import json
import os
import re
from functools import cache, cached_property
from typing import Any, NamedTuple

from diceytable_ls.schemas.paths import Role

Schema = dict[str, Any]

_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}
# The schemas assert nothing else: every list of keys or values in the format is open.
ASSERTIONS = ("type", "required", "minimum", "maximum")


class PathField(NamedTuple):
    role: Role
    kind: str | None = None
    template: bool = False


class IdReference(NamedTuple):
    kind: str
    # The target is inside the object that holds the reference.
    local: bool = False
    checked: bool = True


class Field:
    """Children are built on first use, which is also what lets a schema refer to itself."""

    def __init__(self, schema: Schema, file: str, *, optional: bool) -> None:
        self.shared_as: str | None = None
        while "$ref" in schema:
            other_file, _, pointer = schema["$ref"].partition("#")
            file = other_file or file
            self.shared_as = f"{file}#{pointer}"
            target = _load(file)
            for step in pointer.split("/")[1:]:
                target = target[step]
            schema = target | {keyword: value for keyword, value in schema.items() if keyword != "$ref"}
        self._schema, self._file = schema, file

        declared = schema.get("type", [])
        self.types: list[str] = [declared] if isinstance(declared, str) else declared
        self.assertions: Schema = {keyword: schema[keyword] for keyword in ASSERTIONS if keyword in schema}
        if self.types and optional:
            self.assertions["type"] = [*self.types, "null"]
        allowed = [*self.types, "null"] if optional else self.types
        self.python_types = frozenset(
            python_type for name in (allowed if self.types else _PYTHON_TYPES) for python_type in _PYTHON_TYPES[name]
        )
        self.required: list[str] = schema.get("required", [])
        self.is_bounded = "minimum" in schema or "maximum" in schema

        self.title: str = schema.get("title", "")
        self.description: str = schema.get("description", "")
        self.evidence: str = schema.get("x-evidence", "")
        self.values: dict[str, str] = schema.get("x-values", {})
        self.examples: list[Any] = schema.get("examples", [])
        self.is_free_form: bool = schema.get("x-free-form", False)
        self.at_most: str | None = schema.get("x-at-most")
        self.is_color: bool = schema.get("x-color", False)
        self.is_script: bool = schema.get("x-script", False)
        self.is_compiled: bool = schema.get("x-compiled", False)
        self.identity: str | None = schema.get("x-identity")
        self.is_set: bool = schema.get("x-set", False)
        self.is_atomic: bool = schema.get("x-atomic", False)
        self.defines: str | None = schema.get("x-defines")
        self.refers = IdReference(**schema["x-refers"]) if "x-refers" in schema else None
        path = schema.get("x-path")
        self.path = PathField(**path | {"role": Role(path["role"])}) if path else None

    @cached_property
    def properties(self) -> dict[str, "Field"]:
        schemas = self._schema.get("properties", {})
        return {key: _field(schema, self._file, key not in self.required) for key, schema in schemas.items()}

    @cached_property
    def patterns(self) -> dict[str, "Field"]:
        schemas = self._schema.get("patternProperties", {})
        return {pattern: _field(schema, self._file, True) for pattern, schema in schemas.items()}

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
        return next((key for key, field in self.properties.items() if field.defines), None)

    @cached_property
    def ordered_keys(self) -> list[tuple[str, str]]:
        """Pairs of keys whose first value cannot be above the second."""
        return [(key, field.at_most) for key, field in self.properties.items() if field.at_most]

    @property
    def blank(self) -> object:
        """A value of the right type to start from."""
        return {"object": {}, "array": [], "number": 0, "boolean": False}.get(self.types[0], "") if self.types else ""

    @cached_property
    def kinds_defined(self) -> frozenset[str]:
        """The kinds of id that are defined here or below."""
        seen, waiting = {self}, [self]
        while waiting:
            field = waiting.pop()
            below = {child for child in (*field.properties.values(), field.items, field.map_values) if child} - seen
            seen |= below
            waiting += below
        return frozenset(field.defines for field in seen if field.defines)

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

    def _subfield(self, keyword: str, *, optional: bool) -> "Field | None":
        return _field(self._schema[keyword], self._file, optional) if keyword in self._schema else None


UNKNOWN = Field({}, "", optional=True)
# Keyed by the schema's identity, which lasts because `_load` keeps every file.
_fields: dict[tuple[int, bool], Field] = {}


def root_field(name: str) -> Field:
    file = f"{name}.schema.json"
    return _field(_load(file), file, False)


def _field(schema: Schema, file: str, optional: bool) -> Field:
    key = id(schema), optional
    if key not in _fields:
        _fields[key] = Field(schema, file, optional=optional)
    return _fields[key]


@cache
def _load(file: str) -> Schema:
    with open(os.path.join(os.path.dirname(__file__), file), "rb") as stream:
        schema: Schema = json.load(stream)
    return schema
