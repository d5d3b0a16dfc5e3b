"""A file's outline by human names, and where it folds."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import candidates, human_name, name_of_definition
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import IdUse
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import is_one_line
from diceytable_ls.syntax.nodes import Node, Span
from diceytable_ls.text.quoting import clip, printable, to_json

_MOST_ITEMS = 5000
_DEEPEST = 6
_LONGEST_NAME = 80
_NAMING_KEYS = ("id", "packId", "path", "key", "cardId", "repo", "url")
_BRACKET_OR_STRING = re.compile(r'[\[\]{}]|"(?:[^"\\\r\n]++|\\.)*+"')


class Entry(NamedTuple):
    name: str
    detail: str
    value_type: type
    span: Span
    selection: Span
    children: "list[Entry]"


def outline(mod: Mod, file: JsonFile) -> list[Entry]:
    # A top-level list of ids shows what they stand for.
    used = {
        (use.reference, use.name)
        for use in (file.survey.all(IdUse) if file.kind.schema else ())
        if len(use.pointer) == 2
    }
    names = {
        definition.name: name
        for reference in sorted({reference for reference, _ in used})
        for home, definition in candidates(mod, reference, ())
        if (reference, definition.name) in used and (name := name_of_definition(home, definition))
    }
    root = file.document.root
    return _entries(file.document, root, 0, names) if root else []


def _entries(document: Document, parent: Node, depth: int, names: Mapping[str, str]) -> list[Entry]:
    """Every top-level key and list item; below that, only the way to further lists of things."""
    entries = []
    for step, node in islice(document.steps(parent), _MOST_ITEMS):
        value = node.value
        holds_things = _holds_things(value, _DEEPEST - depth)
        if depth and isinstance(step, str) and not holds_things:
            continue
        if isinstance(step, str):
            name, detail = step, _summary(value)
        elif isinstance(value, dict):
            name = human_name(value) or _first_string(value, *_NAMING_KEYS) or f"#{step + 1}"
            detail = _first_string(value, "kind", "type", "role")
        else:
            name, detail = names.get(value, value) if isinstance(value, str) else _summary(value), ""
        is_opened = holds_things or (depth == 0 and isinstance(value, list))
        children = _entries(document, node, depth + 1, names) if is_opened else []
        span = Span(node.head.start, node.end)
        entries.append(
            Entry(_shown(name).strip() or '""', _shown(detail), type(value), span, node.head.token, children)
        )
    return entries


def _holds_things(value: object, depth: int) -> bool:
    if depth <= 0:
        return False
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict)
    return isinstance(value, dict) and any(_holds_things(child, depth - 1) for child in value.values())


def _first_string(item: dict[str, object], *keys: str) -> str:
    return next((value for key in keys if isinstance(value := item.get(key), str)), "")


def _summary(value: object) -> str:
    if isinstance(value, dict):
        return ""
    return f"[{len(value)}]" if isinstance(value, list) else value if isinstance(value, str) else to_json(value)


def _shown(text: str) -> str:
    return printable(clip(text, _LONGEST_NAME))


def folds(text: str) -> Iterator[Span]:
    """From each opening bracket to its closing one, if a line break lies between."""
    opened = []
    for match in () if is_one_line(text) else _BRACKET_OR_STRING.finditer(text):
        if match[0] in ("{", "["):
            opened.append(match.start())
        elif match[0] in ("}", "]") and opened:
            start = opened.pop()
            if text.find("\n", start, match.start()) >= 0 or text.find("\r", start, match.start()) >= 0:
                yield Span(start, match.start())
