"""Undo and Redo of several moves in a real VS Code."""

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, piece, pretty, setup, snapshot, write_mod


def files_with(model):
    sidecar = model.replace(".glb", ".meta.json")
    texts = {
        MANIFEST: manifest(assets=[model, sidecar]),
        "setup.json": setup(objects=[piece(customModelAssetId=model)]),
        sidecar: {"collider": {"mode": "custom", "entries": [{"bakedPath": model}]}},
    }
    return {path: pretty(value).encode() for path, value in texts.items()} | {model: b"glTF"}


def test_moves_of_an_open_sidecar_are_undone_and_redone(open_window, mod):
    def wait_for(model):
        eventually(lambda: window.confirm_undo() or all((mod / path).exists() for path in files_with(model)))
        eventually(lambda: window.save_all() or snapshot(mod), files_with(model))

    window = open_window(write_mod(mod, files_with("models/pawn.glb")))
    window.open("models/pawn.meta.json")
    window.run("View: Keep Editor")
    window.rename_in_explorer("pawn.glb", "rook.glb")
    wait_for("models/rook.glb")
    window.rename_in_explorer("models", "art")
    wait_for("art/rook.glb")
    for keys, model in [
        ("Control+Z", "models/rook.glb"),
        ("Control+Z", "models/pawn.glb"),
        ("Control+Shift+Z", "models/rook.glb"),
        ("Control+Shift+Z", "art/rook.glb"),
    ]:
        window.press_in_explorer("setup.json", keys)
        wait_for(model)
