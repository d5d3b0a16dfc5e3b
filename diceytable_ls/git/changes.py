"""Which files differ between two commits, or between a commit and the saved files."""

from collections.abc import Sequence
from typing import NamedTuple

from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.history import merge_bases, short_name
from diceytable_ls.git.index import options_that_run_nothing


class CommitRange(NamedTuple):
    """Two commits, as a person has named them."""

    old: str
    new: str
    # Written with three dots: the old side is the last commit that the two have in common.
    from_fork: bool = False

    @classmethod
    def parse(cls, text: str) -> "CommitRange | None":
        """The range that OLD..NEW or OLD...NEW names, or None for one commit. As in git, a missing side is HEAD."""
        old, dots, new = text.partition("..." if "..." in text else "..")
        # After :/ comes a text to search the commit messages for.
        return cls(old or "HEAD", new or "HEAD", dots == "...") if dots and not text.startswith(":/") else None

    def start(self, git: Git) -> str:
        """The commit on the old side. Raises GitError."""
        if not self.from_fork:
            return self.old
        for commit in merge_bases(git, self.old, self.new):
            return short_name(git, commit)
        raise GitError("this clone has no commit that the two have in common")


def paths_changed_since(git_at_top: Git, folder: str, revision: str) -> set[str]:
    """The saved files below the folder that differ from the commit's, with those that git has not been told of.

    Git knows this without reading every asset, and knows which line ends are only the checkout's.
    """
    tracked = ask_diff(git_at_top, folder, [revision], "--name-only", "--no-renames")
    prefix = git_at_top.way_down_to(folder)
    untracked = git_at_top.records("ls-files", "-z", "--others", "--exclude-standard", *_only_below(prefix))
    return {*tracked, *(path.removeprefix(prefix) for path in untracked)}


def has_unstaged_changes(git: Git) -> bool:
    """Whether any saved file of the repository differs from what the index holds."""
    # Outside a repository, `git diff` would complain about its arguments.
    git.output("rev-parse")
    return bool(git.output("diff", "--name-only", "--ignore-submodules"))


def ask_diff(git_at_top: Git, folder: str, revisions: Sequence[str], *options: str) -> list[str]:
    """The records of `git diff` for two commits, or for one and the saved files. Paths are from the folder."""
    prefix = git_at_top.way_down_to(folder)
    settings = (*options_that_run_nothing(git_at_top), "-c", "diff.autoRefreshIndex=true")
    # To look into a submodule, git would run that one's filters.
    diff = ("diff", "-z", "--ignore-submodules=dirty", f"--relative={prefix}", *options)
    return git_at_top.records(*settings, *diff, "--end-of-options", *revisions, *_only_below(prefix))


def _only_below(prefix: str) -> tuple[str, str]:
    return "--", f":(literal){prefix or '.'}"
