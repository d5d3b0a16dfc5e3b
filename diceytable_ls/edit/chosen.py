"""Makes several fixes that an author has chosen from one report, one after the other and in memory."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.guard import objection_to
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod


class Outcome(NamedTuple):
    """A mod after the chosen fixes."""

    mod: Mod
    # The files that are new or changed.
    paths: list[str]
    # A sentence for each fix that was not made as it was chosen, or that causes an error.
    notes: list[str]


def apply_chosen_fixes(mod: Mod, chosen: Sequence[Sequence[str]], on_crash: CrashHandler) -> Outcome:
    """Makes the chosen fixes. A choice has the identities of one fix in all the findings that share a cause.

    The mod is checked anew after each, since one fix can move or mend what the next is for.
    """
    at_first = offered = fixes_by_identity(mod, check(mod, on_crash))
    paths, notes = set(), []
    for identities in filter(None, chosen):
        title = at_first[identities[0]][1].title
        if offered.keys().isdisjoint(identities):
            notes.append(f"Not applied: {title}. Another fix has mended or changed what it was for.")
        for identity in identities:
            if identity not in offered:
                continue
            planner, (_, fix) = Planner(mod), offered[identity]
            try:
                plan = plan_fixes(planner, [fix])
            except PlanError as refusal:
                notes.append(f"Not applied: {title}. {refusal}")
                break
            if fix.title != title:
                notes.append(f"After the other fixes, this one became: {fix.title}.")
            # As in an editor, the author may choose a fix that causes an error.
            if objection := objection_to(plan.after, planner.caused(plan)):
                notes.append(f"Think twice about this one: {title}. {objection}")
            mod = plan.after
            paths.update(plan.paths)
            offered = fixes_by_identity(mod, check(mod, on_crash))
    return Outcome(mod, sorted(paths), notes)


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
