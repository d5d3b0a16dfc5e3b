"""Quick fixes, fixing all, and changes of layout."""

import json

import pytest

from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, snapshot, write_files, write_mod

LEGACY = "gametable.mod.json"
EXPAND, COMPACT = "source.diceytable.expand", "source.diceytable.compact"
BOARD = {"setup.json": setup(name="🎲", objects=[piece(boardImageUrl="art/b.png")]), "art/b.png": png()}
SCRIPTED = {"setup": "setup.json", "script": "main.js"}


def actions_at(editor, path, place=None, *, only="quickfix", diagnostics=()):
    context = {"diagnostics": list(diagnostics), "only": [only]}
    params = editor.document(path) | {"range": place or editor.range(path, 0, 0), "context": context}
    return editor.request("textDocument/codeAction", params)


def fixes_for(editor, path, code):
    found = [one for one in editor.diagnostics(path) if one["code"] == code]
    actions = actions_at(editor, path, found[0]["range"])
    return [one for one in actions if all(about["code"] == code for about in one.get("diagnostics", []))]


def perform(editor, action):
    if "edit" in action:
        assert ("documentChanges" in action["edit"]) == (editor.capabilities != {} and editor.encoding != "utf-8")
        editor.apply(action["edit"])
    command = action if "arguments" in action else action.get("command")
    assert (command is action) == (editor.capabilities == {})
    if command:
        known = len(editor.received)
        editor.request("workspace/executeCommand", {"command": command["command"], "arguments": command["arguments"]})
        for message in editor.received[known:]:
            if message["method"] == "workspace/applyEdit":
                editor.apply(message["params"]["edit"])


def engine(text):
    return {MANIFEST: manifest(compatibility={"engine": text})}


def calling(script, **keys):
    return {MANIFEST: manifest(entry=SCRIPTED, **keys), "main.js": script}


# The mod, where its finding shows, its code, and what the first fix writes.
FIXABLE = [
    (engine("^0.1"), MANIFEST, "engine-unchecked", ">=0.1 <1.0"),
    (engine("^0.5"), MANIFEST, "engine-unchecked", ">=0.1 <1.0"),
    (engine(">=0.1 <=1.0"), MANIFEST, "engine-ignored-text", ">=0.1 <1.1"),
    (engine(">=0.1"), MANIFEST, "engine-open-range", ">=0.1 <1.0"),
    (engine(">=0.5 <0.9"), MANIFEST, "engine-incompatible", ">=0.1 <"),
    ({MANIFEST: manifest(compatibility=...)}, MANIFEST, "engine-missing", ">=0.1 <1.0"),
    ({MANIFEST: manifest(version=...)}, MANIFEST, "missing-key", "version"),
    ({MANIFEST: manifest(type="game_pack")}, MANIFEST, "unknown-mod-type", "game-pack"),
    ({MANIFEST: manifest(licence="MIT")}, MANIFEST, "misspelled-key", "license"),
    ({MANIFEST: manifest(assets=["gone.png"])}, MANIFEST, "missing-file", ""),
    ({MANIFEST: manifest(entry={})}, MANIFEST, "inert-mod", "setup.json"),
    ({"assets/a.png": png()}, MANIFEST, "undeclared-file", "assets/a.png"),
    (BOARD, "setup.json", "undeclared-asset", "art/b.png"),
    (BOARD | {MANIFEST: manifest(assets=["art/b.png"] * 2)}, MANIFEST, "duplicate-asset", ""),
    (BOARD | {MANIFEST: manifest(assets=["art/B.png"])}, MANIFEST, "path-case", "art/b.png"),
    (BOARD | {MANIFEST: manifest(assets=["art\\b.png"])}, MANIFEST, "invalid-path", "art/b.png"),
    ({LEGACY: manifest(version="0.0.1")}, LEGACY, "legacy-manifest-differs", "1.0"),
    (
        {"setup.json": setup(materials=[{"id": "walnut"}], objects=[piece(materialId="wallnut")])},
        "setup.json",
        "unknown-reference",
        "walnut",
    ),
    (calling("api.sendToHost(1)", capabilities={"allowed": []}), "main.js", "missing-capability", "host-message"),
    (
        calling('api.callPlugin("cards", "draw")', capabilities={"allowed": ["plugin-call"]}),
        "main.js",
        "undeclared-plugin-call",
        "draw",
    ),
    ({"setup.json": minified(setup())[:-1] + ",}"}, "setup.json", "syntax", ""),
    ({"setup.json": pretty(setup()).replace(",", "", 1)}, "setup.json", "syntax", ","),
    ({"setup.json": '{"objects":[],' + minified(setup())[1:]}, "setup.json", "duplicate-key", ""),
    ({"setup.json": pretty(setup()).encode("utf-8-sig")}, "setup.json", "encoding", ""),
]


@pytest.mark.parametrize("files", [{}, {"setup.json": BOARD["setup.json"]}], ids=["unused", "used"])
def test_dropping_a_missing_file_is_never_preferred(tmp_path, join, files):
    write_mod(tmp_path, files | {MANIFEST: manifest(assets=["art/b.png"])})
    editor = join()
    editor.open(MANIFEST)
    assert [one.get("isPreferred", False) for one in fixes_for(editor, MANIFEST, "missing-file")] == [False]


@pytest.mark.parametrize("profile", ["vscode", "bare"])
@pytest.mark.parametrize(("files", "path", "code", "written"), FIXABLE, ids=[case[2] for case in FIXABLE])
def test_every_offered_fix_parses_and_ends_its_finding(tmp_path, join, layout, profile, files, path, code, written):
    def fresh(name):
        editor = join(profile)
        editor.root = write_mod(tmp_path / name, files, layout)
        editor.open(path)
        return editor

    offered = fixes_for(fresh("first"), path, code)
    first = offered[0]
    assert written in json.dumps(first.get("edit") or first.get("arguments"))
    # A command cannot say that it is preferred. For these codes, nothing tells what the author meant.
    unsure = ("missing-key", "undeclared-file", "missing-file", "legacy-manifest-differs")
    has_preferred = profile != "bare" and code not in unsure
    assert [one for one in offered if one.get("isPreferred")] == ([first] if has_preferred else [])
    for index in range(len(offered)):
        editor = fresh(str(index))
        perform(editor, fixes_for(editor, path, code)[index])
        assert code not in editor.codes(path), offered[index]["title"]
        assert all(json.loads(editor.text(name)) for name in snapshot(editor.root) if name.endswith(".json"))


@pytest.mark.parametrize("profile", ["vscode", "neovim", "emacs", "bare"])
@pytest.mark.parametrize("style", [minified, pretty, lambda value: pretty(value, "\t").replace("\n", "\r\n")])
def test_declaring_keeps_the_layout_the_order_and_the_legacy_copy(tmp_path, join, profile, style):
    def head(*assets):
        return {"summary": "🎲"} | manifest(assets=list(assets))

    files = {"setup.json": setup(objects=[piece(customModelAssetId="m.glb")]), "m.meta.json": {}}
    files |= dict.fromkeys(["a.glb", "m.glb", "z.glb"], b"glTF")
    write_mod(tmp_path, files | dict.fromkeys([MANIFEST, LEGACY], head("a.glb", "z.glb")), style)
    editor = join(profile)
    editor.open("setup.json")
    perform(editor, fixes_for(editor, "setup.json", "undeclared-asset")[0])
    assert editor.text(MANIFEST) == editor.text(LEGACY) == style(head("a.glb", "m.glb", "m.meta.json", "z.glb"))


def test_declare_all_leaves_out_what_may_not_be_declared(tmp_path, join, layout):
    paths = ["a.png", "b.png", "absent.png", "screenshots/c.png"]
    scene = setup(objects=[piece(path, boardImageUrl=path) for path in paths])
    write_mod(tmp_path, {"setup.json": scene} | dict.fromkeys(paths, png()) | {"absent.png": None}, layout)
    editor = join()
    editor.open("setup.json")
    for refused in editor.diagnostics("setup.json")[2:]:
        assert not any("Declare" in one["title"] for one in actions_at(editor, "setup.json", refused["range"]))
    action = fixes_for(editor, "setup.json", "undeclared-asset")[-1]
    assert action["title"] == "Declare all 2 undeclared files in assets"
    perform(editor, action)
    assert editor.text(MANIFEST) == layout(manifest(assets=["a.png", "b.png"]))


def test_a_fix_edits_the_file_as_it_is_now_even_if_no_one_told_us(tmp_path, join):
    write_mod(tmp_path, BOARD)
    editor = join("neovim")
    editor.open("setup.json")
    (found,) = editor.diagnostics("setup.json")
    write_files(tmp_path, {MANIFEST: manifest()}, minified)
    perform(editor, actions_at(editor, "setup.json", found["range"])[0])
    assert editor.text(MANIFEST) == minified(manifest(assets=["art/b.png"]))


def test_a_finding_that_the_client_names_is_fixed_from_beside_it(tmp_path, join):
    write_mod(tmp_path, engine("^0.1"), minified)
    editor = join("neovim")
    editor.open(MANIFEST)
    assert actions_at(editor, MANIFEST) == []
    assert len(actions_at(editor, MANIFEST, diagnostics=editor.diagnostics(MANIFEST))) == 2


@pytest.mark.parametrize("only", ["quickfix", "source.fixAll"])
def test_a_wide_manifest_and_its_copy_are_saved_as_utf8(tmp_path, join, only):
    text = pretty(manifest(summary="🎲")).replace("\n", "\r\n")
    write_mod(tmp_path, dict.fromkeys([MANIFEST, LEGACY], text.encode("utf-16")))
    editor = join()
    editor.open("setup.json")
    (found,) = editor.diagnostics(MANIFEST)
    perform(editor, *actions_at(editor, MANIFEST, found["range"], only=only))
    assert (tmp_path / MANIFEST).read_bytes() == (tmp_path / LEGACY).read_bytes() == text.encode()
    assert editor.all_findings() == {}


def test_saving_as_utf8_touches_only_a_mods_text_files(tmp_path, join):
    write_mod(tmp_path / "mod", {"a.png": png()})
    write_files(tmp_path, {"setup.json": "{}".encode("utf-16")})
    before, editor = snapshot(tmp_path), join()
    uris = [editor.uri(path) for path in ("mod/a.png", "setup.json", "mod/absent.json")]
    editor.request("workspace/executeCommand", {"command": "diceytable.saveAsUtf8", "arguments": uris})
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("profile", ["vscode", "neovim", "bare"])
def test_fix_all_applies_the_safe_fixes_and_no_others(tmp_path, join, layout, profile):
    scene = setup(name="🎲", objects=[piece(boardImageUrl="./art/B.png")])
    head = manifest(compatibility={"engine": "^0.1"}, licence="MIT")
    write_mod(tmp_path, BOARD | {MANIFEST: head, "setup.json": layout(scene)[:-1] + ",}"}, layout)
    editor = join(profile)
    editor.open("setup.json")
    perform(editor, *actions_at(editor, "setup.json", only="source.fixAll"))
    assert editor.text("setup.json") == layout(BOARD["setup.json"])
    assert editor.text(MANIFEST) == layout(head | {"compatibility": {"engine": ">=0.1 <1.0"}, "assets": ["art/b.png"]})
    assert actions_at(editor, "setup.json", only="source.fixAll") == []


@pytest.mark.parametrize("profile", ["vscode", "neovim", "emacs", "bare"])
def test_expand_and_compact_give_back_the_same_bytes(tmp_path, join, profile):
    text = '{"sceneId":"🎲 \\u00e9, {a}","objects":[],"x":[1.0,1E5,-0]}'
    write_mod(tmp_path, {"setup.json": text})
    editor = join(profile)
    editor.open("setup.json")
    assert actions_at(editor, "setup.json", only=COMPACT) == []
    perform(editor, *actions_at(editor, "setup.json", only=EXPAND))
    assert '\n  "x": [\n    1.0,\n    1E5,' in editor.text("setup.json")
    perform(editor, *actions_at(editor, "setup.json", only=COMPACT))
    assert editor.text("setup.json") == text


@pytest.mark.parametrize(
    ("text", "spaces", "expected"),
    [
        ('{"a":"🎲",\n"b":[1.0]}', True, '{\n    "a": "🎲",\n    "b": [\n        1.0\n    ]\n}'),
        ('{"a":1,\r\n"b":{}}\r\n', False, '{\r\n\t"a": 1,\r\n\t"b": {}\r\n}\r\n'),
        ('{"a":1, "b":2}\n', True, None),
        ('{"a":1\n"b":2}', True, None),
    ],
    ids=["tidied", "crlf-and-tabs", "minified", "broken"],
)
def test_formatting(tmp_path, join, text, spaces, expected):
    write_mod(tmp_path)
    editor = join()
    editor.open("setup.json", text)
    params = editor.document("setup.json") | {"options": {"tabSize": 4, "insertSpaces": spaces}}
    editor.apply_text_edits("setup.json", editor.request("textDocument/formatting", params))
    assert editor.text("setup.json") == (expected or text)


def test_nothing_is_offered_in_a_merge_conflict(tmp_path, join):
    conflict = '<<<<<<< ours\n  "tags": ["a",],\n=======\n  "tags": [],\n>>>>>>> theirs\n  "id"'
    write_mod(tmp_path, BOARD | {MANIFEST: pretty(engine("^0.1")[MANIFEST]).replace('  "id"', conflict)})
    editor = join()
    for path in (MANIFEST, "setup.json"):
        everything = editor.range(path, 0, len(editor.text(path)))
        for kind in ("quickfix", "source.fixAll"):
            assert actions_at(editor, path, everything, only=kind) == []
    assert actions_at(editor, MANIFEST, only="source") == []


def formatted(editor, path, **options):
    params = editor.document(path) | {"options": {"tabSize": 2, "insertSpaces": True} | options}
    editor.apply_text_edits(path, editor.request("textDocument/formatting", params))
    return editor.text(path)


@pytest.mark.parametrize(
    ("ending", "options", "expected"),
    [
        ("", {}, ""),
        ("", {"insertFinalNewline": True}, "\r\n"),
        ("\r\n\r\n", {"insertFinalNewline": True}, "\r\n\r\n"),
        ("\r\n\r\n", {"trimFinalNewlines": True}, "\r\n"),
        ("", {"trimFinalNewlines": True}, ""),
        (" \r\n\t", {"trimTrailingWhitespace": True}, "\r\n"),
    ],
)
def test_formatting_obeys_the_options_for_the_end_of_a_file(tmp_path, join, ending, options, expected):
    write_mod(tmp_path)
    editor = join()
    editor.open("setup.json", '{"a":1\r\n}' + ending)
    assert formatted(editor, "setup.json", **options) == '{\r\n  "a": 1\r\n}' + expected


def test_a_file_under_ignore_keeps_its_layout(tmp_path, join):
    write_mod(tmp_path, {"setup.json": '{"a":1\n}', ".diceytable-ls.toml": 'ignore = ["setup.json"]'})
    editor = join()
    editor.open("setup.json")
    assert formatted(editor, "setup.json") == '{"a":1\n}'
    assert actions_at(editor, "setup.json", only="source") == []


def test_a_stray_byte_is_never_saved_as_utf8(tmp_path, join):
    before = snapshot(write_mod(tmp_path, {"setup.json": '{"sceneId":"🎲 é'.encode() + b'\xa9"}'}))
    editor = join()
    command = {"command": "diceytable.saveAsUtf8", "arguments": [editor.uri("setup.json")]}
    editor.request("workspace/executeCommand", command)
    assert snapshot(tmp_path) == before
    assert "stray byte" in editor.popups()[0]


@pytest.mark.parametrize("name", ["é".encode() + b"\xa9", b"Caf\xe9"], ids=["stray byte", "Windows-1252"])
def test_a_manifest_that_an_editor_may_misread_is_edited_only_while_it_is_open(tmp_path, join, name):
    data = pretty(manifest()).encode().replace(b"Lanterns", name)
    write_mod(tmp_path, BOARD | {MANIFEST: data})
    editor = join()
    editor.open("setup.json")
    assert fixes_for(editor, "setup.json", "undeclared-asset") == []
    editor.open(MANIFEST, data.decode(errors="replace"))
    perform(editor, fixes_for(editor, "setup.json", "undeclared-asset")[0])
    assert json.loads(editor.text(MANIFEST))["assets"] == ["art/b.png"]
