"""The schema files hold nothing that would be silently ignored, and their annotations agree with each other."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from diceytable_ls import schemas
from diceytable_ls.schemas.conventions import FITTING_EXTENSIONS
from diceytable_ls.schemas.export import PUBLIC_SCHEMAS
from diceytable_ls.schemas.facts import UnknownKey, UnknownValue, UnusualColor, Violation
from diceytable_ls.schemas.field import root_field
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.survey import Survey
from tests.support.specimens import fields_below

META_SCHEMA = json.loads(Path(__file__).with_name("annotations.schema.json").read_bytes())
META_SCHEMA["$defs"] |= {"role": {"enum": list(map(str, Role))}, "fileKind": {"enum": list(FITTING_EXTENSIONS)}}
META = Draft202012Validator(META_SCHEMA)
FILES = sorted(Path(schemas.__file__).parent.glob("*.schema.json"))
FIELDS = [pair for name in PUBLIC_SCHEMAS for pair in fields_below(root_field(name))]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_schema_holds_only_known_keywords(file):
    schema = json.loads(file.read_bytes())
    Draft202012Validator.check_schema(schema)
    META.validate(schema)


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ({"x-colour": True}, {"x-color": True}),
        ({"minimun": 0}, {"minimum": 0}),
        ({"x-evidence": "seen"}, {"x-evidence": "observed"}),
        ({"x-path": {"role": "loaded", "kind": "picture"}}, {"x-path": {"role": "loaded", "kind": "image"}}),
        ({"x-path": {"role": "load"}}, {"x-path": {"role": "loaded"}}),
        ({"x-refers": {"kind": "bot", "check": False}}, {"x-refers": {"kind": "bot", "checked": False}}),
        ({"prefixItems": [{"minimum": 0}]}, {"allOf": [{"prefixItems": [{"minimum": 0}]}]}),
        ({"patternProperties": {"a": {"minimum": 0}}}, {"allOf": [{"patternProperties": {"a": {"minimum": 0}}}]}),
        ({"anyOf": [{"x-color": True}]}, {"anyOf": [{"type": "string"}], "x-color": True}),
    ],
)
def test_a_slip_in_a_schema_is_refused(slip, meant):
    assert not META.is_valid({"properties": {"list": {"items": slip}}})
    assert META.is_valid({"properties": {"list": {"items": meant}}})


def test_a_reference_names_a_kind_that_is_defined():
    defined = {field.defines for _, field in FIELDS}
    assert {field.refers.kind for _, field in FIELDS if field.refers} <= defined


def test_an_annotation_that_names_a_key_names_a_known_one():
    for key, field in FIELDS:
        assert {upper for _, upper in field.ordered_keys} <= field.properties.keys(), key
        if field.identity and field.items:
            assert field.identity in field.items.properties, key


def test_a_list_whose_items_have_ids_states_its_identity():
    lists = [(key, field) for key, field in FIELDS if field.items and field.items.id_key]
    assert [key for key, field in lists if field.identity != field.items.id_key] == []
    assert len(lists) > 20


def test_every_number_and_flag_has_a_usual_value():
    scalars = [(key, field) for key, field in FIELDS if field.types[:1] in (["number"], ["integer"], ["boolean"])]
    assert [key for key, field in scalars if not field.has_default] == []
    assert root_field("setup").child("schemaVersion").usual == 2
    assert root_field("setup").at(("objects", 0, "scale")).usual == {"x": 1, "y": 1, "z": 1}


def test_no_usual_value_gives_a_finding():
    complaints = (Violation, UnknownKey, UnknownValue, UnusualColor)
    for key, field in FIELDS:
        if field.has_default:
            assert [fact for fact in Survey(field.usual, field).facts if isinstance(fact, complaints)] == [], key
