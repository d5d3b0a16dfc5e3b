"""The walk, and above all that one which reuses the one before finds the same as a fresh one."""

import json
from random import Random

from diceytable_ls.schemas import survey as survey_module
from diceytable_ls.schemas.facts import DeckPart, PathUse
from diceytable_ls.schemas.field import root_field
from diceytable_ls.schemas.survey import Survey
from diceytable_ls.syntax.document import Document
from tests.support.json_texts import damaged, with_piece_copied

PATHS = ["a.png", "b\\c.glb", "/built-in.png", ""]


def random_file(random):
    def piece():
        metadata = {key: random.choice(PATHS) for key in random.sample(["boardImageUrl", "scriptId", "own"], 2)}
        return random.choice([{"id": "a", "metadata": metadata}, {"lable": 1, "color": "red"}, {"id": "b"}, "x"])

    lists = {"assets": random.choices(PATHS, k=6), "objects": [piece() for _ in range(6)]}
    return json.dumps(lists | {"entry": {"setup": "s.json"}, "room": {"lights": [piece()]}})


def test_reuse_changes_no_fact():
    random = Random(5)
    for _ in range(150):
        original, field = random_file(random), root_field(random.choice(["manifest", "setup"]))
        text, document, survey = original, None, None
        for _ in range(8):
            document = Document(text, document)
            survey, fresh = Survey(document.value, field, survey), Survey(Document(text).value, field)
            assert (survey.facts, survey.all(PathUse)) == (fresh.facts, fresh.all(PathUse)), text
            text = random.choice([damaged, with_piece_copied])(random, random.choice([original, text]))
            if random.random() < 0.1:
                field = root_field("older-setup")


def test_typing_in_one_path_does_not_read_them_all_again(monkeypatch):
    text = json.dumps({"assets": [f"{index}.png" for index in range(600)]})
    document = Document(text)
    before = Survey(document.value, root_field("manifest"))
    read = []
    monkeypatch.setattr(survey_module, "read_path", lambda text, *_, **__: read.append(text))
    Survey(Document(text.replace('"300.', '"300x.'), document).value, before.field, before)
    assert read == ["300x.png"]


def test_the_keys_that_make_a_deck_are_found():
    objects = [{"metadata": {"cards": []}}, {"metadata": {"cards": 52}}, {"metadata": {"customDeck": {"cards": []}}}]
    found = Survey({"objects": objects}, root_field("setup")).all(DeckPart)
    assert [part.pointer[1:] for part in found] == [(0, "metadata", "cards"), (2, "metadata", "customDeck")]
