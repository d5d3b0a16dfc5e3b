"""Quick fixes, source actions and formatting."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.lint.checker import CrashHandler
from diceytable_ls.lint.fixing import apply_safe_fixes, changes_of, recodings_of
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.mod.changes import Changes, mirrored
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.layout import compact, expand, is_one_line
from diceytable_ls.text.edits import Edit, difference

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll"
EXPAND, COMPACT = "source.diceytable.expand", "source.diceytable.compact"
_MOST_FINDINGS = 50


class Action(NamedTuple):
    title: str
    kind: str
    changes: Changes
    # Files to save again as UTF-8, which no text edit can do.
    recodes: frozenset[str] = frozenset()
    finding: Finding | None = None
    is_preferred: bool = False
    creates: Mapping[str, str] = {}


def quick_fixes(mod: Mod, findings: Sequence[Finding], touched: Sequence[Finding]) -> Iterator[Action]:
    """For the `touched` ones among all the mod's findings."""
    titles = set()
    for finding in touched[:_MOST_FINDINGS]:
        for index, fix in enumerate(finding.problem.fixes):
            # One declaration mends every use of its file.
            if not (fix.declares and fix.title in titles) and (action := _action(mod, fix.title, [fix])):
                titles.add(fix.title)
                yield action._replace(finding=finding, is_preferred=index == 0 and not fix.is_last_resort)
    if any(map(_declaration, touched)):
        declarations = list(filter(None, map(_declaration, findings)))
        count = len({path for fix in declarations for path in fix.declares})
        if len({fix.title for fix in declarations}) > 1 and (
            action := _action(mod, f"Declare all {count} undeclared files in assets", declarations)
        ):
            yield action


def _declaration(finding: Finding) -> Fix | None:
    """Not for a guess, nor for a file that the author has excluded."""
    fixes = finding.problem.fixes if finding.problem.severity != "hint" else ()
    return next((fix for fix in fixes if fix.only_declares), None)


def _action(mod: Mod, title: str, fixes: list[Fix]) -> Action | None:
    changes, recodes = changes_of(mod, fixes), recodings_of(mod, fixes)
    creates = {path: text for fix in fixes for path, text in fix.creates.items()}
    if any(mod.tree.twins(path) or path in mod.tree.folders or mod.tree.is_out_of_sight(path) for path in creates):
        return None
    return Action(title, QUICK_FIX, changes, recodes, creates=creates) if changes or recodes or creates else None


def fix_all(mod: Mod, open_paths: Container[str], on_crash: CrashHandler) -> Action | None:
    fixed = apply_safe_fixes(mod, on_crash)
    changes = {path: edits for path in fixed.paths if (edits := difference(mod.text(path), fixed.mod.text(path)))}
    # This runs on save. A file rewritten under an editor that is about to save it would give a conflict.
    recodes = frozenset(path for path in fixed.mod.recoded if path not in open_paths and path not in changes)
    return Action("Apply all safe fixes in this mod", FIX_ALL, changes, recodes) if changes or recodes else None


def relayout(mod: Mod, file: JsonFile) -> Action | None:
    """Expand for a one-line file, Compact for any other."""
    if not file.document.is_valid:
        return None
    if is_one_line(file.text):
        title, kind, text = "Expand JSON to one value a line", EXPAND, expand(file.text)
    else:
        title, kind, text = "Compact JSON to one line", COMPACT, compact(file.text)
    edits = difference(file.text, text)
    return Action(title, kind, mirrored(mod, {file.path: edits})) if edits else None


def formatting(file: JsonFile, indent: str) -> list[Edit]:
    """A one-line file stays as it is, or format-on-save would fight the platform's editor."""
    if not file.document.is_valid or is_one_line(file.text):
        return []
    return difference(file.text, expand(file.text, indent))
