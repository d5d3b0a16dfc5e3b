"""Each test accepts an item and looks at the document."""

import json
import re

import pytest

from tests.support.mods import CURSOR, MANIFEST, manifest, png, write_files, write_mod
from tests.support.profiles import EDITORS

# An escape, a tab stop, or a placeholder.
SNIPPET_SYNTAX = re.compile(r"\\([$}\\])|\$\d+|\$\{\d+:(\w+)\}")


def items_at(editor, at):
    return {item["label"]: item for item in editor.request("textDocument/completion", at)["items"]}


def accept(editor, path, at, item):
    """Gives the document, with the cursor marked if a snippet placed it."""
    edit = item["textEdit"]
    start, end = edit["range"]["start"], edit["range"]["end"]
    assert start["line"] == end["line"] == at["position"]["line"]
    assert start["character"] <= at["position"]["character"] <= end["character"]
    if item.get("insertTextFormat") == 2:
        assert editor.capabilities["textDocument"]["completion"]["completionItem"]["snippetSupport"]
        assert not re.search(r"[$}\\]", SNIPPET_SYNTAX.sub("", edit["newText"]))
        edit = edit | {"newText": SNIPPET_SYNTAX.sub(lambda at: at[1] or CURSOR + (at[2] or ""), edit["newText"])}
    editor.apply_text_edits(path, [edit, *item.get("additionalTextEdits", [])])
    return editor.text(path)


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
        ('{"players":{▮"min":2}}', "max", '{"players":{"max":▮0,"min":2}}'),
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
