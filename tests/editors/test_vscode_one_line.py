"""Far along a setup as the platform writes it, at full size and on one line, in a real VS Code."""

import json

import pytest

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, minified, piece, pretty, real_png, setup, write_files

# Past the 10,000 columns that VS Code draws of a line, and past the end of most published setups.
FAR = 30_000


def scene(picture="river.png", material="oak"):
    last = [
        piece("board", boardImageUrl=picture),
        piece("rook", materialId=material),
        piece("king", materialId=material),
        piece("tile", boardImageUrl="lake.png"),
    ]
    pawns = [piece(f"pawn-{number}") for number in range(450)]
    return setup(objects=[*pawns, *last], materials=[{"id": material, "name": "Oak"}])


@pytest.fixture
def setup_file(window):
    """It is open, and has one finding."""
    pictures = dict.fromkeys(["river.png", "lake.png"], real_png(600, 600))
    write_files(window.folder, {MANIFEST: manifest(assets=["river.png"]), "setup.json": minified(scene())} | pictures)
    assert minified(scene()).index("river.png") > FAR
    window.open("setup.json")
    # The lens moves the text down as it comes, which would close a hover.
    window.editor.locator(".codelens-decoration a").wait_for()
    return window.folder / "setup.json"


def shows(window, text):
    return text in window.text().replace("\n", "")


def wait_until_on_screen(window, selector):
    peek = window.editor.locator(selector)
    eventually(lambda: 0 < (peek.bounding_box() or {"y": 0})["y"] < window.page.viewport_size["height"])


def test_problems_jumps_to_a_visible_squiggle_which_a_quick_fix_mends(window, setup_file):
    eventually(window.problems, ["undeclared-asset"])
    window.go_to_problem("undeclared-asset")
    eventually(lambda: shows(window, "lake.png"))
    window.editor.locator(".view-overlays .squiggly-error").first.wait_for()
    window.quick_fix("Declare")
    eventually(window.problems, [])
    window.save_all(MANIFEST)


def test_the_next_problem_is_shown_on_the_screen(window, setup_file):
    eventually(window.problem_counts, (1, 0))
    window.keyboard.press("F8")
    wait_until_on_screen(window, ".marker-widget")


def test_hover_shows_a_whole_picture(window, setup_file):
    window.go_to(setup_file, "river.png")
    hover = window.hover("img")
    eventually(lambda: hover.locator("img").evaluate("image => image.naturalWidth"), 600)
    picture, frame = hover.locator("img").bounding_box(), hover.bounding_box()
    assert picture["width"] == picture["height"] >= 100
    assert frame["y"] <= picture["y"] < picture["y"] + picture["height"] <= frame["y"] + frame["height"]
    assert "Tokenization is skipped" not in hover.inner_text()


def test_definition_and_references_lead_to_the_place(window, setup_file):
    text = setup_file.read_text()
    window.go_to(setup_file, '"oak"')
    window.keyboard.press("F12")
    eventually(window.cursor, (1, text.rindex('"oak"') + 1))
    assert shows(window, '"name":"Oak"')
    window.keyboard.press("Shift+F12")
    eventually(lambda: len(window.texts(".ref-tree .referenceMatch")), 3)
    wait_until_on_screen(window, ".reference-zone-widget")
    window.page.locator(".ref-tree .referenceMatch").first.dblclick()
    eventually(window.cursor, (1, text.index('"oak"') + len('"oak"') + 1))


def test_an_id_and_a_path_are_renamed_and_the_view_stays(window, setup_file):
    window.go_to(setup_file, '"oak"')
    window.rename_path("elm")
    eventually(lambda: shows(window, '"materialId":"elm"'))
    window.go_to(setup_file, "river.png")
    window.rename_path("creek.png")
    eventually(lambda: shows(window, "creek.png") and (window.folder / "creek.png").exists())
    # VS Code saves the files of a rename that has edited several.
    eventually(setup_file.read_text, minified(scene("creek.png", "elm")))
    eventually(lambda: json.loads((window.folder / MANIFEST).read_text() or "{}").get("assets"), ["creek.png"])


def test_the_lens_expands_it_and_goes(window, setup_file):
    lens = window.editor.locator(".codelens-decoration a", has_text="Expand")
    lens.click()
    lens.wait_for(state="detached")
    window.save_all("setup.json")
    assert setup_file.read_text().strip() == pretty(scene()).strip()
