"""Timing steps in turns, and the steps that several cases share."""

import subprocess
import time
from statistics import mean, median

KB, MB = 1000, 1000_000
_EDITS_TO_WARM_UP = 20


def milliseconds(step, argument):
    """The time that a step takes, and its result."""
    # What a server does after it has answered must not count against the next step.
    time.sleep(0.01)
    started = time.perf_counter()
    result = step(argument)
    return 1000 * (time.perf_counter() - started), result


def interleaved(steps, rounds):
    """The median milliseconds of each step. Taking turns spreads the machine's noise over all of them."""
    return [median(taken) for taken in _times(steps, rounds, warm_up=1)]


def _times(steps, rounds, warm_up):
    by_round = [[milliseconds(step, number)[0] for step in steps] for number in range(warm_up + rounds)]
    return list(zip(*by_round[warm_up:], strict=True))


def position_after(root, path, mark):
    """The position just after the mark's first occurrence in the second half of the file."""
    text = (root / path).read_text("utf-8")
    *lines, last = text[: text.index(mark, len(text) // 2) + len(mark)].split("\n")
    return {"line": len(lines), "character": len(last.encode("utf-16-le")) // 2}


def mistyping(server, position, *, is_answer_checked=True):
    """A step that types a letter at this position, which makes a fault, and in the next round takes it back.

    The other server knows only the schema, so its answer is not checked where the fault is in a path.
    """

    def step(round_number):
        makes_fault = round_number % 2 == 0
        change = server.change(position, "x") if makes_fault else server.change(position, "", removed=1)
        found = server.diagnostics_after(change)
        assert not is_answer_checked or bool(found) == makes_fault, found

    return step


def making_and_mending(servers, position, rounds):
    """The mean of the median milliseconds to make a fault and to mend it, for ours and for the other server."""
    ours, other = servers
    steps = [mistyping(ours, position), mistyping(other, position, is_answer_checked=False)]
    return [mean([median(taken[0::2]), median(taken[1::2])]) for taken in _times(steps, rounds, _EDITS_TO_WARM_UP)]


def running(command):
    return lambda _: subprocess.run(command, capture_output=True, check=True)
