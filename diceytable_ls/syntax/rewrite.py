"""Edits to a JSON document that leave the rest of its layout as it was."""

from bisect import bisect_left
from collections.abc import Sequence

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import Style
from diceytable_ls.syntax.nodes import Node, Pointer
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import indent_before
from diceytable_ls.text.quoting import to_json

# What to write into a container: a key and a value, or None and an item.
_Entry = tuple[str | None, object]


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
    places: dict[int, list[_Entry]] = {}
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
        return [_replace_content(parent, "")]
    # Those before the first kept child take the comma after them, and all others the comma before them.
    leading = [Edit(children[0].head.start, children[first_kept].head.start, "")] if first_kept else []
    later = sorted(index for index in indexes if index > first_kept)
    return leading + [Edit(children[index - 1].end, children[index].end, "") for index in later]


def replace_items(document: Document, node: Node, replacements: dict[int, str], *, is_set: bool = False) -> list[Edit]:
    """Replaces strings of a list, by index. The list stays sorted if it was, and a set gets no item that it has."""
    children = document.children(node)
    old_spellings = [document.text[child.start : child.end] for child in children]
    # Each value with its spelling, so that an item which only moves keeps its escapes.
    items = list(zip(node.value, old_spellings, strict=True))
    for index, value in replacements.items():
        items[index] = value, to_json(value)
    if is_set:
        kept = {to_json(value) for index, value in enumerate(node.value) if index not in replacements}
        items = [item for index, item in enumerate(items) if index not in replacements or item[1] not in kept]
    if is_sorted(node.value):
        items.sort()
    changes = zip(children, old_spellings, items, strict=False)
    edits = [Edit(child.start, child.end, new) for child, old, (_, new) in changes if new != old]
    return edits + remove_children(document, node, set(range(len(items), len(children))))


def _insert(document: Document, parent: Node, places: dict[int, list[_Entry]]) -> list[Edit]:
    """Writes entries before the children of these indexes, laid out like the children that are there."""
    text, style, children = document.text, Style.of(document.text), document.children(parent)
    # A margin is the indentation of something that starts its line, and None for anything else.
    outer_margin = indent_before(text, parent.head.start)
    if children:
        margin = indent_before(text, children[-1].head.start)
    else:
        margin = None if style.indent is None or outer_margin is None else outer_margin + style.indent
    # On one line, a comma is followed by what follows a colon.
    gap = style.colon[1:] if margin is None else style.line_break + margin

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
            edits.append(_replace_content(parent, padded))
    return edits


def _replace_content(container: Node, text: str) -> Edit:
    end = container.end - 1 if container.closed else container.end
    return Edit(container.start + 1, end, text)
