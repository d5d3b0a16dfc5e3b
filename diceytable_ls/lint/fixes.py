"""Fixes that several families of rules offer."""

from collections.abc import Callable

from diceytable_ls.lint.problem import Fix
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Node
from diceytable_ls.syntax.rewrite import remove_child, replace_value
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import clip, printable, quote, to_json


def edit_fix(title: str, file: JsonFile, edits: Callable[[], list[Edit]], *, safe: bool = False) -> Fix:
    return Fix(title, lambda _: {file.path: edits()}, safe=safe)


def manifest_fix(title: str, edits: Callable[[Document], list[Edit]], *, safe: bool = False) -> Fix:
    """For a rule that reads only the index, and so has no text to edit until the fix is wanted."""
    return Fix(title, lambda mod: {mod.manifest.path: edits(mod.manifest.document)}, safe=safe)


def value_fix(file: JsonFile, node: Node, value: object) -> Fix:
    title = f"Change to {printable(clip(to_json(value), 100))}"
    return edit_fix(title, file, lambda: [replace_value(node, value)])


def respelling(old: str, new: str, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {quote(new)}", respells={old: new}, safe=safe)


def declaration(declarations: Declarations, path: str, *, safe: bool = False) -> Fix:
    paths = declarations.with_sidecar(path)
    # A mod works without a sidecar, but not with an entry for one that the next commit leaves out.
    if path in declarations.tree.sidecars and declarations.tree.is_untracked(path):
        safe = False
    return Fix(f"Declare {quote(path)}{' and its sidecar' if paths[1:] else ''} in assets", declares=paths, safe=safe)


def removal_from_assets(entry: PathUse, *, safe: bool = False) -> Fix:
    def edits(document: Document) -> list[Edit]:
        return remove_child(document, document.node(ASSETS), document.node(entry.pointer))

    return manifest_fix("Remove this entry from assets", edits, safe=safe)
