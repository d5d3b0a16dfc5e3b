"""Git's part in a merge: its line-by-line merge, and the versions that it keeps of a file in conflict."""

from diceytable_ls.files.locations import parent
from diceytable_ls.files.system import RunGit
from diceytable_ls.git.command import Git

# `git merge-file` exits with the number of conflicts, up to this many.
_MOST_COUNTED_CONFLICTS = 127


def merge_lines(run_git: RunGit | None, base: str, ours: str, theirs: str) -> bytes:
    """The line-by-line merge of the files at these locations, with markers around its conflicts. Raises GitError."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    arguments = ("merge-file", "--stdout", *labels, ours, base, theirs)
    return Git(run_git, parent(ours)).output(*arguments, accepted=range(_MOST_COUNTED_CONFLICTS + 1))
