"""Changes to a text, by offset."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# Slices of this many characters stay in the processor's cache while they are compared.
_LONGEST_STRIDE = 65_536


class Edit(NamedTuple):
    """The text that replaces the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


# The edits to each file, by its path.
Changes = dict[str, list[Edit]]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits made. The edits must not overlap. Insertions at one place keep their order."""
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """The edits that can be made together. Of two edits that overlap, the one that starts first is kept."""
    kept: list[Edit] = []
    for edit in sorted(set(edits)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def difference(old: str, new: str) -> list[Edit]:
    """The one edit that turns the old text into the new, if they differ. It spares their shared start and end."""
    if old == new:
        return []
    head, tail = shared_ends(old, new)
    # The protocol has no position between CR and LF.
    if old.endswith("\r", 0, head):
        head -= 1
    if tail and old[-tail] == "\n":
        tail -= 1
    return [Edit(head, len(old) - tail, new[head : len(new) - tail])]


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many characters or lines both texts start with, and how many of the others both end with."""

    def same_from_start(low: int, high: int) -> bool:
        return old[low:high] == new[low:high]

    def same_from_end(low: int, high: int) -> bool:
        return old[len(old) - high : len(old) - low] == new[len(new) - high : len(new) - low]

    shorter = min(len(old), len(new))
    head = _matching_length(same_from_start, shorter)
    return head, _matching_length(same_from_end, shorter - head)


def _matching_length(is_same: Callable[[int, int], bool], limit: int) -> int:
    """How far two texts are the same, up to the limit. The strides get shorter around the first difference."""
    length, stride = 0, _LONGEST_STRIDE
    while stride:
        if length + stride <= limit and is_same(length, length + stride):
            length += stride
        else:
            stride //= 2
    return length
