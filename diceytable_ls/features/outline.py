"""A file's outline by human names, and where it folds."""

import re
from collections import Counter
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


class OutlineItem(NamedTuple):
    """One row of the outline."""

    name: str
    detail: str
    value_type: type
    span: Span
    selection: Span
    children: "list[OutlineItem]"


def outline(mod: Mod, file: JsonFile) -> list[OutlineItem]:
    root = file.document.root
    return _entries(file.document, root, 0, _names_of_listed_ids(mod, file)) if root else []


def _names_of_listed_ids(mod: Mod, file: JsonFile) -> dict[str, str]:
    """The human name of each id in a top-level list, such as `sceneScriptIds`."""
    uses = file.survey.all(IdUse) if file.kind.schema else ()
    listed = {(use.reference, use.name) for use in uses if len(use.pointer) == 2}
    names = {}
    for reference in sorted({reference for reference, _ in listed}):
        for home, definition in candidates(mod, reference, ()):
            if (reference, definition.name) in listed and (name := name_of_definition(home, definition)):
                names[definition.name] = name
    return names


def _entries(
    document: Document, parent: Node, depth: int, names: Mapping[str, str], *, is_thing: bool = False
) -> list[OutlineItem]:
    """The rows for a container: every top-level key and list item, and below that only the way to lists of things.

    A thing shows only the lists that it holds directly, such as a seat's zones. Editors open the whole outline, and the
    cards in a deck's metadata would bury the pieces.
    """
    entries, values = [], []
    for step, node in islice(document.steps(parent), _MOST_ITEMS):
        is_inner_key = depth > 0 and isinstance(step, str)
        holds_things = _holds_things(node.value, min(_DEEPEST - depth, 1 if is_thing else _DEEPEST))
        if is_inner_key and not holds_things:
            continue
        name, detail = _name_and_detail(step, node.value, names)
        is_opened = holds_things or (depth == 0 and isinstance(node.value, list))
        entry = OutlineItem(
            name=_shown(name).strip() or '""',  # Editors refuse a blank name.
            detail=_shown(detail),
            value_type=type(node.value),
            span=Span(node.head.start, node.end),
            selection=node.head.token,
            children=_entries(document, node, depth + 1, names, is_thing=isinstance(step, int)) if is_opened else [],
        )
        entries.append(entry)
        values.append(node.value)
    return _told_apart(entries, values)


def _told_apart(entries: list[OutlineItem], values: list[object]) -> list[OutlineItem]:
    """The entries, with a number and a position added to each name that several share.

    That goes into the name, since Go to Symbol shows no detail.
    """
    totals, counted, result = Counter(entry.name for entry in entries), Counter[str](), []
    for entry, value in zip(entries, values, strict=True):
        counted[entry.name] += 1
        distinct = f"{entry.name} ({counted[entry.name]} of {totals[entry.name]}{_whereabouts(value)})"
        result.append(entry._replace(name=distinct) if totals[entry.name] > 1 else entry)
    return result


def _whereabouts(value: object) -> str:
    """The words for a thing's place on the table, if it has one."""
    match value:
        case {"position": {"x": int() | float() as x, "z": int() | float() as z}}:
            return f", at x {round(x, 2) or 0}, z {round(z, 2) or 0}"
    return ""


def _name_and_detail(step: str | int, value: object, names: Mapping[str, str]) -> tuple[str, str]:
    if isinstance(step, str):
        return step, _summary(value)
    if isinstance(value, dict):
        name = human_name(value) or _first_string(value, *_NAMING_KEYS) or f"#{step + 1}"
        return name, _first_string(value, "kind", "type", "role")
    if isinstance(value, str):
        return names.get(value, value), ""
    return _summary(value), ""


def _holds_things(value: object, depth: int) -> bool:
    """Whether it is a list of objects, or has one at most `depth` keys down."""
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
    if isinstance(value, list):
        return f"[{len(value)}]"
    return value if isinstance(value, str) else to_json(value)


def _shown(text: str) -> str:
    return printable(clip(text, _LONGEST_NAME))


def folds(text: str) -> Iterator[Span]:
    """The spans from each opening bracket to its closing one. A file on one line has none."""
    if is_one_line(text):
        return
    opened = []
    # Strings are matched only so that the brackets inside them are passed over.
    for match in _BRACKET_OR_STRING.finditer(text):
        if match[0] in ("{", "["):
            opened.append(match.start())
        elif match[0] in ("}", "]") and opened:
            yield Span(opened.pop(), match.start())
