"""Fixes that several families of rules offer."""

from collections.abc import Callable, Set
from functools import partial

from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ASSETS, EXCLUDED_ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import add_items, remove_child, remove_children, replace_value
from diceytable_ls.text.edits import Changes, Edit
from diceytable_ls.text.quoting import quote, shown


def edit_fix(
    title: str, file: JsonFile, edits: Callable[[], list[Edit]], *, safe: bool = False, evident: bool = False
) -> Fix:
    """A fix that edits one file."""
    return Fix(title, lambda _: {file.path: edits()}, safe=safe, evident=evident)


def manifest_fix(title: str, edits: Callable[[Document], list[Edit]]) -> Fix:
    """A fix that edits the manifest. It suits a rule that is given the index, which holds no text."""
    return Fix(title, lambda mod: {mod.manifest.path: edits(mod.manifest.document)})


def value_fix(path: str, place: At, value: object, *, evident: bool = False) -> Fix:
    """The fix that writes another value or key in one place."""

    def changes(mod: Mod) -> Changes:
        node = mod.file(path).document.node(place.pointer)
        return {path: [replace_value(node.head if place.on_key else node, value)]}

    return Fix(f"Change to {shown(value)}", changes, evident=evident)


def with_correction(
    file: JsonFile, place: At, message: str, meant: object, severity: Severity | None = None, *, evident: bool = True
) -> Problem:
    """A problem with one value or key. Its fix writes what was `meant`, unless that is None."""
    fixes = [] if meant is None else [value_fix(file.path, place, meant, evident=evident)]
    return Problem(file.path, place, message, fixes, severity)


def removal_at(document: Document, pointer: Pointer) -> list[Edit]:
    """The edits that remove one item or member."""
    return remove_child(document, document.node(pointer[:-1]), document.node(pointer))


def respelling(old: str, new: str, *, safe: bool = False, evident: bool = False) -> Fix:
    """The fix that writes another path wherever the old one is used."""
    return Fix(f"Change to {quote(new)}", respells={old: new}, safe=safe, evident=evident)


def and_declaring(declarations: Declarations, fix: Fix, path: str) -> Fix:
    """The same fix, which also declares a file that it puts to use, if that lacks its entry."""
    if not declarations.is_unaccounted(path):
        return fix
    return fix._replace(title=f"{fix.title} and declare it", declares=declarations.with_sidecar(path))


def declaration(declarations: Declarations, path: str, *, safe: bool = False, evident: bool = False) -> Fix:
    """The fix that adds a file to assets, with its .meta.json."""
    paths = declarations.with_sidecar(path)
    # A mod works without a sidecar, but not with an entry for one that the next commit leaves out.
    may_be_left_out = path in declarations.tree.sidecars and declarations.tree.is_untracked(path)
    title = f"Declare {quote(path)}{' and its settings' if paths[1:] else ''} in assets"
    return Fix(title, declares=paths, safe=safe and not may_be_left_out, evident=safe or evident)


def removal_from_assets(entry: PathUse, *, safe: bool = False, evident: bool = False) -> Fix:
    """The fix that drops one entry of assets."""
    fix = manifest_fix("Remove this entry from assets", partial(removal_at, pointer=entry.pointer))
    return fix._replace(safe=safe, evident=evident)


def replacement_of_entry(entry: PathUse, new: str) -> Fix:
    """The fix that drops the entry of a thumbnail or an original, and uses the one file that was made from it."""

    def changes(mod: Mod) -> Changes:
        edits = {mod.manifest.path: removal_at(mod.manifest.document, entry.pointer)}
        for file, use in mod.uses_of(entry.path.target):
            if use.role is Role.LOADED:
                node = file.document.node(use.pointer)
                edits.setdefault(file.path, []).append(replace_value(node, use.path.naming(new)))
        return edits

    return Fix(f"Use {quote(new)} instead", changes, evident=True)


def exclusion(path: str) -> Fix:
    """The fix that lists an undeclared file in excludedAssets."""
    addition = partial(add_items, pointer=EXCLUDED_ASSETS, values=[path])
    return manifest_fix(f"List {quote(path)} in excludedAssets", addition)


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
