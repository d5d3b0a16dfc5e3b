"""What to tell an author of a change that we do not refuse: the warnings that it causes, and its risk to publishing."""

from collections.abc import Collection, Iterable

from diceytable_ls.game.publish_risk import danger_to_publish
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.lint.subjects import worded
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.quoting import quote


def new_warnings(after: Mod, caused: Iterable[Finding]) -> list[str]:
    """A sentence for each error or warning that a change brings. `after` is the mod that has these findings."""
    return [
        f"New {finding.severity} in {quote(finding.problem.path)}: {worded(after, finding).message}"
        for finding in caused
        # `publish_warnings` says this in words that fit a change.
        if finding.code != "publish-conflict" and finding.severity in ("error", "warning")
    ]


def warnings_after_fixes(before: Mod, after: Mod, edited_paths: Collection[str], on_crash: CrashHandler) -> list[str]:
    """All that is new after the safe fixes. Unlike the guard, this counts a warning that a mended fault had hidden."""
    known = {(one.problem.path, one.problem.message) for one in check(before, on_crash)}
    new = [one for one in check(after, on_crash) if (one.problem.path, one.problem.message) not in known]
    return new_warnings(after, new) + publish_warnings(after, edited_paths)


def publish_warnings(after: Mod, edited_paths: Collection[str], moved_away: Collection[str] = ()) -> list[str]:
    """The sentence that says how the change endangers the next publish, if it does."""
    danger = danger_to_publish(after, edited_paths, moved_away)
    return [danger] if danger else []
