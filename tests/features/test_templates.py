"""Whole files and whole things from completion. Each test accepts an item and looks at the document."""

import json
import math
from itertools import combinations

import pytest

from tests.support.completion import AS_VSCODE, accept, items_at
from tests.support.mods import CURSOR, MANIFEST, manifest, minified, png, pretty, run, setup, write_mod

SIDECARS = {
    "a.deck.json": "DiceyTable deck",
    "a.die.json": "DiceyTable die",
    "a.meta.json": "DiceyTable model sidecar",
}
FILES = SIDECARS | {MANIFEST: "DiceyTable manifest", "setup.json": "DiceyTable setup"}


def choose(editor, path, text, label):
    """Gives the document without the cursor's mark."""
    at = editor.open(path, text)
    result = accept(editor, path, at, items_at(editor, at)[label])
    if CURSOR in result:
        editor.replace(path, CURSOR, "")
    return editor.text(path)


@pytest.mark.parametrize("profile", ["vscode", "bare"])
@pytest.mark.parametrize("text", ["▮", "{▮}", "{\n  ▮\n}", "{\n  Dic▮\n}"])
@pytest.mark.parametrize("path", FILES)
def test_an_empty_file_completes_to_a_whole_valid_one(tmp_path, join, profile, text, path):
    files = {MANIFEST: manifest(assets=["a.glb", path]), "a.glb": "glTF"} if path in SIDECARS else {}
    write_mod(tmp_path, files | {path: ""})
    editor = join(profile)
    result = choose(editor, path, text, FILES[path])
    assert result == pretty(json.loads(result)) and len(json.loads(result)) >= 5
    # A new deck has no picture yet.
    assert editor.codes(path) == (["incomplete-value"] if path == "a.deck.json" else [])


@pytest.mark.parametrize("profile", ["vscode", "bare"])
@pytest.mark.parametrize(
    ("text", "indent", "line_break"),
    [("{\n    ▮\n}", 4, "\n"), ("{\n\t▮\n}", "\t", "\n"), ("{\r\n  ▮\r\n}", 2, "\r\n")],
)
def test_every_key_is_indented_as_the_editor_indented_the_first(tmp_path, join, profile, text, indent, line_break):
    write_mod(tmp_path)
    result = choose(join(profile), MANIFEST, text, "DiceyTable manifest")
    assert result == pretty(json.loads(result), indent).replace("\n", line_break)


def test_a_new_setup_follows_its_manifest(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: manifest(type="room-pack"), "setup.json": ""})
    scene = json.loads(choose(join(), "setup.json", CURSOR, "DiceyTable setup"))
    assert (scene["schemaVersion"], scene["sceneId"], scene["name"]) == (2, "lanterns", "Lanterns")
    assert scene["roomPack"]["decor"] == []


@pytest.mark.parametrize("profile", ["vscode", "bare"])
@pytest.mark.parametrize("start_with", [CURSOR, "{▮}"])
@pytest.mark.parametrize(
    ("label", "holder"),
    [
        ("New piece", lambda items: {"objects": items}),
        ("New light", lambda items: {"room": {"lights": items}}),
        ("New material", lambda items: {"materials": items}),
    ],
)
def test_two_new_things_are_valid_and_keep_the_layout(tmp_path, join, layout, profile, start_with, label, holder):
    write_mod(tmp_path)
    editor, items = join(profile), []
    for _ in range(2):
        text = layout(setup(**holder([*items, "HERE"]))).replace('"HERE"', start_with)
        result = choose(editor, "setup.json", text, label)
        assert result == layout(json.loads(result))
        scene = json.loads(result)
        items = scene["objects"] or scene.get("materials") or scene["room"]["lights"]
        assert editor.codes("setup.json") == []
        editor.close("setup.json")
    assert len({item["id"] for item in items}) == 2


def lying(kind, height, **keys):
    return {"kind": kind, "position": {"x": 1, "y": height, "z": 1}, **keys}


@pytest.mark.parametrize(
    ("objects", "height"),
    [
        ([], 0.05),
        ([lying("deck", 1.78)], 1.78),
        ([lying("board", 1.78, scale={"x": 2, "y": 0.2, "z": 2})], 1.93),
        ([lying("board", 1.78, scale={"x": 2, "y": 0.2, "z": 2}), lying("token", 1.8)], 1.93),
        ([lying("custom", 2, locked=True, metadata={"customModelAssetId": "board.glb"})], 2.25),
        ([lying("board", 2.07), lying("board", 2.07), lying("token", 2.1600001)], 2.16),
        ([lying("token", 9, parentId="board"), lying("token", "high"), {"position": None}], 0.05),
    ],
)
def test_a_new_piece_lies_at_the_height_of_the_others_and_above_the_board(tmp_path, join, objects, height):
    write_mod(tmp_path)
    text = minified(setup(objects=[*objects, "HERE"])).replace('"HERE"', CURSOR)
    new_piece = json.loads(choose(join(), "setup.json", text, "New piece"))["objects"][-1]
    assert new_piece["position"] == {"x": 0, "y": height, "z": 0}


def test_a_new_piece_does_not_land_on_another(tmp_path, join):
    write_mod(tmp_path)
    editor, objects = join(), [{"kind": "token", "position": {"x": 0.1, "y": 0, "z": -0.1}}]
    for _ in range(6):
        text = minified(setup(objects=[*objects, "HERE"])).replace('"HERE"', CURSOR)
        objects = json.loads(choose(editor, "setup.json", text, "New piece"))["objects"]
        editor.close("setup.json")
    spots = [(one["position"]["x"], one["position"]["z"]) for one in objects]
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > objects[-1]["scale"]["x"]
    assert max(math.hypot(*spot) for spot in spots) < 1


@pytest.mark.parametrize("materials", [{}, {"materials": [{"id": "mat-oak"}]}], ids=["first material", "second"])
def test_a_picture_is_put_on_a_new_piece_in_two_steps(tmp_path, start, layout, materials):
    write_mod(tmp_path, {"art/fox.png": png()})
    editor = start(AS_VSCODE)
    text = layout(setup(objects=["HERE"], **materials)).replace('"HERE"', CURSOR)
    at = editor.open("setup.json", text)
    with_cursor = accept(editor, "setup.json", at, items_at(editor, at)["New piece with a picture"])
    editor.close("setup.json")
    result = choose(editor, "setup.json", with_cursor, "New material with art/fox.png")

    scene = json.loads(result)
    material = scene["materials"][-1]
    assert result == layout(scene)
    assert scene["objects"][0]["metadata"]["materialId"] == material["id"]
    assert (material["name"], material["props"]["diffuseMap"]) == ("fox", "art/fox.png")
    assert json.loads(editor.text(MANIFEST))["assets"] == ["art/fox.png"]
    assert editor.codes("setup.json") == []


def test_in_a_new_game_any_editor_puts_a_picture_on_a_piece(tmp_path, join):
    run(tmp_path, "init")
    (tmp_path / "fox.png").write_bytes(png())
    editor = join()
    text = editor.text("setup.json").replace('"objects": []', f'"objects": [{CURSOR}]')
    at = editor.open("setup.json", text)
    with_cursor = accept(editor, "setup.json", at, items_at(editor, at)["New piece with a picture"])
    editor.close("setup.json")
    scene = json.loads(choose(editor, "setup.json", with_cursor, "New material with fox.png"))
    assert scene["objects"][0]["metadata"]["materialId"] == scene["materials"][0]["id"]


@pytest.mark.parametrize(("pixels", "sides"), [((8, 8), (2, 2)), ((800, 600), (2, 1.5)), ((300, 900), (0.667, 2))])
def test_a_new_board_asks_for_its_picture_and_takes_its_proportions(tmp_path, join, pixels, sides):
    write_mod(tmp_path, {"mat.png": png(*pixels), MANIFEST: manifest(assets=["mat.png"])})
    editor = join()
    at = editor.open("setup.json", minified(setup(objects=["HERE"])).replace('"HERE"', CURSOR))
    with_cursor = accept(editor, "setup.json", at, items_at(editor, at)["New board with a picture"])
    editor.close("setup.json")
    (board,) = json.loads(choose(editor, "setup.json", with_cursor, "mat.png"))["objects"]
    assert board["metadata"] == {"boardImageUrl": "mat.png"}
    assert (board["scale"]["x"], board["scale"]["z"]) == sides
    assert editor.codes("setup.json") == []


@pytest.mark.parametrize(("depth", "picture"), [(3, ""), (2, "old.png")])
def test_a_board_that_has_its_shape_or_its_picture_keeps_its_scale(tmp_path, join, depth, picture):
    write_mod(tmp_path, {"old.png": png(), "mat.png": png(800, 600)})
    board = {"kind": "board", "scale": {"x": 2, "y": 1, "z": depth}, "metadata": {"boardImageUrl": CURSOR + picture}}
    result = json.loads(choose(join(), "setup.json", minified(setup(objects=[board])), "mat.png"))
    assert result["objects"] == [board | {"metadata": {"boardImageUrl": "mat.png"}}]


def test_a_new_die_is_a_piece_and_an_entry_of_the_manifest(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    (die,) = json.loads(choose(editor, "setup.json", minified(setup()).replace("[]", "[▮]"), "New die"))["objects"]
    assert (die["kind"], die["metadata"]["dieSides"]) == ("die", 6)
    text = minified(manifest(dice=["HERE"])).replace('"HERE"', CURSOR)
    assert json.loads(choose(editor, MANIFEST, text, "New die"))["dice"][0]["defaultCount"] == 2
    assert editor.codes("setup.json") == editor.codes(MANIFEST) == []


def test_an_empty_list_on_one_line_is_opened_up(tmp_path, join):
    write_mod(tmp_path)
    result = choose(join(), "setup.json", pretty(setup()).replace("[]", "[▮]"), "New piece")
    assert result == pretty(json.loads(result))


@pytest.mark.parametrize(
    ("members", "label", "expected"),
    [
        ('"pos▮"', "position", {"position": {"x": 0, "y": 0, "z": 0}}),
        ('"sca▮"', "scale", {"scale": {"x": 1, "y": 1, "z": 1}}),
        ('"scale":▮', '{"x":1,"y":1,"z":1}', {"scale": {"x": 1, "y": 1, "z": 1}}),
        ('"scale":{▮}', '{"x":1,"y":1,"z":1}', {"scale": {"x": 1, "y": 1, "z": 1}}),
        ('"stack▮"', "stackCount", {"stackCount": 1}),
        ('"metadata":{"car▮"}', "cards", {"metadata": {"cards": []}}),
    ],
)
def test_the_usual_value_is_inserted(tmp_path, join, members, label, expected):
    write_mod(tmp_path)
    text = minified(setup(objects=[{"HERE": 0}])).replace('"HERE":0', members)
    assert json.loads(choose(join(), "setup.json", text, label))["objects"] == [expected]
