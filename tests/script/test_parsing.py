"""The parser's budget, and parsing only what an edit has changed."""

import gc
import weakref
from random import Random

import pytest

from diceytable_ls.script.analysis import Script
from diceytable_ls.script.parser import parse

SCRIPT = """\
// Deals 🎲
const names = ["a", 'b']
let turn = 0;
function deal(table, count) {
  /* each seat */
  for (const name of names) {
    if (count) table.log(`${name} 🎲`)
    else { turn++ }
    (count) => {}
  } // done
  return { turn }
}
class Seat { take() { api.getMySeat(); } }
exports.setup = async (api) => {
  api.on("onPeerJoined", function () {})
  deal(api, /[}]/.test(turn) / 2);
  {}
  await api.listDecks({ limit: 1 }) // last
};
"""
TYPED = ["", "", "x", " ", "\n", ";", ".", "//", "/* c */", "/*", "`", '"', "{", "}", "(a)", "y = ", "else z", "🎲"]


@pytest.mark.parametrize("unit", ["(", "([{", "f('a', ", "/* ", "/[", "+1"])
def test_a_script_that_is_too_hard_says_so_and_claims_nothing(unit):
    script = Script('api.log("a");' + unit * 11_000)
    assert script.is_too_hard
    assert (script.is_whole, script.fault, script.calls, script.strings) == (False, None, {}, set())


@pytest.mark.parametrize("unit", ["f(':(');", 'f("\\"(");', "// (\n", "/* ( */", "f(`\n{`);", "f(/[(]/);"])
def test_brackets_outside_the_code_do_not_count(unit):
    assert Script(unit * 1100).is_whole


@pytest.mark.parametrize("text", ["[" * 3000 + "]" * 3000, "api.log(1)" + "+api.log(1)" * 1100, "x=>" * 3000 + "api"])
def test_a_deep_but_sound_script_is_read(text):
    script = Script(text)
    assert script.is_whole
    assert len(script.calls.get("log", [])) == text.count("api.log")


def nodes(tree):
    return [(node.kind, node.span) for node in tree.walk(enters=lambda _: True)]


def test_parsing_after_an_edit_gives_the_verdict_and_the_sound_tree_of_a_whole_parse():
    random, earlier, compared = Random(0), parse(SCRIPT), 0
    for _ in range(400):
        start = random.randrange(len(SCRIPT) + 1)
        text = SCRIPT[:start] + random.choice(TYPED) + SCRIPT[start + random.choice([0, 0, 1, 5, 40]) :]
        earlier, whole = parse(text, earlier), parse(text)
        assert earlier.has_error == whole.has_error, text
        if not whole.has_error:
            compared += 1
            assert nodes(earlier) == nodes(whole), text
    assert compared > 60


@pytest.mark.parametrize("typed", ["turn++;", "api.log('a"])
def test_an_outdated_tree_is_freed_without_the_cycle_collector(typed):
    gc.disable()
    try:
        script = Script(SCRIPT.replace("  {}\n", f"  {typed}\n"))
        assert script.calls and script.strings and bool(script.fault) == ("'" in typed)
        outdated = weakref.ref(script.tree)
        script = Script(SCRIPT, script)
        assert script.is_whole and outdated() is None
    finally:
        gc.enable()


def places_of_calls(script):
    return {method: [call.span for call in calls] for method, calls in script.calls.items()}


def test_an_earlier_version_changes_no_finding():
    script = Script(SCRIPT)
    start = SCRIPT.index("deal(api")
    typed = 'const t = api; if (turn) { t.getDeck("a"); }\n'
    for length in range(len(typed) + 1):
        text = SCRIPT[:start] + typed[:length] + SCRIPT[start:]
        script, fresh = Script(text, script), Script(text)
        assert (script.fault, script.strings) == (fresh.fault, fresh.strings)
        assert places_of_calls(script) == places_of_calls(fresh)


def test_api_is_followed_through_many_names():
    aliases = "".join(f"const name{number + 1} = name{number};" for number in range(50))
    assert list(Script(f"const name0 = api; {aliases} name50.log();").calls) == ["log"]
