"""What an author does in a fresh window of a real VS Code, while the server is still starting."""

import json

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, write_files, write_mod

# As the extension's page gives it.
FIX_ON_SAVE = {
    ".vscode/settings.json": {"[diceytable-json]": {"editor.codeActionsOnSave": {"source.fixAll": "explicit"}}}
}
PAWNS = [piece(f"pawn-{number}") for number in range(250)]


def scene(picture):
    """A setup as the platform writes it."""
    return minified(setup(objects=[*PAWNS, piece("board", boardImageUrl=picture)]))


def type_at_the_end(window, path):
    window.open(path)
    window.keyboard.press("Control+End")
    window.keyboard.type(" ")
    eventually(lambda: path in window.unsaved())


def test_a_save_waits_and_save_all_fixes_only_the_files_that_it_saves(open_window, host, mod):
    head = pretty(manifest(compatibility={"engine": "^0.1"}, assets=["coin.png", "words.json"]))
    files = {MANIFEST: head, "setup.json": scene("./coin.png"), "words.json": '["a",]', "coin.png": png()}
    with host.holding_up_the_next_server():
        window = open_window(write_files(mod, files | FIX_ON_SAVE))
        type_at_the_end(window, "setup.json")
        window.keyboard.press("Control+S")
        window.wait_for_progress()
        # VS Code drops an open request for actions at a key, and the save with it.
        window.keyboard.type(" ")
    eventually((mod / "setup.json").read_text, scene("coin.png") + "  ")

    type_at_the_end(window, "words.json")
    type_at_the_end(window, "setup.json")
    window.save_all()
    assert (mod / "words.json").read_text() == '["a"] '
    assert (mod / "setup.json").read_text() == scene("coin.png") + "   "
    assert (mod / MANIFEST).read_text() == head

    eventually(window.problems, ["engine-unchecked"])
    window.open("setup.json")
    window.run("Fix All")
    window.save_all(MANIFEST)
    eventually(window.problems, [])


def test_expand_and_compact_wait_and_give_true_reasons(open_window, host, mod):
    with host.holding_up_the_next_server():
        window = open_window(write_mod(mod, {"setup.json": minified(setup())}))
        window.open("setup.json")
        window.go_to(mod / "setup.json", "Lanterns", 3)
        on_one_line = window.cursor()
        window.run("DiceyTable: Expand JSON to One Value a Line")
        window.wait_for_progress()
    eventually(window.text, pretty(setup()))
    eventually(window.cursor, (4, len('  "name": "Lan') + 1))

    window.run("Source Action...")
    window.choose_action("Compact")
    eventually(window.text, minified(setup()))
    eventually(window.cursor, on_one_line)
    window.run("DiceyTable: Compact JSON to One Line")
    eventually(window.notifications, ['"setup.json" is already on one line.'])


def test_a_rename_in_the_explorer_waits(open_window, host, mod):
    def texts(name):
        return {MANIFEST: pretty(manifest(assets=[name])), "setup.json": scene(name)}

    with host.holding_up_the_next_server():
        window = open_window(write_files(mod, texts("river.png") | {"river.png": png()}))
        window.begin_rename_in_explorer("river.png", "lake.png")
        window.wait_for_progress()
    window.accept_rename("lake.png")
    window.save_all(MANIFEST, "setup.json")
    assert {path: (mod / path).read_text() for path in (MANIFEST, "setup.json")} == texts("lake.png")
    eventually(window.problems, [])


def test_the_first_quick_fix_opens_in_the_setup_and_in_the_script(open_window, host, example):
    """Each is the first file of its sort, so VS Code's own support for it is starting too."""
    with host.holding_up_the_next_server():
        window = open_window(example)
        window.open("setup.json")
        window.go_to(example / "setup.json", "textures/river.png")
        window.keyboard.press("Control+.")
        window.wait_for_progress()
    window.choose_action("Declare")
    eventually(window.problems, ["engine-unchecked", "missing-capability", "path-case"])

    window.go_to_problem("missing-capability")
    window.wait_for_file("scripts/main.js", "JavaScript")
    window.quick_fix("read-decks")
    eventually(window.problems, ["engine-unchecked", "path-case"])
    window.save_all(MANIFEST)
    saved = json.loads((example / MANIFEST).read_text())
    assert saved["assets"].count("textures/river.png") == 1
    assert saved["capabilities"]["allowed"] == ["log", "read-decks"]
