import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.mod.mod import Mod
from tests.support.findings import in_memory
from tests.support.mods import MANIFEST, manifest, piece, png, pretty, setup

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
        "module.exports = { 'setup': function (t) { t.getDeck(); } };",
        "(function (t) { t.getDeck(); })(api);",
        "const { own = api.getDeck() } = options;",
        "exports.setup = function (t = {}) { t.getDeck(); };",
        "const { getDeck, log } = api; getDeck();",
        "exports.setup = ({ getDeck }) => getDeck();",
        "let getDeck; ({ getDeck } = api); getDeck();",
        "function deal({ 'getDeck': getDeck }) { getDeck(); } deal(api);",
    ],
)
def test_a_call_on_api(lint, text):
    report = lint(scripted(text))
    assert report == [(SCRIPT, "missing-capability", "warning", "getDeck")]
    assert report.fixes[0][0].value(MANIFEST)["capabilities"] == {"version": "1", "allowed": ["read-decks"]}


@pytest.mark.parametrize("text", ["import { deal } from './deal.js';", "deal(); export function setup() {} export {};"])
def test_a_module_gets_one_hint(lint, text):
    keyword = "import" if "import" in text else "export"
    assert lint(scripted(text)) == [(SCRIPT, "script-syntax", "hint", keyword)]


def test_a_module_is_still_checked(lint):
    report = lint(scripted("export const setup = (t) => t.getDeck();"))
    assert [seen.code for seen in report] == ["script-syntax", "missing-capability"]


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
        "const { getDeck } = other; getDeck();",
        "const { getDeck } = api; function own(getDeck) { getDeck(); }",
        "const { getVariant: getDeck, [name]: log, decks: { listDecks } } = api; getDeck(); log(); listDecks();",
        "const { getTurn = () => 0 } = api; getTurn();",
        "api.deal = () => {}; api.draw ??= () => {}; api.deal(); api.draw();",
        "api.getVariant(); api.hasOwnProperty('getDeck');",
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
        ("“tides”, “today”", ("script-syntax", "warning", "“")),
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


def test_a_broken_script_keeps_the_findings_that_do_not_rest_on_the_fault(lint):
    assert [seen[1:] for seen in lint(scripted("api.getDeck(); function broken( {"))] == [
        ("missing-capability", "warning", "getDeck"),
        ("script-syntax", "warning", "{"),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("function own(api) { api.getDeck(); api.other(); if (", "script-syntax"),
        (
            "exports.setup = function (api) { function own( { const api = other(); if (x) { api.getDeck(); } } };",
            "script-syntax",
        ),
        ("show('art/a.png);", "script-syntax"),
        ("show(“art/a”);", "script-syntax"),
        ("(" * 5000, "unreadable-file"),
        ("/* " * 10_000, "unreadable-file"),
    ],
    ids=["lost-scope", "lost-declaration", "lost-string", "curly-string", "brackets", "comments"],
)
def test_nothing_follows_from_what_a_broken_script_seems_to_lack(lint, text, code):
    report = lint(scripted(text, assets=["art/a.png"]) | {"art/a.png": png()})
    assert [(seen.path, seen.code) for seen in report] == [(SCRIPT, code)]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("show('🎲', “it’s on”);", "show('🎲', \"it’s on\");"),
        ("show(‘on’, '“off”');", "show(\"on\", '“off”');"),
        ("show(“a b”);\nshow(“c, d”); // “e”", 'show("a b");\nshow("c, d"); // “e”'),
        ("show(“it's”, 'say “hi”');", "show(\"it's\", 'say “hi”');"),
        ('show("on”);', 'show("on");'),
        ("show(‘it’s on’);", None),
    ],
)
def test_curly_quotes_are_named_and_straightened(lint, text, fixed):
    report = lint(scripted(text))
    assert [seen.code for seen in report] == ["script-syntax"]
    assert "curly quotes" in report.messages[0]
    assert [fix.texts[SCRIPT] for fix in report.fixes[0]] == ([fixed] if fixed else [])
    assert report.fixed == {}


def test_a_slip_in_a_methods_name_is_one_info_whose_fix_mends_every_call(lint):
    report = lint(scripted("api.listDeck(); const t = api; t['listDeck'](); other.listDeck();"))
    assert report == [(SCRIPT, "unknown-api-method", "info", "listDeck")]
    assert report.fixes[0][0].texts[SCRIPT] == 'api.listDecks(); const t = api; t["listDecks"](); other.listDeck();'
    assert report.fixed == {}


def test_a_new_method_is_a_hint_without_a_fix(lint):
    report = lint(scripted("api.somethingNew();"))
    assert (report, report.fixes) == ([(SCRIPT, "unknown-api-method", "hint", "somethingNew")], [[]])


ALLOWING = {"capabilities": {"allowed": ["log", "read-world", "read-context", "subscribe-events"]}}


def test_two_swapped_letters_name_the_method(lint):
    report = lint(scripted("api.lgo(1);", **ALLOWING))
    assert report == [(SCRIPT, "unknown-api-method", "info", "lgo")]
    assert '"log"' in report.messages[0]


@pytest.mark.parametrize("method", ["setObject", "setVariant", "getUiElement"])
def test_the_setter_of_a_getter_is_no_slip_of_it(lint, method):
    report = lint(scripted(f"api.{method}(1);"))
    assert (report, report.fixes) == ([(SCRIPT, "unknown-api-method", "hint", method)], [[]])


@pytest.mark.parametrize(("method", "is_evident"), [("getDcek", True), ("getDecks", False)])
def test_a_plural_may_mean_another_method(method, is_evident):
    files = {"setup.json": setup()} | scripted(f"api.{method}(1);")
    texts = {path: (value if isinstance(value, str) else pretty(value)).encode() for path, value in files.items()}
    (finding,) = check(Mod.load(in_memory(texts), "/mod", RULES))
    assert [(fix.title, fix.evident) for fix in finding.problem.fixes] == [('Change to "getDeck"', is_evident)]


def test_a_slip_in_an_event_is_named_and_mended(lint):
    report = lint(scripted("// onPeerJoind\napi.on('onPeerJoind', f); api.on('onPeerJoind', g);", **ALLOWING))
    assert report == [(SCRIPT, "misspelled-event", "info", "'onPeerJoind'")] * 2
    assert '"onPeerJoined"' in report.messages[0]
    assert 'api.on("onPeerJoined", f)' in report.fixes[0][0].texts[SCRIPT]


@pytest.mark.parametrize(
    "text",
    [
        "api.on('onPeerJoined', f); api.on('onDrawCard', f); api.on(name, f); api.on(); api.on('', f);",
        "other.on('onPeerJoind', f);",
        "show({ onClick: 'onZoneLeaves' }); api.on('onZoneLeaves', f);",
        "const buttons = { onZoneLeaves: 1 }; api.on('onZoneLeaves', f);",
        "api.on('onTableEvents', f);",
        "api.on('onSeatChange', f);",
    ],
)
def test_an_event_that_may_be_the_authors_own(lint, text):
    scene = setup(objects=[piece(onClick="onTableEvents")], scripts=[{"id": "a", "source": 'emit("onSeatChange")'}])
    assert lint(scripted(text, **ALLOWING) | {"setup.json": scene}) == []


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        ("return CALL.length;", "return (await CALL).length;"),
        ("const first = CALL[0];", "const first = (await CALL)[0];"),
        ("for (const one of CALL) f(one);", "for (const one of await CALL) f(one);"),
        ("f([...CALL]);", "f([...await CALL]);"),
        ("const ids = await CALL?.map(f);", "const ids = (await CALL)?.map(f);"),
        ("f();\nCALL.forEach(f);", "f();\n(await CALL).forEach(f);"),
        ("f()\nCALL.forEach(f)", "f()\n;(await CALL).forEach(f)"),
        ("f()\nawait CALL.forEach(f)", "f()\n;(await CALL).forEach(f)"),
        ("if (a) CALL.forEach(f)", "if (a) (await CALL).forEach(f)"),
        ("list.map(() => CALL.length);", None),
        ("class A { count = CALL.length }", None),
        ("async function g(count = CALL.length) {}", None),
    ],
)
def test_a_promise_that_is_used_as_a_list(lint, body, mended):
    def script(code):
        return f"exports.setup = async (t) => {{ {code} }};".replace("CALL", "t.listObjects({})")

    report = lint(scripted(script(body), **ALLOWING))
    assert report == [(SCRIPT, "missing-await", "info", "listObjects")]
    assert [fix.texts[SCRIPT] for fix in report.fixes[0]] == ([script(mended)] if mended else [])
    assert ("marked async" in report.messages[0]) == (mended is None)
    assert report.fixed == {}


@pytest.mark.parametrize(
    "text",
    [
        "(await api.listObjects({})).length; for (const one of await api.listObjects({})) f(one);",
        "api.listObjects({}).then(f).length; api.listObjects({})['catch'](f); api.listObjects({}).finally(f);",
        "Promise.all([api.listObjects({})]); const later = api.listObjects({}); waiting[api.getObject(1)];",
        "api.getMySeat().length; other.listObjects({}).length; f({ ...api.getObject(1) });",
        "api.listObjects = () => []; api.listObjects().length;",
    ],
)
def test_no_await_is_missing(lint, text):
    assert lint(scripted(text, **ALLOWING)) == []


GREEDY = {"source": "const n: number = 1; bots.register({ id: 'greedy' });", "compiled": 'bots.register({id:"greedy"})'}


def with_bot(handler, *scripts):
    stored = [{"id": f"script-{number}", **script} for number, script in enumerate(scripts)]
    return {MANIFEST: manifest(bots=[{"id": "easy", "handler": handler}]), "setup.json": setup(scripts=stored)}


def test_a_handler_that_no_script_registers(lint, layout):
    assert lint(with_bot("greedy", GREEDY), layout) == []
    report = lint(with_bot("gredy", GREEDY, {"source": "// bots.register({ id: 'gredy' })\nbots.list();"}), layout)
    assert report == [(MANIFEST, "unknown-reference", "warning", '"gredy"')]
    assert report.fixes[0][0].value(MANIFEST)["bots"][0]["handler"] == "greedy"


@pytest.mark.parametrize(
    "code",
    [
        "bots.register({ id: name });",
        "bots.register({ id });",
        "bots.register({ id: `level-${n}` });",
        "bots.register({ id: 'a', ...more });",
        "bots.register(bot);",
        "list.forEach(bots.register);",
        "const { register } = bots;",
        "bots[method]({});",
        "globalThis.bots.register({ id: 'search' });",
        "bots.register({ id: 'a' }",
    ],
)
@pytest.mark.parametrize("key", ["source", "compiled"])
def test_a_handler_may_be_registered_in_a_way_that_we_cannot_read(lint, key, code):
    assert lint(with_bot("search", GREEDY, {key: code})) == []


def test_without_any_registration_a_handler_is_not_judged(lint):
    assert lint(with_bot("search", {"source": "world.log(1);"})) == []


@pytest.mark.parametrize(
    ("taken", "name", "mended"),
    [("listDeck", "listDeck", "listDecks: listDeck"), ("listDeck: list", "list", "listDecks: list")],
)
def test_a_slip_in_a_destructured_method_is_mended_where_it_is_taken(lint, taken, name, mended):
    calls = f"{name}(); {name}();"
    report = lint(scripted(f"const {{ {taken} }} = api; {calls}", capabilities={"allowed": ["read-decks"]}))
    assert report == [(SCRIPT, "unknown-api-method", "info", name)]
    assert report.fixes[0][0].texts[SCRIPT] == f"const {{ {mended} }} = api; {calls}"


def test_what_the_scanner_makes_of_a_destructured_plugin_call_is_not_guessed(lint):
    assert lint(scripted("const { callPlugin: call } = api; call(id, name);", **TIDES)) == []
