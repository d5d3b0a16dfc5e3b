"""Git's conflict markers: writing a merge so that every choice between them leaves valid JSON, and reading them."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from diceytable_ls.syntax.layout import compact, expand

_START, _MIDDLE, _END = "<<<<<<< ours", "=======", ">>>>>>> theirs"
_MARKER_LINE = re.compile(r"^([<|=>])\1{6}(?: .*)?(?:\n|\Z)", re.MULTILINE)
# The first characters of a text's markers, in turn. With some settings, git also shows the base, after "|".
_WHOLE_CONFLICTS = re.compile(r"(?:<\|?=>)+")


class Side(IntEnum):
    OURS = 0
    THEIRS = 1


class Settled(NamedTuple):
    """The text of a value that merged cleanly, with its key if it has one."""

    text: str
    # The comma and the whitespace that stood before it on our side.
    gap: str = ""


class Choice(NamedTuple):
    """A conflict: the members or items that each side has in one spot. A side that deleted them has none."""

    ours: list[str]
    theirs: list[str]


class Unsettled(NamedTuple):
    """A container with a conflict somewhere inside."""

    # Its key and the colon. An item of a list has none.
    label: str
    brackets: str
    children: list["Merged"]


Merged = Settled | Choice | Unsettled


def chosen(parts: list[Merged], side: Side) -> list[str]:
    """The texts that remain if every conflict in them goes to one side."""
    texts = []
    for part in parts:
        if isinstance(part, Settled):
            texts.append(part.text)
        elif isinstance(part, Choice):
            texts += part[side]
        else:
            texts.append(part.label + part.brackets[0] + ",".join(chosen(part.children, side)) + part.brackets[1])
    return texts


def sides_of(text: str) -> tuple[str, str] | None:
    """The text with our side of every conflict, and with theirs. None unless each has all its markers."""
    start, *rest = _MARKER_LINE.split(text)
    markers, stretches = rest[::2], rest[1::2]
    if not _WHOLE_CONFLICTS.fullmatch("".join(markers)):
        return None
    after_marker = list(zip(markers, stretches, strict=True))
    ours = "".join(stretch for marker, stretch in after_marker if marker in "<>")
    theirs = "".join(stretch for marker, stretch in after_marker if marker in "=>")
    return start + ours, start + theirs


def first_conflict_line(text: str) -> int | None:
    """The line, from 0, at which the first conflict that we have marked starts."""
    return next((number for number, line in enumerate(text.split("\n")) if line.startswith(_START)), None)


def marked_lines(part: Merged, indent: str, margin: str = "", before: str = "", after: str = "") -> Iterator[str]:
    """The lines of a merge, with one value a line, since markers need lines of their own.

    `margin` is the indentation of this part. `before` and `after` are each a comma or nothing.
    """

    def expanded(texts: list[str]) -> list[str]:
        lines = [*before, *(expand(compact(",".join(texts)), indent) + after).split("\n")] if texts else []
        return [margin + line for line in lines]

    if isinstance(part, Settled):
        yield from expanded([part.text])
    elif isinstance(part, Choice):
        yield from (_START, *expanded(part.ours), _MIDDLE, *expanded(part.theirs), _END)
    else:
        yield margin + expand(part.label.rstrip()) + part.brackets[0]
        yield from _lines_of_children(part.children, indent, margin + indent)
        yield margin + part.brackets[1] + after


def _lines_of_children(children: list[Merged], indent: str, margin: str) -> Iterator[str]:
    """The lines of a container's children, such that a child that one choice removes takes a comma with it.

    The last child that is sure to stay has no comma. Those before it end with one, and those after it start with one.
    """
    sure = [index for index, child in enumerate(children) if not isinstance(child, Choice) or all(child)]
    if not sure:
        yield from marked_lines(Choice(chosen(children, Side.OURS), chosen(children, Side.THEIRS)), indent, margin)
        return
    for index, child in enumerate(children):
        yield from marked_lines(child, indent, margin, "," if index > sure[-1] else "", "," if index < sure[-1] else "")
