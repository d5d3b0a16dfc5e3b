"""A line diff whose time grows with the length of the texts, where difflib's grows with the square of it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import Match, SequenceMatcher

# Up to this many pairs of lines, difflib is quick and gives the more natural result.
_FEW_PAIRS = 10_000


def unified_diff(old_lines: Sequence[str], new_lines: Sequence[str]) -> Iterator[str]:
    """The hunks, without file headings. A line keeps whatever line end it had; a hunk's heading has none."""
    for hunk in _Matcher(old_lines, new_lines).get_grouped_opcodes():
        yield f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@"
        for tag, old_start, old_end, new_start, new_end in hunk:
            yield from ((" " if tag == "equal" else "-") + line for line in old_lines[old_start:old_end])
            if tag != "equal":
                yield from ("+" + line for line in new_lines[new_start:new_end])


def _range(start: int, end: int) -> str:
    length = end - start
    return f"{start + 1}" if length == 1 else f"{start + bool(length)},{length}"


class _Matcher(SequenceMatcher[str]):
    """A difflib matcher that is given our matches, and only groups them into hunks."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        for old_index, new_index in matching_lines(self._old, self._new):
            if blocks and (blocks[-1].a + blocks[-1].size, blocks[-1].b + blocks[-1].size) == (old_index, new_index):
                blocks[-1] = Match(blocks[-1].a, blocks[-1].b, blocks[-1].size + 1)
            else:
                blocks.append(Match(old_index, new_index, 1))
        return [*blocks, Match(len(self._old), len(self._new), 0)]


def matching_lines(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The indexes of the lines that both texts keep.

    As in git's patience diff, lines that stand once in each text are matched first, and then the gaps between.
    """
    old_start = new_start = 0
    for old_end, new_end in [*_unique_matches(old, new), (len(old), len(new))]:
        for old_index, new_index in _matches_in_gap(old[old_start:old_end], new[new_start:new_end]):
            yield old_start + old_index, new_start + new_index
        if old_end < len(old):
            yield old_end, new_end
        old_start, new_start = old_end + 1, new_end + 1


def _matches_in_gap(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    if set(old).isdisjoint(new):
        return []
    if len(old) * len(new) > _FEW_PAIRS:
        return _unique_matches(_numbered(old), _numbered(new))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def _numbered(lines: Sequence[Hashable]) -> list[tuple[Hashable, int]]:
    """Makes each line unique, so that its third copy in one text matches its third in the other."""
    seen: Counter[Hashable] = Counter()
    numbered = []
    for line in lines:
        seen[line] += 1
        numbered.append((line, seen[line]))
    return numbered


def _unique_matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest run of items that stand once in each, and in the same order in both."""
    old_counts, new_counts = Counter(old), Counter(new)
    new_places = {item: index for index, item in enumerate(new) if new_counts[item] == old_counts[item] == 1}
    # `ends[n]` is the pair that ends the best run of n + 1 pairs so far.
    ends: list[tuple[int, int]] = []
    predecessors: dict[tuple[int, int], tuple[int, int]] = {}
    for old_index, item in enumerate(old):
        if item in new_places:
            pair = old_index, new_places[item]
            length = bisect_left(ends, pair[1], key=lambda end: end[1])
            if length:
                predecessors[pair] = ends[length - 1]
            ends[length : length + 1] = [pair]
    run = ends[-1:]
    while run and run[-1] in predecessors:
        run.append(predecessors[run[-1]])
    return run[::-1]
