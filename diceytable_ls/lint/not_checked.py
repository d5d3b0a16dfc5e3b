"""The rules that could not run, of which every report tells, so that "no problems" is never a false all-clear."""

from diceytable_ls.mod.mod import Mod


def not_checked(mod: Mod) -> str | None:
    """A sentence that says which rules did not run, and why. None if all have."""
    git = mod.tree.walk.git
    if git.failure:
        return (
            "The rules that need git did not run, so files that players will not get and a blocked publish go unseen."
            f" Git could not be asked: {git.failure.rstrip('.')}."
        )
    if git.wip_failure and mod.settings.levels.get("publish-conflict") != "off":
        return f"Whether git can merge the branch wip to publish was not checked: {git.wip_failure.rstrip('.')}."
    return None
