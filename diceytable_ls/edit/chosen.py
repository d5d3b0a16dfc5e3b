"""Makes several fixes that an author has chosen from one report, one after the other and in memory."""

from collections.abc import Sequence
from typing import NamedTuple

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.offers import fixes_by_identity
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.snapshot import Source
from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.quoting import quote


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
                plan = _encodable(mod, plan_fixes(planner, [fix]))
            except PlanError as refusal:
                notes.append(f"Not applied: {title}. {refusal}")
                break
            if fix.title != title:
                notes.append(f"After the other fixes, this one became: {fix.title}.")
            # As in an editor, the author may choose a fix that causes an error.
            if objection := planner.objection(plan):
                notes.append(f"Think twice about this one: {title}. {objection}")
            mod = plan.after
            paths.update(plan.paths)
            offered = fixes_by_identity(mod, check(mod, on_crash))
    return Outcome(mod, sorted(paths), notes)


def _encodable(mod: Mod, plan: Plan) -> Plan:
    """The same plan. Raises PlanError if a file's encoding cannot hold its new text."""
    for path in plan.texts.keys() - plan.recodes:
        try:
            if isinstance(source := mod.source(path), Source):
                source.encoding.encode(plan.texts[path])
        except UnicodeEncodeError:
            raise PlanError(f"{quote(path)} has to be converted to UTF-8 first.") from None
    return plan
