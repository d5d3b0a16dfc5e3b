"""Turns fixes into a plan: one that the author picked, or all the safe ones."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.edit.changes import Redirection, combined, declare, repath, rewritten_files
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.moving import Moves
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.declarations import CHECKED_ROLES
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.text.edits import Changes, apply_edits, difference

# One fix can uncover another, as a mended slash uncovers an undeclared file. Real chains are a few long.
_MOST_ROUNDS = 25


class Fixed(NamedTuple):
    """A mod after its safe fixes."""

    mod: Mod
    # The files whose text or encoding changed.
    paths: list[str]
    applied: int


def plan_fixes(planner: Planner, fixes: Sequence[Fix]) -> Plan:
    """The plan that makes all these fixes at once. It may add an error: see `Planner.approved`. Raises PlanError."""
    mod = planner.mod
    parts = [fix.changes(mod) for fix in fixes if fix.changes]
    if declared := [path for fix in fixes for path in fix.declares]:
        parts.append(declare(mod, declared))
    parts.append(_respelt(planner, fixes))
    return planner.plan(
        combined(parts),
        recodes=[fix.recodes for fix in fixes if fix.recodes],
        creates={path: text for fix in fixes for path, text in fix.creates.items()},
        respells={old: new for fix in fixes for old, new in fix.respells.items()},
        moves={old: new for fix in fixes for old, new in fix.moves.items()},
    )


def changes_of(mod: Mod, fixes: Sequence[Fix], open_paths: Container[str] | None = None) -> Changes:
    """The edits of fixes that only edit text. Empty if the planner refuses them."""
    planner = Planner(mod, open_paths)
    try:
        return planner.approved(plan_fixes(planner, fixes)).changes
    except PlanError:
        return {}


def _respelt(planner: Planner, fixes: Sequence[Fix]) -> Changes:
    """The edits that give paths their new spellings. A file that may not be edited keeps its old, wrong ones."""
    mod = planner.mod
    corrections = {old: new for fix in fixes if not fix.follows_move for old, new in fix.respells.items()}
    moves = {old: new for fix in fixes if fix.follows_move for old, new in fix.respells.items()}
    redirections = list(_corrections(mod, corrections))
    if moves:
        redirections += [one for file in _files_to_follow(mod, moves) for one in _following(file, moves)]
    editable = {path for path in {one.file.path for one in redirections} if not planner.obstacle(path)}
    return repath(one for one in redirections if one.file.path in editable)


def _corrections(mod: Mod, spellings: Mapping[str, str]) -> Iterator[Redirection]:
    """The uses of misspelt paths. Not records: a credit for a lost file must not pass to the one with a near name."""
    checked_files = set(mod.checked_files)
    for old, new in spellings.items():
        for file, use in mod.uses_of(old):
            if file in checked_files and use.role in CHECKED_ROLES:
                yield Redirection(file, use, new)


def _files_to_follow(mod: Mod, moves: Moves) -> list[JsonFile]:
    """The files whose paths follow a move. A setup that has itself moved shows only once the manifest has followed."""
    manifest = mod.manifest
    edits = repath(_following(manifest, moves)).get(manifest.path, [])
    followed = mod.edited({manifest.path: apply_edits(manifest.text, edits)})
    by_path = {file.path: file for file in rewritten_files(followed)}
    return list((by_path | {file.path: file for file in rewritten_files(mod)}).values())


def _following(file: JsonFile, moves: Moves) -> Iterator[Redirection]:
    for use in file.survey.all(PathUse):
        old = use.path.target
        new = moves.get(old, old)
        if new != old and not use.path.leads_outside:
            yield Redirection(file, use, new)


def apply_safe_fixes(
    mod: Mod, on_crash: CrashHandler, open_paths: Container[str] | None = None, only_path: str | None = None
) -> Fixed:
    """Makes, in memory, each safe fix that adds no error. `open_paths` and `only_path` are as for a Planner."""
    paths: set[str] = set()
    applied = 0
    for _ in range(_MOST_ROUNDS):
        fixes = [fix for finding in check(mod, on_crash) if (fix := finding.safe_fix)]
        plan, count = _next_round(Planner(mod, open_paths, only_path=only_path), fixes)
        if plan is None:
            break
        mod = plan.after
        paths.update(plan.paths)
        applied += count
    return Fixed(mod, sorted(paths), applied)


def without_refused_fixes(mod: Mod, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with a fix marked as safe only if the planner accepts it, so that a report promises no more."""
    planner = Planner(mod)
    fixes = [fix for finding in findings if (fix := finding.safe_fix)]
    refused = {id(fix) for group in _groups(fixes) for fix in _refused(planner, group)}
    return [finding.without_safe_fix() if id(finding.safe_fix) in refused else finding for finding in findings]


def _refused(planner: Planner, fixes: list[Fix]) -> list[Fix]:
    """Those of the fixes that the planner refuses. As a rule there are none, which takes one trial to find out."""
    try:
        if fixes:
            planner.approved(plan_fixes(planner, fixes))
    except PlanError:
        half = len(fixes) // 2
        return _refused(planner, fixes[:half]) + _refused(planner, fixes[half:]) if half else fixes
    return []


def changes_between(mod: Mod, fixed: Fixed) -> Changes:
    return {path: edits for path in fixed.paths if (edits := difference(mod.text(path), fixed.mod.text(path)))}


def _next_round(planner: Planner, fixes: list[Fix]) -> tuple[Plan | None, int]:
    """The next plan to make, if there is one, and how many fixes are in it."""
    for group in _groups(fixes):
        plan, count = _accepted_part(planner, group)
        if plan:
            return plan, count
    return None, 0


def _groups(fixes: list[Fix]) -> list[list[Fix]]:
    """The fixes that can share a plan. Removing, respelling and declaring all rearrange assets[], so they cannot."""
    plain = [fix for fix in fixes if not fix.respells and not fix.declares]
    respelling = [fix for fix in fixes if fix.respells]
    declaring = [fix for fix in fixes if fix.declares and not fix.respells]
    return [plain, respelling, declaring]


def _accepted_part(planner: Planner, fixes: list[Fix]) -> tuple[Plan | None, int]:
    """All the fixes, or else a part that the planner accepts, so that one bad fix does not hold up the others."""
    if not fixes:
        return None, 0
    try:
        plan = plan_fixes(planner, fixes)
        return (None, 0) if plan.is_empty else (planner.approved(plan), len(fixes))
    except PlanError:
        if len(fixes) == 1:
            return None, 0
    half = len(fixes) // 2
    part, count = _accepted_part(planner, fixes[:half])
    return (part, count) if part else _accepted_part(planner, fixes[half:])
