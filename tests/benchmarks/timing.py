"""Timing steps in turns, and the steps that several cases share."""

import subprocess
import time
from statistics import mean, median

KB, MB = 1000, 1000_000
_WARM_UP = 20
# Small work adds little to the start-up time, so both are run this often in each round to tell them apart.
_SHORT_RUNS = 5


def interleaved(steps, rounds, warm_up=_WARM_UP):
    """The median milliseconds of each step. Taking turns spreads the machine's noise over all of them."""
    return [median(taken) for taken in _times(steps, rounds, warm_up)]


def _times(steps, rounds, warm_up):
    times = [[] for _ in steps]
    for round_number in range(warm_up + rounds):
        for step, taken in zip(steps, times, strict=True):
            # What a server does after it has answered must not count against the next one.
            time.sleep(0.01)
            started = time.perf_counter()
            step(round_number)
            taken.append(1000 * (time.perf_counter() - started))
    return [taken[warm_up:] for taken in times]


def net_of_start_up(large, small, next_to_nothing):
    """The milliseconds of the first two steps, each less those of the third."""
    large_time, *short_times = interleaved([large, *[small, next_to_nothing] * _SHORT_RUNS], 9, warm_up=1)
    small_time, start_up = mean(short_times[0::2]), mean(short_times[1::2])
    return large_time - start_up, small_time - start_up


def position_after(root, path, mark):
    """Just after the mark's first occurrence in the second half of the file."""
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
    return [mean([median(taken[0::2]), median(taken[1::2])]) for taken in _times(steps, rounds, _WARM_UP)]


def running(*commands, statuses=(0,)):
    def step(_):
        for command in commands:
            assert subprocess.run(command, capture_output=True).returncode in statuses

    return step
