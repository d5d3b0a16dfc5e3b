"""Whether git's line merge of a file ends in a conflict, worked out without git.

Git cannot be asked: a browser has none, unsaved text is in no file, and a trial merge writes to the repository and
runs its drivers. Where lines repeat, the answer depends on how the texts are lined up, so this follows git's choices.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from diceytable_ls.text.edits import shared_ends
from diceytable_ls.text.line_diff import matching_lines

# Git takes a file for binary if it has a NUL among its first bytes.
_BYTES_SEARCHED_FOR_NUL = 8000
# Git does not line the texts up at a line that stands more often than this.
_MOST_COPIES = 64
# Git's way can take the square of the length. Past this many lines a quicker one stands in, which seldom differs.
_MOST_LINES = 3000
_NEARBY_LINES = 500

_Lines = Sequence[bytes]


class _Hunk(NamedTuple):
    """One side's change: `lines` replace the base's lines from `start` up to `end`."""

    start: int
    end: int
    lines: _Lines


class _Run(NamedTuple):
    """Lines that the old and the new text share."""

    old_start: int
    new_start: int
    length: int


def _is_binary(data: bytes) -> bool:
    """Whether git refuses to merge the file by its lines."""
    return b"\0" in data[:_BYTES_SEARCHED_FOR_NUL]


def lines_conflict(base: bytes, ours: bytes, theirs: bytes) -> bool:
    """Whether the two sides have changed the same or neighbouring lines of the base, and not in the same way."""
    if base in (ours, theirs) or ours == theirs:
        return False
    if any(map(_is_binary, (base, ours, theirs))):
        return True
    base_lines, our_lines, their_lines = (BytesIO(data).readlines() for data in (base, ours, theirs))
    for our_hunks, their_hunks in _touching(_hunks(base_lines, our_lines), _hunks(base_lines, their_lines)):
        if our_hunks and their_hunks and _applied(base_lines, our_hunks) != _applied(base_lines, their_hunks):
            return True
    return False


def _touching(ours: list[_Hunk], theirs: list[_Hunk]) -> list[tuple[list[_Hunk], list[_Hunk]]]:
    """Both sides' hunks, in groups that no unchanged line divides."""
    groups: list[tuple[list[_Hunk], list[_Hunk]]] = []
    end = -1
    for hunk, side in sorted((hunk, side) for side, hunks in enumerate((ours, theirs)) for hunk in hunks):
        if hunk.start > end:
            groups.append(([], []))
        groups[-1][side].append(hunk)
        end = max(end, hunk.end)
    return groups


def _applied(base: _Lines, hunks: list[_Hunk]) -> _Lines:
    lines = list(base)
    for hunk in reversed(hunks):
        lines[hunk.start : hunk.end] = hunk.lines
    return lines


def _hunks(old: _Lines, new: _Lines) -> list[_Hunk]:
    """What `git diff --histogram --no-indent-heuristic` finds, which is what git merges."""
    head, tail = _ends_to_skip(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    old_changed, new_changed = [True] * len(old), [True] * len(new)
    for run in _shared_runs(old, new):
        old_changed[run.old_start : run.old_start + run.length] = [False] * run.length
        new_changed[run.new_start : run.new_start + run.length] = [False] * run.length
    _slide_changes(old, old_changed, new_changed)
    _slide_changes(new, new_changed, old_changed)
    removed, added = _changes_by_place(old_changed), _changes_by_place(new_changed)
    hunks, removed_before = [], 0
    for place in sorted(removed.keys() | added.keys()):
        start, length = head + place + removed_before, len(removed.get(place, ()))
        hunks.append(_Hunk(start, start + length, [new[index] for index in added.get(place, ())]))
        removed_before += length
    return hunks


def _ends_to_skip(old: _Lines, new: _Lines) -> tuple[int, int]:
    """How many lines at the start and at the end of a long text are too far from any change to matter."""
    if len(old) <= _MOST_LINES:
        return 0, 0
    head, tail = shared_ends(old, new)
    return max(head - _NEARBY_LINES, 0), max(tail - _NEARBY_LINES, 0)


def _changes_by_place(changed: list[bool]) -> dict[int, range]:
    """Each stretch of changed lines, by the number of unchanged lines before it. That is the same in both texts."""
    stretches = {}
    start = place = 0
    for is_changed, group in groupby(changed):
        length = len(list(group))
        if is_changed:
            stretches[place] = range(start, start + length)
        else:
            place += length
        start += length
    return stretches


def _shared_runs(old: _Lines, new: _Lines) -> Iterator[_Run]:
    """Lines the texts up at their best shared run, and then does the same before it and after it."""
    waiting = [(0, len(old), 0, len(new))]
    while waiting:
        old_start, old_end, new_start, new_end = waiting.pop()
        old_part, new_part = old[old_start:old_end], new[new_start:new_end]
        run = _best_run(old_part, new_part) if len(old_part) + len(new_part) <= 2 * _MOST_LINES else None
        if run:
            old_at, new_at = old_start + run.old_start, new_start + run.new_start
            yield _Run(old_at, new_at, run.length)
            waiting.append((old_start, old_at, new_start, new_at))
            waiting.append((old_at + run.length, old_end, new_at + run.length, new_end))
        else:
            pairs = matching_lines(old_part, new_part)
            yield from (_Run(old_start + old_index, new_start + new_index, 1) for old_index, new_index in pairs)


def _best_run(old: _Lines, new: _Lines) -> _Run | None:
    """The run that a histogram diff starts from: a long one, with a line that is rare in the old text."""
    places = defaultdict(list)
    for index, line in enumerate(old):
        places[line].append(index)
    best, fewest_copies = _Run(0, 0, 1), _MOST_COPIES + 1
    new_index = 0
    while new_index < len(new):
        candidates = places.get(new[new_index], [])
        next_index, old_end = new_index + 1, 0
        for old_index in candidates if len(candidates) <= fewest_copies else ():
            if old_index >= old_end:
                run = _run_around(old, new, old_index, new_index)
                old_end, next_index = run.old_start + run.length, max(next_index, run.new_start + run.length)
                copies = min(len(places[line]) for line in old[run.old_start : old_end])
                if run.length > best.length or copies < fewest_copies:
                    best, fewest_copies = run, copies
        new_index = next_index
    return best if fewest_copies <= _MOST_COPIES else None


def _run_around(old: _Lines, new: _Lines, old_index: int, new_index: int) -> _Run:
    """The longest run that holds this pair of equal lines."""
    shift, start, end = new_index - old_index, old_index, old_index + 1
    first, last = max(0, -shift), min(len(old), len(new) - shift)
    while start > first and old[start - 1] == new[start - 1 + shift]:
        start -= 1
    while end < last and old[end] == new[end + shift]:
        end += 1
    return _Run(start, start + shift, end - start)


def _slide_changes(lines: _Lines, changed: list[bool], other_changed: list[bool]) -> None:
    """Where repeated lines let a stretch of changes stand in several places, puts it where git does.

    That is the last place that faces a change in the other text, or else the last place of all.
    """
    other_places = _changes_by_place(other_changed)
    start = place = 0
    while start < len(lines):
        if not changed[start]:
            start, place = start + 1, place + 1
            continue
        stretch = _Stretch(lines, changed, start, place)
        size = 0
        # A stretch that meets another takes it in, and may then slide further.
        while size != stretch.end - stretch.start:
            size = stretch.end - stretch.start
            while stretch.slide_up():
                pass
            highest = stretch.place
            while stretch.slide_down():
                pass
        facing = [one for one in range(highest, stretch.place + 1) if one in other_places]
        while facing and stretch.place > facing[-1]:
            stretch.slide_up()
        start, place = stretch.end, stretch.place


class _Stretch:
    """Changed lines that stand together, after `place` unchanged ones. Sliding it updates `changed`."""

    def __init__(self, lines: _Lines, changed: list[bool], start: int, place: int) -> None:
        self._lines, self._changed = lines, changed
        self.start, self.end, self.place = start, start, place
        self._take_in_neighbours()

    def slide_up(self) -> bool:
        """Moves it by one line if the text stays the same, and says whether it did."""
        if self.start == 0 or self._lines[self.start - 1] != self._lines[self.end - 1]:
            return False
        self.start, self.end, self.place = self.start - 1, self.end - 1, self.place - 1
        self._changed[self.start], self._changed[self.end] = True, False
        self._take_in_neighbours()
        return True

    def slide_down(self) -> bool:
        if self.end == len(self._lines) or self._lines[self.start] != self._lines[self.end]:
            return False
        self._changed[self.start], self._changed[self.end] = False, True
        self.start, self.end, self.place = self.start + 1, self.end + 1, self.place + 1
        self._take_in_neighbours()
        return True

    def _take_in_neighbours(self) -> None:
        while self.start > 0 and self._changed[self.start - 1]:
            self.start -= 1
        while self.end < len(self._lines) and self._changed[self.end]:
            self.end += 1
