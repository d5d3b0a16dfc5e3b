"""Line diffs of scripts and descriptions, for a report."""

import difflib
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.compare.diff import Change, Kind
from diceytable_ls.text.edits import shared_ends
from diceytable_ls.text.quoting import clip, printable
from diceytable_ls.text.wording import counted

_LONGEST_LINE = 200
_MOST_LINES_SHOWN = 80
_CONTEXT_LINES = 3
# difflib's time can grow with the square of the number of lines.
_MOST_LINES_MATCHED = 5000
_LINE_BREAK = re.compile(r"\r\n?|\n")
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?]) ")


class TextChange(NamedTuple):
    """Two versions of a text, as lines."""

    old: list[str]
    new: list[str]

    @classmethod
    def of_script(cls, old: str, new: str) -> "TextChange":
        return cls(_lines_of(old), _lines_of(new))

    @classmethod
    def of_value(cls, change: Change) -> "TextChange | None":
        """The texts of a change to a script's source, a description or another string of several lines."""
        field = change.place.field
        old, new = (text if isinstance(text, str) else "" for text in (change.old, change.new))
        if field.is_script:
            return None if field.is_compiled else cls.of_script(old, new)
        is_description = change.place.pointer[-1:] == ("description",) and change.kind is Kind.CHANGED
        are_texts = all(value is None or isinstance(value, str) for value in (change.old, change.new))
        if not are_texts or not (is_description or "\n" in old + new):
            return None
        texts = cls(list(_prose_lines(old)), list(_prose_lines(new)))
        return None if texts.old == texts.new else texts

    def diff_lines(self, *, folds: bool) -> list[str]:
        """The unified diff. If it `folds`, a long diff and a long line are cut short."""
        lines = list(unified_diff(self.old, self.new))
        shown = [clip(line, _LONGEST_LINE) for line in lines[:_MOST_LINES_SHOWN]] if folds else lines
        rest = [f"… and {counted(len(lines) - len(shown), 'more line')}"] if len(shown) < len(lines) else []
        return [printable(line.replace("\t", "    ")) for line in shown] + rest


def unified_diff(old: list[str], new: list[str]) -> Iterator[str]:
    """The hunks, without file headings. A changed stretch that is too long for difflib is replaced as a whole."""
    head, tail = (max(0, shared - _CONTEXT_LINES) for shared in shared_ends(old, new))
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) <= _MOST_LINES_MATCHED**2:
        lines = list(difflib.unified_diff(old, new, n=_CONTEXT_LINES, lineterm=""))[2:]
    else:
        lines = [f"@@ -1,{len(old)} +1,{len(new)} @@", *("-" + line for line in old), *("+" + line for line in new)]
    for line in lines:
        # A hunk's heading counts from the start of the whole text.
        yield re.sub(r"(?<=[-+])\d+", lambda start: str(int(start[0]) + head), line) if line[0] == "@" else line


def _lines_of(text: str) -> list[str]:
    lines = _LINE_BREAK.split(text)
    return lines if lines[-1] else lines[:-1]


def _prose_lines(text: str) -> Iterator[str]:
    """The text's lines. A long paragraph is split into its sentences, or a change at its end would be clipped."""
    for line in _lines_of(text):
        if len(line) < _LONGEST_LINE:
            yield line
        else:
            for sentence in _AFTER_A_SENTENCE.split(line):
                yield from textwrap.wrap(sentence, _LONGEST_LINE - 1)
