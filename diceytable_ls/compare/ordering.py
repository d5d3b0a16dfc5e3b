"""The order of a merged list. It comes out the same whichever side is ours, so that merge and rebase agree."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any

from diceytable_ls.compare.matching import Key


def agreed_order(base: Sequence[Key], ours: Sequence[Key], theirs: Sequence[Key]) -> list[Key] | None:
    """The order of the items that both sides have, or None if each side has given them another."""
    our_order, their_order = shared_order(ours, theirs), shared_order(theirs, ours)
    # An item that both sides added may stand in two places without anyone having moved it.
    base_order = shared_order(base, our_order)
    our_old_items, their_old_items = shared_order(our_order, base), shared_order(their_order, base)
    if our_old_items == their_old_items:
        return min(our_order, their_order)
    if our_old_items == base_order:
        return their_order
    return our_order if their_old_items == base_order else None


def shared_order(keys: Sequence[Key], others: Sequence[Key]) -> list[Key]:
    """Those of the keys that `others` has too, in their own order."""
    wanted = set(others)
    return [key for key in keys if key in wanted]


def with_the_rest(shared: list[Key], ours: Sequence[Key], theirs: Sequence[Key], kept: Container[Key]) -> list[Key]:
    """Adds each kept item that only one side has: after the shared item that it follows there, or at the end."""
    runs_after: dict[Key | None, list[list[Key]]] = {key: [] for key in (None, *shared)}
    final_runs = []
    for side in (ours, theirs):
        previous = None
        run: list[Key] = []
        for key in side:
            if key in runs_after:
                if run:
                    runs_after[previous].append(run)
                previous, run = key, []
            elif key in kept:
                run.append(key)
        final_runs.append(run)
    order: list[Key] = []
    for anchor, runs in runs_after.items():
        if anchor is not None:
            order.append(anchor)
        order += _joined(runs)
    return order + _joined(final_runs)


def sorted_like(order: list[Key], values: dict[Key, Any], ours: list[Any], theirs: list[Any]) -> list[Key]:
    """Sorts a set of strings if a side keeps it sorted. Early manifests are in descending order."""
    if not all(isinstance(item, str) for item in (*ours, *theirs)):
        return order
    if any(len(side) > 1 and _ascends(side) for side in (ours, theirs)):
        return sorted(order, key=values.__getitem__)
    if all(len(side) > 1 and _ascends(side[::-1]) for side in (ours, theirs)):
        return sorted(order, key=values.__getitem__, reverse=True)
    return order


def _joined(runs: list[list[Key]]) -> list[Key]:
    """The runs that both sides put in one spot, as one list. Their keys decide which comes first."""
    return [key for run in sorted(runs) for key in run]


def _ascends(strings: list[str]) -> bool:
    return all(earlier <= later for earlier, later in pairwise(strings))
