"""The fixes that a finding offers its author. This is the one place that decides which of them is preferred."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod


class Offer(NamedTuple):
    """A fix that can be made, with its plan."""

    fix: Fix
    plan: Plan
    is_preferred: bool


def offers(planner: Planner, finding: Finding) -> list[Offer]:
    """The finding's fixes that can be made, the best one first. Only that one can be preferred.

    Authors take a preferred fix unread. So its rule must call it evident, it must mend the finding, and it must cause
    no error or warning.
    """
    found = []
    for position, fix in enumerate(finding.problem.fixes):
        if plan := plan_to_offer(planner, [fix]):
            is_evident = position == 0 and (fix.evident or fix.safe)
            is_preferred = is_evident and planner.mends(plan, finding) and not planner.caused(plan)
            found.append(Offer(fix, plan, is_preferred))
    return found


def plan_to_offer(planner: Planner, fixes: list[Fix]) -> Plan | None:
    """The plan that makes these fixes. None if they cannot be made, or change nothing."""
    try:
        plan = plan_fixes(planner, fixes)
    except PlanError:
        return None
    return None if plan.is_empty else plan


def fixes_by_identity(mod: Mod, findings: Iterable[Finding]) -> dict[str, tuple[Finding, Fix]]:
    """Each fix of these findings, under a name that stays the same while other fixes are made, as its title may not."""
    found = {}
    for finding in findings:
        problem, file = finding.problem, mod.json_file(finding.problem.path)
        place = _address(file, finding.span.start) if file else []
        underlined = mod.text(problem.path)[finding.span.start : finding.span.end]
        name = problem.identity or [problem.about, place, underlined]
        for position, fix in enumerate(problem.fixes):
            parts = [finding.code, problem.path, name, position, len(problem.fixes)]
            found[json.dumps(parts)] = finding, fix
    return found


def _address(file: JsonFile, offset: int) -> list[object]:
    """The way to the value at an offset. An item goes by its id or its text if it can, since its index may change."""
    steps: list[object] = []
    for pointer, node in file.document.trail(offset)[1:]:
        name = node.value.get("id") if isinstance(node.value, dict) else node.value
        steps.append(name if isinstance(pointer[-1], int) and isinstance(name, str) else pointer[-1])
    return steps
