"""Rename on an id, in a real VS Code."""

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, pretty, setup, write_mod


def texts(variant):
    head = manifest(variants=[{"id": variant, "name": "Short game"}])
    return {MANIFEST: pretty(head), "setup.json": pretty(setup(variants={"deltas": {variant: {}}}))}


def test_an_id_is_renamed_in_a_file_that_is_not_open_and_undo_takes_it_back(open_window, mod):
    def saved_texts():
        window.save_all()
        return {path: (mod / path).read_text() for path in (MANIFEST, "setup.json")}

    window = open_window(write_mod(mod, texts("quick")))
    window.open("setup.json")
    window.run("View: Keep Editor")
    window.go_to(mod / "setup.json", "quick")
    window.rename_path("short")
    eventually(saved_texts, texts("short"))
    eventually(window.problems, [])

    window.open("setup.json")
    window.keyboard.press("Control+Z")
    eventually(lambda: window.confirm_undo() or '"quick"' in window.text())
    eventually(saved_texts, texts("quick"))
