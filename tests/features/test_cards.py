"""Going from a card in a stack to the card in its deck."""

from tests.rules.test_decks import SETUP, SIDECAR, deck, game
from tests.support.mods import write_mod


def test_a_copy_of_a_card_leads_to_the_card_in_the_sidecar(join, tmp_path, layout):
    write_mod(tmp_path, game(deck()), layout)
    editor = join()
    editor.open(SETUP)
    [place] = editor.request("textDocument/definition", editor.at(SETUP, "red#2"))
    assert (editor.path(place["uri"]), editor.covered(SIDECAR, place["range"])) == (SIDECAR, '"red"')
    assert editor.request("textDocument/definition", editor.at(SETUP, "faceDown")) == []
