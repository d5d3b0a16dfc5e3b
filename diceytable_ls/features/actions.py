"""Quick fixes and source actions. In each function, `open_paths` is as for a Planner."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from diceytable_ls.edit.fixing import apply_safe_fixes
from diceytable_ls.edit.layouts import plan_layout
from diceytable_ls.edit.offers import offers, plan_to_offer
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.game.decks import Definition
from diceytable_ls.game.sheets import faces_without_card, listing_edits
from diceytable_ls.lint.checker import CrashHandler
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.layout import is_one_line
from diceytable_ls.text.edits import difference
from diceytable_ls.text.wording import counted

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll"
EXPAND, COMPACT = "source.diceytable.expand", "source.diceytable.compact"
# A selection can hold thousands of findings, and each fix is tried before it is offered.
_MOST_FINDINGS = 50


class Action(NamedTuple):
    """A change that the editor lists for the author to pick."""

    title: str
    kind: str
    plan: Plan
    finding: Finding | None = None
    is_preferred: bool = False
    # A line, from 0, of the finding's file for the editor to go to afterwards.
    goes_to_line: int | None = None


def quick_fixes(
    mod: Mod, findings: Sequence[Finding], touched: Sequence[Finding], open_paths: Container[str] | None = None
) -> Iterator[Action]:
    """The fixes for the `touched` ones among the mod's findings."""
    planner = Planner(mod, open_paths)
    titles = set()
    for finding in touched[:_MOST_FINDINGS]:
        for fix, plan, is_preferred in offers(planner, finding):
            # One declaration mends every use of its file.
            if not (fix.declares and fix.title in titles):
                titles.add(fix.title)
                yield Action(fix.title, QUICK_FIX, plan, finding, is_preferred)
    if any(map(_declaration, touched)):
        yield from _declare_all(planner, findings)


def _declare_all(planner: Planner, findings: Sequence[Finding]) -> Iterator[Action]:
    fixes = [fix for finding in findings if (fix := _declaration(finding))]
    is_more_than_one = len({fix.title for fix in fixes}) > 1
    if is_more_than_one and (plan := plan_to_offer(planner, fixes)):
        count = len({path for fix in fixes for path in fix.declares})
        yield Action(f"Declare all {count} undeclared files in assets", QUICK_FIX, plan)


def _declaration(finding: Finding) -> Fix | None:
    """The finding's fix that only declares files. A hint has none, since it rests on a guess."""
    if finding.problem.severity == "hint":
        return None
    return next((fix for fix in finding.problem.fixes if fix.only_declares), None)


def list_cards(mod: Mod, file: JsonFile, open_paths: Container[str] | None = None) -> Action | None:
    """The action, in a deck file, that adds a card for each cell of its sheets that has none."""
    definition = Definition(file)
    faces = faces_without_card(definition) if file.kind is FileKind.DECK and file.document.is_valid else []
    if not faces:
        return None
    title = f"List a card for each cell of the sheet that has none ({counted(len(faces), 'card')})"
    plan = plan_to_offer(
        Planner(mod, open_paths), [Fix(title, lambda _: {file.path: listing_edits(definition, faces)})]
    )
    return Action(title, QUICK_FIX, plan) if plan else None


def fix_all(
    mod: Mod, open_paths: Container[str], on_crash: CrashHandler, only_path: str | None = None
) -> Action | None:
    """The action that applies the safe fixes, to the whole mod or to the file at `only_path`."""
    fixed = apply_safe_fixes(mod, on_crash, open_paths, only_path)
    changes = {path: edits for path in fixed.paths if (edits := difference(mod.text(path), fixed.mod.text(path)))}
    # This runs on save. A file rewritten under an editor that is about to save it would give a conflict.
    recodes = [path for path in fixed.mod.recoded if path not in open_paths and path not in changes]
    try:
        plan = Planner(mod, open_paths, only_path=only_path).plan(changes, recodes=recodes)
    except PlanError:
        return None
    title = "Apply the safe fixes in this file" if only_path else "Apply all safe fixes in this mod"
    return None if plan.is_empty else Action(title, FIX_ALL, plan)


def relayout(mod: Mod, file: JsonFile, open_paths: Container[str] | None = None) -> Action | None:
    """The action that expands a one-line file, or compacts any other."""
    expands = is_one_line(file.text)
    title, kind = ("Expand JSON to one value a line", EXPAND) if expands else ("Compact JSON to one line", COMPACT)
    try:
        plan = plan_layout(Planner(mod, open_paths), file, expands=expands)
    except PlanError:
        return None
    return None if plan.is_empty else Action(title, kind, plan)
