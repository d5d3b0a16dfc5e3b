"""The rules that could not run. Every report tells of them, so that "no problems" is never a false all-clear."""

from typing import NamedTuple

from diceytable_ls.mod.mod import Mod


class NotChecked(NamedTuple):
    """Which rules did not run, and why, each as a clause."""

    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why.rstrip('.')}."


def not_checked(mod: Mod) -> NotChecked | None:
    git = mod.tree.walk.git
    if git.failure:
        what = "The rules that need git did not run (untracked-file, publish-conflict, and part of unpublishable-file)"
        return NotChecked(what, git.failure)
    if git.wip_failure and mod.settings.levels.get("publish-conflict") != "off":
        return NotChecked("Whether git can merge the branch wip to publish was not checked", git.wip_failure)
    return None
