"""A mod that fills in every field we know stays quiet when the platform grows, or writes null."""

import pytest

from diceytable_ls.schemas.field import root_field
from tests.support.mods import MANIFEST, manifest
from tests.support.specimens import SCHEMA_FILES, specimen

NEW_KEYS = {"aoMapChannel": "r", "offsetZ": 1, "rotationX": 0, "uv2": [], "useEnvMap": True, "createdAt": {"day": 1}}


def grown(value, field):
    if isinstance(value, list):
        return [grown(item, field.child(0)) for item in value]
    if isinstance(value, dict):
        return {key: grown(item, field.child(key)) for key, item in value.items()} | (
            NEW_KEYS if field.properties else {}
        )
    return "die-d8" if field.values else value


def nulled(value, field, depth):
    if isinstance(value, list):
        return [nulled(item, field.child(0), depth) for item in value]
    if isinstance(value, dict):
        return {
            key: nulled(item, field.child(key), depth - 1) if depth > 0 or key in field.required else None
            for key, item in value.items()
        }
    return value


@pytest.mark.parametrize(
    "depth", [None, 0, 1, 2, 3, 4, 5], ids=lambda depth: "grown" if depth is None else f"null{depth}"
)
def test_no_error_or_warning(lint, depth):
    files = {}
    for name, path in SCHEMA_FILES.items():
        field = root_field(name)
        files[path] = grown(specimen(field), field) if depth is None else nulled(specimen(field), field, depth)
    files[MANIFEST] |= manifest(assets=list(files)[2:])
    assert lint(files).loud == []
