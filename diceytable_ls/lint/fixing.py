"""Turns fixes into edits: one that the author picked, or all the safe ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from diceytable_ls.lint.checker import CrashHandler, check
from diceytable_ls.lint.problem import Fix
from diceytable_ls.mod.changes import Changes, declare, mirrored, repath, texts_after
from diceytable_ls.mod.declarations import CHECKED_ROLES
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.edits import without_overlaps

# One fix can uncover another, as a mended slash uncovers an undeclared file. Real chains are a few long.
_MOST_ROUNDS = 25


class Fixed(NamedTuple):
    mod: Mod
    # The files whose text or encoding changed.
    paths: list[str]
    applied: int


def changes_of(mod: Mod, fixes: Sequence[Fix]) -> Changes:
    """Where edits overlap, the first wins."""
    parts = [fix.changes(mod) for fix in fixes if fix.changes]
    if declared := [path for fix in fixes for path in fix.declares]:
        parts.append(declare(mod, declared))
    if spellings := {old: new for fix in fixes for old, new in fix.respells.items()}:
        editable = {
            file for file in mod.checked_files if not (file.document.has_conflict or mod.settings.ignores(file.path))
        }
        uses = ((file, use, new) for old, new in spellings.items() for file, use in mod.uses_of(old))
        parts.append(repath(found for found in uses if found[0] in editable and found[1].role in CHECKED_ROLES))
    merged: Changes = {}
    for part in parts:
        for path, edits in part.items():
            merged.setdefault(path, []).extend(edits)
    return mirrored(mod, {path: without_overlaps(edits) for path, edits in merged.items() if edits})


def recodings_of(mod: Mod, fixes: Iterable[Fix]) -> frozenset[str]:
    paths = {fix.recodes for fix in fixes if fix.recodes}
    legacy, manifest = mod.legacy_manifest, mod.manifest
    if manifest.path in paths and legacy and (legacy.text, legacy.encoding) == (manifest.text, manifest.encoding):
        paths.add(legacy.path)
    return frozenset(paths)


def apply_safe_fixes(mod: Mod, on_crash: CrashHandler) -> Fixed:
    """In memory. Nothing is written."""
    paths: set[str] = set()
    applied = 0
    for _ in range(_MOST_ROUNDS):
        fixes = _compatible([fix for finding in check(mod, on_crash) if (fix := finding.safe_fix)])
        texts, recoded = texts_after(mod, changes_of(mod, fixes)), recodings_of(mod, fixes)
        if not texts and not recoded:
            break
        mod = mod.edited(texts, recoded)
        paths.update(texts, recoded)
        applied += len(fixes)
    return Fixed(mod, sorted(paths), applied)


def _compatible(fixes: list[Fix]) -> list[Fix]:
    """Removing, respelling and declaring all rearrange assets[], so each gets a round of its own."""
    plain = [fix for fix in fixes if not fix.respells and not fix.declares]
    return plain or [fix for fix in fixes if fix.respells] or fixes
