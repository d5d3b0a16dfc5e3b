"""A scene that is written by hand, and is only partly there."""

import pytest

from tests.support.mods import MANIFEST, manifest, piece, png, setup

ONES = {"x": 1, "y": 1, "z": 1}


def scene(*objects, **keys):
    return {"setup.json": setup(objects=list(objects), **keys)}


@pytest.mark.parametrize(
    ("written", "underlined", "advice"),
    [
        ({}, "{", 'Add "id", "kind" and "position" to it.'),
        ({"kind": "die"}, "{", 'Add "id" and "position" to it.'),
        (piece() | {"position": None}, "null", 'Add "position" to it.'),
        (piece() | {"position": {"x": 0, "y": 0}}, '"position"', 'Add "z" to "position".'),
        (piece() | {"rotation": {"y": 90}}, '"rotation"', 'Add "x" and "z" to "rotation".'),
        (piece() | {"scale": ONES | {"y": 0}}, "0", 'Raise "y" in "scale" above 0.'),
        (piece(materialId=""), '""', 'Fill in "materialId", which is empty.'),
        (piece(customModelAssetId=""), '""', 'Fill in "customModelAssetId", which is empty.'),
        (piece() | {"kind": ""}, '""', 'Fill in "kind", which is empty.'),
        (piece(""), '""', 'Fill in "id", which is empty.'),
        (
            {"id": "a", "scale": dict.fromkeys("xyz", 0.0), "metadata": {"boardImageUrl": ""}},
            "{",
            'Add "kind" and "position" to it. Raise "x", "y" and "z" in "scale" above 0. Fill in "boardImageUrl"',
        ),
    ],
)
def test_a_piece_gets_one_finding_that_names_each_field(lint, layout, written, underlined, advice):
    report = lint(scene(piece("whole"), written), layout)
    assert report == [("setup.json", "incomplete-value", "info", underlined)]
    assert advice in report.messages[0]


def test_each_piece_has_its_own_finding(lint):
    assert len(lint(scene({}, {}))) == 2


@pytest.mark.parametrize(
    "files",
    [
        scene(tableZones=[{"id": "a", "size": {"x": 1}}]),
        scene(environment={"skyboxAssetId": ""}),
        scene(materials=[{"id": "a", "props": {"diffuseMap": "", "aoMap": ""}}]),
        {MANIFEST: manifest(coverImage="")},
        {MANIFEST: manifest(assets=["a.deck.json"]), "a.deck.json": {"id": "a", "face": {"texturePath": ""}}},
    ],
)
def test_other_things_than_pieces(lint, files):
    assert [seen.code for seen in lint(files)] == ["incomplete-value"]


@pytest.mark.parametrize(
    "files",
    [
        scene(tableZones=[{"id": "a", "size": {"x": 1, "z": 1}}]),
        scene(piece(materialId=None) | {"scale": ONES | {"x": -1}, "rotation": None}),
        scene(piece() | {"container": {"source": {"definition": {"kind": "token"}}}}, prefabs=[{"id": "a"}]),
        scene(piece() | {"kind": "card", "material": "cardboard", "containerMode": "stack"}),
        scene(piece(), variants={"deltas": {"quick": {"objects": [{"id": "pawn", "position": {"x": 1}}]}}})
        | {MANIFEST: manifest(variants=[{"id": "quick"}])},
    ],
)
def test_what_published_mods_leave_out(lint, files):
    assert lint(files) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"objects": [{"position": {"x": 1}, "metadata": {"boardImageUrl": ""}}]}', "older-setup"),
        ('{"sceneId": "a", "objects": [{"id": "a", "kind": "die", "positon": {}}]}', "misspelled-key"),
        ('{"sceneId": "a", "objects": [{"id": "a", "kind": "die", "position": [0, 0, 0]}]}', "wrong-type"),
        ('{"sceneId": "a", "objects": [{"id": "a", "kind": "die", "position": ""}]}', "wrong-type"),
        ('{"sceneId": "a", "objects": [{"id": "a", "kind": "die", "position": }]}', "syntax"),
    ],
)
def test_one_cause_gives_one_finding(lint, text, code):
    assert [seen.code for seen in lint({"setup.json": text})] == [code]


@pytest.mark.parametrize("key", ["id", "name"])
def test_the_mod_needs_an_id_and_a_name(lint, key):
    report = lint({MANIFEST: manifest(**{key: ""})})
    assert report == [(MANIFEST, "invalid-value", "error", '""')]
    assert f'"{key}" cannot be empty' in report.messages[0]


@pytest.mark.parametrize("is_there", [False, True])
def test_a_tokens_face_must_reach_players(lint, is_there):
    report = lint(scene(piece(tokenFaceImage="face.png")) | {"face.png": png() if is_there else None})
    assert report == [("setup.json", "undeclared-asset", "error", '"face.png"')]
    assert bool(report.fixed) == is_there
