"""Completion and hover for decks."""

import json

import pytest

from tests.support.completion import AS_VSCODE, accept, items_at
from tests.support.mods import CURSOR, MANIFEST, manifest, minified, png, pretty, setup, write_mod

DECK = "decks/suits.deck.json"
FILES = ["art/a.png", "art/b.png", DECK]
DEFINITION = {
    "face": {"texturePath": "art/a.png", "columns": 2, "rows": 2, "cardCount": 4},
    "extraFaceSheets": [{"texturePath": "art/b.png", "columns": 3, "rows": 2, "cardCount": 6}],
    "cards": [
        {"cardId": "sun", "label": "The Sun", "faceIndex": 1, "count": 2},
        {"cardId": "moon", "label": "The Moon", "faceIndex": 9},
    ],
}
COPY = {"definitionId": "suits"} | DEFINITION
STACK = [{"cardId": card_id, "faceDown": True} for card_id in ("sun", "sun#2", "moon")]
PLACED = {"id": "pile", "kind": "deck", "position": {"x": 0, "y": 0, "z": 0}}
WHOLE = PLACED | {"stackCount": 3, "metadata": {"customDeck": COPY, "cards": STACK}}
FILL = "Suits, with its cards"


def write_deck_mod(root, assets=FILES, on_table=WHOLE):
    files = {
        MANIFEST: manifest(assets=assets),
        "setup.json": setup(objects=[on_table]),
        DECK: {"schemaVersion": 1, "id": "suits", "name": "Suits"} | DEFINITION,
    }
    write_mod(root, files | dict.fromkeys(FILES[:2], png(200, 300)))


def table_with(**metadata):
    return setup(objects=[PLACED | {"metadata": metadata}])


def test_a_card_id_completes_with_its_copies_and_those_not_in_the_stack_come_first(tmp_path, join):
    write_deck_mod(tmp_path)
    editor = join()
    scene = table_with(customDeck={"definitionId": "suits"}, cards=[{"cardId": "sun"}, {"cardId": CURSOR}])
    items = items_at(editor, editor.open("setup.json", pretty(scene)))
    assert [(label, item["detail"]) for label, item in items.items()] == [
        ("sun#2", "The Sun"),
        ("moon", "The Moon"),
        ("sun", "The Sun"),
    ]


def test_a_card_that_the_stack_lacks_completes_whole(tmp_path, join):
    write_deck_mod(tmp_path)
    editor = join()
    text = minified(table_with(customDeck=COPY, cards=[*STACK[:2], "HERE"])).replace('"HERE"', CURSOR)
    at = editor.open("setup.json", text)
    items = items_at(editor, at)
    assert list(items) == ["moon", "{}"]
    assert json.loads(accept(editor, "setup.json", at, items["moon"])) == table_with(customDeck=COPY, cards=STACK)


@pytest.mark.parametrize("profile", ["neovim", "bare"])
def test_choosing_a_definition_fills_in_a_new_deck_in_any_editor(tmp_path, join, layout, profile):
    write_deck_mod(tmp_path)
    editor = join(profile)
    at = editor.open("setup.json", layout(table_with(customDeck={"definitionId": CURSOR})))
    items = items_at(editor, at)
    assert list(items) == [FILL, "suits"]
    result = accept(editor, "setup.json", at, items[FILL])
    assert json.loads(result)["objects"] == [WHOLE] and result == layout(json.loads(result))
    assert editor.all_findings() == {}


def test_another_deck_is_replaced_and_the_files_are_declared_where_the_editor_can(tmp_path, start, join, layout):
    old_copy = {"sideways": True, "definitionId": CURSOR, "face": {"texturePath": "/old.png"}}
    old = PLACED | {"stackCount": 1, "metadata": {"customDeck": old_copy, "cards": [{"cardId": "old"}]}}
    text = layout(setup(objects=[old]))
    write_deck_mod(tmp_path, assets=[])
    neovim = join("neovim")
    assert list(items_at(neovim, neovim.open("setup.json", text))) == ["suits"]
    editor = start(AS_VSCODE)
    at = editor.open("setup.json", text)
    assert accept(editor, "setup.json", at, items_at(editor, at)[FILL]) == layout(setup(objects=[WHOLE]))
    assert json.loads(editor.text(MANIFEST))["assets"] == FILES


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ('"columns":2,"cardWidthPx":▮', "100"),
        ('"cardHeightPx":100,"rows":▮', "3"),
        ('"columns":2,"rows":3,"cardCount":▮', "6"),
        ('"columns":3,"cardWidthPx":▮', "512"),
    ],
)
def test_a_sheets_number_follows_from_its_picture_where_that_divides(tmp_path, join, sheet, expected):
    write_deck_mod(tmp_path)
    editor = join()
    at = editor.open(DECK, '{"face":{"texturePath":"art/a.png",' + sheet + "}}")
    assert next(iter(items_at(editor, at))) == expected


@pytest.mark.parametrize(
    ("path", "where", "expected"),
    [
        ("setup.json", '"sun#2"', "The card `The Sun`: sheet 1 (`art/a.png`), row 1, column 2."),
        ("setup.json", '"The Moon"', "The card `The Moon`: sheet 2 (`art/b.png`), row 2, column 3."),
        (DECK, '"moon"', "The card `The Moon`: sheet 2 (`art/b.png`), row 2, column 3."),
    ],
)
def test_hover_on_a_card(tmp_path, join, path, where, expected):
    write_deck_mod(tmp_path)
    editor = join()
    said = editor.request("textDocument/hover", editor.at(path, where))["contents"]["value"]
    assert said.startswith(expected) and said.count("The card `") == 1


def test_hover_gives_both_where_the_copy_differs(tmp_path, join):
    write_deck_mod(tmp_path)
    editor = join()
    editor.open("setup.json", editor.text("setup.json").replace("The Sun", "A Star"))
    said = editor.request("textDocument/hover", editor.at("setup.json", '"sun#2"'))["contents"]["value"]
    assert said.index("`The Sun`") < said.index(f"`{DECK}`") < said.index("`A Star`") < said.index("`setup.json`")
