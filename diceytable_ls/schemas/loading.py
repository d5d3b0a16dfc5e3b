"""Reading the *.schema.json files, and following `$ref` between them."""

import json
import pkgutil
from functools import cache
from typing import Any

Schema = dict[str, Any]

# Keywords that say nothing about which values are valid. So does every keyword that starts with "x-".
_ANNOTATIONS = frozenset({"$schema", "$defs", "$comment", "title", "description", "default", "examples", "format"})
# Keywords that give a schema to each member or item.
STRUCTURE = frozenset({"properties", "patternProperties", "additionalProperties", "items"})


@cache
def load(file: str) -> Schema:
    """The schema in this file.

    Every `$ref` in the result names its file, so that a part of it means the same wherever it is used.
    """

    def with_full_reference(schema: Schema) -> Schema:
        reference = schema.get("$ref")
        if isinstance(reference, str) and reference.startswith("#"):
            schema["$ref"] = file + reference
        return schema

    data = pkgutil.get_data("diceytable_ls.schemas", file)
    assert data is not None, "the schemas are installed with the package"
    schema: Schema = json.loads(data, object_hook=with_full_reference)
    return schema


def is_annotation(keyword: str) -> bool:
    return keyword in _ANNOTATIONS or keyword.startswith("x-")


def spelt_out(schema: Schema | bool) -> Schema:
    """JSON Schema's `true` and `false` as the objects that mean the same."""
    if isinstance(schema, bool):
        return {} if schema else {"not": {}}
    return schema


def resolve(schema: Schema) -> tuple[Schema, str | None]:
    """Gives the schema without `$ref`, and the reference under which other places share its structure."""
    shared_as, has_own_structure = None, False
    while "$ref" in schema:
        shared_as = schema["$ref"]
        own = {keyword: value for keyword, value in schema.items() if keyword != "$ref"}
        has_own_structure |= not STRUCTURE.isdisjoint(own)
        schema = _combined(_target_of(shared_as), own)
    return schema, None if has_own_structure else shared_as


def _target_of(reference: str) -> Schema:
    file, _, pointer = reference.partition("#")
    target = load(file)
    for step in pointer.split("/")[1:]:
        target = target[step]
    return spelt_out(target)


def _combined(target: Schema, own: Schema) -> Schema:
    """The target of a `$ref` together with the keywords that stand beside that.

    An annotation beside `$ref` replaces the target's. Of an assertion that both have, both must hold.
    """
    combined = target | own
    overridden = {keyword: target[keyword] for keyword in own if keyword in target and not is_annotation(keyword)}
    if overridden:
        combined["allOf"] = [*combined.get("allOf", []), overridden]
    return combined
