"""Help in the entry script, and with the scripts that a setup stores."""

import json

import pytest

from tests.support.editor import RefusedError
from tests.support.mods import CURSOR, MANIFEST, manifest, piece, png, pretty, setup, write_mod

SCRIPT = "scripts/main.js"
PLUGINS = [{"id": "sea.tides", "functions": ["today", "it's"]}, {"id": "moon", "functions": ["phase"]}]
GREEDY = 'const 𝑥: string = "🎲";\nbots.register({ name: "G", id: "greedy" });'


@pytest.fixture
def editor(join, tmp_path):
    keys = {"assets": ["art/a.png"], "plugins": PLUGINS, "capabilities": {"version": "1", "allowed": ["log"]}}
    head = manifest(entry={"setup": "setup.json", "script": SCRIPT}, **keys)
    write_mod(tmp_path, {MANIFEST: head, SCRIPT: "", "art/a.png": png(), "tool.js": ""})
    return join()


def offered(editor, text, path=SCRIPT):
    answer = editor.request("textDocument/completion", editor.open(path, text))
    return {item["label"]: item for item in answer["items"]} if answer else {}


def hover(editor, text, path=SCRIPT):
    answer = editor.request("textDocument/hover", editor.open(path, text))
    return answer and answer["contents"]["value"]


def places(editor, method, params):
    found = editor.request(f"textDocument/{method}", params | {"context": {"includeDeclaration": True}})
    return [(editor.path(one["uri"]), one["range"]) for one in found or []]


@pytest.mark.parametrize(
    "text",
    [
        "api.▮",
        "/* 🎲 */ api?.li▮",
        "api\r\n  .▮\r\nconst a = 1;",
        "`${api.▮}`",
        "exports.setup = function (table) {\n  table.▮\n};",
        "exports.setup = function (table) {\n  table.▮",
        "exports.setup = async (table) => {\n  const decks = await table.▮\n};",
        "exports.setup = (table) => {\n  table.on('x', () => {\n    if (table.▮",
        "exports.setup = (table) => {\n  if (table.▮\n};",
        "function deal(t) {\n  const seat = t.▮\n}\ndeal(api);",
        "function deal(t) {\n  if (a) {\n  t.▮\n}\ndeal(api);",
        "let kept;\nfunction later() { kept.▮ }\nexports.setup = (t) => { kept = t; };",
        "function notCalledYet(api) { api.▮ }",
        "const broken = ;\nconst t = api;\nt.▮",
    ],
)
def test_the_methods_complete_after_whatever_holds_api(editor, text):
    assert len(offered(editor, text)) == 20


@pytest.mark.parametrize(
    "text",
    [
        "▮",
        "api▮",
        "// api.▮",
        "api. // and ▮",
        "'api.▮'",
        "log('api.▮",
        "other.▮",
        "other.api.▮",
        "api.decks.▮",
        "api.log(1).▮",
        "const api = makeOwn();\napi.▮",
        "function f() {\n  const api = {};\n  api.▮",
        "exports.setup = function (table, manifest) { manifest.▮ };",
        "other.on('▮')",
        "api.on('x', ▮)",
        "api.on(name + '▮')",
        "api.on(▮ 'x', f)",
        "api.on(names▮[0], f)",
        "api.on(▮() => {})",
        "api.callPlugin('unknown', '▮')",
    ],
)
def test_nothing_completes_elsewhere(editor, text):
    assert offered(editor, text) == {}


def test_another_script_gets_no_help(editor):
    assert offered(editor, "api.▮", "tool.js") == {}


def test_completion_follows_each_keystroke(editor):
    head, tail = "exports.setup = async function (t) {\n  t.log(1);\n  ", "\n  t.log(2);\n};\n"
    typed = "if (await t.getDeck({ a: t.getMySeat() })) { t.log(other.a); }"
    editor.open(SCRIPT, head + tail)
    for length, character in enumerate(typed, start=1):
        editor.settle()
        editor.edit(SCRIPT, len(head) + length - 1, len(head) + length - 1, character)
        if character == ".":
            answer = editor.request("textDocument/completion", editor.at(SCRIPT, len(head) + length))
            assert len(answer["items"]) == (20 if typed[:length].endswith("t.") else 0), typed[:length]


@pytest.mark.parametrize(
    ("text", "label", "result"),
    [
        ("/* 🎲 */ api.li▮stDeck();", "listDecks", "/* 🎲 */ api.listDecks();"),
        ("api.on(▮)", "onPeerLeft", 'api.on("onPeerLeft")'),
        ("api.on(▮", "onPeerLeft", 'api.on("onPeerLeft"'),
        ("api.on('▮', f)", "onPeerLeft", "api.on('onPeerLeft', f)"),
        ("api.on('on▮Wrong', f)", "onPeerLeft", "api.on('onPeerLeft', f)"),
        ('api.on("onP▮\nf();', "onPeerLeft", 'api.on("onPeerLeft"\nf();'),
        ('exports.setup = t => {\n  t.on("▮\n};', "onPeerLeft", 'exports.setup = t => {\n  t.on("onPeerLeft"\n};'),
        ("x({onClick: 'draw'}); api.on('▮')", "draw", "x({onClick: 'draw'}); api.on('draw')"),
        ('api.callPlugin("sea.▮", "today")', "sea.tides", 'api.callPlugin("sea.tides", "today")'),
        ('api.callPlugin("▮, "today")', "moon", 'api.callPlugin("moon", "today")'),
        ("api.callPlugin('sea.tides',\n '▮')", "it's", "api.callPlugin('sea.tides',\n 'it\\'s')"),
        ('api.callPlugin("moon", "▮', "phase", 'api.callPlugin("moon", "phase"'),
        ("const { on } = api; on(▮)", "onPeerLeft", 'const { on } = api; on("onPeerLeft")'),
        ("api.objectAction(ids[0], ▮)", "shuffle", 'api.objectAction(ids[0], "shuffle")'),
    ],
)
def test_accepting_an_item(editor, text, label, result):
    editor.apply_text_edits(SCRIPT, [offered(editor, text)[label]["textEdit"]])
    assert editor.text(SCRIPT) == result


def test_only_the_named_plugins_functions_complete(editor):
    assert list(offered(editor, "api.callPlugin('moon', '▮')")) == ["phase"]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("api.get▮Deck(1)", ["getDeck(id)", "entries} | null>", "read-decks", "implied", "does not allow", "one pub"]),
        ("const t = api; t.▮log", ["log(text)", "inferred", "allows it", "most published"]),
        ("api.getVariant▮(", ["rulesEnforced", "unknown"]),
        ("api.create▮Object()", ["Only the host", "stackCount"]),
        ("show('art/▮a.png')", ["8×8 pixels", "Declared in assets"]),
    ],
)
def test_hover(editor, text, phrases):
    said = hover(editor, text)
    assert [phrase for phrase in phrases if phrase not in said] == []


@pytest.mark.parametrize("text", ["other.lo▮g()", "api.new▮Thing()", "show('art/▮b.png')", "// 'art/▮a.png'"])
def test_no_hover(editor, text):
    assert hover(editor, text) is None


@pytest.mark.parametrize(
    ("text", "active"),
    [
        ("api.callPlugin(▮", "pluginId"),
        ("api.callPlugin('a,b', ▮)", "functionName"),
        ("api.callPlugin(f(1, 2), [3, 4], { a: 1, b: ▮ })", "parameters"),
        ("exports.setup = (t) => {\n  t.getZoneObjects(t.getMySeat(), ▮\n};", "zoneId"),
        ("api.on('x', () => { api.log(▮) })", "text"),
        ("api.on('x', () => { ▮ })", None),
        ("const { log } = api; log(▮)", "text"),
        ("const { log } = api; console.log(▮)", None),
        ("api.log(other(▮))", None),
        ("api.log(1)▮", None),
    ],
)
def test_signature_help(editor, text, active):
    answer = editor.request("textDocument/signatureHelp", editor.open(SCRIPT, text))
    assert (answer and answer["signatures"][0]["parameters"][answer["activeParameter"]]["label"]) == active


@pytest.mark.parametrize("written", ["'art/a.png'", "`./art/a.png`"])
def test_a_path_in_the_script_leads_to_its_file_and_is_among_its_references(editor, written):
    cursor = editor.open(SCRIPT, f"/* 🎲 */ show({written[:3]}▮{written[3:]});")
    assert [path for path, _ in places(editor, "definition", cursor)] == ["art/a.png"]
    for start in (cursor, editor.at(MANIFEST, "art/a.png")):
        found = [(path, editor.covered(path, span)) for path, span in places(editor, "references", start)]
        assert found == [(MANIFEST, '"art/a.png"'), (SCRIPT, written)]


def stored_scripts(editor, params):
    return editor.request("diceytable/setupScripts", params)


def test_the_setups_scripts_are_served_decoded(editor):
    scripts = [
        {"id": "a", "name": "../deal.ts", "source": GREEDY, "compiled": "other"},
        {"id": "b", "name": "../deal.ts", "compiled": "f();"},
        None,
    ]
    editor.open("setup.json", pretty(setup(scripts=scripts, objects=[piece(scriptId="a")])))
    assert stored_scripts(editor, {"uri": editor.uri(MANIFEST)}) == [
        {"id": "a", "name": "../deal.ts", "fileName": "-deal.ts", "text": GREEDY, "isAtCursor": False},
        {"id": "b", "name": "../deal.ts", "fileName": "-deal.2.ts", "text": "f();", "isAtCursor": False},
    ]
    for mark, wanted in (("f();", [False, True]), ('"a"\n', [True, False]), ("sceneId", [False, False])):
        params = {"uri": editor.uri("setup.json"), "position": editor.at("setup.json", mark)["position"]}
        assert [script["isAtCursor"] for script in stored_scripts(editor, params)] == wanted


def test_asking_for_scripts_outside_a_mod_or_wrongly(start):
    # pygls logs wrong parameters with a traceback.
    editor = start(may_crash=True)
    assert stored_scripts(editor, {"uri": (editor.root.parent / "setup.json").as_uri()}) == []
    for params in ({}, {"uri": editor.uri("setup.json"), "position": {"line": "first"}}):
        with pytest.raises(RefusedError, match=r"uri|position"):
            stored_scripts(editor, params)


@pytest.mark.parametrize("is_ascii", [True, False])
def test_a_bots_handler_completes_and_leads_to_its_registration(editor, is_ascii):
    scripts = [{"id": "a", "name": "Bots", "source": GREEDY, "compiled": "bots.register({id: 'search'})"}]
    editor.open("setup.json", json.dumps(setup(scripts=scripts), ensure_ascii=is_ascii))
    text = pretty(manifest(bots=[{"id": "easy", "handler": f"{CURSOR}greedy"}]))
    assert list(offered(editor, text, MANIFEST)) == ["greedy", "search"]
    [(path, span)] = places(editor, "definition", editor.at(MANIFEST, "greedy"))
    assert (path, editor.covered(path, span)) == ("setup.json", '\\"greedy\\"')
    assert "Bots" in hover(editor, text, MANIFEST)
