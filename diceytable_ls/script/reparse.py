"""The tree of an edited text, got by parsing only the statements around the edit."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple, TypeVar

from diceytable_ls.script.parser import parse
from diceytable_ls.script.tree import COMMENTS, Columns, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span

_Item = TypeVar("_Item")


class _Region(NamedTuple):
    """Whole statements of one block. The first and the last are untouched by the edit, where the block has such."""

    block: Node
    span: Span
    untouched_last: Node | None


def reparse(earlier: SyntaxTree, text: str) -> SyntaxTree | None:
    """`earlier` must have no error. None if the edit may reach beyond the statements around it.

    A result without an error is the tree that a whole parse gives. One with an error may differ from that.
    """
    region = _region_around(earlier, _changed_span(earlier.text, text))
    growth = len(text) - len(earlier.text)
    fragment = parse(text[region.span.start : region.span.end + growth]) if region else None
    if not region or not fragment or not (fragment.has_error or _ends_as_before(fragment, region)):
        return None
    return SyntaxTree(text, _spliced(earlier.columns, region, fragment.columns, growth), fragment.has_error)


def _changed_span(old: str, new: str) -> Span:
    """The part of the old text between the start and the end that both texts share."""
    lengths = range(1, min(len(old), len(new)) + 1)
    head = bisect_left(lengths, True, key=lambda length: not new.startswith(old[:length]))
    tail = bisect_left(lengths[: len(lengths) - head], True, key=lambda length: not new.endswith(old[-length:]))
    return Span(head, len(old) - tail)


def _region_around(tree: SyntaxTree, change: Span) -> _Region | None:
    block = tree.node_at(change.start)
    while (parent := block.parent) and not _is_block_around(block, change):
        block = parent
    statements = block.items()
    # Without semicolons, an edit can join a statement to its neighbour. So both neighbours are parsed too.
    before = statements[: bisect_left(statements, change.start, key=lambda node: node.end)]
    after = statements[bisect_right(statements, change.end, key=lambda node: node.start) :]
    if block.parent:
        inside = Span(block.start + 1, _closing_brace(block).start)
    elif before:
        inside = Span(0, len(tree.text))
    else:
        return None
    span = Span(before[-1].start if before else inside.start, after[0].end if after else inside.end)
    return _Region(block, span, after[0] if after else None)


def _is_block_around(node: Node, change: Span) -> bool:
    # Only a body: elsewhere an edit can turn a block into an object.
    if node.kind != "statement_block" or node.role != "body":
        return False
    return node.start < change.start and change.end <= _closing_brace(node).start


def _closing_brace(block: Node) -> Node:
    """A block can go on after it, with a comment."""
    return next(block.tree.tokens_before(block.end))


def _ends_as_before(fragment: SyntaxTree, region: _Region) -> bool:
    """Whether the text after the fragment is read as it was."""
    last = [fragment.root, *fragment.root.children()][-1]
    if region.untouched_last:
        return (last.kind, last.text) == (region.untouched_last.kind, region.untouched_last.text)
    # A last comment may run on over the closing brace, or belong to another node than it does before a brace.
    return fragment.columns.kinds[-1] not in COMMENTS


def _spliced(old: Columns, region: _Region, fragment: Columns, growth: int) -> Columns:
    """The old nodes, with the children of the fragment's root in place of those in the region."""
    block, (start, end) = region.block.number, region.span
    first = bisect_left(old.starts, start, block + 1)
    after = bisect_left(old.starts, end, first)
    # The fragment's root is left out, so its node number 1 becomes number `first`.
    shift = first - 1
    added_nodes = len(fragment.kinds) - 1 - (after - first)

    starts = old.starts[:first]
    starts += [offset + start for offset in fragment.starts[1:]]
    starts += [offset + growth for offset in old.starts[after:]]
    new = Columns(
        kinds=_with_replaced(old.kinds, first, after, fragment.kinds[1:]),
        roles=_with_replaced(old.roles, first, after, fragment.roles[1:]),
        starts=starts,
        lengths=_with_replaced(old.lengths, first, after, fragment.lengths[1:]),
        parent_distances=_with_replaced(old.parent_distances, first, after, fragment.parent_distances[1:]),
    )

    ancestor: Node | None = region.block
    while ancestor:
        new.lengths[ancestor.number] += growth
        ancestor = ancestor.parent
    for statement in fragment.children(0):
        new.parent_distances[statement + shift] = statement + shift - block
    # After the region, only the outermost nodes have their parent before it.
    outermost = after
    while outermost < len(old.kinds):
        new.parent_distances[outermost + added_nodes] += added_nodes
        outermost = old.number_after(outermost)
    return new


def _with_replaced(items: list[_Item], start: int, end: int, replacement: list[_Item]) -> list[_Item]:
    copy = items.copy()
    copy[start:end] = replacement
    return copy
