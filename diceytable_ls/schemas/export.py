"""A schema as other tools need it: one file, with null allowed and the annotations in standard keywords."""

from diceytable_ls.schemas.field import Field, Schema, root_field

PUBLIC_SCHEMAS = ("manifest", "setup", "meta", "deck", "assembly", "prefab", "die", "card-schema")
EVIDENCE_NOTES = {
    "documented": "Documented by DiceyTable.",
    "observed": "Observed in published mods.",
}


def export_schema(name: str) -> Schema:
    root = root_field(name)
    definitions: dict[str, Schema] = {}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": root.title}
    return schema | _export(root, definitions) | ({"$defs": definitions} if definitions else {})


def _export(field: Field, definitions: dict[str, Schema]) -> Schema:
    schema: Schema = {}
    if field.description:
        schema["description"] = f"{field.description} {EVIDENCE_NOTES.get(field.evidence, '')}".strip()
    if field.evidence:
        schema["x-evidence"] = field.evidence
    schema |= field.assertions
    if examples := [*field.values, *field.examples]:
        schema["examples"] = examples
    if not field.shared_as or not (field.properties or field.items or field.map_values):
        return schema | _structure(field, definitions)
    name = field.shared_as.replace(".schema.json#", "").replace("/$defs", "").replace("/", ".")
    if name not in definitions:
        definitions[name] = {}  # Ends the recursion of a schema that holds itself.
        definitions[name] = _structure(field, definitions)
    return schema | {"$ref": f"#/$defs/{name}"}


def _structure(field: Field, definitions: dict[str, Schema]) -> Schema:
    schema: Schema = {}
    for keyword, fields in (("properties", field.properties), ("patternProperties", field.patterns)):
        if fields:
            schema[keyword] = {key: _export(child, definitions) for key, child in fields.items()}
    for keyword, child in (("items", field.items), ("additionalProperties", field.map_values)):
        if child:
            schema[keyword] = _export(child, definitions)
    return schema
