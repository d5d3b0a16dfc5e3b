"""Where the file behind a dead path has gone: renamed in git, or moved with its folder."""

from collections import Counter
from collections.abc import Callable, Iterator, Set

from diceytable_ls.git.renames import pairs_by_trait
from diceytable_ls.mod.saved import SavedFiles
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import extension_of, name_of

# Each guess at a folder's new place is tried on every dead path, so only the likeliest few are.
_MOST_GUESSES = 20

# The dead paths that one folder's move explains, each with the file's new path.
FolderMove = dict[str, str]


def renames_in_git(tree: Tree) -> dict[str, str]:
    """The renames since the last commit that are certain: the index has the same content in one file, a new one."""
    repository = tree.repository
    if not repository or not repository.committed:
        return {}
    gone = repository.committed.keys() - repository.tracked.keys() - tree.files
    if not gone:
        return {}
    old_ids = {path: repository.committed[path].object_id for path in gone}
    pairs = pairs_by_trait(old_ids, {path: entry.object_id for path, entry in repository.tracked.items()})
    return {old: new for old, new in pairs.items() if new in tree.own_files and new not in repository.committed}


def renames_on_disk(tree: Tree, saved: SavedFiles) -> dict[str, str]:
    """The committed files that are gone, each with the only new file that has its content."""
    committed = (tree.repository and tree.repository.committed) or {}
    old_ids = {path: committed[path].object_id for path in committed.keys() - tree.files}
    newcomers = tree.with_extensions(map(extension_of, old_ids)) - committed.keys()
    return pairs_by_trait(old_ids, {path: saved.object_id(path) for path in newcomers})


def folder_moves(tree: Tree, dead: Set[str], may_have_become: Callable[[str, str], bool]) -> list[FolderMove]:
    """The folders that seem to have moved. Each explains two dead paths or more."""
    votes = Counter(guess for path in sorted(dead) for guess in _guesses(tree, path))
    left, moves = set(dead), []
    for (old, new), _ in votes.most_common(_MOST_GUESSES):
        moved = {path: new + path.removeprefix(old) for path in sorted(left) if path.startswith(old)}
        paths = {path: to for path, to in moved.items() if to in tree.own_files and may_have_become(path, to)}
        if len(paths) > 1:
            moves.append(paths)
            left -= paths.keys()
    return moves


def _guesses(tree: Tree, path: str) -> Iterator[tuple[str, str]]:
    """For each file of the same name, the two folders that are left when the paths' common end is taken away."""
    for namesake in tree.files_named(name_of(path))[:_MOST_GUESSES]:
        old, new = path.split("/"), namesake.split("/")
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        yield "".join(f"{name}/" for name in old), "".join(f"{name}/" for name in new)
