"""Fixes that several families of rules offer."""

from collections.abc import Callable

from diceytable_ls.lint.problem import Fix
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Node
from diceytable_ls.syntax.rewrite import remove_child, replace_value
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


def value_fix(file: JsonFile, node: Node, value: object, *, evident: bool = False) -> Fix:
    """The fix that writes another value or key in one place."""
    return edit_fix(f"Change to {shown(value)}", file, lambda: [replace_value(node, value)], evident=evident)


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

    def edits(document: Document) -> list[Edit]:
        return remove_child(document, document.node(ASSETS), document.node(entry.pointer))

    return manifest_fix("Remove this entry from assets", edits)._replace(safe=safe, evident=evident)


def replacement_of_entry(entry: PathUse, new: str) -> Fix:
    """The fix that drops the entry of a thumbnail or an original, and uses the one file that was made from it."""

    def changes(mod: Mod) -> Changes:
        document = mod.manifest.document
        edits = {mod.manifest.path: remove_child(document, document.node(ASSETS), document.node(entry.pointer))}
        for file, use in mod.uses_of(entry.path.target):
            if use.role is Role.LOADED:
                node = file.document.node(use.pointer)
                edits.setdefault(file.path, []).append(replace_value(node, use.path.naming(new)))
        return edits

    return Fix(f"Use {quote(new)} instead", changes, evident=True)
