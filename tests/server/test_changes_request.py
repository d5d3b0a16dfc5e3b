"""The request behind the editor's Show Changes."""

import pytest

from tests.compare.repositories import Clone
from tests.support.editor import RefusedError
from tests.support.mods import MANIFEST, manifest, piece, setup, write_mod


def test_it_answers_markdown_for_the_mod_that_holds_the_uri(start, tmp_path):
    clone = Clone(tmp_path)
    clone.commit({f"game/{MANIFEST}": manifest(), "game/setup.json": setup()})
    clone.commit({"game/setup.json": setup(objects=[piece()])})
    editor = start()

    def changes(path, **params):
        return editor.request("diceytable/changes", {"uri": editor.uri(path), **params})["markdown"]

    assert changes("game") == "## No changes in `Lanterns` since `HEAD`\n"
    assert changes("game/setup.json", rev="HEAD~").startswith("## Changes in `Lanterns` since `HEAD~`\n")
    assert changes("game/setup.json", rev="HEAD~").endswith("### In `setup.json`\n\n- Piece `Pawn` added\n")
    with pytest.raises(RefusedError, match='cannot be compared with "nowhere": there is no such commit'):
        changes("game", rev="nowhere")
    with pytest.raises(RefusedError, match="not in a saved mod"):
        changes("elsewhere.json")


def test_outside_a_repository_it_says_why_in_an_authors_words(start, tmp_path):
    write_mod(tmp_path)
    editor = start()
    with pytest.raises(RefusedError, match=r"no earlier version of the mod .* clone the mod"):
        editor.request("diceytable/changes", {"uri": editor.uri("setup.json")})
