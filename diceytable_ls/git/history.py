"""Questions about commits and branches. Each raises GitError if git cannot be asked."""

from diceytable_ls.git.command import Git


def commit_named(git: Git, revision: str) -> str | None:
    """The hash of that commit. None if this clone has no such commit."""
    # In two steps, since a revision such as :/text would take the suffix for part of its text.
    object_id = _verified(git, revision)
    return object_id and _verified(git, object_id + "^{commit}")


def ref_named(git: Git, revision: str) -> str | None:
    """The branch that a revision such as HEAD or origin/main stands for, by its full name. None if it is no branch."""
    name = _verified(git, revision, "--symbolic-full-name")
    return name if name and name.startswith("refs/") else None


def short_name(git: Git, commit: str) -> str:
    """As much of the commit's hash as tells it from all others."""
    return git.lines("rev-parse", "--short", commit)[0]


def parents_of(git: Git, commit: str) -> list[str]:
    return git.lines("rev-parse", f"{commit}^@")


def merge_bases(git: Git, commit: str, *others: str) -> list[str]:
    """The last commits that this one has in common with the others. Most often there is one."""
    return git.lines("merge-base", "--all", "--end-of-options", commit, *others, accepted=(0, 1))


def is_shallow(git: Git) -> bool:
    """Whether the clone was made without its older commits."""
    return git.lines("rev-parse", "--is-shallow-repository") == ["true"]


def _verified(git: Git, revision: str, *options: str) -> str | None:
    """What git makes of the revision. None if it is unknown, or a range, for which git writes several lines."""
    lines = git.lines("rev-parse", "--verify", "--quiet", *options, "--end-of-options", revision, accepted=(0, 1))
    return lines[0] if len(lines) == 1 else None
