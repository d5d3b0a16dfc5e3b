"""Editing a mod in a real VS Code (code-server, driven in Chromium), with only the packaged extension installed."""

import json

import pytest

from tests.editors.vscode_host import eventually
from tests.editors.vscode_window import EXAMPLE_FINDINGS, OUR_LANGUAGE
from tests.support.git import commit_all
from tests.support.mods import (
    MANIFEST,
    manifest,
    minified,
    piece,
    png,
    pretty,
    real_png,
    run,
    setup,
    snapshot,
    write_files,
    write_mod,
)


def read_json(path):
    return json.loads(path.read_text())


def test_the_example_is_repaired_as_the_designers_page_says(open_window, example):
    window = open_window(example)
    eventually(window.problems, EXAMPLE_FINDINGS)
    fixes = {
        "undeclared-asset": ("setup.json", OUR_LANGUAGE, "Declare"),
        "missing-capability": ("scripts/main.js", "JavaScript", "read-decks"),
        "path-case": (MANIFEST, OUR_LANGUAGE, "textures/lantern.png"),
        "engine-unchecked": (MANIFEST, OUR_LANGUAGE, ">=0.1 <1.0"),
    }
    for code, (path, language, title) in fixes.items():
        window.go_to_problem(code)
        window.wait_for_file(path, language)
        window.quick_fix(title)
        eventually(lambda code=code: code not in window.problems())
    assert window.problems() == []
    window.save_all()
    assert run(example, "check", "--strict").returncode == 0
    saved = read_json(example / MANIFEST)
    assert saved["assets"].count("textures/river.png") == 1
    assert saved["capabilities"]["allowed"] == ["log", "read-decks"]


def test_fix_all_leaves_only_what_the_author_must_choose(open_window, example):
    window = open_window(example)
    # Opening the panel later would take the focus, and with it the request.
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.open(MANIFEST)
    window.fix_the_example_by("Fix All")
    eventually(window.problems, ["missing-capability"])


def test_unsaved_edits_to_the_script_and_the_settings_count(open_window, example):
    write_files(example, {".diceytable-ls.toml": "[rules]\n"})
    window = open_window(example)
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])

    window.open(".diceytable-ls.toml", "Plain Text")
    window.keyboard.press("Control+End")
    window.keyboard.insert_text('path-case = "off"')
    eventually(window.problems, ["engine-unchecked", "undeclared-asset"])


def test_only_the_mods_own_json_is_taken_from_the_built_in_support(open_window, tmp_path):
    broken = '{"name": "Lanterns",}'
    ours = ["mod/scenes/table.json", "mod/data/words.json", "mod/pawn.glb.meta.json"]
    theirs = ["mod/notes.json", "other/setup.json"]
    folder = write_files(tmp_path / "work", dict.fromkeys(ours + theirs, broken))
    keys = {"entry": {"setup": "scenes/table.json"}, "assets": ["data/words.json"]}
    write_files(folder, {f"mod/{MANIFEST}": manifest(**keys), ours[0]: pretty(setup())[:-2] + ",\n}"})
    window = open_window(folder)
    # The built-in support gets to report on a file before we take it, which is the harder order.
    for path in theirs + ours:
        window.open(path, OUR_LANGUAGE if path in ours else "JSON")
        window.run("View: Keep Editor")

    def counts():
        problems = window.problems()
        return problems.count("syntax"), sum("Trailing comma json" in row for row in problems)

    eventually(counts, (3, 2))

    window.open("mod/notes.json", "JSON")
    write_files(folder, {f"mod/{MANIFEST}": manifest(**keys | {"assets": ["data/words.json", "notes.json"]})})
    eventually(window.language, OUR_LANGUAGE)
    eventually(counts, (4, 1))
    (folder / "mod" / MANIFEST).unlink()
    eventually(window.language, "JSON")
    eventually(counts, (0, 5))


def test_hover_documents_a_key_and_shows_a_whole_picture(open_window, mod):
    files = {MANIFEST: manifest(assets=["art/river.png"]), "art/river.png": real_png(600, 600)}
    window = open_window(write_mod(mod, files))
    window.open(MANIFEST)
    window.go_to(mod / MANIFEST, "art/river.png")
    hover = window.hover("img")
    eventually(lambda: hover.locator("img").evaluate("image => image.naturalWidth"), 600)
    picture, frame = hover.locator("img").bounding_box(), hover.bounding_box()
    assert picture["width"] == picture["height"] >= 100
    assert frame["y"] <= picture["y"] < picture["y"] + picture["height"] <= frame["y"] + frame["height"]
    window.keyboard.press("Escape")

    window.go_to(mod / MANIFEST, "type")
    assert window.hover("text=What sort of mod this is").inner_text().count("What sort of mod this is") == 1


def test_colours_brackets_outline_and_formatting_work_as_in_json(open_window, mod):
    scene = setup(environment={"ambientColor": "#c0c0c0"})
    window = open_window(write_mod(mod, {"setup.json": pretty(scene).replace('"name": ', '"name"   :')}))
    window.open("setup.json")
    window.editor.locator(".colorpicker-color-decoration").wait_for()
    window.editor.locator(".bracket-highlighting-1").first.wait_for()

    def colour_of(token):
        return window.editor.locator(".view-line").get_by_text(token).first.evaluate("e => getComputedStyle(e).color")

    eventually(lambda: len({colour_of(token) for token in ("sceneId", '"Lanterns"', "2")}), 3)
    assert window.editor.locator(".colorpicker-color-decoration").count() == 1

    window.run("Format Document")
    eventually(window.text, pretty(scene))

    window.keyboard.press("Control+End")
    window.keyboard.type("[")
    eventually(window.text, pretty(scene) + "[]")

    window.run("Explorer: Focus on Outline View")
    eventually(lambda: window.texts(".outline-tree .label-name").count("sceneId"), 1)


def test_a_squiggle_at_column_200_000_is_visible(open_window, mod):
    objects = [piece(f"pawn-{number}") for number in range(3200)] + [piece("river", boardImageUrl="river.png")]
    write_mod(mod, {"setup.json": minified(setup(objects=objects)), "river.png": png()})
    assert (mod / "setup.json").read_text().index("river.png") > 200_000
    window = open_window(mod)
    eventually(window.problems, ["undeclared-asset"])
    window.open("setup.json")
    window.go_to(mod / "setup.json", "river.png")
    squiggle = window.editor.locator(".view-overlays .squiggly-error").first

    def is_on_screen():
        box, view = squiggle.bounding_box(), window.editor.bounding_box()
        return box and box["width"] > 0 and 0 <= box["x"] - view["x"] < view["width"]

    eventually(is_on_screen)
    assert "river.png" in window.text().replace("\n", "")


def rename_in_explorer(window, mod):
    window.rename_in_explorer("river.png", "old-river.png")


def rename_on_path(window, mod):
    window.go_to(mod / "setup.json", "river.png")
    window.rename_path("old-river.png")


@pytest.mark.parametrize("rename", [rename_in_explorer, rename_on_path])
def test_renaming_an_asset_updates_the_manifest_exactly_once(open_window, mod, rename):
    def texts(name):
        scene = setup(objects=[piece(boardImageUrl=name)])
        return {MANIFEST: pretty(manifest(assets=[name])), "setup.json": pretty(scene)}

    window = open_window(write_mod(mod, texts("river.png") | {"river.png": png()}))
    window.open("setup.json")
    window.run("View: Keep Editor")
    rename(window, mod)
    # An editor applies the edits that it asked about before it moves the file, so a second one would be in by now.
    eventually(lambda: [path.name for path in mod.glob("*.png")], ["old-river.png"])
    expected = texts("old-river.png")
    eventually(lambda: window.save_all() or {path: (mod / path).read_text() for path in expected}, expected)
    eventually(window.problems, [])


def test_undo_in_the_explorer_takes_back_a_rename_and_its_edits(open_window, example):
    # As in a browser. The one file that is edited then gets no tab, and VS Code lets go of it once it is saved.
    before = snapshot(write_files(example, {".vscode/settings.json": {"files.autoSave": "afterDelay"}}))
    window = open_window(example)
    window.rename_in_explorer("scripts", "code")
    eventually(lambda: "code/main.js" in (example / MANIFEST).read_text())
    eventually(window.problem_counts, (2, 2))

    window.explorer_row("code").click()
    window.page.locator(".explorer-folders-view .monaco-list:focus").wait_for()
    window.keyboard.press("Control+Z")
    eventually(lambda: window.confirm_undo() or (example / "scripts").exists())
    eventually(lambda: snapshot(example) == before)


def test_expand_and_compact_keep_the_cursor_on_its_value(open_window, mod):
    window = open_window(write_mod(mod, layout=minified))
    window.open("setup.json")
    window.go_to(mod / "setup.json", "Lanterns", 3)
    on_one_line = window.cursor()
    window.expand_the_setup()
    eventually(window.text, pretty(setup()))
    eventually(window.cursor, (4, len('  "name": "Lan') + 1))

    window.run_until("Source Action...", '.action-widget .monaco-list-row:has-text("Compact")')
    window.choose_action("Compact")
    eventually(window.text, minified(setup()))
    eventually(window.cursor, on_one_line)
    window.run("DiceyTable: Compact JSON to One Line")
    # The newest is on top. An Expand that VS Code dropped may have left an older one.
    eventually(lambda: "already on one line" in eventually(window.notifications)[0])


def test_mods_in_subfolders_are_reported_with_no_file_open(open_window, tmp_path):
    write_mod(tmp_path / "all/games/one", {MANIFEST: manifest(type="")})
    write_mod(tmp_path / "all/two", {MANIFEST: manifest(version="two")})
    eventually(open_window(tmp_path / "all").problems, ["unknown-mod-type", "version-not-semver"])


def test_a_script_in_the_setup_is_shown_read_only_and_so_are_the_changes(open_window, mod):
    scripts = [
        {"id": f"script-{name}", "name": name, "source": f'const who = "{name}";\n'} for name in ("Deal", "Score")
    ]
    commit_all(write_mod(mod, {"setup.json": setup(scripts=scripts)}))
    write_mod(mod, {"setup.json": setup(scripts=scripts, objects=[piece("rook")])})
    window = open_window(mod)
    window.run("DiceyTable: Open Script")
    window.pick("Score")
    eventually(window.language, "TypeScript")
    window.keyboard.type("x")
    window.page.get_by_text("Cannot edit in read-only editor").first.wait_for()
    assert window.text() == 'const who = "Score";\n'

    window.run("DiceyTable: Show Changes")
    eventually(lambda: any("Rook" in text for text in window.markdown_previews()))


def test_with_no_file_open_a_command_asks_which_mod_and_a_shown_script_remembers_it(open_window, tmp_path):
    for game in ("go", "ludo"):
        scripts = [{"id": name, "name": name, "source": f"// {name} in {game}"} for name in ("Deal", "Score")]
        write_mod(tmp_path / "all/games" / game, {"setup.json": setup(scripts=scripts)})
    window = open_window(tmp_path / "all")
    window.run("DiceyTable: Open Script")
    window.pick("games/ludo")
    window.pick("Deal")
    eventually(window.text, "// Deal in ludo")
    window.run("DiceyTable: Open Script")
    window.pick("Score")
    eventually(window.text, "// Score in ludo")


def test_a_new_mod_is_started_and_never_over_another(open_window, mod):
    window = open_window(write_files(mod, {"notes.txt": "No mod yet."}), status=None)

    def start_mod():
        window.run("DiceyTable: Start a New Mod")
        window.pick("table-pack")
        window.page.get_by_text("The mod's folder").first.wait_for()
        window.answer("oak table")
        window.keyboard.press("Enter")

    start_mod()
    eventually(lambda: '"type": "table-pack"' in window.text())
    assert run(mod / "oak table", "check", "--strict").returncode == 0
    window.open("oak table/setup.json")
    start_mod()
    assert "already exists in that folder. Nothing was written." in eventually(window.notifications)[0]
