"""Edits to a JSON document that leave the rest of its layout as it was."""

from bisect import bisect_left
from collections.abc import Sequence

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import Style
from diceytable_ls.syntax.nodes import Node, Pointer
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import indent_before
from diceytable_ls.text.quoting import to_json


def replace_value(node: Node, value: object) -> Edit:
    return Edit(node.start, node.end, to_json(value))


def is_sorted(values: Sequence[object]) -> bool:
    strings = [value for value in values if isinstance(value, str)]
    return len(strings) == len(values) and strings == sorted(strings)


def put(document: Document, pointer: Pointer, value: object) -> list[Edit]:
    """Sets a value, and creates the objects that lead to it. Gives no edit where something else is in the way."""
    node = document.find(pointer)
    if node:
        style = Style.of(document.text)
        return [Edit(node.start, node.end, style.write(value, indent_before(document.text, node.head.start)))]
    if not pointer or isinstance(key := pointer[-1], int):
        return []
    parent = document.find(pointer[:-1])
    if parent is None or parent.value is None:
        return put(document, pointer[:-1], {key: value})
    if not isinstance(parent.value, dict):
        return []
    return _insert(document, parent, {len(document.children(parent)): [(key, value)]})


def add_items(document: Document, pointer: Pointer, values: Sequence[object]) -> list[Edit]:
    """Adds to a list, which stays sorted if it was, and is created if it is absent."""
    node = document.find(pointer)
    if node is None or node.value is None:
        return put(document, pointer, list(values))
    if not isinstance(node.value, list):
        return []
    keeps_order = is_sorted(node.value) and is_sorted(values)
    places: dict[int, list[tuple[str | None, object]]] = {}
    for value in values:
        place = bisect_left(node.value, str(value)) if keeps_order else len(node.value)
        places.setdefault(place, []).append((None, value))
    return _insert(document, node, places)


def remove_child(document: Document, parent: Node, child: Node) -> list[Edit]:
    index = bisect_left(document.children(parent), child.head.start, key=lambda node: node.head.start)
    return remove_children(document, parent, {index})


def remove_children(document: Document, parent: Node, indexes: set[int]) -> list[Edit]:
    """Removes items or members, each with one of the commas beside it."""
    children = document.children(parent)
    first_kept = next((index for index in range(len(children)) if index not in indexes), None)
    if first_kept is None:
        return [Edit(parent.start + 1, parent.end - parent.closed, "")]
    leading = [Edit(children[0].head.start, children[first_kept].head.start, "")] if first_kept else []
    later = sorted(index for index in indexes if index > first_kept)
    return leading + [Edit(children[index - 1].end, children[index].end, "") for index in later]


def replace_items(document: Document, node: Node, replacements: dict[int, str]) -> list[Edit]:
    """Replaces strings of a list, by index. The list stays sorted if it was."""
    children = document.children(node)
    old = [document.text[child.start : child.end] for child in children]
    items = [
        (replacements[index], to_json(replacements[index])) if index in replacements else (child.value, old[index])
        for index, child in enumerate(children)
    ]
    if is_sorted(node.value):
        items.sort()
    changes = zip(children, old, items, strict=True)
    return [Edit(child.start, child.end, new) for child, before, (_, new) in changes if new != before]


def _insert(document: Document, parent: Node, places: dict[int, list[tuple[str | None, object]]]) -> list[Edit]:
    text, style, children = document.text, Style.of(document.text), document.children(parent)
    outer_margin = indent_before(text, parent.head.start)
    if children:
        margin = indent_before(text, children[-1].head.start)
    else:
        margin = None if style.indent is None or outer_margin is None else outer_margin + style.indent
    gap = _space_between(document, children, style) if margin is None else style.line_break + margin

    edits = []
    for index, entries in places.items():
        written = f",{gap}".join(
            ("" if key is None else to_json(key) + style.colon) + style.write(value, margin) for key, value in entries
        )
        if index < len(children):
            start = children[index].head.start
            edits.append(Edit(start, start, f"{written},{gap}"))
        elif children:
            edits.append(Edit(children[-1].end, children[-1].end, f",{gap}{written}"))
        else:
            padded = written if margin is None else f"{gap}{written}{style.line_break}{outer_margin}"
            edits.append(Edit(parent.start + 1, parent.end - parent.closed, padded))
    return edits


def _space_between(document: Document, children: list[Node], style: Style) -> str:
    if len(children) > 1 and children[-2].comma is not None:
        return " " if document.text[children[-2].comma + 1] == " " else ""
    return style.colon[1:]
