"""Turns fixes into a plan: one that the author picked, or all the safe ones."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.edit.changes import Redirection, combined, declare, files_with_paths, repath
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.moving import Moves, moved
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Fix
from diceytable_ls.mod.declarations import CHECKED_ROLES
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.edits import Changes, apply_edits, difference

# One fix can uncover another, as a mended slash uncovers an undeclared file. Real chains are a few long.
_MOST_ROUNDS = 25


class Fixed(NamedTuple):
    mod: Mod
    # The files whose text or encoding changed.
    paths: list[str]
    applied: int


def plan_fixes(planner: Planner, fixes: Sequence[Fix]) -> Plan:
    """Raises PlanError."""
    mod = planner.mod
    parts = [fix.changes(mod) for fix in fixes if fix.changes]
    if declared := [path for fix in fixes for path in fix.declares]:
        parts.append(declare(mod, declared))
    parts.append(_respelt(planner, fixes))
    return planner.plan(
        combined(parts),
        recodes=[fix.recodes for fix in fixes if fix.recodes],
        creates={path: text for fix in fixes for path, text in fix.creates.items()},
    )


def changes_of(mod: Mod, fixes: Sequence[Fix], open_paths: Container[str] | None = None) -> Changes:
    """For fixes that only edit text. Empty if the planner refuses them."""
    try:
        return plan_fixes(Planner(mod, open_paths), fixes).changes
    except PlanError:
        return {}


def _respelt(planner: Planner, fixes: Sequence[Fix]) -> Changes:
    """A file that may not be edited keeps its paths, which were wrong there already."""
    mod = planner.mod
    corrections = {old: new for fix in fixes if not fix.follows_move for old, new in fix.respells.items()}
    moves = {old: new for fix in fixes if fix.follows_move for old, new in fix.respells.items()}
    redirections = list(_corrections(mod, corrections))
    if moves:
        redirections += [one for file in _files_to_follow(mod, moves) for one in _following(mod, file, moves)]
    editable = {path for path in {one.file.path for one in redirections} if not planner.obstacle(path)}
    return repath(one for one in redirections if one.file.path in editable)


def _corrections(mod: Mod, spellings: Mapping[str, str]) -> Iterator[Redirection]:
    """Not in records: a credit for a file that is gone must not pass to the file with the nearest name."""
    checked_files = set(mod.checked_files)
    for old, new in spellings.items():
        for file, use in mod.uses_of(old):
            if file in checked_files and use.role in CHECKED_ROLES:
                yield Redirection(file, use, new)


def _files_to_follow(mod: Mod, moves: Moves) -> list[JsonFile]:
    """With those that have moved themselves, such as the setup. They show only once the manifest has followed."""
    manifest = mod.manifest
    edits = repath(_following(mod, manifest, moves)).get(manifest.path, [])
    followed = mod.edited({manifest.path: apply_edits(manifest.text, edits)})
    by_path = {file.path: file for file in files_with_paths(followed)}
    return list((by_path | {file.path: file for file in files_with_paths(mod)}).values())


def _following(mod: Mod, file: JsonFile, moves: Moves) -> Iterator[Redirection]:
    for use in file.survey.all(PathUse):
        old = use.path.target
        new = moved(old, moves)
        is_gone = old not in mod.tree.files and not use.path.leads_outside
        if new != old and is_gone and (use.role is not Role.GUESS or new in mod.tree.own_files):
            yield Redirection(file, use, new)


def apply_safe_fixes(mod: Mod, on_crash: CrashHandler, open_paths: Container[str] | None = None) -> Fixed:
    """In memory: nothing is written. `open_paths` is as for a Planner."""
    paths: set[str] = set()
    applied = 0
    for _ in range(_MOST_ROUNDS):
        fixes = [fix for finding in check(mod, on_crash) if (fix := finding.safe_fix)]
        plan, count = _next_round(Planner(mod, open_paths), fixes)
        if plan.is_empty:
            break
        mod = mod.edited(plan.texts, plan.recodes)
        paths.update(plan.changes, plan.recodes)
        applied += count
    return Fixed(mod, sorted(paths), applied)


def changes_between(mod: Mod, fixed: Fixed) -> Changes:
    return {path: edits for path in fixed.paths if (edits := difference(mod.text(path), fixed.mod.text(path)))}


def _next_round(planner: Planner, fixes: list[Fix]) -> tuple[Plan, int]:
    """The plan, and how many fixes are in it.

    Removing, respelling and declaring all rearrange assets[], so each gets a round of its own.
    """
    plain = [fix for fix in fixes if not fix.respells and not fix.declares]
    respelling = [fix for fix in fixes if fix.respells]
    declaring = [fix for fix in fixes if fix.declares and not fix.respells]
    for group in (plain, respelling, declaring):
        try:
            plan, count = plan_fixes(planner, group), len(group)
        except PlanError:
            plan, count = _accepted_part(planner, _allowed(planner, group))
        if not plan.is_empty:
            return plan, count
    return Plan({}), 0


def _allowed(planner: Planner, fixes: list[Fix]) -> list[Fix]:
    """Without the fixes to a file that may not be edited, of which there may be thousands."""
    mod = planner.mod
    obstacles: dict[str, str | None] = {}
    allowed = []
    for fix in fixes:
        paths = list(fix.changes(mod)) if fix.changes else []
        if fix.declares:
            paths.append(mod.manifest.path)
        obstacles.update((path, planner.obstacle(path)) for path in paths if path not in obstacles)
        if not any(obstacles[path] for path in paths):
            allowed.append(fix)
    return allowed


def _accepted_part(planner: Planner, fixes: list[Fix]) -> tuple[Plan, int]:
    """All the fixes, or else a part that the planner accepts, so that one bad fix does not hold up the others."""
    if not fixes:
        return Plan({}), 0
    try:
        return plan_fixes(planner, fixes), len(fixes)
    except PlanError:
        if len(fixes) == 1:
            return Plan({}), 0
    half = len(fixes) // 2
    plan, count = _accepted_part(planner, fixes[:half])
    return _accepted_part(planner, fixes[half:]) if plan.is_empty else (plan, count)
