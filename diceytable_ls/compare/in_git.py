"""Comparing the mods of a repository: as they are saved with a commit, or two commits with each other."""

from collections.abc import Iterable
from functools import cache, partial

from diceytable_ls.compare.comparison import Comparison
from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.files.locations import join
from diceytable_ls.files.system import Host, nearest_folder
from diceytable_ls.git.changes import CommitRange, paths_changed_since
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.renames import renames_seen_by_git
from diceytable_ls.git.tree import GitTree, index_entries, top_folder
from diceytable_ls.mod.discovery import root_above, roots_below, status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import is_part_of, require_every_part
from diceytable_ls.schemas.conventions import MANIFESTS
from diceytable_ls.text.quoting import quote


def compare_with_commit(
    host: Host, roots: Iterable[str], revision: str, searched: str | None = None
) -> dict[str, Comparison]:
    """What has changed in each saved mod since the commit, by its root. Raises GitError.

    A mod that the commit had below the `searched` folder, and that is gone, counts too.
    """
    files = host.files
    # The mods may lie in several repositories. Git knows a folder only by its real location.
    tree_at = cache(lambda top: GitTree(Git(host.run_git, top), revision, is_windows=files.is_windows))
    trees = {root: tree_at(top_folder(Git(host.run_git, root))) for root in map(files.real_location, roots)}
    if searched:
        for tree in set(trees.values()):
            if gone := set(roots_below(host._replace(files=tree), files.real_location(searched))) - trees.keys():
                # A mod that a sparse checkout leaves out has not been removed.
                index = index_entries(Git(host.run_git, tree.top))
                skipped = {join(tree.top, path) for path, entry in index.items() if entry.is_skipped}
                trees |= {root: tree for root in gone if skipped.isdisjoint(join(root, name) for name in MANIFESTS)}
    return {root: _compare_saved_mod(host, root, trees[root], revision) for root in sorted(trees)}


def compare_commits(host: Host, location: str, commits: CommitRange) -> dict[str, Comparison]:
    """What differs in each mod that either commit has below or around the location, by its root. Raises GitError."""
    folder, location = nearest_folder(host.files, location)
    git = Git(host.run_git, folder)
    # The commits are read before their fork is looked for, so that a mistyped name gets our message and not git's.
    tree_of = cache(partial(GitTree, git, is_windows=host.files.is_windows))
    trees = [tree_of(commits.old), tree_of(commits.new)]
    revisions = commits.start(git), commits.new
    trees[0] = tree_of(revisions[0])
    hosts = [host._replace(files=tree) for tree in trees if status_of(tree, location)]
    roots = {root for one in hosts for root in roots_below(one, location)}
    roots = roots or {root for one in hosts if (root := root_above(one.files, location))}
    if not roots:
        raise GitError("neither commit has a mod there")
    comparisons = {}
    for root in sorted(roots):
        old, new = (_version_in(host, tree, root)._replace(hashes=tree.hashes_below(root)) for tree in trees)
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
