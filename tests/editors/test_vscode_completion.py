"""Completion through the real suggestion list, which hides, sorts and indents by rules of its own."""

import json

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, piece, png, pretty, setup, write_files, write_mod


def test_a_wrong_or_finished_value_is_replaced(open_window, example):
    window = open_window(example)
    window.open(MANIFEST)
    window.go_to(example / MANIFEST, "^0.1", len("^0.1"))
    window.keyboard.press("Control+Space")
    eventually(lambda: window.suggestions()[:1], [">=0.1 <1.0"])
    window.keyboard.press("Enter")
    eventually(lambda: '"engine": ">=0.1 <1.0"\n' in window.text())

    window.open("setup.json")
    window.go_to(example / "setup.json", "textures/river.png", len("textures/river.png"))
    window.keyboard.press("Control+Space")
    eventually(window.suggestions, ["textures/river.png", "textures/lantern.png"])
    window.accept("textures/lantern.png")
    window.save_all()
    assert '{"boardImageUrl":"textures/lantern.png"}' in (example / "setup.json").read_text()


def test_typing_narrows_a_key_opens_its_values_and_a_path_is_declared(open_window, mod):
    files = {MANIFEST: manifest(type=""), "setup.json": setup(objects=[piece()]), "art/oak.png": png()}
    window = open_window(write_mod(mod, files))
    window.open(MANIFEST)
    window.go_to(mod / MANIFEST, '""')
    window.keyboard.type("gam")
    eventually(window.suggestions, ["game-pack"])
    window.keyboard.press("Enter")
    eventually(lambda: '"type": "game-pack",' in window.text())

    window.open("setup.json")
    window.go_to(mod / "setup.json", '"metadata": {', len('"metadata": {'))
    window.keyboard.type('"boardIm')
    window.accept("boardImageUrl")
    window.accept("art/oak.png")
    eventually(lambda: window.save_all() or json.loads((mod / MANIFEST).read_text())["assets"], ["art/oak.png"])
    assert '"boardImageUrl": "art/oak.png"' in (mod / "setup.json").read_text()
    eventually(window.problems, [])


def test_the_manifest_template_is_indented_evenly(open_window, mod):
    window = open_window(write_files(mod, {MANIFEST: ""}))
    window.open(MANIFEST)
    for keys in ([], ["{"], ["{", "Enter"]):
        for key in ["Escape", "Control+A", "Delete", *keys, "Escape", "Control+Space"]:
            window.keyboard.press(key)
        window.accept(eventually(lambda: [label for label in window.suggestions() if "manifest" in label.lower()])[0])
        eventually(lambda: "compatibility" in window.text())
        text = window.text().strip()
        assert text in [pretty(json.loads(text), indent) for indent in (2, 4)], keys


def test_the_entry_script_gets_the_api(open_window, example):
    window = open_window(example)
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+End")
    window.keyboard.type("api.callPl")
    window.accept("callPlugin")
    eventually(lambda: "api.callPlugin" in window.text())

    def open_the_call():
        # VS Code drops a signature when another extension begins to offer them, as TypeScript does about now.
        window.keyboard.type("(")
        try:
            window.page.locator(".parameter-hints-widget.visible", has_text="callPlugin(").wait_for()
        finally:
            window.keyboard.press("Backspace")

    window.insist(open_the_call)


def test_the_apis_methods_come_before_the_scripts_plain_words(open_window, mod):
    files = {MANIFEST: manifest(entry={"script": "main.js"}), "main.js": "exports.setup = (api) => {\n  lantern;\n};\n"}
    window = open_window(write_mod(mod, files))
    window.open("main.js", "JavaScript")
    window.go_to(mod / "main.js", "lantern;", len("lantern;"))
    window.keyboard.type(" api.")

    def first_suggestion_once_the_words_are_in():
        window.keyboard.press("Escape")
        window.keyboard.press("Control+Space")
        top = eventually(window.suggestions)
        # Up from the first row is the last.
        window.keyboard.press("ArrowUp")
        return "lantern" in top + window.suggestions() and top[0]

    assert eventually(first_suggestion_once_the_words_are_in) == "log"
