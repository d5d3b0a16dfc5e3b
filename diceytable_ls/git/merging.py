"""Git's part in a merge: its line-by-line merge, and the versions that it keeps of a file in conflict."""

from typing import NamedTuple

from diceytable_ls.files.locations import parent
from diceytable_ls.files.system import RunGit
from diceytable_ls.git.command import Git, GitError

# `git merge-file` exits with the number of conflicts, up to this many.
_MOST_COUNTED_CONFLICTS = 127


def merge_lines(run_git: RunGit | None, base: str, ours: str, theirs: str) -> bytes:
    """The line-by-line merge of the files at these locations, with markers around its conflicts. Raises GitError."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    arguments = ("merge-file", "--stdout", *labels, ours, base, theirs)
    return Git(run_git, parent(ours)).output(*arguments, accepted=range(_MOST_COUNTED_CONFLICTS + 1))


class Unmerged(NamedTuple):
    """What git keeps of a file while its conflict is not marked as resolved."""

    base: bytes
    ours: bytes
    theirs: bytes
    # The file as git left it, with its markers. None where git has not recorded that, as before 2.34.
    as_left: bytes | None


def unmerged_versions(git: Git, path: str) -> Unmerged | None:
    """The versions of the file at this path from git's folder. None unless git has all three sides of a conflict."""

    def content(holder: str) -> bytes | None:
        try:
            return git.output("cat-file", "blob", f"{holder}:./{path}")
        except GitError:
            return None

    # In the index these are the stages 1, 2 and 3.
    if (base := content(":1")) is None or (ours := content(":2")) is None or (theirs := content(":3")) is None:
        return None
    return Unmerged(base, ours, theirs, content("AUTO_MERGE"))
