"""A schema as other tools need it: one file, with null allowed and the annotations in standard keywords."""

from collections.abc import Callable
from typing import Any

from diceytable_ls.schemas.field import Field, root_field
from diceytable_ls.schemas.loading import Schema

PUBLIC_SCHEMAS = ("manifest", "setup", "meta", "deck", "assembly", "prefab", "die", "card-schema")
EVIDENCE_NOTES = {
    "documented": "Documented by DiceyTable.",
    "observed": "Observed in published mods.",
}
# Apart from `type`, these are the keywords that can refuse null. The others each apply to one type only.
_FOR_EVERY_TYPE = ("enum", "const", "allOf", "anyOf", "oneOf", "not", "if", "then", "else")


def export_schema(name: str) -> Schema:
    root = root_field(name)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": root.title} | export_field(root)


def export_field(field: Field) -> Schema:
    exporter = _Exporter()
    return exporter.with_definitions(exporter.whole(field))


def export_assertions(field: Field) -> Schema:
    """A schema that judges the value itself, and leaves its members and items to their own fields."""
    exporter = _Exporter()
    return exporter.with_definitions(exporter.portable(field.assertions))


class _Exporter:
    """Collects the definitions that one exported schema refers to."""

    def __init__(self) -> None:
        self._definitions: dict[str, Schema] = {}

    def with_definitions(self, schema: Schema) -> Schema:
        return schema | {"$defs": self._definitions} if self._definitions else schema

    def whole(self, field: Field) -> Schema:
        schema = _annotations(field) | self._assertions(field)
        if field.shared_as and (field.properties or field.items or field.map_values):
            return schema | self._defined(_name_of(field.shared_as), lambda: self._structure(field))
        return schema | self._structure(field)

    def portable(self, part: Any) -> Any:
        """A copy of a part of a schema in which every `$ref` points into this export."""
        if isinstance(part, list):
            return [self.portable(item) for item in part]
        if not isinstance(part, dict):
            return part
        copy = {key: self.portable(value) for key, value in part.items()}
        if isinstance(reference := part.get("$ref"), str):
            target = Field({"$ref": reference}, optional=False)
            copy |= self._defined(f"{_name_of(reference)}.whole", lambda: self.whole(target))
        return copy

    def _structure(self, field: Field) -> Schema:
        schema: Schema = {}
        for keyword, children in (("properties", field.properties), ("patternProperties", field.patterns)):
            if children:
                schema[keyword] = {key: self._child(child) for key, child in children.items()}
        single = {"items": field.items, "additionalProperties": field.map_values}
        return schema | {keyword: self._child(child) for keyword, child in single.items() if child}

    def _child(self, field: Field) -> Schema | bool:
        return False if field.is_forbidden else self.whole(field)

    def _assertions(self, field: Field) -> Schema:
        assertions: Schema = self.portable(field.assertions)
        if field.accepts_null:
            unless_null = {keyword: assertions.pop(keyword) for keyword in _FOR_EVERY_TYPE if keyword in assertions}
            if unless_null:
                assertions |= {"if": {"type": "null"}, "else": unless_null}
        return assertions

    def _defined(self, name: str, build: Callable[[], Schema]) -> Schema:
        if name not in self._definitions:
            self._definitions[name] = {}  # Ends the recursion of a schema that holds itself.
            self._definitions[name] = build()
        return {"$ref": f"#/$defs/{name}"}


def _annotations(field: Field) -> Schema:
    schema: Schema = {}
    if field.description:
        schema["description"] = f"{field.description} {EVIDENCE_NOTES.get(field.evidence, '')}".strip()
    if field.evidence:
        schema["x-evidence"] = field.evidence
    if field.has_default:
        schema["default"] = field.usual
    if examples := [*field.values, *field.examples]:
        schema["examples"] = examples
    return schema


def _name_of(reference: str) -> str:
    """A definition's name in an exported schema: `common.schema.json#/$defs/vector` becomes `common.vector`."""
    return reference.replace(".schema.json#", "").replace("/$defs", "").replace("/", ".")
