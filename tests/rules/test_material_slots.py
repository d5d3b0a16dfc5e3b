"""The keys of `materialSlots`, against the materials inside the model."""

import pytest

from tests.support.models import glb
from tests.support.mods import MANIFEST, manifest, piece, setup

SETUP, BOARD, META = "setup.json", "models/board.glb", "models/board.meta.json"


def slotted(name, *slots):
    return piece(name, customModelAssetId=BOARD) | {"materialSlots": dict.fromkeys(slots, "oak")}


def game(materials, *objects, meta_slots=()):
    return {
        MANIFEST: manifest(assets=[BOARD, META]),
        SETUP: setup(materials=[{"id": "oak"}], objects=list(objects)),
        META: {"materialSlots": dict.fromkeys(meta_slots, "oak")},
        BOARD: glb(materials=materials),
    }


@pytest.mark.parametrize(
    ("materials", "before", "after"),
    [
        (["board.001", "rim", "felt"], ["board"], ["board.001"]),
        (["board", "rim", "felt"], ["board.002"], ["board"]),
        (["Board", "rim", "felt"], ["board"], ["Board"]),
        (["top", "rim"], ["board", "rim"], ["top", "rim"]),
        (["board.001"], ["board", "board.001"], ["board.001"]),
    ],
    ids=["renumbered", "the number is gone", "a slip", "the only free one", "none is free"],
)
def test_a_slot_that_the_model_lacks_is_a_hint_with_a_fix(lint, layout, materials, before, after):
    report = lint(game(materials, slotted("a", *before)), layout)
    assert report == [(SETUP, "unknown-reference", "hint", f'"{before[0]}"')]
    assert report.fixes[0][0].texts == {SETUP: layout(game(materials, slotted("a", *after))[SETUP])}


def test_one_fix_mends_every_piece_and_the_sidecar(lint, layout):
    def files(name):
        return game(["board.001"], slotted("a", name), slotted("b", name), meta_slots=[name])

    report = lint(files("board"), layout)
    assert report == [(path, "unknown-reference", "hint", '"board"') for path in (META, SETUP)]
    assert report.fixes[0][0].title == 'Change to "board.001" in all 3 places'
    assert report.fixes[0][0].texts == {path: layout(files("board.001")[path]) for path in (META, SETUP)}


def test_a_sidecar_of_a_model_that_nobody_loads_is_not_held_to_it(lint):
    report = lint(game(["board.001"], meta_slots=["board"]) | {MANIFEST: manifest(assets=[META])})
    assert report == [(MANIFEST, "undeclared-file", "hint", '"assets"')]


def test_among_several_the_author_chooses(lint):
    report = lint(game(["top", "rim"], slotted("a", "board")))
    assert report.messages[0].endswith('The model has "top" and "rim".')
    assert [fix.title for fix in report.fixes[0]] == ['Change to "top"', 'Change to "rim"', 'Remove the slot "board"']


@pytest.mark.parametrize(
    "files",
    [
        game(["board", "rim"], slotted("a", "board"), meta_slots=["rim"]),
        game([], slotted("a", "default")),
        game(["rim", ""], slotted("a", "material_1")),
        game(["rim"], slotted("a", "board")) | {BOARD: b"glTF"},
        game(["rim"], slotted("a"), piece("standard") | {"materialSlots": {"board": "oak"}}),
    ],
    ids=["right", "no materials", "an unnamed one", "not read", "no model"],
)
def test_no_false_alarm(lint, files):
    assert lint(files) == []
