"""The tree of an edited text, got by parsing only the statements around the edit."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from diceytable_ls.script.parser import parse
from diceytable_ls.script.tree import COMMENTS, Columns, Node, Tree
from diceytable_ls.syntax.nodes import Span


class _Region(NamedTuple):
    """Whole statements of one block. The first and the last are untouched by the edit, where the block has such."""

    block: Node
    span: Span
    untouched_last: Node | None


def reparse(earlier: Tree, text: str) -> Tree | None:
    """`earlier` must have no error. None if the edit may reach beyond the statements around it.

    A result without an error is the tree that a whole parse gives. One with an error may differ from that.
    """
    region = _region_around(earlier, _changed_span(earlier.text, text))
    growth = len(text) - len(earlier.text)
    fragment = parse(text[region.span.start : region.span.end + growth]) if region else None
    if not region or not fragment or not (fragment.has_error or _ends_as_before(fragment, region)):
        return None
    return Tree(text, _spliced(earlier.columns, region, fragment.columns, growth), fragment.has_error)


def _changed_span(old: str, new: str) -> Span:
    """The part of the old text between the start and the end that both texts share."""
    lengths = range(1, min(len(old), len(new)) + 1)
    head = bisect_left(lengths, True, key=lambda length: not new.startswith(old[:length]))
    tail = bisect_left(lengths[: len(lengths) - head], True, key=lambda length: not new.endswith(old[-length:]))
    return Span(head, len(old) - tail)


def _region_around(tree: Tree, change: Span) -> _Region | None:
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


def _ends_as_before(fragment: Tree, region: _Region) -> bool:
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
    added_nodes = len(fragment.kinds) - 1 - (after - first)
    kinds, roles, starts, ends, parents = new = Columns(
        old.kinds[:first], old.roles[:first], old.starts[:first], old.ends[:first], old.parents[:first]
    )
    ancestor: Node | None = region.block
    while ancestor:
        ends[ancestor.number] += growth
        ancestor = ancestor.parent

    kinds += fragment.kinds[1:]
    roles += fragment.roles[1:]
    starts += [offset + start for offset in fragment.starts[1:]]
    ends += [offset + start for offset in fragment.ends[1:]]
    parents += [parent + first - 1 if parent else block for parent in fragment.parents[1:]]

    kinds += old.kinds[after:]
    roles += old.roles[after:]
    starts += [offset + growth for offset in old.starts[after:]]
    ends += [offset + growth for offset in old.ends[after:]]
    parents += [parent + added_nodes if parent >= after else parent for parent in old.parents[after:]]
    return new
