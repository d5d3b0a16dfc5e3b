"""The order of a merged list. It comes out the same whichever side is ours, so that merge and rebase agree."""

from collections.abc import Container, Sequence
from typing import Any

from diceytable_ls.compare.matching import Key


def agreed_order(base: Sequence[Key], ours: Sequence[Key], theirs: Sequence[Key]) -> list[Key] | None:
    """The order of the items that both sides have, or None if each side has given them another."""
    our_order, their_order = also_in(ours, theirs), also_in(theirs, ours)
    # An item that both sides added may stand in two places without anyone having moved it.
    base_order = also_in(base, our_order)
    our_old_items, their_old_items = also_in(our_order, base), also_in(their_order, base)
    if our_old_items == their_old_items:
        return min(our_order, their_order)
    if our_old_items == base_order:
        return their_order
    return our_order if their_old_items == base_order else None


def also_in(keys: Sequence[Key], others: Sequence[Key]) -> list[Key]:
    """Those of the keys that `others` has too, in their own order."""
    wanted = set(others)
    return [key for key in keys if key in wanted]


def full_order(shared: list[Key], ours: Sequence[Key], theirs: Sequence[Key], kept: Container[Key]) -> list[Key]:
    """The `shared` order, with the kept items that only one side has put in.

    A run of such items goes after the shared item that it follows on its side. A run that ends its list goes last.
    Where both sides put a run in one spot, the keys decide which comes first.
    """
    spot_after = {key: index + 1 for index, key in enumerate(shared)}
    runs: list[list[list[Key]]] = [[] for _ in range(len(shared) + 2)]
    for side in (ours, theirs):
        spot = 0
        run: list[Key] = []
        for key in side:
            if key in spot_after:
                runs[spot].append(run)
                spot, run = spot_after[key], []
            elif key in kept:
                run.append(key)
        runs[-1].append(run)
    order: list[Key] = []
    for spot, runs_in_spot in enumerate(runs):
        order += [key for run in sorted(runs_in_spot) for key in run] + shared[spot : spot + 1]
    return order


def sorted_like(order: list[Key], values: dict[Key, Any], ours: list[Any], theirs: list[Any]) -> list[Key]:
    """The order of a set of strings, sorted if a side keeps it sorted. Early manifests are in descending order."""
    if all(isinstance(item, str) for item in (*ours, *theirs)):
        if any(len(side) > 1 and side == sorted(side) for side in (ours, theirs)):
            return sorted(order, key=values.__getitem__)
        if all(len(side) > 1 and side == sorted(side, reverse=True) for side in (ours, theirs)):
            return sorted(order, key=values.__getitem__, reverse=True)
    return order
