"""Rules about the decks on the table and their sidecars."""

import json
from copy import deepcopy

import pytest

from diceytable_ls.game.decks import Cell, cards_at, deck_at, fresh_deck
from diceytable_ls.lint.checker import check
from tests.rules.scenes import ORIGIN, whole_setup
from tests.support.findings import load
from tests.support.mods import MANIFEST, manifest, minified, png, pretty, write_mod

SETUP, SIDECAR = "setup.json", "decks/lamps.deck.json"
PICTURES = {"faces.png": png(), "more.png": png()}
MORE = {"texturePath": "more.png", "columns": 3, "rows": 2, "cardCount": 5}
RED = {"cardId": "red", "label": "Red lamp", "faceIndex": 0, "count": 2}
BLUE = {"cardId": "blue", "label": "Blue lamp", "faceIndex": 1, "count": 1}
GREEN = {"cardId": "green", "label": "Green lamp", "faceIndex": 2, "count": 1}
SHARED = {"face": {"texturePath": "faces.png", "columns": 2, "rows": 2, "cardCount": 4}, "cards": [RED, BLUE]}
WHOLE_STACK = ("red", "red#2", "blue")


def without_absent(value):
    return deepcopy({key: member for key, member in value.items() if member is not ...})


def sidecar(**keys):
    return without_absent({"schemaVersion": 1, "id": "lamps", "name": "Lamps"} | SHARED | keys)


def deck(stack=WHOLE_STACK, name="pile", **keys_of_copy):
    metadata = {
        "customDeck": without_absent({"definitionId": "lamps"} | SHARED | keys_of_copy),
        "cards": [{"cardId": card_id, "faceDown": True} for card_id in stack],
    }
    return {"id": name, "kind": "deck", "position": ORIGIN, "stackCount": len(stack), "metadata": metadata}


def without_stack(**keys_of_copy):
    metadata = {"customDeck": deck(**keys_of_copy)["metadata"]["customDeck"]}
    return {"id": "unstacked", "kind": "deck", "position": ORIGIN, "metadata": metadata}


def game(*objects, definition=None, in_setup=None, **keys):
    keys = {"assets": [SIDECAR, *PICTURES], "variants": [{"id": "short"}]} | keys
    scene = whole_setup(objects=list(objects), **in_setup or {})
    return {MANIFEST: manifest(**keys), SETUP: scene, SIDECAR: definition or sidecar()} | PICTURES


def found(report):
    """Without the hint about a picture that this test happens not to use."""
    return [seen[1:] for seen in report if seen.code != "unused-asset"]


def fixes_in_setup(report):
    """Those of the setup's one finding, the best first."""
    (fixes,) = (fixes for seen, fixes in zip(report, report.fixes, strict=True) if seen.path == SETUP)
    assert not any(fix.safe for fix in fixes)
    return fixes


def only_fix(report):
    (fix,) = fixes_in_setup(report)
    return fix


PLACES = {
    "table": lambda one: game(one),
    "prefab": lambda one: game(in_setup={"prefabs": [one]}),
    "variant": lambda one: game(in_setup={"variants": {"deltas": {"short": {"objects": [one]}}}}),
    "variant's scene": lambda one: game(in_setup={"variants": {"deltas": {"short": {"scene": {"objects": [one]}}}}}),
    "container": lambda one: game(
        {"id": "bag", "container": {"source": {"definition": without_absent(one | {"id": ...})}}}
    ),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        (deck(["red", "red#2", "bleu"]), ("unknown-reference", "warning", '"bleu"')),
        (deck(["red", "rde#2", "blue"]), ("unknown-reference", "warning", '"rde#2"')),
        (deck(["red", "red#2", "Blue lamp"]), ("unknown-reference", "warning", '"Blue lamp"')),
        (deck(["red", "red#3", "blue"]), ("unknown-reference", "hint", '"red#3"')),
        (deck(["red", "red#2"]), ("stack-differs", "info", '"cards"')),
        (deck(["red", "red", "blue"]), ("stack-differs", "info", '"red"')),
        (deck() | {"stackCount": 52}, ("stack-count", "info", "52")),
        (deck(cards=[RED | {"count": 7}, BLUE]), ("deck-copy-differs", "info", "7")),
    ],
)
def test_a_fault_is_found_and_mended_wherever_the_deck_lies(lint, layout, place, broken, expected):
    report = lint(PLACES[place](broken), layout)
    assert found(report) == [expected]
    assert fixes_in_setup(report)[0].texts == {SETUP: layout(PLACES[place](deck())[SETUP])}


STANDARD = {"kind": "deck", "stackCount": 2, "metadata": {"cards": [{"cardId": "A♠"}, {"cardId": "K♠"}]}}


@pytest.mark.parametrize(
    "files",
    [
        game(deck()),
        game(STANDARD),
        game({"kind": "token", "stackCount": 1, "metadata": {"cards": [{"mine": 1}, {"mine": 2}]}}),
        game({"kind": "deck", "stackCount": 52, "metadata": {}}),
        game(deck() | {"stackCount": None}),
        game(deck(cards=..., face=...)),
        game(deck(["0", "1"], cards=...), definition=sidecar(cards=...)),
        game(deck(), definition=sidecar(cards=...)),
        game(deck(cards=[BLUE, RED])),
        game(deck(art=None), definition=sidecar(art={"fit": "contain"}, extraFaceSheets=[MORE])),
        game(deck(), definition=sidecar(cards=[RED | {"assetPath": "red.png"}, BLUE])),
        game(
            deck(cards=[RED | {"assetPath": "a.png"}, BLUE]),
            definition=sidecar(cards=[RED | {"assetPath": "b.png"}, BLUE]),
        ),
        game(deck(cardFields=[], data={}), definition=sidecar(cards=[RED, without_absent(BLUE | {"count": ...})])),
        game(deck(["red#5000"], cards=...), definition=sidecar(cards=[RED | {"count": 10**12}])),
        game(deck(["no#1", "no#1#2"], cards=...), definition=sidecar(cards=[RED | {"cardId": "no#1"}])),
    ],
)
def test_no_false_alarm(lint, files):
    assert found(lint(files)) == []


def test_a_standard_deck_is_counted_too(lint):
    assert found(lint(game(STANDARD | {"stackCount": 52}))) == [("stack-count", "info", "52")]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (game(deck([*WHOLE_STACK, "green"], cards=[RED, BLUE, GREEN])), "deck-copy-differs"),
        (game(deck([*WHOLE_STACK, "green"]), definition=sidecar(cards=[RED, BLUE, GREEN])), "deck-copy-differs"),
        (game(deck(cards=[RED | {"count": "2"}, BLUE])), "wrong-type"),
        (game(deck() | {"stackCount": "3"}), "wrong-type"),
        (game(deck(cards=...), definition=sidecar(cards=..., crads=[RED, BLUE])), "misspelled-key"),
        (game(deck(cards=[RED | {"faceIndex": 99}, BLUE])), "invalid-value"),
        (game(deck(face=SHARED["face"] | {"texturePath": "face.png"})), "undeclared-asset"),
        (game(deck(face=SHARED["face"] | {"texturePath": "Faces.png"})), "path-case"),
        (game(deck(), definition=sidecar(face=SHARED["face"] | {"columns": 1, "rows": 1})), "invalid-value"),
        (game(deck(definitionId="lamsp")), "unknown-reference"),
        (game(deck(["green"])) | {SIDECAR: None}, "missing-file"),
        (game(deck(["green"])) | {SIDECAR: pretty(sidecar(cards=[RED])).partition("]")[0]}, "syntax"),
        (game(deck(), definition=sidecar(cards=[RED, BLUE, BLUE])), "duplicate-id"),
        (
            game(deck(), assets=["a.deck.json", SIDECAR, *PICTURES]) | {"a.deck.json": sidecar(cards=[RED])},
            "duplicate-id",
        ),
    ],
)
def test_one_cause_gives_one_finding(lint, files, code):
    assert [seen[0] for seen in found(lint(files))] == [code]


def test_the_stack_of_another_deck_is_one_fault(lint, layout):
    report = lint(game(deck(["A♠", "K♠", "Q♠", "J♠"])), layout)
    assert found(report) == [("unknown-reference", "warning", '"cards"')]
    assert only_fix(report).texts == {SETUP: layout(game(deck())[SETUP])}


@pytest.mark.parametrize(
    ("in_copy", "in_sidecar", "words"),
    [
        ({}, {"cards": [RED | {"count": 3}, BLUE]}, '"count" of the card "Red lamp" is 2 here and 3 in'),
        ({}, {"cards": [RED, BLUE, GREEN]}, 'The scene lacks the card "Green lamp", which is in'),
        ({"cards": [GREEN, RED, BLUE]}, {}, 'has the card "Green lamp", which is not in'),
        ({}, {"cards": [RED, GREEN]}, "with 1 more difference."),
        ({"cards": [GREEN]}, {}, '"cards" is not the same here'),
        ({"cards": []}, {}, '"cards" is not the same here'),
        ({}, {"face": SHARED["face"] | {"columns": 4}}, '"face.columns" is 2 here and 4 in "lamps.deck.json".'),
        ({}, {"face": SHARED["face"] | {"texturePath": "more.png"}}, '"face.texturePath" is "faces.png" here'),
        ({"extraFaceSheets": [MORE]}, {}, '"extraFaceSheets" is here and not in'),
        ({"extraFaceSheets": [MORE]}, {"extraFaceSheets": [MORE, MORE]}, 'lacks an item of "extraFaceSheets"'),
        ({"sideways": True}, {"cards": [RED, BLUE, GREEN | {"faceIndex": 5}], "extraFaceSheets": [MORE]}, "Green lamp"),
        ({"cardFields": [{"key": "a"}]}, {"cardFields": [{}, {"key": "a"}]}, "cardFields.0.key"),
        ({"data": {"a": [1, None]}}, {"data": {"a": [1, 2]}}, '"data.a" is not the same here'),
    ],
)
def test_updating_a_copy(lint, layout, in_copy, in_sidecar, words):
    report = lint(game(without_stack(**in_copy), definition=sidecar(**in_sidecar)), layout)
    (message,) = (text for seen, text in zip(report, report.messages, strict=True) if seen.code == "deck-copy-differs")
    assert words in message
    assert only_fix(report).texts == {SETUP: layout(game(without_stack(**in_sidecar))[SETUP])}


def test_updating_a_copy_touches_only_what_differs(lint):
    text = json.dumps(game(deck())[SETUP]).replace('"cards": [', '"cards": [\r\n\t').replace("Red", "\\u0052ed")
    newer = sidecar(cards=[RED, BLUE | {"label": "Azure"}], art={"fit": "cover"})
    report = lint(game(definition=newer) | {SETUP: text})
    assert only_fix(report).texts == {SETUP: text.replace("Blue lamp", "Azure")}


def test_equal_copies_share_a_finding_and_its_fix(lint):
    newer = [RED, BLUE, GREEN]
    report = lint(game(deck(), deck(name="other"), definition=sidecar(cards=newer)))
    assert found(report) == [("deck-copy-differs", "info", '"cards"')]
    whole, copies_only = (fix.value(SETUP)["objects"] for fix in fixes_in_setup(report))
    assert whole == [deck([*WHOLE_STACK, "green"], name, cards=newer) for name in ("pile", "other")]
    assert copies_only == [deck(cards=newer), deck(name="other", cards=newer)]


def with_undeclared(*paths, **keys):
    return (
        game(deck(), assets=["faces.png"], **keys) | {SIDECAR: None, "more.png": None} | dict.fromkeys(paths, sidecar())
    )


@pytest.mark.parametrize("path", ["a.deck.json", "far/a.deck.json", "assets/a.deck.json", "originals/a.deck.json"])
def test_the_sidecar_of_a_deck_in_use_is_declared_unasked(lint, path):
    report = lint(with_undeclared(path))
    assert report == [(MANIFEST, "undeclared-file", "warning", '"assets"')]
    assert "exclude" not in report.messages[0] + "".join(fix.title for fix in report.fixes[0])
    assert set(json.loads(report.fixed[MANIFEST])["assets"]) == {"faces.png", path}


@pytest.mark.parametrize(
    ("files", "severities"),
    [
        (with_undeclared(SIDECAR, excludedAssets=[SIDECAR]), ["hint"]),
        (with_undeclared("a/lamps.deck.json", "b/lamps.deck.json"), ["warning", "warning"]),
        (with_undeclared(SIDECAR) | {".diceytable-ls.toml": 'asset-extensions = ["png"]'}, ["warning"]),
        (game(deck()) | {"old/lamps.deck.json": sidecar()}, []),
        (game(deck()) | {"old/lamps.deck.json": sidecar(id="unused")}, []),
    ],
    ids=["excluded", "either of two", "may not be declared", "a declared one has the id", "not in use"],
)
def test_sidecars_that_are_not_declared_unasked(lint, files, severities):
    report = lint(files)
    assert found(report) == [("undeclared-file", severity, '"assets"') for severity in severities]
    assert report.fixed == {}


def test_a_typo_in_a_sidecars_entry_is_one_fault(lint):
    report = lint(game(deck(), assets=["decks/lmaps.deck.json", *PICTURES]))
    assert found(report) == [("missing-file", "error", '"decks/lmaps.deck.json"')]


@pytest.mark.parametrize(("keys", "hints"), [({}, 1), ({"excludedAssets": ["data/cardSchema.json"]}, 0)])
def test_an_undeclared_card_schema_is_a_hint(lint, keys, hints):
    report = lint({MANIFEST: manifest(**keys), "data/cardSchema.json": {}})
    assert (report, report.fixed) == ([(MANIFEST, "undeclared-file", "hint", '"assets"')] * hints, {})


@pytest.mark.parametrize(
    ("face_index", "cell"),
    [(0, Cell(1, "faces.png", 1, 1)), (3, Cell(1, "faces.png", 2, 2)), (7, Cell(2, "more.png", 2, 1)), (9, None)],
)
def test_where_a_cards_picture_is(tmp_path, face_index, cell):
    definition = sidecar(cards=[RED | {"faceIndex": face_index}], extraFaceSheets=[MORE])
    mod = load(write_mod(tmp_path, game(deck(cards=...), definition=definition)))
    (card,) = cards_at(mod, mod.setup, ("objects", 0, "metadata", "cards", 1, "cardId"))
    assert (card.label, card.cell) == ("Red lamp", cell)


def test_a_fresh_deck_is_what_the_platform_writes(tmp_path):
    mod = load(write_mod(tmp_path, game(deck([], cards=..., face=...)), minified))
    fresh = fresh_deck(deck_at(mod, mod.setup, ("objects", 0, "metadata", "customDeck", "definitionId")).sidecar)
    assert fresh == (deck()["metadata"]["customDeck"], deck()["metadata"]["cards"], 3)


def pile(*cards, name, **keys_of_copy):
    """A part of the deck as a program once wrote it: with only its own cards, and no stack."""
    return without_stack(cards=list(cards), **keys_of_copy) | {"id": name}


@pytest.mark.parametrize(
    "shares",
    [
        [[RED], [BLUE, GREEN]],
        [[RED], [BLUE]],
        [[RED | {"count": 1}, BLUE], [RED | {"count": 1}, GREEN]],
        [[RED], [BLUE, GREEN], []],
    ],
    ids=["all cards", "one left in the box", "copies of one card", "an empty pile"],
)
def test_a_deck_may_lie_in_piles(lint, shares):
    piles = [pile(*cards, name=f"pile-{number}") for number, cards in enumerate(shares)]
    files = game(*piles, definition=sidecar(cards=[RED, BLUE, GREEN]), assets=[SIDECAR, "faces.png"])
    assert lint(files | {"more.png": None}) == []


def test_an_outdated_pile_is_updated_and_stays_a_pile(lint):
    report = lint(game(pile(RED | {"label": "Old"}, name="a"), pile(BLUE, name="b")))
    assert [seen.underlined for seen in report if seen.code == "deck-copy-differs"] == ['"Old"']
    assert report.fixes[-1][0].value(SETUP)["objects"] == [pile(RED, name="a"), pile(BLUE, name="b")]


@pytest.mark.parametrize(("label", "codes"), [("Red lamp", []), ("Old", ["deck-copy-differs"])])
def test_a_copy_of_the_whole_file_is_that_decks_too(lint, label, codes):
    whole = deck()
    whole["metadata"]["customDeck"] = sidecar(cards=[RED | {"label": label}, BLUE])
    assert [seen.code for seen in lint(game(whole, assets=[SIDECAR, "faces.png"]) | {"more.png": None})] == codes


def test_a_sheet_that_has_grown_needs_a_higher_card_count(lint):
    cards = [{"cardId": f"card-{face}", "faceIndex": face} for face in range(8)]
    face = {"texturePath": "faces.png", "columns": 4, "rows": 2, "cardCount": 6}
    report = lint(
        {
            MANIFEST: manifest(assets=[SIDECAR, "faces.png"]),
            SIDECAR: sidecar(face=face, cards=cards),
            "faces.png": png(),
        }
    )
    assert report == [(SIDECAR, "invalid-value", "info", "6")]
    assert report.messages[0].endswith('"cardCount" is only 6. The sheet has 8 cells, so raise "cardCount" to 8.')
    assert report.fixes[0][0].value(SIDECAR)["face"] == face | {"cardCount": 8}


@pytest.mark.parametrize(("path", "code"), [("", "incomplete-value"), ("/faces.png", "invalid-path")])
def test_a_damaged_sheet_path_is_not_also_a_difference(lint, path, code):
    damaged = sidecar(face=SHARED["face"] | {"texturePath": path})
    report = lint(game(deck(), definition=damaged))
    assert [(seen.path, seen.code) for seen in report if seen.code != "unused-asset"] == [(SIDECAR, code)]


def test_piles_that_one_edit_outdates_share_a_finding(lint):
    taller = SHARED["face"] | {"rows": 3}
    report = lint(game(pile(RED, name="a"), pile(BLUE, name="b"), definition=sidecar(face=taller)))
    assert found(report) == [("deck-copy-differs", "info", "2")]
    updated = [pile(RED, name="a", face=taller), pile(BLUE, name="b", face=taller)]
    assert only_fix(report).value(SETUP)["objects"] == updated


@pytest.mark.parametrize(("lying", "is_evident"), [(7, True), (2, False)])
def test_a_lone_pile_does_not_become_the_whole_deck_unasked(tmp_path, lying, is_evident):
    cards = [{"cardId": f"card-{number}"} for number in range(8)]
    part = deck([card["cardId"] for card in cards[:lying]], cards=cards[:lying])
    findings = check(load(write_mod(tmp_path, game(part, definition=sidecar(cards=cards)))))
    (stale,) = (finding for finding in findings if finding.code == "deck-copy-differs")
    assert stale.problem.fixes[0].evident == is_evident


def test_no_fix_stacks_a_card_on_a_pile_that_does_not_list_it(lint):
    piles = deck(["red", "red#2"], "a", cards=[RED]), deck(["blue"], "b", cards=[BLUE])
    report = lint(game(*piles, definition=sidecar(cards=[RED, BLUE, GREEN])))
    assert [seen[0] for seen in found(report)] == ["stack-differs"]
    assert report.fixes[-1] == []


def test_new_cards_do_not_make_it_evident_to_copy_a_damaged_path(tmp_path):
    damaged = sidecar(face=SHARED["face"] | {"texturePath": ""}, cards=[RED, BLUE, GREEN])
    findings = check(load(write_mod(tmp_path, game(deck(), definition=damaged))))
    (stale,) = (finding for finding in findings if finding.code == "deck-copy-differs")
    assert not any(fix.evident for fix in stale.problem.fixes)
