"""Guessing which file a dead path was meant to name."""

from diceytable_ls.mod.originals import ORIGINALS
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.text.wording import Suggester


class FileSuggester:
    """Finds, among some of a mod's files, one that has moved or has a near spelling."""

    def __init__(self, tree: Tree, paths: frozenset[str]) -> None:
        self._tree, self._suggester = tree, Suggester()
        # An original is named like the file that was made from it, and is still another file.
        self._paths = frozenset(path for path in paths if not path.startswith(ORIGINALS))

    def nearest(self, path: str) -> str | None:
        if namesakes := self._paths.intersection(self._tree.files_named(name_of(path))):
            return min(namesakes, key=lambda other: (len(other), other))
        # A long shared folder makes any two paths look alike, so the names must be alike too.
        near = self._suggester.nearest(path, self._paths)
        return near if near and self._suggester.nearest(name_of(path), frozenset([name_of(near)])) else None
