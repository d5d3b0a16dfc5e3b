"""What is being typed at an offset, and which commas an item written there would need."""

from bisect import bisect_left
from typing import NamedTuple

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Node, Pointer, Span


class Slot(NamedTuple):
    """A place for a key or a value."""

    parent: Node
    parent_pointer: Pointer
    # The key or index of the value; None in the place of a key.
    step: str | int | None
    # What an item replaces: the token under the cursor, or nothing.
    span: Span
    # The member or item that is already there.
    node: Node | None
    # The end of the previous item, if it lacks its comma.
    comma_before: int | None
    needs_comma_after: bool


def slot_at(document: Document, offset: int) -> Slot | None:
    enclosing = [
        (pointer, node)
        for pointer, node in document.trail(offset)
        if node.is_container and node.start < offset and (offset < node.end or not node.closed)
    ]
    if not enclosing or _is_in_comment(document, offset):
        return None
    pointer, parent = enclosing[-1]
    children = document.children(parent)
    # The last child that starts before the cursor. One that starts at the cursor is the next item.
    index = bisect_left(children, offset, key=lambda child: child.head.start) - 1
    child = children[index] if index >= 0 else None
    following = index + 1 < len(children)
    empty = Span(offset, offset)

    def in_child(child: Node, step: str | int | None, span: Span) -> Slot | None:
        if any(line_break in document.text[span.start : span.end] for line_break in "\r\n"):
            return None
        previous = children[index - 1] if index else None
        return Slot(parent, pointer, step, span, child, _lacking_comma(previous), following and child.comma is None)

    if child and (child.comma is None or offset <= child.comma):
        step = child.key.value if child.key else index
        if child.key and offset <= child.key.end:
            return in_child(child, None, child.key.span)
        if child.is_absent:
            return None if child.colon is None or offset <= child.colon else in_child(child, step, empty)
        if offset < child.end or (offset == child.end and not child.is_container):
            return in_child(child, step, child.span) if offset >= child.start and not child.is_container else None
        if child.comma is not None:
            return None
    new_step = None if isinstance(parent.value, dict) else index + 1
    has_comma = document.text[offset : parent.end].lstrip().startswith(",")
    return Slot(parent, pointer, new_step, empty, None, _lacking_comma(child), following and not has_comma)


def _is_in_comment(document: Document, offset: int) -> bool:
    spans = (fault.span for fault in document.faults)
    return any(start < offset <= end and document.text.startswith(("//", "/*", "#"), start) for start, end in spans)


def _lacking_comma(node: Node | None) -> int | None:
    return node.end if node and node.comma is None else None
