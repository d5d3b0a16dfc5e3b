"""A small card game, from a folder of pictures, by completion and quick fixes alone."""

import json

from tests.support.completion import AS_VSCODE, accept, items_at
from tests.support.mods import CURSOR, MANIFEST, check, png, run, write_files

DECK, DIE, SCRIPT = "decks/suits.deck.json", "dice/six.die.json", "scripts/main.js"


class Author:
    """Moves the cursor and picks from lists. `type` is for the few keys that start a completion."""

    def __init__(self, editor):
        self.editor, self.path, self.cursor = editor, None, 0

    def start_file(self, path):
        write_files(self.editor.root, {path: ""})
        self.editor.file_event(path, 1)
        self.go_to(path)

    def go_to(self, path, after=""):
        if path not in self.editor.buffers:
            self.editor.open(path)
        self.path, self.cursor = path, self.editor.text(path).index(after) + len(after)

    def type(self, keys):
        self.editor.edit(self.path, self.cursor, self.cursor, keys)
        self.cursor += len(keys)

    def choose(self, *labels):
        for label in labels:
            at = self.editor.at(self.path, self.cursor)
            text = accept(self.editor, self.path, at, items_at(self.editor, at)[label])
            if CURSOR in text:
                self.cursor = text.index(CURSOR)
                self.editor.replace(self.path, CURSOR, "")

    def fix(self, path, title):
        asked = {"range": self.editor.range(path, 0, len(self.editor.text(path))), "context": {"diagnostics": []}}
        actions = self.editor.request("textDocument/codeAction", self.editor.document(path) | asked)
        self.editor.apply({action["title"]: action for action in actions}[title]["edit"])


def test_a_card_game_from_a_folder_of_pictures(tmp_path, start):
    pictures = {"art/faces.png": png(1024, 716), "art/back.png": png(512, 716), "media/cover.png": png(512, 512)}
    write_files(tmp_path, pictures)
    editor = start(AS_VSCODE)
    author = Author(editor)

    author.start_file(MANIFEST)
    author.choose("DiceyTable manifest")
    author.fix(MANIFEST, f'Create "{SCRIPT}" and name it in entry.script')
    author.start_file("setup.json")
    author.choose("DiceyTable setup")
    author.fix(MANIFEST, 'Set entry.setup to "setup.json"')

    author.start_file(DECK)
    author.choose("DiceyTable deck", "art/faces.png")
    author.go_to(DECK, after="custom.png")
    author.choose("art/back.png")
    author.go_to(DECK, after='"count": 1\n    }')
    author.choose("New card")
    author.go_to("setup.json", after='"objects": [')
    author.choose("New deck: suits")

    author.start_file(DIE)
    author.choose("DiceyTable die")
    author.go_to(MANIFEST, after='"assets": [')
    author.choose(DIE)
    author.go_to(MANIFEST, after='"tags": [],')
    author.choose("dice", "New die")

    author.go_to(SCRIPT, after="(api) {")
    author.type("api.")
    author.choose("listDecks")
    author.go_to(SCRIPT, after="listDecks")
    author.type("();")
    author.fix(SCRIPT, 'Allow "read-decks" in the manifest')

    for path in editor.buffers:
        editor.save(path)
    assert check(tmp_path) == []
    assert run(tmp_path, "check", "--strict").returncode == 0
    head, scene = (json.loads(editor.text(path)) for path in (MANIFEST, "setup.json"))
    assert set(head["assets"]) == {"art/back.png", "art/faces.png", DECK, DIE}
    assert (head["coverImage"], head["capabilities"]["allowed"]) == ("media/cover.png", ["read-decks"])
    assert head["dice"] == [{"id": "die-1", "preset": "die-d6", "defaultCount": 2}]
    (deck,) = scene["objects"]
    assert (deck["stackCount"], [card["cardId"] for card in deck["metadata"]["cards"]]) == (2, ["card-1", "card-2"])
