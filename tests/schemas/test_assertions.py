"""Any standard assertion in a schema is obeyed, worded and exported. jsonschema on the plain schema is the judge."""

from random import Random

import pytest
from jsonschema import Draft202012Validator

from diceytable_ls.schemas.complaints import complaint
from diceytable_ls.schemas.export import export_field
from diceytable_ls.schemas.facts import Violation
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.survey import Survey
from diceytable_ls.schemas.validation import is_surely_valid

VECTOR = {"$ref": "common.schema.json#/$defs/vector"}
KEYS = ["a", "b", "ab"]
SCALARS = [True, False, 0, 1, 1.0, -1, 0.5, 2, 10**30, "", "a", "ab", "b.png"]
PLAIN = [
    *({"type": name} for name in ("object", "array", "string", "number", "integer", "boolean", ["integer", "string"])),
    *({keyword: 1} for keyword in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "const")),
    *({bound + size: 1} for bound in ("min", "max") for size in ("Length", "Items", "Properties", "Contains")),
    {"multipleOf": 2},
    {"enum": ["a", 1, []]},
    {"pattern": "^a"},
    {"uniqueItems": True},
    {"required": ["a"]},
    {"dependentRequired": {"a": ["b"]}},
]
OF_ONE_SCHEMA = ["not", "if", "then", "else", "contains", "items", "additionalProperties", "propertyNames"]
OF_SEVERAL = ["allOf", "anyOf", "oneOf", "prefixItems"]
BY_KEY = ["properties", "patternProperties", "dependentSchemas"]


def random_schema(random, depth=2):
    def inner():
        return random.choice([True, False]) if random.random() < 0.15 else random_schema(random, depth - 1)

    schema = {}
    for _ in range(random.randint(1, 3)):
        keyword = random.choice(OF_ONE_SCHEMA + OF_SEVERAL + BY_KEY) if depth and random.random() < 0.6 else None
        if keyword in OF_ONE_SCHEMA:
            schema[keyword] = inner()
        elif keyword in OF_SEVERAL:
            schema[keyword] = [inner(), inner()]
        elif keyword in BY_KEY:
            schema[keyword] = {key: inner() for key in random.sample(KEYS, 2)}
        else:
            schema |= random.choice(PLAIN)
    # Our schemas may assert with these two only inside `allOf`.
    return {"allOf": [schema]} if schema.keys() & {"prefixItems", "patternProperties"} else schema


def random_value(random, depth=2):
    """Never null, which we accept in more places than a plain schema does."""
    if not depth or random.random() < 0.4:
        return random.choice(SCALARS)
    items = [random_value(random, depth - 1) for _ in range(random.randrange(4))]
    return items if random.random() < 0.5 else dict(zip(random.sample(KEYS, 3), items, strict=False))


def violations_of(schema, value):
    return Survey(value, Field(schema, optional=False)).all(Violation)


def test_the_filter_the_walk_and_the_export_agree_with_jsonschema():
    random, verdicts, proofs = Random(9), [], 0
    for _ in range(800):
        schema = random_schema(random)
        field = Field(schema, optional=False)
        judges = [Draft202012Validator(one) for one in (schema, export_field(field), field.assertions)]
        for value in (random_value(random) for _ in range(8)):
            plain, exported, own = (judge.is_valid(value) for judge in judges)
            found = Survey(value, field).all(Violation)
            assert (not found, exported) == (plain, plain), (schema, value)
            if is_surely_valid(field, value):
                assert own, (schema, value)
                proofs += 1
            for violation in found:
                assert complaint(violation).endswith(".")
            verdicts.append(plain)
    assert min(verdicts.count(True), verdicts.count(False), proofs) > 300


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"enum": ["up", 2]}, "down", '"a" must be "up" or 2.'),
        ({"const": True}, 1, '"a" must be true.'),
        ({"pattern": "^[a-z]+$"}, "A", '"a" must match the pattern "^[a-z]+$".'),
        ({"exclusiveMinimum": 0}, 0, '"a" must be above 0.'),
        ({"maxLength": 2}, "abc", '"a" can have at most 2 characters.'),
        ({"minItems": 1}, [], '"a" needs at least 1 item.'),
        ({"uniqueItems": True}, [[1], [1]], '"a" cannot hold the same item twice.'),
        ({"allOf": [{"prefixItems": [True, {"minimum": 1}]}]}, [0, 0], 'An item of "a" cannot be below 1.'),
        ({"dependentRequired": {"x": ["y"]}}, {"x": 1}, '"a" has a key that needs another beside it.'),
        (
            {"properties": {"x": {}}, "additionalProperties": False},
            {"y": None},
            '"y" is not allowed here in this form.',
        ),
        ({"propertyNames": {"maxLength": 1}}, {"x": 1, "yy": 1}, '"yy" is not allowed as a key here.'),
        ({"anyOf": [{"type": "string"}, {"maximum": 3}]}, 4, '"a" is not allowed here in this form.'),
        ({"if": {"required": ["x"]}, "then": {"properties": {"x": {"const": 1}}}}, {"x": 2}, '"x" must be 1.'),
        ({"$ref": "common.schema.json#/$defs/sheet/properties/rows", "minimum": 0}, 0, '"a" cannot be below 1.'),
    ],
)
def test_a_violation_is_put_in_our_words(schema, value, message):
    [violation] = violations_of({"properties": {"a": schema}}, {"a": value})
    assert complaint(violation) == message


@pytest.mark.parametrize(
    ("schema", "value", "pointer", "types"),
    [
        ({"type": "integer", "minimum": 1}, 0.5, (), ["integer"]),
        ({"type": "string", "enum": ["a"]}, 1, (), ["string"]),
        ({"allOf": [VECTOR]}, {"x": "1", "y": None}, ("x",), ["number", "null"]),
    ],
)
def test_a_wrong_type_is_one_violation(schema, value, pointer, types):
    [violation] = violations_of(schema, value)
    assert (violation.pointer, violation.keyword, violation.field.types) == (pointer, "type", types)


@pytest.mark.parametrize("schema", [{"enum": ["a"]}, {"type": "number", "const": 1}, {"anyOf": [VECTOR]}])
@pytest.mark.parametrize("required", [[], ["a"]])
def test_null_is_valid_exactly_where_the_key_is_optional(schema, required):
    whole = {"properties": {"a": schema}, "required": required}
    exported = Draft202012Validator(export_field(Field(whole, optional=False)))
    assert bool(violations_of(whole, {"a": None})) == (not exported.is_valid({"a": None})) == bool(required)
