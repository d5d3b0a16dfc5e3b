"""The schemas themselves, their export, and our walk against plain jsonschema."""

import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

from diceytable_ls.schemas.export import EVIDENCE_NOTES, PUBLIC_SCHEMAS, export_schema
from diceytable_ls.schemas.facts import Violation
from diceytable_ls.schemas.field import root_field
from diceytable_ls.schemas.survey import Survey
from tests.support.mods import run
from tests.support.specimens import fields_below, specimen

REPLACEMENTS = [None, True, 0, -1, 0.5, 1e9, "", "a.png", [], [None], [1], {}, {"id": 1}]


def places(value):
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, step
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.parametrize("name", PUBLIC_SCHEMAS)
def test_every_key_is_described_and_says_how_we_know(name):
    keys = [(key, field) for key, field in fields_below(root_field(name)) if key not in ("[]", "{}")]
    assert keys
    assert [key for key, field in keys if not field.description or field.evidence not in EVIDENCE_NOTES] == []


@pytest.mark.parametrize("name", PUBLIC_SCHEMAS)
def test_the_printed_schema_stands_alone(tmp_path, name):
    text = run(tmp_path, "schema", name).stdout
    Draft202012Validator.check_schema(schema := json.loads(text))
    assert text.count('"$ref": "') == text.count('"$ref": "#/')
    validator = Draft202012Validator(schema)
    assert validator.is_valid(specimen(root_field(name)) | {"aKeyFromTheFuture": 1})
    assert not validator.is_valid([])


@pytest.mark.parametrize("name", PUBLIC_SCHEMAS)
def test_our_walk_finds_what_plain_jsonschema_finds(name):
    random, field, validator = Random(name), root_field(name), Draft202012Validator(export_schema(name))
    keywords = set()
    for _ in range(40):
        value = specimen(field)
        spots = list(places(value))
        for parent, step in random.sample(spots, k=random.randint(1, 1 + len(spots) // 10)):
            if isinstance(parent, dict) and random.random() < 0.3:
                del parent[step]
            else:
                parent[step] = random.choice(REPLACEMENTS)
        ours = {(found.pointer, found.keyword) for found in Survey(value, field).all(Violation)}
        assert ours == {(tuple(error.absolute_path), error.validator) for error in validator.iter_errors(value)}
        keywords |= {keyword for _, keyword in ours}
    assert "type" in keywords
