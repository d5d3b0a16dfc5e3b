"""Completions that do more than replace one word, in a real Neovim."""

import json
import tempfile
from pathlib import Path

import pytest

from tests.editors.neovim import ADD_CLIENT, ENABLE, Neovim, eventually
from tests.support.mods import CURSOR, MANIFEST, manifest, piece, png, pretty, setup, write_mod
from tests.support.programs import require


@pytest.fixture
def neovim(tmp_path):
    # A socket's path may be about 100 bytes long, and pytest's folders can be longer.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        running = Neovim(require("nvim"), Path(home), tmp_path, ADD_CLIENT + ENABLE)
        yield running
        running.stop()


def accept_first(neovim, path):
    """At the cursor's mark, which it deletes. Gives what was offered."""
    neovim.open(path, at=CURSOR)
    neovim.command("set completeopt=menuone,noinsert")
    neovim.lua("vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)")
    neovim.type("s<C-x><C-o>")
    offered = eventually(neovim.suggestions)
    neovim.type("<C-y><Esc>")
    return offered


def test_a_wrong_range_is_replaced(neovim, tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(compatibility={"engine": "^0.1" + CURSOR})})
    assert accept_first(neovim, MANIFEST) == [">=0.1 <1.0", ">=0.1 <0.2"]
    eventually(neovim.text, lambda text: text == pretty(manifest(compatibility={"engine": ">=0.1 <1.0"})))


def test_a_new_piece_is_indented_like_its_file(neovim, tmp_path):
    write_mod(tmp_path, {"setup.json": pretty(setup(objects=[piece(), "HERE"])).replace('"HERE"', CURSOR)})
    accept_first(neovim, "setup.json")
    text = eventually(neovim.text, lambda text: "angularVelocity" in text)
    assert text == pretty(json.loads(text))


def test_a_chosen_deck_is_filled_in_and_declared(neovim, tmp_path, layout):
    definition = {"face": {"texturePath": "a.png"}, "cards": [{"cardId": "sun"}]}
    scene = setup(objects=[{"metadata": {"customDeck": {"definitionId": CURSOR}}}])
    write_mod(tmp_path, {"setup.json": scene, "a.deck.json": {"id": "suits"} | definition, "a.png": png()}, layout)
    accept_first(neovim, "setup.json")
    metadata = {"cards": [{"cardId": "sun", "faceDown": True}], "customDeck": {"definitionId": "suits"} | definition}
    eventually(neovim.text, lambda text: text == layout(setup(objects=[{"stackCount": 1, "metadata": metadata}])))

    def saved_assets():
        neovim.command("wall")
        return json.loads((tmp_path / MANIFEST).read_bytes())["assets"]

    assert eventually(saved_assets) == ["a.deck.json", "a.png"]
