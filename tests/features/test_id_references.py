"""Completion and go to definition in the fields that name an object, a snap point or a card's field."""

import pytest

from tests.support.completion import items_at
from tests.support.mods import CURSOR, MANIFEST, manifest, minified, piece, setup, write_mod

CARD_SCHEMA = "data/cardSchema.json"


def scene(**keys):
    return setup(**{"objects": [{"id": "pawn", "label": "Red pawn"}], "snapPoints": [{"id": "corner"}]} | keys)


# "@" stands where the reference goes. Last come the ids that fit there.
ROWS = {
    "members": ("setup.json", scene(hierarchyFolders=[{"members": ["@"]}]), ["pawn", "corner"]),
    "removed": ("setup.json", scene(variants={"deltas": {"quick": {"removed": ["@"]}}}), ["pawn"]),
    "scriptVars": ("setup.json", scene(prefabs=[piece(scriptVars={"bowl": {"t": "obj", "id": "@"}})]), ["pawn"]),
    "roles": (CARD_SCHEMA, {"fields": [{"key": "cost"}], "roles": {"group": "@"}}, ["cost"]),
    "columns": (CARD_SCHEMA, {"fields": [{"key": "cost"}], "columns": [{"fieldKey": "@"}]}, ["cost"]),
}


@pytest.mark.parametrize("row", ROWS)
def test_each_id_is_offered_and_leads_to_its_definition(tmp_path, join, row):
    path, value, ids = ROWS[row]
    write_mod(tmp_path, {MANIFEST: manifest(assets=[CARD_SCHEMA], variants=[{"id": "quick"}]), CARD_SCHEMA: {}})
    editor = join()
    assert list(items_at(editor, editor.open(path, minified(value).replace("@", CURSOR)))) == ids
    for name in ids:
        editor.close(path)
        at = editor.open(path, minified(value).replace("@", CURSOR + name))
        (definition,) = editor.request("textDocument/definition", at)
        assert definition["range"]["start"]["character"] == editor.text(path).index(f'"{name}"')


@pytest.mark.parametrize(("written", "is_preferred"), [("pwan-2", True), ("pawn-3", False)], ids=["a slip", "deleted"])
def test_the_next_piece_of_a_series_is_offered_and_not_preferred(tmp_path, join, written, is_preferred):
    write_mod(tmp_path, {"setup.json": setup(objects=[piece("pawn-2"), piece("hat") | {"parentId": written}])})
    editor = join()
    editor.open("setup.json")
    (finding,) = editor.diagnostics("setup.json")
    asked = {"range": finding["range"], "context": {"diagnostics": [finding], "only": ["quickfix"]}}
    (fix,) = editor.request("textDocument/codeAction", editor.document("setup.json") | asked)
    assert (fix["title"], bool(fix.get("isPreferred"))) == ('Change to "pawn-2"', is_preferred)
