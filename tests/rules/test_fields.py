"""Keys, types and values, and staying quiet about what is merely new."""

import pytest

from tests.support.mods import MANIFEST, manifest, piece, png, setup

SHEET = {"texturePath": "faces.png", "columns": 2, "rows": 2}


def material(**props):
    return {"materials": [{"id": "oak", "props": props}]}


@pytest.mark.parametrize(
    ("keys", "code", "severity", "token", "fixed"),
    [
        ({"schemaVersion": 1}, "wrong-type", "error", "1", {"schemaVersion": "1.0"}),
        ({"players": {"min": "2"}}, "wrong-type", "error", '"2"', {"players": {"min": 2}}),
        ({"players": {"min": True}}, "wrong-type", "error", "true", None),
        ({"tags": "cards"}, "wrong-type", "error", '"cards"', {"tags": ["cards"]}),
        ({"diceEnabled": "true"}, "wrong-type", "error", '"true"', {"diceEnabled": True}),
        ({"name": None}, "wrong-type", "error", "null", None),
        ({"entry": "setup.json"}, "wrong-type", "error", '"setup.json"', None),
        ({"screenshots": [{"alt": "x"}]}, "missing-key", "error", "{", {"screenshots": [{"alt": "x", "path": ""}]}),
        ({"players": {"min": 4, "max": 2}}, "invalid-value", "error", "4", None),
        ({"players": {"min": 2, "max": -1}}, "invalid-value", "error", "-1", None),
        ({"type": "gamepack"}, "unknown-mod-type", "warning", '"gamepack"', {"type": "game-pack"}),
        ({"type": "room"}, "unknown-mod-type", "warning", '"room"', {"type": "room-pack"}),
        ({"version": ..., "verison": "1.0.0"}, "misspelled-key", "warning", '"verison"', {"version": "1.0.0"}),
        ({"cover_image": None}, "misspelled-key", "warning", '"cover_image"', {"coverImage": None}),
        (
            {"entry": {"Setup": "setup.json"}},
            "misspelled-key",
            "warning",
            '"Setup"',
            {"entry": {"setup": "setup.json"}},
        ),
        ({"license": "MIT", "licence": "MIT"}, "unknown-key", "hint", '"licence"', None),
        ({"rules": [{"kind": "vidoe"}]}, "misspelled-value", "warning", '"vidoe"', {"rules": [{"kind": "video"}]}),
        ({"rules": [{"kind": "pdf"}, {"kind": "pdf"}]}, "unknown-value", "hint", '"pdf"', None),
        ({"version": "v1.2"}, "version-not-semver", "warning", '"v1.2"', {"version": "1.2.0"}),
        ({"version": "1.02.0"}, "version-not-semver", "warning", '"1.02.0"', {"version": "1.2.0"}),
        ({"version": "1.0.0\n"}, "version-not-semver", "warning", '"1.0.0\\n"', {"version": "1.0.0"}),
        ({"version": "١.٠.٠"}, "version-not-semver", "warning", '"١.٠.٠"', None),
    ],
)
def test_one_finding_on_the_token(lint, layout, keys, code, severity, token, fixed):
    report = lint({MANIFEST: manifest(**keys)}, layout)
    assert report == [(MANIFEST, code, severity, token)]
    assert [fix.value(MANIFEST) for fix in report.fixes[0][:1]] == ([manifest(**fixed)] if fixed else [])
    assert not report.fixed


@pytest.mark.parametrize("key", ["schemaVersion", "id", "name", "version", "type"])
def test_required_keys(lint, layout, key):
    report = lint({MANIFEST: manifest(**{key: ...})}, layout)
    assert report == [(MANIFEST, "missing-key", "error", "{")]
    assert report.fixes[0][0].value(MANIFEST)[key].lower() == manifest()[key].lower()


@pytest.mark.parametrize("text", ["[]", "null", '"x"', "7"])
def test_a_manifest_that_is_no_object(lint, text):
    assert lint({MANIFEST: text}) == [(MANIFEST, "wrong-type", "error", text)]


@pytest.mark.parametrize(
    "keys",
    [
        {"$schema": "manifest.schema.json"},
        {"version": "1.0.0-rc.1+build.5", "id": "Lanterns", "type": "room-pack"},
        {"players": {"min": 2, "max": 2}, "dice": [{"preset": "die-d8"}], "credits": [{"paths": ["gone.png"]}]},
        {"plugins": [{"id": "tides"}], "pluginSettings": {"tides": {"nmae": 1}}},
    ],
)
def test_clean_manifests(lint, keys):
    assert lint({MANIFEST: manifest(**keys)}) == []


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"objects": [{"position": {"x": "1"}}]}, [("wrong-type", '"1"')]),
        ({"objects": [{"lable": "A"}]}, [("misspelled-key", '"lable"')]),
        ({"objects": [{"kind": "Token"}]}, [("misspelled-value", '"Token"')]),
        ({"objects": [{"glow": 1}, {"glow": 2}], "glow": 3}, [("unknown-key", '"glow"')]),
        ({"objects": [piece(customModelAssetID=None)]}, [("misspelled-key", '"customModelAssetID"')]),
        (material(offsetZ=1, aoMapChannel="r"), [("unknown-key", '"offsetZ"'), ("unknown-key", '"aoMapChannel"')]),
        (material(useEnvMap=True, toneMap="aces"), [("unknown-key", '"useEnvMap"'), ("unknown-key", '"toneMap"')]),
        ({"room": {"lights": [{"shadowType": "pcf5"}]}}, [("unknown-value", '"pcf5"')]),
        ({"objects": [piece(card=1, enable=1, buttons=[], scriptIds=[], scriptVars={"lable": None})]}, []),
        ({"scripts": [{"id": "s", "variables": [{"default": value} for value in (1, "a", [], {}, None)]}]}, []),
        ({"objects": [{"parentId": 7, "ownerSeat": {"seat": "red"}}]}, []),
        ({"roomSettings": {"game": {"minPlayers": 1, "maxPlayers": 8}}}, []),
    ],
)
def test_setups(lint, layout, keys, expected):
    assert [seen[1::2] for seen in lint({"setup.json": setup(**keys)}, layout)] == expected


def test_an_older_setup_gets_path_checks_and_one_info(lint):
    report = lint({"setup.json": {"objects": 7, "pieces": [{"label": "a.png", "modelPath": "gone.glb"}]}})
    assert [seen[1:] for seen in report] == [("older-setup", "info", "{"), ("undeclared-asset", "error", '"gone.glb"')]


def cards(*faces):
    return [{"cardId": f"card-{index}", "faceIndex": face} for index, face in enumerate(faces)]


@pytest.mark.parametrize("is_embedded", [False, True])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"cards": cards(0, 3, 3)}, []),
        ({"cards": cards(0, 4, 5)}, [("invalid-value", "error", "4")]),
        ({"cards": [{"faceIndex": 4}]}, [("invalid-value", "error", "4")]),
        ({"cards": cards(-1)}, [("invalid-value", "error", "-1")]),
        ({"cards": cards(7), "extraFaceSheets": [SHEET]}, []),
        ({"cards": cards(8), "extraFaceSheets": [SHEET]}, [("invalid-value", "error", "8")]),
        ({"cards": cards(0), "face": SHEET | {"cardCount": 4}}, []),
        ({"cards": cards(3), "face": SHEET | {"cardCount": 3}}, [("invalid-value", "hint", "3")]),
        ({"cards": cards(4), "face": SHEET | {"cardCount": 5}}, [("invalid-value", "error", "5")]),
        ({"cards": cards(9), "face": SHEET | {"rows": 0}}, [("invalid-value", "error", "0")]),
        ({"cards": cards(9), "face": SHEET | {"rows": None}}, []),
        ({"cards": cards(7), "extraFaceSheet": [SHEET]}, [("misspelled-key", "warning", '"extraFaceSheet"')]),
        ({"cards": [None], "extraFaceSheets": None}, [("wrong-type", "error", "null")]),
        ({"cards": [{"cardId": "card-1"}, {"cardId": "card-1#2"}]}, []),
    ],
)
def test_decks(lint, is_embedded, keys, expected):
    deck = {"id": "main", "face": SHEET}
    files = {MANIFEST: manifest(assets=["faces.png", "main.deck.json"]), "faces.png": png()}
    embedded = piece(customDeck={"definitionId": "main", "face": SHEET} | keys)
    changed = {"setup.json": setup(objects=[embedded])} if is_embedded else {"main.deck.json": deck | keys}
    assert lint(files | {"main.deck.json": deck} | changed) == [(*changed, *rest) for rest in expected]


@pytest.mark.parametrize(
    ("metadata", "code", "severity"),
    [
        ({"chipValue": "5"}, "wrong-type", "hint"),
        ({"chip_value": 5}, "misspelled-key", "hint"),
        ({"boardImageUrl": 5}, "wrong-type", "error"),
        ({"boardImageURL": "builtin:a"}, "misspelled-key", "warning"),
    ],
)
def test_a_plain_key_in_metadata_may_be_the_authors_own(lint, metadata, code, severity):
    assert [seen[1:3] for seen in lint({"setup.json": setup(objects=[piece(**metadata)])})] == [(code, severity)]
