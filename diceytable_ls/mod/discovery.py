"""Finding mods: the one that holds a file, and all below a folder."""

import os
from collections.abc import Container, Iterator

from diceytable_ls.mod.disk import Disk
from diceytable_ls.mod.tree import is_walked
from diceytable_ls.schemas.conventions import MANIFESTS


def folders_upward(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def root_above(folder: str, unsaved: Container[str] = ()) -> str | None:
    """The nearest folder, from this absolute one upward, with a manifest on disk or among the `unsaved` files."""
    for candidate in folders_upward(folder):
        manifests = (os.path.join(candidate, name) for name in MANIFESTS)
        if any(manifest in unsaved or os.path.lexists(manifest) for manifest in manifests):
            return candidate
    return None


def roots_below(folder: str) -> Iterator[str]:
    waiting = [folder]
    while waiting:
        current = waiting.pop()
        if listing := Disk(current).listing(""):
            if not (listing.files | listing.links).isdisjoint(MANIFESTS):
                yield current
            waiting += (
                os.path.join(current, name) for name in sorted(listing.folders, reverse=True) if is_walked(name)
            )
