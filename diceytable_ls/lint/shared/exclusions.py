"""Fixes that put a file into the manifest's `excludedAssets`, or take it out."""

from collections.abc import Set
from functools import partial

from diceytable_ls.lint.problem import Fix
from diceytable_ls.lint.shared.fixes import manifest_fix
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.schemas.conventions import ASSETS, EXCLUDED_ASSETS
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.rewrite import add_items, remove_children
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote


def exclusion(path: str) -> Fix:
    """The fix that lists an undeclared file in excludedAssets."""
    return manifest_fix(
        f"List {quote(path)} in excludedAssets", partial(add_items, pointer=EXCLUDED_ASSETS, values=[path])
    )


def move_to_excluded(
    title: str, declarations: Declarations, paths: Set[str], also_undeclared: Set[str] = frozenset()
) -> Fix:
    """The fix that moves paths from assets to excludedAssets. Those in `also_undeclared` only leave assets."""

    def edits(document: Document) -> list[Edit]:
        entries, leaving = declarations.manifest.survey.paths(Role.DECLARATION), paths | also_undeclared
        positions = {int(entry.pointer[1]) for entry in entries if entry.path.target in leaving}
        removal = remove_children(document, document.node(ASSETS), positions)
        added = sorted(paths - declarations.excluded)
        return removal + add_items(document, EXCLUDED_ASSETS, added) if added else removal

    return manifest_fix(title, edits)


def move_to_assets(declarations: Declarations, path: str, *, evident: bool = False) -> Fix:
    """The fix that takes a file out of excludedAssets and declares it."""

    def removal(document: Document) -> list[Edit]:
        records = declarations.manifest.survey.paths(Role.RECORD)
        entries = [use for use in records if use.path.target == path and use.pointer[:1] == EXCLUDED_ASSETS]
        return remove_children(document, document.node(EXCLUDED_ASSETS), {int(entry.pointer[1]) for entry in entries})

    fix = manifest_fix(f"Move {quote(path)} from excludedAssets to assets", removal)
    return fix._replace(declares=declarations.with_sidecar(path), evident=evident)
