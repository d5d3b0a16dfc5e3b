"""What a newcomer sees first in a real VS Code: the start, the types of mod, the outline and a stored script."""

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, piece, setup, write_files, write_mod


def test_a_folder_that_is_no_mod_starts_no_server_until_a_manifest_is_opened(open_window, host, mod):
    window = open_window(write_files(mod, {"setup.json": "{}"}), status=None)
    window.open("setup.json", "JSON")
    window.wait_for_the_extension()
    assert window.status() == ""
    eventually(host.servers, [])

    write_files(mod, {MANIFEST: manifest(version="two")})
    window.open(MANIFEST)
    eventually(lambda: "version-not-semver" in window.problems())


def test_each_type_of_mod_is_described(open_window, mod):
    window = open_window(write_files(mod, {"notes.txt": "No mod yet."}), status=None)
    window.run("DiceyTable: Start a New Mod")
    eventually(lambda: "table-pack A table to play on." in window.texts(".quick-input-list .monaco-list-row"))


def test_the_outline_lists_a_deck_and_not_its_cards(open_window, mod):
    cards = [{"id": name, "cardId": name, "label": name} for name in ("Ace", "King")]
    deck = piece("heroes", cards=cards, customDeck={"cards": cards})
    # The pieces come first, since the outline has room for only a few rows.
    scene = {"objects": []} | setup(objects=[deck, piece("rook")])
    window = open_window(write_mod(mod, {"setup.json": scene}))
    window.open("setup.json")
    window.run("Explorer: Focus on Outline View")
    eventually(lambda: window.rows(".outline-tree .label-name")[:3], ["objects", "Heroes", "Rook"])


def test_an_empty_stored_script_is_said_to_be_so(open_window, mod):
    window = open_window(write_mod(mod, {"setup.json": setup(scripts=[{"id": "a", "name": "Deal", "source": ""}])}))
    window.run("DiceyTable: Open Script")
    assert eventually(window.notifications) == ["The script 'Deal' is empty: it holds no code yet."]
    assert window.texts(".tab") == []
