"""A deck's sheet against its picture, and the pictures that its cards were made from."""

import json

import pytest

from tests.rules.test_decks import BLUE, RED, SETUP, SIDECAR, deck, found, game, sidecar
from tests.support.mods import MANIFEST, png, run, write_mod

FIVE_BY_TWO = (2500, 1400)


def face(columns, rows, width=500, height=700, **keys):
    numbers = {"columns": columns, "rows": rows, "cardCount": columns * rows}
    return {"texturePath": "faces.png"} | numbers | {"cardWidthPx": width, "cardHeightPx": height} | keys


def with_sheet(sheet, pixels, **keys):
    return game(deck(face=sheet, **keys), definition=sidecar(face=sheet, **keys)) | {"faces.png": png(*pixels)}


def sheet_fixes(report):
    (fixes,) = (fixes for seen, fixes in zip(report, report.fixes, strict=True) if seen.code == "sheet-shape")
    return fixes


@pytest.mark.parametrize(
    ("sheet", "pixels", "underlined", "mended"),
    [
        (face(5, 5), FIVE_BY_TWO, "5", face(5, 2)),
        (face(5, 5, cardCount=9), FIVE_BY_TWO, "5", face(5, 2, cardCount=9)),
        (face(2, 5), FIVE_BY_TWO, "2", face(5, 2)),
        (face(5, 1), FIVE_BY_TWO, "1", face(5, 2)),
        (face(5, 5), (1024, 573), "5", face(5, 2)),
        (face(3, 2, 512, 716), (1800, 1200), "512", face(3, 2, 600, 600)),
        (face(5, 2, *FIVE_BY_TWO), FIVE_BY_TWO, "2500", face(5, 2)),
    ],
    ids=["too many rows", "a part-filled sheet", "swapped", "too few", "scaled too", "other cards", "the template's"],
)
def test_the_first_fix_mends_the_deck_file_and_its_copy(lint, layout, sheet, pixels, underlined, mended):
    report = lint(with_sheet(sheet, pixels), layout)
    assert found(report) == [("sheet-shape", "info", underlined)]
    expected = with_sheet(mended, pixels)
    assert sheet_fixes(report)[0].texts == {path: layout(expected[path]) for path in (SETUP, SIDECAR)}


def test_a_larger_grid_leaves_the_cards_of_later_sheets_their_pictures(lint):
    report = lint(with_sheet(face(5, 1), FIVE_BY_TWO, extraFaceSheets=[{"texturePath": "more.png"}]))
    assert sheet_fixes(report)[0].value(SIDECAR)["face"] == face(5, 2, cardCount=5)


def test_where_nothing_fits_there_is_no_fix(lint):
    report = lint(with_sheet(face(3, 2), (1000, 777)))
    assert (found(report), sheet_fixes(report)) == ([("sheet-shape", "info", '"faces.png"')], [])


def test_an_extra_sheet_and_a_copy_without_a_deck_file_are_checked_too(lint):
    on_table = deck(definitionId=..., extraFaceSheets=[face(5, 5, texturePath="more.png")])
    report = lint(game(on_table) | {"more.png": png(*FIVE_BY_TWO)})
    copy = sheet_fixes(report)[0].value(SETUP)["objects"][0]["metadata"]["customDeck"]
    assert copy["extraFaceSheets"] == [face(5, 2, texturePath="more.png")]


def test_a_wrong_copy_of_a_right_deck_file_is_one_fault(lint):
    files = game(deck(face=face(5, 5)), definition=sidecar(face=face(5, 2))) | {"faces.png": png(*FIVE_BY_TWO)}
    assert [seen[0] for seen in found(lint(files))] == ["deck-copy-differs"]


@pytest.mark.parametrize(
    "files",
    [
        with_sheet(face(5, 2), FIVE_BY_TWO),
        with_sheet(face(5, 2), (5000, 2800)),
        with_sheet(face(5, 2), (64, 35)),
        with_sheet(face(10, 7, 409, 585), (4096, 4096)),
        with_sheet(face(5, 2, 512, 716), (3750, 2100)),
        with_sheet(face(5, 2), (3000, 1600), art={"bleedPx": 50}),
        with_sheet(face(5, 2), (3500, 1000), sideways=True),
        with_sheet(face(5, 2, cardHeightPx=None), (100, 900)),
        with_sheet(face(5, 2, 1e308), (100, 900)),
        with_sheet(face(5, 5), FIVE_BY_TWO) | {"faces.png": b"\xabKTX 20\xbb\r\n\x1a\n"},
    ],
    ids=["exact", "larger", "tiny", "rounded", "poker", "bleed", "sideways", "no size", "absurd", "cannot be measured"],
)
def test_no_false_alarm(lint, files):
    assert found(lint(files)) == []


def with_source(path, **keys):
    cards = [RED | {"assetPath": path}, BLUE]
    files = game(deck(cards=cards), definition=sidecar(cards=cards), **keys)
    return files | {"more.png": None, path: png()}


def test_a_declared_picture_that_only_a_cards_record_names_is_unused(lint, tmp_path):
    files = with_source("art/red.png", assets=["art/red.png", SIDECAR, "faces.png"])
    report = lint(files)
    assert report == [(MANIFEST, "unused-asset", "hint", '"art/red.png"')]
    assert report.fixes[0][0].value(MANIFEST)["excludedAssets"] == ["art/red.png"]
    (mod,) = json.loads(run(write_mod(tmp_path, files), "size", "--format", "json").stdout)["mods"]
    assert [file["path"] for file in mod["files"] if file["unused"]] == ["art/red.png"]


@pytest.mark.parametrize("path", ["assets/art/red.png", "faces.png"], ids=["undeclared", "the sheet itself"])
def test_any_other_source_picture_is_no_fault(lint, path):
    assert lint(with_source(path, assets=[SIDECAR, "faces.png"])) == []
