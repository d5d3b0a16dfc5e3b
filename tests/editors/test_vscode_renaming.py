"""Rename on an id, in a real VS Code."""

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, pretty, setup, write_mod


def texts(variant):
    head = manifest(variants=[{"id": variant, "name": "Short game"}])
    return {MANIFEST: pretty(head), "setup.json": pretty(setup(variants={"deltas": {variant: {}}}))}


def test_an_id_is_renamed_from_a_key_and_in_a_file_that_is_not_open(open_window, mod):
    window = open_window(write_mod(mod, texts("quick")))
    window.open("setup.json")
    window.run("View: Keep Editor")
    window.go_to(mod / "setup.json", "quick")
    window.rename_path("short")
    expected = texts("short")
    eventually(lambda: window.save_all() or {path: (mod / path).read_text() for path in expected}, expected)
    eventually(window.problems, [])
