"""Whether git can merge a file that both sides have changed.

Git itself cannot be asked: a browser has none, and unsaved text is in no file.
"""

from difflib import SequenceMatcher
from io import BytesIO
from typing import NamedTuple

from diceytable_ls.text.edits import shared_ends

# Git takes a file for binary if it has a NUL among this many first bytes.
BYTES_THAT_TELL_BINARY = 8000
# difflib's time can grow with the square of the number of lines.
_MOST_LINES = 5000
# Where lines repeat, those that follow a change help to tell where it stands.
_LINES_AFTER_LAST_CHANGE = 100


class _Hunk(NamedTuple):
    """One side's change: `lines` replace the base's lines from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[bytes, ...]


def is_binary(data: bytes) -> bool:
    return b"\0" in data[:BYTES_THAT_TELL_BINARY]


def lines_conflict(base: bytes, ours: bytes, theirs: bytes) -> bool | None:
    """Whether the two sides have changed the same or neighbouring lines differently. None if they are too long."""
    if any(map(is_binary, (base, ours, theirs))):
        return True
    our_hunks, their_hunks = _hunks(base, ours), _hunks(base, theirs)
    if our_hunks is None or their_hunks is None:
        return None
    return any(
        our != their and our.start <= their.end and their.start <= our.end for our in our_hunks for their in their_hunks
    )


def _hunks(base: bytes, changed: bytes) -> list[_Hunk] | None:
    """The changes of one side. None if too many lines lie between its first change and its last."""
    old, new = BytesIO(base).readlines(), BytesIO(changed).readlines()
    head, tail = shared_ends(old, new)
    tail = max(0, tail - _LINES_AFTER_LAST_CHANGE)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_LINES**2:
        return None
    return [
        _Hunk(head + start, head + end, tuple(new[new_start:new_end]))
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]
