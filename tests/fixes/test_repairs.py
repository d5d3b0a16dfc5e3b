"""Mods that are broken as published ones are, and how quick fixes alone mend them."""

import json

import pytest

from tests.fixes.test_actions import fixes_for, perform
from tests.support.completion import items_at
from tests.support.findings import examine
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod

DECK, SHEET, BACK = "decks/heroes.deck.json", "art/faces.png", "art/Reverse.png"
ORIGINAL, THUMBNAIL = "originals/Reverse.jpg", "thumbnails/originals/Reverse.jpg.webp"


def deck(back="/textures/card_back_custom.png"):
    return {"face": {"texturePath": SHEET}, "back": {"kind": "single", "texturePath": back}}


def game(back, *pictures, credits=(), undeclared=(), on_table=2, also_declared=()):
    """A mod with a deck file, copies of it on the table, and these declared pictures."""
    copy = deck(back) | {"definitionId": "h"}
    stacks = [piece(f"heroes-{number}", customDeck=copy) | {"kind": "deck"} for number in range(on_table)]
    assets = [DECK, SHEET, *pictures, *also_declared]
    return dict.fromkeys([SHEET, *pictures, *undeclared], png()) | {
        MANIFEST: manifest(assets=assets, credits=[{"paths": paths} for paths in credits]),
        "setup.json": setup(objects=stacks),
        DECK: {"id": "h", "name": "Heroes"} | deck(back),
    }


def take_preferred(editor, path, code):
    (fix,) = [one for one in fixes_for(editor, path, code) if one.get("isPreferred")]
    perform(editor, fix)


def opened(tmp_path, join, files):
    write_mod(tmp_path, files)
    editor = join()
    for path in (MANIFEST, "setup.json", DECK):
        editor.open(path)
    return editor


@pytest.mark.parametrize(
    ("files", "meant"),
    [
        (game(THUMBNAIL, BACK), BACK),
        (game(THUMBNAIL, BACK, undeclared=[THUMBNAIL, ORIGINAL]), BACK),
        (game(ORIGINAL, BACK), BACK),
        (game(ORIGINAL, BACK, undeclared=[ORIGINAL]), BACK),
        (game(f"thumbnails/{BACK}.webp", BACK), BACK),
        (game(THUMBNAIL, "art/b.png", credits=[["art/b.png", ORIGINAL]]), "art/b.png"),
        (game(THUMBNAIL, "art/b.png", credits=[["art/b.png", ORIGINAL, SHEET, "originals/faces.jpg"]]), "art/b.png"),
        (game(THUMBNAIL, undeclared=[ORIGINAL]), ORIGINAL),
    ],
    ids=["stem", "on disk", "lost original", "original", "of a declared one", "credit", "batch", "only the original"],
)
def test_one_fix_gives_the_deck_and_its_copies_the_real_picture(tmp_path, join, files, meant):
    editor = opened(tmp_path, join, files)
    (found,) = editor.diagnostics(DECK)
    assert found["message"].startswith("Deck 'Heroes': Players do not get its back picture. ")
    assert found["message"].endswith(f'Choose "{meant}" instead.')
    assert editor.codes(MANIFEST) == []

    take_preferred(editor, DECK, "undeclared-asset")
    assert [editor.text(path).count(f'"{meant}"') for path in (DECK, "setup.json")] == [1, 2]
    assert not any(editor.diagnostics(path) for path in (MANIFEST, "setup.json", DECK))


def test_the_credit_tells_two_pictures_of_one_stem_apart(tmp_path, join):
    other = "a/Reverse.png"
    editor = opened(tmp_path, join, game(THUMBNAIL, other, BACK, credits=[[BACK, ORIGINAL]]))
    assert [fix["title"] for fix in fixes_for(editor, DECK, "undeclared-asset")] == [f'Change to "{BACK}"']


def test_where_nothing_tells_them_apart_neither_is_preferred(tmp_path, join):
    fixes = fixes_for(opened(tmp_path, join, game(THUMBNAIL, "a/Reverse.png", BACK)), DECK, "undeclared-asset")
    assert [bool(fix.get("isPreferred")) for fix in fixes] == [False, False]


def test_a_picture_is_not_made_from_a_model(tmp_path):
    report = examine(write_mod(tmp_path, game("thumbnails/models/Reverse.glb.webp", BACK, on_table=1)))
    assert not [message for message in report.messages if f'Choose "{BACK}"' in message]
    assert "unused-asset" in [seen.code for seen in report]


@pytest.mark.parametrize(("on_disk", "code"), [([THUMBNAIL], "undeclarable-asset"), ([], "missing-file")])
def test_a_thumbnail_that_was_declared_leaves_the_manifest_too(tmp_path, join, on_disk, code):
    editor = opened(tmp_path, join, game(THUMBNAIL, BACK, undeclared=on_disk, also_declared=[THUMBNAIL]))
    assert editor.codes(MANIFEST) == [code]
    take_preferred(editor, MANIFEST, code)
    assert not any(
        editor.diagnostics(path) or THUMBNAIL in editor.text(path) for path in (MANIFEST, "setup.json", DECK)
    )


@pytest.mark.parametrize("back", [THUMBNAIL, ORIGINAL])
def test_completion_ranks_the_real_picture_first(tmp_path, join, back):
    editor = opened(tmp_path, join, game(back, "a.png", BACK, undeclared=[ORIGINAL]))
    start = editor.text(DECK).index(back)
    for offset in (start, start + len(back)):
        items = items_at(editor, editor.document(DECK) | {"position": editor.position(DECK, offset)})
        assert BACK in min(items, key=lambda label: items[label]["sortText"])


def without_sheet(*, is_declared=False, **options):
    files = game("/textures/card_back_custom.png", **options) | {SHEET: None}
    return files if is_declared else files | {MANIFEST: manifest(assets=[DECK])}


@pytest.mark.parametrize(
    ("is_declared", "path", "code"), [(False, DECK, "undeclared-asset"), (True, MANIFEST, "missing-file")]
)
def test_a_deck_that_is_not_on_the_table_can_be_excluded(tmp_path, join, is_declared, path, code):
    editor = opened(tmp_path, join, without_sheet(is_declared=is_declared, on_table=0))
    (found,) = editor.diagnostics(path)
    assert found["message"].startswith("Deck 'Heroes': It is not on the table, and lacks its card sheet. ")

    exclusion, *others = fixes_for(editor, path, code)
    assert not any(fix.get("isPreferred") for fix in (exclusion, *others))
    perform(editor, exclusion)
    mended = json.loads(editor.text(MANIFEST))
    assert (mended["assets"], mended["excludedAssets"]) == ([], [DECK])
    assert not any(editor.diagnostics(path) for path in (MANIFEST, "setup.json", DECK))


@pytest.mark.parametrize(
    "files",
    [
        without_sheet(on_table=1),
        without_sheet(on_table=0) | {MANIFEST: manifest(type="component-pack", entry=..., assets=[DECK])},
        without_sheet(on_table=0) | {"setup.json": '{"sceneId": "a", "objects": [{'},
    ],
    ids=["on the table", "a pack", "a scene that cannot be read"],
)
def test_any_other_deck_is_not_called_spare(tmp_path, files):
    report = examine(write_mod(tmp_path, files))
    (position,) = [position for position, seen in enumerate(report) if seen.path == DECK]
    assert report.messages[position].startswith("Players do not get its card sheet. ")
    assert report.fixes[position] == []
