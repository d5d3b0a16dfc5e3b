"""Completion through the real suggestion list, which hides, sorts and indents by rules of its own."""

import json

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, piece, png, pretty, setup, snapshot, write_files, write_mod
from tests.support.programs import REPOSITORY


def test_a_wrong_or_finished_value_is_replaced(window):
    example = write_files(window.folder, snapshot(REPOSITORY / "examples/lantern-race"))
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
    window.save_all("setup.json")
    assert '{"boardImageUrl":"textures/lantern.png"}' in (example / "setup.json").read_text()


def test_typing_narrows_a_key_opens_its_values_and_a_path_is_declared(window, host):
    files = {MANIFEST: manifest(type=""), "setup.json": setup(objects=[piece()]), "art/oak.png": png()}
    mod = write_mod(window.folder, files)
    window.open(MANIFEST)
    window.go_to(mod / MANIFEST, '""')
    window.keyboard.type("gam")
    eventually(window.suggestions, ["game-pack"])
    window.keyboard.press("Enter")
    eventually(lambda: '"type": "game-pack",' in window.text())

    window.open("setup.json")
    window.go_to(mod / "setup.json", '"metadata": {', len('"metadata": {'))
    # As on a busy machine. If the keys overtook the request, its answer would replace the bracket after them too.
    with host.holding_up_the_extensions():
        window.keyboard.type('"boardIm', delay=20)
    window.accept("boardImageUrl")
    window.accept("art/oak.png")
    eventually(lambda: '"art/oak.png"' in window.text())
    eventually(window.problems, [])
    window.save_all(MANIFEST, "setup.json")
    assert json.loads((mod / MANIFEST).read_text())["assets"] == ["art/oak.png"]
    assert '{"boardImageUrl": "art/oak.png"}' in (mod / "setup.json").read_text()


def test_the_manifest_template_is_indented_evenly(window):
    write_files(window.folder, {MANIFEST: ""})
    window.open(MANIFEST)
    for keys in ([], ["{"], ["{", "Enter"]):
        for key in ["Escape", "Control+A", "Delete", *keys, "Escape", "Control+Space"]:
            window.keyboard.press(key)
        window.accept(eventually(lambda: [label for label in window.suggestions() if "manifest" in label.lower()])[0])
        eventually(lambda: "compatibility" in window.text())
        text = window.text().strip()
        assert text in [pretty(json.loads(text), indent) for indent in (2, 4)], keys


def test_the_apis_methods_come_before_the_scripts_plain_words_and_have_signatures(window):
    script = "exports.setup = (api) => {\n  const lantern = 1;\n};\n"
    mod = write_mod(window.folder, {MANIFEST: manifest(entry={"script": "main.js"}), "main.js": script})
    window.open(MANIFEST)
    window.open("main.js", "JavaScript")
    # The plain words come from VS Code's JavaScript support, which dims the unused name once it has started.
    window.editor.locator(".squiggly-inline-unnecessary", has_text="lantern").wait_for()
    window.go_to(mod / "main.js", "1;", len("1;"))
    window.keyboard.type(" api.")
    eventually(lambda: window.suggestions()[:1], ["log"])
    # Up from the first row is the last.
    window.keyboard.press("ArrowUp")
    eventually(lambda: "lantern" in window.suggestions())

    window.keyboard.type("callPl")
    window.accept("callPlugin")
    window.keyboard.type("(")
    window.page.locator(".parameter-hints-widget.visible", has_text="callPlugin(").wait_for()
