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
    """The place for a key or a value at this offset.

    None where nothing can be written, such as in a comment or between a value and its comma.
    """
    enclosing = [(pointer, node) for pointer, node in document.trail(offset) if _is_inside(node, offset)]
    if not enclosing or _is_in_comment(document, offset):
        return None
    pointer, parent = enclosing[-1]
    children = document.children(parent)
    # The last child that starts before the cursor. One that starts at the cursor is the next item.
    index = bisect_left(children, offset, key=lambda child: child.head.start) - 1
    child = children[index] if index >= 0 else None
    is_followed = index + 1 < len(children)

    if child is None or _is_past(child, offset):
        step = None if isinstance(parent.value, dict) else index + 1
        has_comma = document.text[offset : parent.end].lstrip().startswith(",")
        needs_comma = is_followed and not has_comma
        return Slot(parent, pointer, step, Span(offset, offset), None, _lacking_comma(child), needs_comma)

    is_on_key = child.key is not None and offset <= child.key.end
    span = child.head.span if is_on_key else _value_span(child, offset)
    if span is None or any(line_break in document.text[span.start : span.end] for line_break in "\r\n"):
        return None
    own_step = child.key.value if child.key else index
    comma_before = _lacking_comma(children[index - 1] if index else None)
    needs_comma = is_followed and child.comma is None
    return Slot(parent, pointer, None if is_on_key else own_step, span, child, comma_before, needs_comma)


def _is_inside(node: Node, offset: int) -> bool:
    return node.is_container and node.start < offset and (offset < node.end or not node.closed)


def _is_past(child: Node, offset: int) -> bool:
    """Whether what is typed here starts a new item."""
    if child.comma is not None:
        return offset > child.comma
    if child.is_absent:
        return False
    # At the end of a string or a number the author may still be typing it.
    return offset >= child.end if child.is_container else offset > child.end


def _value_span(child: Node, offset: int) -> Span | None:
    """What a value written at the cursor would replace."""
    if child.is_absent:
        is_after_colon = child.colon is not None and offset > child.colon
        return Span(offset, offset) if is_after_colon else None
    is_on_scalar = not child.is_container and child.start <= offset <= child.end
    return child.span if is_on_scalar else None


def _is_in_comment(document: Document, offset: int) -> bool:
    spans = (fault.span for fault in document.faults)
    return any(start < offset <= end and document.text.startswith(("//", "/*", "#"), start) for start, end in spans)


def _lacking_comma(node: Node | None) -> int | None:
    return node.end if node and node.comma is None else None
