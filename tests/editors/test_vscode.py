"""Editing a mod in a real VS Code (code-server, driven in Chromium), with only the packaged extension installed."""

from tests.editors.vscode_host import eventually
from tests.editors.vscode_window import EXAMPLE_FINDINGS, OUR_LANGUAGE
from tests.support.mods import MANIFEST, manifest, pretty, run, setup, snapshot, write_files, write_mod
from tests.support.programs import REPOSITORY


def test_unsaved_edits_to_the_script_and_the_settings_count(window):
    write_files(window.folder, snapshot(REPOSITORY / "examples/lantern-race") | {".diceytable-ls.toml": "[rules]\n"})
    window.open(MANIFEST)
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
    eventually(window.problems, ["syntax"] * 3)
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


def test_colours_brackets_outline_and_formatting_work_as_in_json(window):
    scene = setup(environment={"ambientColor": "#c0c0c0"})
    write_mod(window.folder, {"setup.json": pretty(scene).replace('"name": ', '"name"   :')})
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


def test_an_id_is_renamed_in_a_file_that_is_not_open(window):
    def texts(variant):
        head = manifest(variants=[{"id": variant, "name": "Short game"}])
        return {MANIFEST: pretty(head), "setup.json": pretty(setup(variants={"deltas": {variant: {}}}))}

    def saved_texts():
        return {path: (window.folder / path).read_text() for path in (MANIFEST, "setup.json")}

    write_files(window.folder, texts("quick"))
    window.open("setup.json")
    window.go_to(window.folder / "setup.json", "quick")
    window.rename_path("short")
    # VS Code saves the files of a rename that has edited several.
    eventually(saved_texts, texts("short"))


def test_a_script_in_the_setup_is_shown_read_only_and_remembers_its_mod(window):
    sources = {"Deal": "// Deals.", "Score": "// Scores.", "Idle": ""}
    scripts = [{"id": name, "name": name, "source": source} for name, source in sources.items()]
    write_mod(window.folder, {"setup.json": setup(scripts=scripts)})
    window.open(MANIFEST)
    for name in ("Deal", "Score"):
        window.run("DiceyTable: Open Script")
        window.pick(name)
        eventually(window.text, sources[name])
    eventually(window.language, "TypeScript")
    window.keyboard.type("x")
    window.page.get_by_text("Cannot edit in read-only editor").first.wait_for()

    window.run("DiceyTable: Open Script")
    window.pick("Idle")
    window.wait_for_message("The script 'Idle' is empty: it holds no code yet.")


def test_from_a_folder_with_no_mod_to_one_with_two(open_window, mod):
    window = open_window(write_files(mod, {"setup.json": "{}"}), has_mod=False)
    window.run("DiceyTable: Expand JSON to One Value a Line")
    window.wait_for_message("Open the setup, or another JSON file of a mod, first.")
    window.open("setup.json", "JSON")
    assert window.status() == ""

    def start_mod():
        window.run("DiceyTable: Start a New Mod")
        eventually(lambda: "table-pack A table to play on." in window.texts(".quick-input-list .monaco-list-row"))
        window.pick("table-pack")
        window.page.get_by_text("The mod's folder").first.wait_for()
        window.answer("oak table")
        window.keyboard.press("Enter")

    start_mod()
    eventually(lambda: '"type": "table-pack"' in window.text())
    assert run(mod / "oak table", "check", "--strict").returncode == 0
    start_mod()
    window.wait_for_message("already exists in that folder. Nothing was written.")

    write_mod(mod / "ludo", {"setup.json": setup(scripts=[{"id": "a", "name": "Deal", "source": "// Ludo."}])})
    window.clear()
    window.run("DiceyTable: Open Script")
    window.pick("ludo")
    eventually(window.text, "// Ludo.")
