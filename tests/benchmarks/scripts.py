"""The entry script's cases, shaped like those in cases.py."""

from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import OURS, Server
from tests.benchmarks.timing import KB, interleaved, position_after
from tests.support.mods import write_files

SCRIPT = "scripts/main.js"
_FUNCTION = """
  async function play{number}(seat, cards) {{
    // Turn {number} 🎲
    const hand = cards.filter((card) => card.seat === seat && card.cost <= {number});
    for (const card of hand) {{
      scores[seat] = (scores[seat] ?? 0) + card.points;
    }}
    api.log(`${{seat}} played ${{hand.length}} cards in turn {number}`);
    return {{ seat, kind: "turn-{number}", left: cards.length - hand.length }};
  }}
"""


def _script(size):
    functions = (_FUNCTION.format(number=number) for number in range(size // len(_FUNCTION.format(number=100))))
    return f"exports.setup = function (api) {{\n  const scores = {{}};\n{''.join(functions)}}};\n"


def script_completion(scratch):
    """Each round types in the file and asks at once, as an editor does after a trigger character."""
    root = write_scene_mod(scratch / "script", setup_bytes=300 * KB)
    write_files(root, {SCRIPT: _script(100 * KB)})
    kind = position_after(root, "setup.json", '"kind":"')
    label = kind | {"character": kind["character"] + len('custom","label":"')}
    line_end = position_after(root, SCRIPT, "card.points;")
    typed = " api."
    after_dot = line_end | {"character": line_end["character"] + len(typed)}

    with Server(OURS, root) as in_script, Server(OURS, root) as in_setup:
        assert in_script.open(SCRIPT) == in_setup.open("setup.json") == []

        def completing(server, position, edit):
            params = {"textDocument": server.document, "position": position}

            def step(_):
                assert server.ask("textDocument/completion", params, edit())["items"]

            return step

        def undo(_):
            """Not reported. It waits for the findings, which come between two keystrokes."""
            assert in_script.diagnostics_after(in_script.change(line_end, "", removed=len(typed))) == []

        steps = [
            completing(in_script, after_dot, lambda: in_script.change(line_end, typed)),
            undo,
            completing(in_setup, kind, lambda: in_setup.change(label, "x")),
        ]
        script_time, _, setup_time = interleaved(steps, 100)
    yield "Completion after `api.` in a 100 KB script, against ours in a 300 KB setup", script_time, setup_time, "ms", 3
