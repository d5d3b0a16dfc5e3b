"""Which removed file is which added one: git's own answer, and a pairing for where git cannot be asked."""

from collections import Counter
from collections.abc import Hashable, Mapping

from diceytable_ls.git.changes import ask_diff
from diceytable_ls.git.command import Git, GitError


def renames_seen_by_git(git_at_top: Git, folder: str, *revisions: str) -> dict[str, str]:
    """The new path of each renamed file below the folder, edited or not. See `ask_diff` for the arguments."""
    try:
        records = ask_diff(git_at_top, folder, revisions, "--name-status", "--find-renames", "--diff-filter=R")
    except GitError:  # To measure likeness git reads the files, and a partial clone may lack them.
        return {}
    # Each rename is three records: the likeness, the old path and the new one.
    return dict(zip(records[1::3], records[2::3], strict=True))


def pairs_by_trait(old: Mapping[str, Hashable], new: Mapping[str, Hashable]) -> dict[str, str]:
    """The new path for each old path whose trait, such as its checksum, no other file on either side has.

    Both mappings give each path's trait. A trait of None pairs nothing.
    """
    old_counts, new_counts = Counter(old.values()), Counter(new.values())
    holders = {trait: path for path, trait in new.items() if trait is not None and new_counts[trait] == 1}
    return {path: holders[trait] for path, trait in old.items() if trait in holders and old_counts[trait] == 1}
