"""The analysis and the cursor's questions, at every offset of damaged scripts."""

from random import Random

from diceytable_ls.script.analysis import Script
from diceytable_ls.script.bots import registrations_in
from diceytable_ls.script.cursor import call_at, method_at, string_at, string_slot

SCRIPT = """\
function deal(t, { n = 1 }) { t.callPlugin('🎲', `a${n}`, [1, 2]); } // t.
bots.register({ id: "a" });
exports.setup = (api) => { deal(api); api?.on("x", () => {}); };
"""
DAMAGE = [*"\"'`“{}()[],.\\/\n\r", "", "", "/*", "${", "\ud800", "api."]


def test_every_question_has_an_answer_within_the_text():
    random, sound = Random(0), Script(SCRIPT)
    assert sound.is_whole
    for _ in range(60):
        text = SCRIPT
        for _ in range(random.randint(1, 3)):
            start = random.randrange(len(text) + 1)
            text = text[:start] + random.choice(DAMAGE) + text[start + random.choice([0, 1, 5, len(text)]) :]
        script = Script(text, sound)
        calls = [call for calls in script.calls.values() for call in calls]
        spans = [call.span for call in calls] + [one.span for one in registrations_in(text).found]
        spans += [argument.span for call in calls for argument in call.arguments or []]
        spans += [script.fault.span] if script.fault else []
        assert all(0 <= start <= end <= len(text) for start, end in spans), text
        for offset in range(len(text) + 1):
            call, string = call_at(script, offset), string_at(script, offset)
            slot = call and string_slot(script, call, offset)
            for start, end in filter(None, [method_at(script, offset), slot and slot.span, string and string[0]]):
                assert start <= offset <= end and (string or "\n" not in text[start:end]), (text, offset)
