import pytest

from tests.support.mods import MANIFEST, manifest, png

SCRIPT = "scripts/main.js"
TIDES = {"capabilities": {"allowed": ["plugin-call"]}, "plugins": [{"id": "tides", "functions": ["today"]}]}


def scripted(text, **keys):
    return {MANIFEST: manifest(entry={"setup": "setup.json", "script": SCRIPT}, **keys), SCRIPT: text}


@pytest.mark.parametrize(
    "text",
    [
        "api.getDeck(); api.getDeck();",
        "/* 🎲 é */\r\napi?.getDeck();",
        "`${api.getDeck()}`",
        "exports.setup = function (table) { table.getDeck(); };",
        "exports.setup = async table => table.getDeck();",
        "function setup(t) { t.getDeck(); } exports.setup = setup;",
        "function setup(api) { api.getDeck(); } module.exports = { setup };",
        "module.exports = { setup(t) { t.getDeck(); } };",
        "const a = api; a.getDeck();",
        "let kept; exports.setup = t => { kept = t; }; function later() { kept.getDeck(); }",
        "function deal(x, t) { t.getDeck(); } deal(1, api);",
        "{ const api = {}; } api.getDeck();",
        "api.getDeck(); function broken( {",
    ],
)
def test_a_call_on_api(lint, text):
    report = lint(scripted(text))
    assert report == [(SCRIPT, "missing-capability", "warning", "getDeck")]
    assert report.fixes[0][0].value(MANIFEST)["capabilities"] == {"version": "1", "allowed": ["read-decks"]}


@pytest.mark.parametrize(
    "text",
    [
        "// api.getDeck()\n/* api.callPlugin(a, b) */",
        "'api.getDeck()'; `api.getDeck()`; /api.getDeck()/;",
        "other.getDeck(); other.api.getDeck(); api.decks.getDeck(); api.getDeck;",
        "const api = makeOwn(); api.getDeck();",
        "function own(api) { api.getDeck(); } own({});",
        "list.map(({ api }) => api.getDeck());",
        "function f() { if (x) { var api = {}; } api.getDeck(); }",
        "for (const api of list) api.getDeck(); try {} catch (api) { api.getDeck(); }",
        "(function api() { api.getDeck(); })();",
        "exports.setup = function (table, api) { api.getDeck(); };",
        "api.getVariant(); api.somethingNew();",
    ],
)
def test_no_gated_call_on_api(lint, text):
    assert lint(scripted(text)) == []


@pytest.mark.parametrize(
    ("capabilities", "expected"),
    [
        ({"allowed": ["ui"]}, [("missing-capability", "info", "log")]),
        ({"allowed": None}, [("missing-capability", "info", "log")]),
        ({"allowed": ["log"]}, []),
        ({"allowed": ["Log"]}, [("misspelled-value", "warning", '"Log"')]),
        ({"allowed": "log"}, [("wrong-type", "error", '"log"')]),
    ],
)
def test_an_inferred_capability(lint, layout, capabilities, expected):
    assert [seen[1:] for seen in lint(scripted("api.log(1)", capabilities=capabilities), layout)] == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("'tides', /* which */ \"today\", anything", None),
        ("'t\\x69des', 'to\\u{64}ay'", None),
        ("`tides`, 'today'", None),
        ("'tides', name", ("dynamic-plugin-call", "error", "name")),
        ("id, name", ("dynamic-plugin-call", "error", "id")),
        ("'ti' + 'des', 'today'", ("dynamic-plugin-call", "error", "'ti' + 'des'")),
        ("'tides', `${name}`", ("dynamic-plugin-call", "error", "`${name}`")),
        ("'tides'", ("dynamic-plugin-call", "error", "callPlugin")),
        ("'tides', 'toady'", ("undeclared-plugin-call", "warning", "'toady'")),
        ("'moon', 'today'", ("undeclared-plugin-call", "warning", "'moon'")),
    ],
)
def test_plugin_calls(lint, layout, arguments, expected):
    report = lint(scripted(f"api.callPlugin({arguments});", **TIDES), layout)
    assert report == ([(SCRIPT, *expected)] if expected else [])


@pytest.mark.parametrize(
    ("text", "is_used"),
    [
        ("show('art/a.png')", True),
        ("show(`art/${n}.png`)", True),
        ("show('./art/' + name)", True),
        ("// art/a.png", False),
    ],
)
def test_a_path_in_a_string_counts_as_used(lint, text, is_used):
    report = lint(scripted(text, assets=["art/a.png"]) | {"art/a.png": png()})
    assert [seen.code for seen in report] == ([] if is_used else ["unused-asset"])
