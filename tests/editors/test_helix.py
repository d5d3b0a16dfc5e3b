"""The shipped Helix configuration, in a real Helix with the real server, on a screen that tmux keeps."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.editors.neovim import eventually
from tests.support.mods import MANIFEST, manifest, png, snapshot, write_mod
from tests.support.programs import REPOSITORY, require


class Helix:
    def __init__(self, home):
        shutil.copytree(REPOSITORY / "editors" / "helix", home / "helix")
        self._tmux = [require("tmux"), "-u", "-f", os.devnull, "-S", home / "socket"]
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self._environment = os.environ | {"PATH": path, "XDG_CONFIG_HOME": str(home), "XDG_CACHE_HOME": str(home)}

    def open(self, file):
        self.tmux("new-session", "-d", "-x", "160", "-y", "50", "-c", file.parent, require("hx", "helix"), file.name)

    def type(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, text):
        return eventually(lambda: self.tmux("capture-pane", "-p"), lambda screen: text in screen)

    def tmux(self, *arguments):
        return subprocess.check_output([*self._tmux, *arguments], env=self._environment, encoding="utf-8")


@pytest.fixture
def helix():
    require("hx", "helix")
    # A socket's path may be about 100 bytes long, and pytest's folders can be longer.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        editor = Helix(Path(home))
        yield editor
        editor.tmux("kill-session")


def test_the_entry_script_gets_help(helix, tmp_path):
    entry = {"setup": "setup.json", "script": "main.js"}
    write_mod(tmp_path, {MANIFEST: manifest(entry=entry), "main.js": "/* 🎲 */ api.listDeck();\n"})
    helix.open(tmp_path / "main.js")
    helix.wait_for("●")
    helix.type("]d")
    helix.wait_for('Did you mean "listDecks"?')
    helix.type("Space", "a")
    helix.wait_for("Change to")
    helix.type("Enter")
    helix.wait_for("api.listDecks();")
    helix.type("Space", "k")
    helix.wait_for("Promise<summary[]>")
    helix.type("o", "api.")
    helix.wait_for("getContainerContents")
    helix.type("getZone", "Tab", "(")
    helix.wait_for("api.getZoneObjects()")
    helix.wait_for("getZoneObjects(seat, zoneId)")


def test_a_model_is_renamed_with_its_sidecar_and_each_path_is_edited_once(helix, tmp_path):
    def files(name):
        paths = {f"{name}.glb": b"glTF", f"{name}.meta.json": {}}
        return paths | {MANIFEST: manifest(assets=list(paths), version="x")}

    def saved(root):
        return {path: data.rstrip() for path, data in snapshot(root).items()}

    expected = saved(write_mod(tmp_path / "expected", files("the rook")))
    helix.open(write_mod(tmp_path / "mod", files("pawn")) / MANIFEST)
    helix.wait_for("●")
    helix.type("/pawn", "Enter", "Space", "r")
    helix.wait_for("rename-to:pawn.glb")
    helix.type("C-u", "the rook.glb", "Enter")
    helix.wait_for('"the rook.meta.json"')
    helix.type(":write-all", "Enter")
    helix.wait_for("written")
    assert saved(tmp_path / "mod") == expected


def test_a_move_into_a_folder_that_does_not_exist_changes_no_path(helix, tmp_path):
    before = snapshot(write_mod(tmp_path, {MANIFEST: manifest(assets=["felt.png"], version="x"), "felt.png": png()}))
    helix.open(tmp_path / MANIFEST)
    helix.wait_for("●")
    helix.type("/felt", "Enter", "Space", "r")
    helix.wait_for("rename-to:felt.png")
    helix.type("C-u", "art/felt.png", "Enter")
    helix.wait_for('This editor cannot make the folder "art"')
    helix.type(":open setup.json", "Enter", ":move scenes/setup.json", "Enter")
    helix.wait_for("Could not move file")
    helix.type(":write-all", "Enter", ":open diceytable.mod.json", "Enter")
    assert "scenes/" not in helix.wait_for("felt.png") and snapshot(tmp_path) == before


def test_any_json_file_of_a_mod_gets_its_findings(helix, tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(entry={"setup": "table.json"}), "table.json": '\n{"sceneId": "a",}'})
    helix.open(tmp_path / "table.json")
    helix.wait_for("●")
    helix.type("]d")
    helix.wait_for("comma")
