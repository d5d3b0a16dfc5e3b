"""Turns fixes into a plan: one that the author picked, or all the safe ones."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.edit.changes import Redirection, repath, rewritten_files
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.moving import Moves
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.declarations import CHECKED_ROLES
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.syntax.rewrite import add_items
from diceytable_ls.text.edits import Changes, apply_edits, without_overlaps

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
    if declared := {path for fix in fixes for path in fix.declares}:
        parts.append({mod.manifest.path: add_items(mod.manifest.document, ASSETS, sorted(declared))})
    changes: Changes = {}
    for part in (*parts, _respelt(planner, fixes)):
        for path, edits in part.items():
            changes.setdefault(path, []).extend(edits)
    return planner.plan(
        {path: without_overlaps(edits) for path, edits in changes.items()},
        recodes=[fix.recodes for fix in fixes if fix.recodes],
        creates={path: text for fix in fixes for path, text in fix.creates.items()},
        respells={old: new for fix in fixes for old, new in fix.respells.items()},
        moves={old: new for fix in fixes for old, new in fix.moves.items()},
    )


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
    """The uses of misspelt paths. Credits are left out, or a lost file's credit could pass to one with a near name."""
    checked_files = set(mod.checked_files)
    for old, new in spellings.items():
        for file, use in mod.uses_of(old):
            if file in checked_files and use.role in CHECKED_ROLES:
                yield Redirection(file, use, new)


def _files_to_follow(mod: Mod, moves: Moves) -> list[JsonFile]:
    """The files whose paths follow a move. A setup that has moved is found only once the manifest's paths are new."""
    manifest = mod.manifest
    edits = repath(_following(manifest, moves)).get(manifest.path, [])
    followed = mod.edited({manifest.path: apply_edits(manifest.text, edits)})
    by_path = {file.path: file for file in rewritten_files(followed)}
    return list((by_path | {file.path: file for file in rewritten_files(mod)}).values())


def _following(file: JsonFile, moves: Moves) -> Iterator[Redirection]:
    """The file's paths that lead to a moved file, whatever they are for."""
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
        planner = Planner(mod, open_paths, only_path=only_path)
        plan, made = next(
            ((plan, made) for plan, made in _accepted_plans(planner, fixes) if not plan.is_empty), (None, ())
        )
        if plan is None:
            break
        mod = plan.after
        paths.update(plan.paths)
        applied += len(made)
    return Fixed(mod, sorted(paths), applied)


def without_refused_fixes(mod: Mod, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with a fix marked as safe only if the planner accepts it, so that a report promises no more."""
    fixes = [fix for finding in findings if (fix := finding.safe_fix)]
    accepted = {id(fix) for _, made in _accepted_plans(Planner(mod), fixes) for fix in made}
    return [one.without_safe_fix() if one.safe_fix and id(one.safe_fix) not in accepted else one for one in findings]


def _accepted_plans(planner: Planner, fixes: list[Fix]) -> Iterator[tuple[Plan, list[Fix]]]:
    """Plans that add no error, each with the fixes that it makes. Only one of them can be carried out at a time."""
    # Removing, respelling and declaring each rearrange assets[], so they cannot share a plan.
    waiting = [
        [fix for fix in fixes if not fix.respells and not fix.declares],
        [fix for fix in fixes if fix.respells],
        [fix for fix in fixes if fix.declares and not fix.respells],
    ]
    while waiting:
        group = waiting.pop(0)
        try:
            if group:
                yield planner.approved(plan_fixes(planner, group)), group
        except PlanError:
            # The halves are tried apart, so that one bad fix holds up no other.
            if half := len(group) // 2:
                waiting[:0] = group[:half], group[half:]
