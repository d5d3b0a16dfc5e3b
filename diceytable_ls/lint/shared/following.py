"""The fixes that finish a move: they bring a file's paths, its sidecars and its link file to the name that it has."""

from collections.abc import Iterable

from diceytable_ls.lint.problem import Fix
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import companion_names, name_of, stem_of
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def following(tree: Tree, old: str, new: str, *, safe: bool = False) -> list[Fix]:
    """The fixes that write `new` wherever `old` is written.

    If companions were left behind, the first fix moves them too, and the second is for an editor that cannot.
    """
    title, (arrived, left_behind) = f"Change to {quote(new)}", _companions(tree, old, new)
    paths_only = Fix(title, respells={old: new} | arrived, follows_move=True, safe=safe, evident=True)
    if not left_behind:
        return [paths_only]
    names = listed([name_of(path) for path in left_behind], "and", most=2)
    whole = reunion(tree, old, new)._replace(title=f"{title}, and take {names} along")
    return [whole, paths_only._replace(title=f"{title}, and leave {names} behind")]


def reunion(tree: Tree, old: str, new: str) -> Fix:
    """The fix that gives the file at `new` the companions that are named after `old`."""
    arrived, left_behind = _companions(tree, old, new)
    title = f"Rename {listed(list(left_behind), 'and', most=2)} to match {quote(new)}"
    return Fix(title, respells={old: new} | arrived | left_behind, follows_move=True, moves=left_behind, evident=True)


def owner_of(sidecar: str, paths: Iterable[str]) -> str | None:
    """The model among these paths that a sidecar is named after."""
    stem = stem_of(stem_of(sidecar))
    models = (path for path in paths if stem_of(path) == stem and sidecar in companion_names(path))
    return min(models, default=None)


def _companions(tree: Tree, old: str, new: str) -> tuple[dict[str, str], dict[str, str]]:
    """The new name of each companion by its old one: of those that have it already, and of those that lack it."""
    arrived, left_behind, on_disk = {}, {}, tree.walk.files
    old_names, new_names = companion_names(old), companion_names(new)
    for was, wanted in zip(old_names, new_names, strict=True) if len(old_names) == len(new_names) else ():
        if was in on_disk and wanted not in on_disk:
            left_behind[was] = wanted
        elif wanted in on_disk and was not in on_disk:
            arrived[was] = wanted
    return arrived, left_behind
