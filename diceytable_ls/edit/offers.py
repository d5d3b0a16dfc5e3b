"""The fixes that a finding offers its author. This is the one place that decides which of them is preferred."""

from typing import NamedTuple

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.lint.problem import Finding, Fix


class Offer(NamedTuple):
    """A fix that can be made, with its plan."""

    fix: Fix
    plan: Plan
    is_preferred: bool


def offers(planner: Planner, finding: Finding) -> list[Offer]:
    """The finding's fixes that can be made, the best one first. Only that one can be preferred."""
    return [
        Offer(fix, plan, is_preferred=position == 0 and _can_be_taken_unread(planner, finding, fix, plan))
        for position, fix in enumerate(finding.problem.fixes)
        if (plan := plan_to_offer(planner, [fix]))
    ]


def _can_be_taken_unread(planner: Planner, finding: Finding, fix: Fix, plan: Plan) -> bool:
    """Whether the fix is what the author meant, as its rule says, mends the finding, and causes no error or warning."""
    # A slip in the syntax can give any other finding, so it is mended first.
    files = filter(None, map(planner.mod.json_file, plan.changes))
    must_wait = finding.code != "syntax" and any(file.document.faults for file in files)
    is_evident = (fix.evident or fix.safe) and not must_wait
    return is_evident and planner.guard.is_mended(finding, plan.after) and not planner.caused(plan)


def plan_to_offer(planner: Planner, fixes: list[Fix]) -> Plan | None:
    """The plan that makes these fixes. None if they cannot be made, or change nothing."""
    try:
        plan = plan_fixes(planner, fixes)
    except PlanError:
        return None
    return None if plan.is_empty else plan
