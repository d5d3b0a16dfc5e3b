"""Formatting, and expanding a text within the limit on a file's size."""

import re
from collections.abc import Container
from typing import NamedTuple

from diceytable_ls.edit.plan import PlanError, Planner, too_large
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.layout import expand, is_one_line
from diceytable_ls.text.edits import Edit, difference
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import quote

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_BRACKET_OR_COMMAS = re.compile(r"[{\[\]}]|,+")
_NO_MARK = re.compile(r"[^{\[\]},]+")


class FormattingOptions(NamedTuple):
    """The editor's settings."""

    indent: str
    inserts_final_newline: bool = False
    # Keeps no more than one.
    trims_final_newlines: bool = False
    trims_trailing_spaces: bool = False


def formatting(mod: Mod, file: JsonFile, options: FormattingOptions, open_paths: Container[str]) -> list[Edit]:
    """A one-line file stays as it is, or format-on-save would fight the platform's editor."""
    if not file.document.is_valid or is_one_line(file.text):
        return []
    body = file.text.rstrip(" \t\r\n")
    try:
        text = expanded(quote(file.path), file.text, options.indent).rstrip(" \t\r\n")
        text += _ending(file.text.removeprefix(body), line_break_of(file.text), options)
        # The answer to this request can change only the one file.
        plan = Planner(mod, open_paths).plan({file.path: difference(file.text, text)}, keeps_legacy_copy=False)
    except PlanError:
        return []
    return plan.changes.get(file.path, [])


def _ending(ending: str, line_break: str, options: FormattingOptions) -> str:
    """The whitespace after the last token."""
    if options.trims_trailing_spaces:
        ending = ending.replace(" ", "").replace("\t", "")
    if options.trims_final_newlines and ("\n" in ending or "\r" in ending):
        ending = line_break
    if options.inserts_final_newline and not ending.endswith(("\n", "\r")):
        ending += line_break
    return ending


def expanded(label: str, text: str, indent: str) -> str:
    """Raises PlanError, which names the file by `label`, if the indentation alone would pass the limit.

    Deep nesting makes a text hundreds of times longer, so that is found out before the memory is taken.
    """
    marks = _NO_MARK.sub("", _STRING.sub("", text))
    depth = indents = 0
    for mark in _BRACKET_OR_COMMAS.findall(marks):
        if mark in "{[":
            depth += 1
        elif mark in "]}":
            depth -= 1
        else:
            indents += depth * len(mark)
    if indents * len(indent) > MAX_TEXT_BYTES:
        raise too_large(label)
    return expand(text, indent)
