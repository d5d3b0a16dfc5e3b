"""Keys, types and values, and staying quiet about what is merely new."""

import pytest

from diceytable_ls.schemas.field import Field, root_field
from tests.rules.scenes import ORIGIN, whole_setup
from tests.support.mods import MANIFEST, manifest, piece, png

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
        ({"objects": [{"position": ORIGIN | {"x": "1"}}]}, [("wrong-type", '"1"')]),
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
        ({"objects": [{"physics": {"mass": -1}}, {"physics": {"mass": 0}}]}, [("invalid-value", "-1")]),
        ({"objects": [{"id": "a"}, {"id": "b", "parentId": "c"}]}, [("unknown-reference", '"c"')]),
        ({"objects": [{"id": "b", "parentId": "a"}, {"id": "a", "parentId": None}]}, []),
        ({"objects": [{"parentId": ""}]}, [("incomplete-value", '""')]),
        ({"objects": [], "prefabs": [{"id": "b", "parentId": "gone"}]}, []),
        ({"hierarchyFolders": [{"id": "a"}, {"id": "b", "parentId": "a"}]}, []),
        ({"hierarchyFolders": [{"id": "a", "parentId": "c"}]}, [("unknown-reference", '"c"')]),
        ({"roomSettings": {"game": {"minPlayers": 1, "maxPlayers": 8}}}, []),
    ],
)
def test_setups(lint, layout, keys, expected):
    assert [seen[1::2] for seen in lint({"setup.json": whole_setup(**keys)}, layout)] == expected


def test_a_variants_object_may_hang_on_one_of_the_base_or_of_its_own(lint):
    added = [{"id": "b", "parentId": "a"}, {"id": "c", "parentId": "b"}]
    scene = whole_setup(objects=[{"id": "a"}], variants={"deltas": {"long": {"objects": added}}})
    variants = manifest(entry={"setup": "setup.json"}, variants=[{"id": "long"}])
    assert lint({MANIFEST: variants, "setup.json": scene}) == []


def test_the_rarer_fields_are_known(lint):
    vector, sound = {"x": 1, "y": 90, "z": 1}, {"kind": "builtin", "material": "tile"}
    sounds = dict.fromkeys(["place", "fall", "topple", "board-clear"], sound)
    scene = whole_setup(
        objects=[{"physics": {"collisionSize": vector}, "soundSetOverrides": sounds, "seat": "red"}],
        seatZones=[{"zones": [{"tagFilter": ["chip"]}]}],
        room={"lights": [{"followSkyRotation": True}]},
        scripts=[{"id": "s", "variables": [{"name": "on", "type": "boolean"}]}],
        sceneScriptVars={"s": {"on": {"t": "lit", "v": True}}},
    )
    trigger = {"id": "t", "name": "Goal", "shape": "box", "tag": "goal"}
    trigger |= dict.fromkeys(["position", "rotation", "size"], vector)
    files = {
        "a.meta.json": {"scale": vector, "rotation": vector, "triggers": [trigger]},
        "a.deck.json": {"id": "a", "face": SHEET, "cardFields": [{"key": "suit", "label": "Suit", "options": ["♠"]}]},
        "faces.png": png(),
    }
    keys = manifest(entry={"setup": "setup.json"}, assets=sorted(files), dice=[{"defaultCount": 2}])
    report = lint(files | {MANIFEST: keys, "setup.json": scene})
    assert [seen for seen in report if seen.code != "orphan-sidecar"] == []


@pytest.mark.parametrize("piece_keys", [{"physics": {"collisionScale": 1}}, {"physics": {"collisionShape": "convex"}}])
def test_a_look_alike_that_is_no_slip_gets_no_suggestion(lint, piece_keys):
    report = lint({"setup.json": whole_setup(objects=[piece_keys])})
    assert ([seen.severity for seen in report], report.fixes) == (["hint"], [[]])


@pytest.mark.parametrize(
    ("color", "severity", "fixed"),
    [
        ("#12345", "warning", None),
        ("#12345g", "warning", None),
        ("#ffOO00", "warning", "#ff0000"),
        ("##AABBCC", "warning", "#AABBCC"),
        ("#aabbcc\n", "warning", "#aabbcc"),
        ("#f80", "hint", "#ff8800"),
        ("#aabbccff", "hint", "#aabbcc"),
        ("#aabbcc80", "hint", None),
        ("aabbcc", "hint", "#aabbcc"),
        ("rgb(255, 0, 16)", "hint", "#ff0010"),
        ("rgb(256, 0, 0)", "hint", None),
        ("255", "hint", None),
        ("red", "hint", None),
    ],
)
def test_colors(lint, color, severity, fixed):
    report = lint({"setup.json": whole_setup(objects=[{"color": color}, {"color": "#AbC123"}, {"color": None}])})
    assert [seen[1:3] for seen in report] == [("invalid-color", severity)]
    assert [fix.value("setup.json")["objects"][0]["color"] for fix in report.fixes[0]] == ([fixed] if fixed else [])


@pytest.mark.parametrize(
    ("value", "expected", "added"),
    [
        ({"sides": 6.0, "mode": None}, [], None),
        ({"sides": 6.5}, [("wrong-type", "6.5")], None),
        ({"mode": "odd"}, [("invalid-value", '"odd"')], None),
        ({"other": 1}, [("invalid-value", '"other"')], None),
        ({"mode": "fair"}, [("missing-key", '"rolling"')], {"mode": "fair", "sides": 6}),
    ],
)
def test_a_new_field_needs_only_its_schema(lint, monkeypatch, value, expected, added):
    schema = {
        "properties": {"sides": {"type": "integer", "default": 6}, "mode": {"enum": ["fair"]}},
        "additionalProperties": False,
        "if": {"required": ["mode"], "properties": {"mode": {"const": "fair"}}},
        "then": {"required": ["sides"]},
    }
    monkeypatch.setitem(root_field("manifest").properties, "rolling", Field(schema, optional=True))
    report = lint({MANIFEST: manifest(rolling=value)})
    assert [seen[1::2] for seen in report] == expected
    assert [fix.value(MANIFEST)["rolling"] for fixes in report.fixes for fix in fixes] == ([added] if added else [])


def test_a_new_setup_is_not_an_older_one(lint):
    assert lint({"setup.json": {}}) == []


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
        ({"cards": cards(3), "face": SHEET | {"cardCount": 3}}, [("invalid-value", "info", "3")]),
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
    changed = {"setup.json": whole_setup(objects=[embedded])} if is_embedded else {"main.deck.json": deck | keys}
    # Only one of the two is changed, so they also differ.
    report = [seen for seen in lint(files | {"main.deck.json": deck} | changed) if seen.code != "deck-copy-differs"]
    assert report == [(*changed, *rest) for rest in expected]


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
    assert [seen[1:3] for seen in lint({"setup.json": whole_setup(objects=[piece(**metadata)])})] == [(code, severity)]


@pytest.mark.parametrize(("written", "meant"), [("d6", "die-d6"), ("D20", "die-d20"), ("d8", "die-d8")])
def test_a_die_is_named_in_full(lint, written, meant):
    report = lint({MANIFEST: manifest(dice=[{"preset": written}])})
    assert [seen[1:3] for seen in report] == [("unknown-value", "hint")]
    assert report.messages[0].endswith(f'Did you mean "{meant}"?')
    assert report.fixes[0][0].value(MANIFEST)["dice"] == [{"preset": meant}]


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"players": "2-4"}, 'must be an object in { }, not a string. Write it like {"min": 2, "max": 4}.'),
        ({"capabilities": ["log"]}, 'Write it like {"allowed": ["log"]}.'),
        ({"entry": "scene.json"}, 'Write it like {"setup": "scene.json"}.'),
        ({"screenshots": ["media/a.webp"]}, 'Write it like {"path": "media/a.webp"}.'),
        ({"compatibility": "0.1"}, 'Write it like {"engine": ">=0.1 <1.0"}.'),
        ({"players": {"min": "2"}}, '("min") must be a number, not a string. Write 2.'),
        ({"diceEnabled": "yes"}, "must be true or false, not a string."),
    ],
)
def test_a_wrong_type_shows_the_right_one(lint, keys, advice):
    (message,) = lint({MANIFEST: manifest(**keys)}).messages
    assert message.endswith(advice)
