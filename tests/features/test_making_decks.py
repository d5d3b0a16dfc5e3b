"""Making a deck and changing its cards, by completion and preferred fixes, as an author would."""

import json

import pytest

from tests.features.test_from_nothing import Author
from tests.rules.test_decks import BLUE, RED, SETUP, SIDECAR, deck, game, sidecar
from tests.support.completion import AS_VSCODE
from tests.support.mods import png, pretty, write_mod

DECK, LIST_CARDS = "suits.deck.json", "List a card for each cell of the sheet that has none"


def actions_in(editor, path):
    asked = {"range": editor.range(path, 0, len(editor.text(path))), "context": {"diagnostics": []}}
    return editor.request("textDocument/codeAction", editor.document(path) | asked)


def take_preferred_fixes(editor):
    """Until no finding is left. Gives their titles."""
    titles = []
    while findings := editor.all_findings():
        action = next(one for one in actions_in(editor, min(findings)) if one.get("isPreferred"))
        editor.apply(action["edit"])
        titles.append(action["title"])
        assert len(titles) < 6, titles
    return titles


def listing_action(editor, path):
    return next((one for one in actions_in(editor, path) if one["title"].startswith(LIST_CARDS)), None)


def new_deck(tmp_path, editor, pixels):
    write_mod(tmp_path, {"faces.png": png(*pixels)})
    author = Author(editor)
    author.start_file(DECK)
    author.choose("DiceyTable deck", "faces.png")
    return author


def numbers_of(sheet):
    return [sheet[key] for key in ("columns", "rows", "cardCount", "cardWidthPx", "cardHeightPx")]


@pytest.mark.parametrize("profile", ["vscode", "neovim", "bare"])
@pytest.mark.parametrize(
    ("pixels", "numbers"), [((750, 1100), [1, 1, 1, 750, 1100]), ((1536, 1432), [3, 2, 6, 512, 716])]
)
def test_the_template_takes_its_numbers_from_the_picture(tmp_path, join, profile, pixels, numbers):
    write_mod(tmp_path, {"faces.png": png(*pixels)})
    author = Author(join(profile))
    author.start_file(DECK)
    author.choose("DiceyTable deck")
    author.go_to(DECK, after='"texturePath": "')
    author.choose("faces.png")
    assert numbers_of(json.loads(author.editor.text(DECK))["face"]) == numbers


def test_a_deck_of_six_that_went_on_the_table_as_one_card_ends_whole(tmp_path, start):
    editor = start(AS_VSCODE)
    author = new_deck(tmp_path, editor, (1500, 1400))
    author.go_to(SETUP, after='"objects": [')
    author.choose("New deck: suits")
    editor.replace(DECK, '"columns": 1', '"columns": 3')
    editor.replace(DECK, '"rows": 1', '"rows": 2')
    editor.apply(listing_action(editor, DECK)["edit"])
    # It overwrites the copy's grid, so the author has to pick it.
    update = actions_in(editor, SETUP)[0]
    assert update["title"] == f'Update the copy, the stack and its count from "{DECK}"' and "isPreferred" not in update
    editor.apply(update["edit"])
    assert take_preferred_fixes(editor) == ["Set the card size to 500×700"]
    (on_table,) = json.loads(editor.text(SETUP))["objects"]
    copy = on_table["metadata"]["customDeck"]
    assert numbers_of(copy["face"]) == [3, 2, 6, 500, 700]
    assert [(card["cardId"], card["faceIndex"]) for card in copy["cards"]] == [(f"card-{n + 1}", n) for n in range(6)]
    assert [card["cardId"] for card in on_table["metadata"]["cards"]] == [card["cardId"] for card in copy["cards"]]
    assert on_table["stackCount"] == 6 and listing_action(editor, DECK) is None


def sheet(columns, rows, count):
    return {"texturePath": "faces.png", "columns": columns, "rows": rows, "cardCount": count}


@pytest.mark.parametrize(
    ("keys", "added"),
    [
        ({"face": sheet(3, 2, 4)}, [("card-3", 2), ("card-4", 3)]),
        ({"face": sheet(2, 2, 2), "extraFaceSheets": [sheet(2, 1, 2)]}, [("card-3", 2), ("card-4", 3)]),
        ({"face": sheet(2, 1, 2), "cards": [RED | {"cardId": "card-2"}]}, [("card-3", 1)]),
        ({"face": sheet(2, 1, 2), "cards": ...}, [("card-1", 0), ("card-2", 1)]),
        ({"face": sheet(3, 2, 2)}, []),
        ({"cards": [{"cardId": "red"}]}, []),
        ({"face": sheet(10**5, 10**5, None)}, []),
    ],
    ids=["part-filled", "two sheets", "an id is taken", "no list", "none lacking", "no faceIndex", "absurd"],
)
def test_listing_a_card_for_each_cell(tmp_path, join, keys, added):
    before = sidecar(**keys)
    write_mod(tmp_path, game(definition=before))
    editor = join()
    editor.open(SIDECAR)
    if action := listing_action(editor, SIDECAR):
        editor.apply(action["edit"])
    cards = [{"cardId": name, "label": f"Card {name[-1]}", "faceIndex": face, "count": 1} for name, face in added]
    assert editor.text(SIDECAR) == pretty(before | {"cards": before.get("cards", []) + cards})


def test_a_card_that_is_deleted_from_the_deck_and_its_copy_leaves_the_stack(tmp_path, join):
    cards = [RED | {"cardId": "card-1"}, BLUE | {"cardId": "card-3"}]
    stack = ["card-2", "card-3", "card-2#2", "card-1#2", "card-2#3", "card-1", "card-2#4"]
    files = game(deck(stack, cards=cards), definition=sidecar(cards=cards), assets=[SIDECAR, "faces.png"])
    write_mod(tmp_path, files | {"more.png": None})
    editor = join()
    editor.open(SETUP)
    assert take_preferred_fixes(editor) == ['Take "card-2", "card-2#2" and 2 more off the stack']
    assert json.loads(editor.text(SETUP))["objects"] == [deck(["card-3", "card-1#2", "card-1"], cards=cards)]
