"""Each test accepts an item and looks at the document."""

import json

import pytest

from tests.support.completion import AS_VSCODE, accept, items_at, shown
from tests.support.mods import CURSOR, MANIFEST, manifest, piece, png, setup, write_files, write_mod
from tests.support.profiles import EDITORS, PROFILES


@pytest.mark.parametrize("profile", [*EDITORS, "bare"])
@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ('{"name":"🎲","type":"▮"}', "game-pack", '{"name":"🎲","type":"game-pack"}'),
        ('{"type": "ga▮rbage"}', "game-pack", '{"type": "game-pack"}'),
        ('{"type": ▮"x"}', "game-pack", '{"type": "game-pack"}'),
        ('{"type": "x"▮}', "game-pack", '{"type": "game-pack"}'),
        ('{"type": ▮}', "game-pack", '{"type": "game-pack"}'),
        ('{"type": ga▮}', "game-pack", '{"type": "game-pack"}'),
        ('{"type": "ga▮}', "game-pack", '{"type": "game-pack"}'),
        ('{"type":"▮,"id":"a"}', "game-pack", '{"type":"game-pack","id":"a"}'),
        ('{\n  "type": "ga▮\n  "id": "a"\n}', "game-pack", '{\n  "type": "game-pack",\n  "id": "a"\n}'),
        ('{\r\n  "type": ▮\r\n  "id": "a"\r\n}', "game-pack", '{\r\n  "type": "game-pack",\r\n  "id": "a"\r\n}'),
        ('{"ty▮}', "type", '{"type":"▮"}'),
        ("{ty▮}", "type", '{"type":"▮"}'),
        ('{"▮"}', "entry", '{"entry":{▮}}'),
        ('{"ty▮":"x"}', "type", '{"type":"x"}'),
        ('{"id":"a"▮}', None, None),
        ("{\n  // a ▮\n}", None, None),
        ('{"assets":[/* ▮ */]}', None, None),
        ('{"players":{▮"min":2}}', "max", '{"players":{"max":▮2,"min":2}}'),
        ('{"id":"a",▮}', "schemaVersion", '{"id":"a","schemaVersion":"▮1.0"}'),
        ('{"compatibility":{▮}}', "engine", '{"compatibility":{"engine":"▮>=0.1 <1.0"}}'),
        ('{"screenshots":[{"crop":null,"pa▮"}]}', "path", '{"screenshots":[{"crop":null,"path":"▮"}]}'),
        ("{▮}", "diceEnabled", '{"diceEnabled":▮false}'),
        ('{"▮"id":"a"}', "type", '{"type":"▮","id":"a"}'),
        ('{"name":"b","ty▮"id":"a"}', "type", '{"name":"b","type":"▮","id":"a"}'),
        ('{"type":"▮"id":"a"}', "game-pack", '{"type":"game-pack","id":"a"}'),
        ('{"assets":["▮"assets/b.png"]}', "assets/a.png", '{"assets":["assets/a.png","assets/b.png"]}'),
        ('{"id":"a",▮}', "assets", '{"id":"a","assets":[▮]}'),
        ('{▮"id":"a"}', "type", '{"type":"▮","id":"a"}'),
        ('{"id":"a","▮","name":"b"}', "type", '{"id":"a","type":"▮","name":"b"}'),
        ('{"id":"a","ty▮,"name":"b"}', "type", '{"id":"a","type":"▮","name":"b"}'),
        ('{"entry":{}▮}', "type", '{"entry":{},"type":"▮"}'),
        ('{\n  "id": "a"\n  ▮\n}', "type", '{\n  "id": "a",\n  "type": "▮"\n}'),
        ('{\n  "id": "a"\n  "ty▮"\n}', "type", '{\n  "id": "a",\n  "type": "▮"\n}'),
        ('{\n  "▮"\n  "id": "a"\n}', "type", '{\n  "type": "▮",\n  "id": "a"\n}'),
        ('{"assets": [▮ "assets/b.png"]}', "assets/a.png", '{"assets": ["assets/a.png", "assets/b.png"]}'),
        ('{"assets": ["assets/b.png", ▮]}', "assets/a.png", '{"assets": ["assets/b.png", "assets/a.png"]}'),
        ('{"assets": ["assets/b.png" ▮]}', "assets/a.png", '{"assets": ["assets/b.png", "assets/a.png"]}'),
        ('{"assets":["assets/▮"]}', "assets/${1}.png", '{"assets":["assets/${1}.png"]}'),
        ('{"assets":["▮', "assets/a.png", '{"assets":["assets/a.png"'),
        ('{"bots":[▮{"id":"a"}]}', "{}", '{"bots":[{▮},{"id":"a"}]}'),
        ('{"diceEnabled":▮}', "true", '{"diceEnabled":true}'),
        ('{"compatibility":{"engine":"^▮"}}', ">=0.1 <1.0", '{"compatibility":{"engine":">=0.1 <1.0"}}'),
        ('{"capabilities":{"allowed":["▮"]}}', "log", '{"capabilities":{"allowed":["log"]}}'),
        (
            '{"plugins":[{"id":"$a}\\\\"}],"pluginSettings":{▮}}',
            "$a}\\",
            '{"plugins":[{"id":"$a}\\\\"}],"pluginSettings":{"$a}\\\\":{▮}}}',
        ),
    ],
)
def test_accepting_an_item(tmp_path, join, profile, text, label, expected):
    write_files(tmp_path, dict.fromkeys(["assets/a.png", "assets/b.png", "assets/${1}.png"], png()))
    editor = join(profile)
    at = editor.open(MANIFEST, text)
    items = items_at(editor, at)
    if label is None:
        assert items == {}
        return
    item = items[label]
    # Editors match the filter text against what stands between the start of the edit and the cursor.
    assert item["filterText"].startswith('"') == editor.covered(MANIFEST, item["textEdit"]["range"]).startswith('"')
    has_snippets = profile in ("vscode", "neovim")
    assert accept(editor, MANIFEST, at, item) == (expected if has_snippets else expected.replace(CURSOR, ""))


def test_required_keys_come_first_and_present_ones_are_hidden(join):
    editor = join()
    items = items_at(editor, editor.open(MANIFEST, '{"name":"a","license":"b",▮}'))
    labels = sorted(items, key=lambda label: items[label]["sortText"])
    assert set(labels[:4]) == {"schemaVersion", "id", "version", "type"}
    assert "assets" in labels and {"name", "license"}.isdisjoint(labels)
    assert items["type"]["documentation"]["kind"] == "markdown"


@pytest.mark.parametrize(
    ("path", "where", "expected"),
    [
        (MANIFEST, '"main.js"', ["main.js"]),
        (MANIFEST, '"art/icon.png"', ["art/icon.png", "art/new.png"]),
        ("setup.json", '"art/board.png"', ["art/board.png", "art/icon.png", "art/new.png"]),
        ("setup.json", '"models/a/pawn.glb"', ["models/a/pawn.glb", "models/ab/king.glb"]),
        ("setup.json", '"{turn', ["{turn|art/board.png}", "{turn|art/icon.png}", "{turn|art/new.png}"]),
        ("setup.json", '"quick"', ["quick"]),
        ("models/a/pawn.meta.json", '"mat-1"', ["mat-1"]),
    ],
)
def test_only_what_fits_the_field_is_offered(furnished, join, path, where, expected):
    write_files(furnished, {"art/new.png": png(), "screenshots/a.json": {}, "README.md": "", ".hidden.png": png()})
    editor = join()
    assert list(items_at(editor, editor.at(path, where))) == expected


def test_an_id_is_found_by_its_human_name(furnished, join):
    editor = join()
    item = items_at(editor, editor.at("models/a/pawn.meta.json", '"mat-1"'))["mat-1"]
    assert item["detail"] == "Oak" and "Oak" in item["filterText"]


def test_an_object_is_not_offered_as_its_own_parent(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    scene = setup(objects=[{"id": "board"}, {"id": "pawn", "parentId": CURSOR}])
    assert list(items_at(editor, editor.open("setup.json", json.dumps(scene, ensure_ascii=False)))) == ["board"]


def test_a_long_list_is_narrowed_by_what_is_typed(tmp_path, join):
    write_mod(tmp_path, {f"art/{number}.png": b"" for number in range(1100)})
    editor = join()
    result = editor.request("textDocument/completion", editor.open(MANIFEST, '{"assets":["art/999▮"]}'))
    assert result["isIncomplete"] and [item["label"] for item in result["items"]] == ["art/999.png"]


@pytest.mark.parametrize("profile", ["vscode", "bare"])
@pytest.mark.parametrize("text", ["▮", "man▮", "\r\n▮\r\n", "{▮}", "{\n  ▮\n}\n"])
def test_an_empty_manifest_completes_to_a_clean_one(tmp_path, join, profile, text):
    write_mod(tmp_path, {MANIFEST: ""})
    editor = join(profile)
    at = editor.open(MANIFEST, text)
    result = accept(editor, MANIFEST, at, items_at(editor, at)["DiceyTable manifest"])
    assert json.loads(result)["entry"] == manifest()["entry"]
    assert editor.all_findings() == {}


@pytest.fixture
def pictures(tmp_path):
    paths = ["textures/lake.png", "textures/river.png", "textures/road.png"]
    write_mod(tmp_path, {MANIFEST: manifest(assets=paths)} | dict.fromkeys(paths, png()))
    return paths


def board(value):
    return '{"objects":[{"metadata":{"boardImageUrl":%s}}]}' % value  # noqa: UP031 - Braces would all be doubled.


@pytest.mark.parametrize("profile", ["vscode", "neovim"])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('"textures/river.png▮"', ["textures/river.png", "textures/lake.png", "textures/road.png"]),
        ('"textures/ri▮ver.png"', ["textures/river.png", "textures/lake.png", "textures/road.png"]),
        ('"gone.jpg▮"', ["textures/lake.png", "textures/river.png", "textures/road.png"]),
        ("null▮", ["textures/lake.png", "textures/river.png", "textures/road.png"]),
        ('"textures/ri▮"', ["textures/river.png"]),
    ],
)
def test_a_finished_or_wrong_value_can_be_replaced_and_a_half_typed_one_narrows(
    pictures, join, profile, value, expected
):
    editor = join(profile)
    at = editor.open("setup.json", board(value))
    assert shown(editor, "setup.json", at) == expected
    assert accept(editor, "setup.json", at, items_at(editor, at)[expected[-1]]) == board(f'"{expected[-1]}"')


@pytest.mark.parametrize("context", [{"triggerKind": 2, "triggerCharacter": '"'}, {"triggerKind": 3}])
def test_typing_on_never_brings_up_what_does_not_match(pictures, join, context):
    editor = join()
    at = editor.open("setup.json", board('"gone.jpg"▮'))
    assert editor.request("textDocument/completion", at)["isIncomplete"]
    assert shown(editor, "setup.json", at | {"context": context}) == []


def test_an_example_is_not_pressed_on_the_authors_own_text(join):
    editor = join()
    assert shown(editor, MANIFEST, editor.open(MANIFEST, '{"license":"GPL▮"}')) == []


@pytest.mark.parametrize(
    ("engine", "best"), [("^0.1", ">=0.1 <1.0"), ("latest", ">=0.1 <1.0"), (">=0.1 <=1.0", ">=0.1 <1.1")]
)
def test_completion_the_hover_and_the_fix_give_one_engine_range(tmp_path, join, engine, best):
    write_mod(tmp_path)
    editor = join()
    at = editor.open(MANIFEST, json.dumps(manifest()).replace(">=0.1 <1.0", engine + CURSOR))
    (finding,) = editor.diagnostics(MANIFEST)
    asked = editor.document(MANIFEST) | {"range": finding["range"], "context": {"diagnostics": [finding]}}
    assert editor.request("textDocument/codeAction", asked)[0]["title"] == f'Set the engine range to "{best}"'
    assert shown(editor, MANIFEST, at)[0] == best
    said = editor.request("textDocument/hover", at)["contents"]["value"]
    assert f"Write `{best}`." in said and said.count("Write") == 1


def command_of(editor, text, key):
    item = items_at(editor, editor.open(MANIFEST, text))[key]
    editor.close(MANIFEST)
    return item.get("command", {}).get("command")


def test_a_key_opens_its_values_if_it_has_any(start):
    editor = start(options={"suggestCommand": "list"})
    for key in ("type", "coverImage", "entry", "assets"):
        assert command_of(editor, '{"id":"a",▮}', key) == "list"
    assert command_of(editor, '{"bots":[{"id":"a",▮}]}', "handler") == "list"
    assert command_of(editor, '{"id":"a",▮}', "summary") is None
    assert command_of(editor, '{"ty▮":"room-pack"}', "type") is None


@pytest.mark.parametrize("options", [None, {"suggestCommand": 1}])
def test_a_client_that_names_no_suggest_command_is_given_none(start, options):
    assert command_of(start(options=options), '{"id":"a",▮}', "type") is None


@pytest.mark.parametrize(
    ("keys", "declared"),
    [({}, ["models/pawn.glb", "models/pawn.meta.json"]), ({"excludedAssets": ["models/pawn.glb"]}, [])],
)
def test_accepting_an_undeclared_path_declares_it(tmp_path, start, keys, declared):
    path = "models/pawn.glb"
    scene = setup(objects=[piece(customModelAssetId=CURSOR)])
    write_mod(tmp_path, {MANIFEST: manifest(**keys), path: "model", "models/pawn.meta.json": {}})
    editor = start(AS_VSCODE)
    at = editor.open("setup.json", json.dumps(scene, ensure_ascii=False))
    accept(editor, "setup.json", at, items_at(editor, at)[path])
    assert json.loads(editor.text(MANIFEST))["assets"] == declared


def test_a_client_that_takes_no_edits_is_given_no_command(tmp_path, join):
    write_mod(tmp_path, {"a.png": png()})
    editor = join("bare")
    assert "command" not in items_at(editor, editor.open("setup.json", board('"▮"')))["a.png"]


@pytest.mark.parametrize(("announced", "kind"), [(None, 12), (list(range(1, 26)), 20)])
def test_a_late_kind_goes_only_to_a_client_that_announces_it(tmp_path, start, announced, kind):
    completion = {"completionItemKind": {"valueSet": announced}} if announced else {}
    editor = start(PROFILES["bare"] | {"textDocument": {"completion": completion}})
    assert items_at(editor, editor.open(MANIFEST, '{"type":"▮"}'))["game-pack"]["kind"] == kind


def test_an_entry_without_a_file_is_offered_its_usual_name(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    items = items_at(editor, editor.open(MANIFEST, '{"entry":{"script":"▮"}}'))
    assert [(label, item["detail"]) for label, item in items.items()] == [("scripts/main.js", "Does not exist yet")]


def test_a_closed_manifest_in_another_encoding_is_not_handed_to_the_editor(tmp_path, join):
    head = json.dumps(manifest(name="Café"), ensure_ascii=False).encode("cp1252")
    write_mod(tmp_path, {MANIFEST: head, "a.png": png()})
    editor = join()
    at = editor.open("setup.json", board('"▮"'))
    item = items_at(editor, at)["a.png"]
    accept(editor, "setup.json", at, item)
    assert "command" in item and (tmp_path / MANIFEST).read_bytes() == head
