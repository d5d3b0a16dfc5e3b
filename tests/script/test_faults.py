"""Syntax faults, held against Node."""

import json
import subprocess
from random import Random

import pytest

from diceytable_ls.script.analysis import Script
from tests.support.programs import NODE_MODULES, leave_out, require

# What `node --check` does, for many texts in one process: it takes a text as CommonJS or as a module.
NODE_CHECK = """
const vm = require("vm");
const passes = (compile) => { try { compile(); return true; } catch { return false; } };
const accepts = (text) => passes(() => vm.compileFunction(text)) || passes(() => new vm.SourceTextModule(text));
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(accepts)));
"""
# Most of these trip the grammar, or look like one of the faults below.
SOUND = [
    "",
    "\ufeffapi.log('“hi” – 🎲 \0'); // it’s\r\n/’/; `“${1}”`",
    "const größe = 1, 山・川 = 2;",
    "a\rb\r",
    "f(a // first,\n  , b)",
    "async function f() { return { [await key]() {} }; }",
    "export default\nfunction () {}",
    "f([, 1, , 2], '(,', /{,/, 'a\\\r\nb'); (function () {})(); !function () {}; // (,",
    "let a\n[a] = b",
    "if (a) {\n  b = c\n}\n\n[...d, ...e].forEach(f)",
    "a = b /* \n */ c",
    "a\nin_b",
    "class A {\n  x\n  *g() {}\n}",
    "import {\n  class as b,\n} from 'a'; export { b as if }",
    "export { a }\nfrom 'a'",
    "export\r\n{\r\n  a\r\n} from 'a';",
    "export // The rules.\n{ a }\nfrom 'a'",
    "export\ndefault 1",
    "export\t{ a as if } from 'a'",
    "import a from 'a' with { type: 'json' }; export { b } from 'b' with { type: 'json' }",
    "var using; using.x = 1",
    "String.raw`\\u \\x`",
    "[(a)] = b",
    "for (f() in a);",
    "for (f() of a);",
    "for (;;) {\r\n  break\r\n  (a)\r\n}",
    "class A {\n  x\n  ['a']() {}\n}",
    "x = () => {}\n/a/.test(b)",
    "function f() { await (1); await\nx }",
    "await api.listDecks(); async function f() { await a; return { async b() { await c } } }",
    "let a; { let a; } for (let a = 0; ; ) { const a = 1; } for (const a of b);",
    "var a; var a; function a() {} function a(b, b) { var b; function b() {} { let b; } }",
    "let a; function f() { var a; } class A { static { var a; } } x = function a() { let a; }",
    "try {} catch (e) { var e; } { function f() {} function f() {} } let f; if (a) function f() {}",
    "const { a: b, c = a, [a]: d } = e, a = 1; for (let i of a) { let i; } a => a => a",
    "a && (b = 1); a ? b = 1 : c = 2; (a) = 1; (a?.b).c = 1; a[b?.c] = 1; -a++; a + b++; x = y => z = 1",
    "a: b: for (;;) { switch (c) { case 1: continue a; default: break } continue } d: { break d }",
    "do { break\nname } while (a); function* g() { yield a = 1 }",
]
FAULTY = [
    ("api.log(“hi”);", "“", "curly quotes"),
    ("api.log(“hi there, you!”);\napi.log(‘x’);", "“", "curly quotes"),
    ('api.log("hi”);', "”", "curly quotes"),
    ('api.log("🎲"); api.log(‘hi’);', "‘", "curly quotes"),
    ("const a = 3 – 1;", "–", "only in a string"),
    ('api.log("a\\\r\nb"); api.log(\'hi);\napi.log(2);', "'", "never closed"),
    ("exports.setup = function (api) {\n  api.log(1);\n", "{", 'missing "}"'),
    ("api.log(1;\napi.log(2);", "(", 'missing ")"'),
    ("api.log(1);\n}\n", "}", "closes nothing"),
    ("function f() {\n/**\n * g(x) = 1\n */\n/* a */ g(1);\nif (", "(", 'missing ")"'),
    ("api.log(1];", "]", "does not match"),
    ("/* a */ f('/*');\n/* to do: a / b\napi.log(1);", "/*", "comment is never closed"),
    ('api.log("a" "b");', '"a"', "this string"),
    ("const a = ;\nconst b = ;", "=", "stops making sense"),
    ("a();\n<<<<<<< HEAD\nb();\n=======\nc();\n>>>>>>> wip\n", "<<<<<<<", "merge-conflict"),
    ("async function f() { list.map(id => await api.getDeck(id)); }", "await", "async"),
    ("const deck = 1;\nlet other, deck;", "deck", "already declared"),
    ("const { log } = api;\nconst { log } = api;", "log", "already declared"),
    ("var turn; let turn;", "turn", "already declared"),
    ("let turn; if (a) { for (var turn of b); }", "turn", "already declared"),
    ("function deal(seat) { const seat = 1; }", "seat", "already declared"),
    ("list.map((seat, seat) => 1);", "seat", "already declared"),
    ("try {} catch (error) { let error; }", "error", "already declared"),
    ("const deal = 1; function deal() {}", "deal", "already declared"),
    ("class Deck {} class Deck {}", "Deck", "already declared"),
    ("switch (a) { case 1: const card = 1; break; case 2: const card = 2; }", "card", "already declared"),
    ("if (turn === 1 && seat = 'red') {}", "=", "write ==="),
    ("if (!seat = 'red') {}", "=", "write ==="),
    ("ready && turn += 1;", "+=", "round brackets"),
    ("(a + b)++;", "(a + b)", "Only a variable"),
    ("seat?.hand.size = 1;", "?.", "Nothing can be assigned"),
    ("if (done) break;", "break", "only inside a loop"),
    ("for (;;) cards.forEach(card => { continue; });", "continue", "write return"),
    ("switch (a) { case 1: continue; }", "continue", "only inside a loop."),
    ("for (;;) { break outer; }", "outer", "has the label"),
    ("api.log('one\n');", "'", "end on its line"),
    ("api.log(1, , 2);", ",", "before this comma"),
    ("function (api) {}", "f", "needs a name"),
    ("const deck;", "deck", "no value"),
    ("show(<b>hi</b>);", "<", "HTML"),
]


def node_accepts(texts):
    command = [require("node", "code-server"), "--no-warnings", "--experimental-vm-modules", "-e", NODE_CHECK]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), encoding="utf-8"))


@pytest.mark.parametrize("text", SOUND)
def test_sound_code_has_no_fault(text):
    assert Script(text).fault is None


@pytest.mark.parametrize(("text", "marked", "cause"), FAULTY)
def test_a_fault_is_marked_and_its_cause_named(text, marked, cause):
    fault = Script(text).fault
    assert text[slice(*fault.span)] == marked
    assert cause in fault.message


def test_node_agrees_with_these_examples():
    assert node_accepts(SOUND) == [True] * len(SOUND)
    assert node_accepts([text for text, _, _ in FAULTY]) == [False] * len(FAULTY)


def test_node_agrees_on_every_pair_of_declarations():
    declarations = [
        "var a;",
        "let a;",
        "const [{ a }] = b;",
        "class a {}",
        "function a() {}",
        "{ var a; }",
        "{ let a; }",
    ]
    places = ["%s", "{ %s }", "function f(a) { %s }", "a => { %s }", "try {} catch (a) { %s }", "for (let a;;) { %s }"]
    pairs = [first + second for first in ["", *declarations] for second in declarations]
    texts = [place % pair for place in places for pair in pairs]
    assert {text: not Script(text).fault for text in texts} == dict(zip(texts, node_accepts(texts), strict=True))


def test_no_fault_in_real_files_that_node_accepts():
    paths = sorted(
        path for path in NODE_MODULES.resolve().rglob("*.js") if path.is_file() and path.stat().st_size < 20_000
    )
    if not paths:
        leave_out("the VS Code client's packages are not installed")
    texts = {path: path.read_bytes().decode("utf-8", "replace") for path in Random(0).sample(paths, 300)}
    accepted = [path for path, is_accepted in zip(texts, node_accepts([*texts.values()]), strict=True) if is_accepted]
    assert len(accepted) > 250
    assert [path for path in accepted if Script(texts[path]).fault or Script(texts[path]).is_too_hard] == []
