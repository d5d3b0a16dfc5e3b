"""A finding names the thing that it is in, once, in every output."""

import json

import pytest

from tests.support.mods import MANIFEST, manifest, minified, piece, png, run, setup, write_mod

BAD = "#12"
DECK = {"id": "d", "name": "Heroes", "face": {"texturePath": "faces.png", "columns": "5"}}


def findings(root, files):
    write_mod(root, files, minified)
    return json.loads(run(root, "check", "--format", "json").stdout)["findings"]


def painted(**keys):
    return {"id": "p1", "kind": "custom", "position": piece()["position"], "color": BAD} | keys


@pytest.mark.parametrize(
    ("scene", "subject"),
    [
        ({"objects": [piece(), painted(label="rook", displayName="White rook")]}, "Piece 'White rook'"),
        ({"objects": [painted(kind="deck", label="Heroes")]}, "Deck 'Heroes'"),
        ({"objects": [painted(kind="die", label="Lucky")]}, "Die 'Lucky'"),
        ({"objects": [painted()]}, "Piece 'p1'"),
        ({"objects": [painted(label="a\nb\x1b")]}, "Piece 'a\\nb\\u001b'"),
        ({"materials": [{"id": "m", "name": "Oak", "props": {"diffuseMap": "gone.png"}}]}, "Material 'Oak'"),
        ({"room": {"lights": [{"id": "l", "label": "Sun", "color": BAD}]}}, "Light 'Sun'"),
        ({"room": {"lights": [{"id": "l"}, {"color": BAD}]}}, "Light #2"),
        ({"room": {"floor": {"textureAssetId": "gone.png"}}}, "The floor"),
        (
            {"seatZones": [{"seat": "red", "zones": [{"id": "z", "name": "Hand", "position": 1}]}]},
            "Zone 'Hand' in seat 'red'",
        ),
        ({"environment": {"ambientColor": BAD}}, None),
    ],
)
def test_the_subject_comes_from_where_a_finding_stands(tmp_path, scene, subject):
    (found,) = findings(tmp_path, {"setup.json": setup(**scene)})
    assert found["subject"] == subject
    assert subject is None or found["message"].startswith(f"{subject}: ")


def test_a_sidecar_goes_by_its_name_or_else_by_that_of_its_file(tmp_path):
    files = {
        "a.deck.json": DECK,
        "faces.png": png(),
        "models/pawn.meta.json": {"color": BAD},
        "models/pawn.glb": "glTF",
    }
    found = findings(tmp_path, files | {MANIFEST: manifest(assets=list(files))})
    subjects = {one["path"]: one["subject"] for one in found if one["path"] != MANIFEST}
    assert subjects == {"a.deck.json": "Deck 'Heroes'", "models/pawn.meta.json": "Model 'pawn'"}


def test_past_a_lost_bracket_no_piece_is_named(tmp_path):
    text = minified(setup(objects=[piece("pawn"), piece("rook")])).replace('"metadata":{}', '"metadata":{', 1)
    assert [(one["code"], one["subject"]) for one in findings(tmp_path, {"setup.json": text})] == [("syntax", None)]


@pytest.mark.parametrize("output", ["text", "github"])
def test_each_report_says_it_once(tmp_path, output):
    write_mod(tmp_path, {"setup.json": setup(objects=[painted(label="Rook")])})
    assert run(tmp_path, "check", "--format", output).stdout.count("Piece 'Rook': ") == 1
