"""Comparing the mods of a repository: as they are saved with a commit, or two commits with each other."""

from collections.abc import Iterable

from diceytable_ls.compare.comparison import Comparison
from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.files.locations import folders_upward, join, way_to
from diceytable_ls.files.system import Host
from diceytable_ls.git.changes import CommitRange, paths_changed_since
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.renames import renames_seen_by_git
from diceytable_ls.git.tree import GitTree, index_entries, top_folder
from diceytable_ls.mod.discovery import root_above, roots_below, status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import is_part_of, require_every_part, roots_not_checked_out
from diceytable_ls.text.quoting import quote


def compare_with_commit(
    host: Host, roots: Iterable[str], revision: str, searched: str | None = None
) -> dict[str, Comparison]:
    """What has changed in each saved mod since the commit, by its root. Raises GitError.

    A mod that the commit had below the `searched` folder, and that is gone, counts too.
    """
    trees: dict[str, GitTree] = {}
    tree_by_root: dict[str, GitTree] = {}
    # Git knows a folder only by its real location.
    for root in map(host.files.real_location, roots):
        git = Git(host.run_git, root)
        top = top_folder(git)
        if top not in trees:
            trees[top] = GitTree(git, revision, is_windows=host.files.is_windows)
        tree_by_root[root] = trees[top]
    for tree in trees.values():
        if searched:
            old_roots = roots_below(host._replace(files=tree), host.files.real_location(searched))
            gone = _without_those_not_checked_out(Git(host.run_git, tree.top), set(old_roots) - tree_by_root.keys())
            tree_by_root |= dict.fromkeys(gone, tree)
    return {root: _compare_saved_mod(host, root, tree, revision) for root, tree in sorted(tree_by_root.items())}


def compare_commits(host: Host, location: str, commits: CommitRange) -> dict[str, Comparison]:
    """What differs in each mod that either commit has below or around the location, by its root. Raises GitError."""
    # The location need not exist on disk.
    folder = next(
        one for one in folders_upward(location) if (status := status_of(host.files, one)) and status.is_folder
    )
    git = Git(host.run_git, host.files.real_location(folder))
    location = git.folder if location == folder else join(git.folder, way_to(location, folder))
    revisions = commits.start(git), commits.new
    trees = [GitTree(git, revision, is_windows=host.files.is_windows) for revision in revisions]
    holders = [host._replace(files=tree) for tree in trees if status_of(tree, location)]
    roots = {root for holder in holders for root in roots_below(holder, location)}
    roots = roots or {root for holder in holders if (root := root_above(holder.files, location))}
    if not roots:
        raise GitError("neither commit has a mod there")
    comparisons = {}
    for root in sorted(roots):
        old, new = (_version_in(host, tree, root)._replace(hashes=_hashes(tree, root)) for tree in trees)
        renames = renames_seen_by_git(git._replace(folder=trees[0].top), root, *revisions)
        comparisons[root] = compare_versions(old, new, renames=renames)
    return comparisons


def _compare_saved_mod(host: Host, root: str, tree: GitTree, revision: str) -> Comparison:
    old, new = _version_in(host, tree, root), Mod.load(host, root, ())
    if new.manifest.text and new.tree.repository is None:
        raise GitError("git ignores the mod's folder")
    if left_out := [path for path in new.tree.not_checked_out if is_part_of(old.mod, path) or is_part_of(new, path)]:
        raise GitError(f"{quote(min(left_out))} is left out of this sparse checkout")
    git = Git(host.run_git, tree.top)
    touched, renames = paths_changed_since(git, root, revision), renames_seen_by_git(git, root, revision)
    return compare_versions(old, ModVersion(new), touched, renames)


def _version_in(host: Host, tree: GitTree, root: str) -> ModVersion:
    mod = Mod.load(host._replace(files=tree), root, ())
    require_every_part(mod, tree)
    return ModVersion(mod, tree.revision)


def _hashes(tree: GitTree, root: str) -> dict[str, str]:
    return {path: entry.object_id for path, entry in tree.entries_below(root).items()}


def _without_those_not_checked_out(git_at_top: Git, roots: set[str]) -> set[str]:
    """The roots, less those of the mods that a sparse checkout leaves out. Such a mod has not been removed."""
    return roots - roots_not_checked_out(git_at_top.folder, index_entries(git_at_top)) if roots else roots
