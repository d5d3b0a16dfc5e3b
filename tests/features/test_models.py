"""What the editor shows of a model's inside."""

import json

import pytest

from tests.rules.test_material_slots import BOARD, META, SETUP, game, slotted
from tests.support.completion import accept, items_at
from tests.support.models import glb
from tests.support.mods import CURSOR, MANIFEST, manifest, png, write_files, write_mod

MATERIALS = ["board.001", "rim", "[felt](x)"]


@pytest.mark.parametrize("path", [SETUP, META])
def test_slot_names_complete_from_the_model(tmp_path, join, layout, path):
    write_mod(tmp_path, game(MATERIALS, slotted("a", "rim"), meta_slots=["rim"]), layout)
    editor = join("bare")
    text = editor.text(path)
    end = text.index('"oak"', text.index('"rim"')) + len('"oak"')
    at = editor.open(path, f'{text[:end]},"{CURSOR}"{text[end:]}')
    items = items_at(editor, at)
    assert list(items) == ["board.001", "[felt](x)"]
    result = json.loads(accept(editor, path, at, items["board.001"]))
    assert result.get("objects", [result])[0]["materialSlots"] == {"rim": "oak", "board.001": ""}


@pytest.mark.parametrize(
    ("path", "where"), [(SETUP, BOARD), (MANIFEST, BOARD), (SETUP, "materialSlots"), (SETUP, "rim"), (META, "rim")]
)
def test_hover_lists_the_slots(tmp_path, join, path, where):
    write_mod(tmp_path, game(MATERIALS, slotted("a", "rim"), meta_slots=["rim"]))
    editor = join()
    said = editor.request("textDocument/hover", editor.at(path, where))["contents"]["value"]
    assert said.count("material slots: `board.001`, `rim`, `[felt](x)`.") == 1


def test_hover_does_not_call_a_models_picture_unused(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: manifest(assets=["a.glb", "a.png"]), "a.glb": glb("a.png"), "a.png": png()})
    editor = join()
    assert "A model names it" in editor.request("textDocument/hover", editor.at(MANIFEST, "a.png"))["contents"]["value"]


def test_a_model_that_is_exported_again_is_read_again(tmp_path, join):
    write_mod(tmp_path, game(["board"], slotted("a", "board")))
    editor = join()
    editor.open(SETUP)
    assert editor.all_findings() == {}
    write_files(tmp_path, {BOARD: glb("palette.png", materials=["board.001"])})
    editor.file_event(BOARD)
    assert editor.all_findings() == {SETUP: ["unknown-reference"], MANIFEST: ["model-needs-file"]}
