"""Edits to several files of a mod, and the two that both fixes and moves are made of."""

from collections.abc import Iterable

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import add_items, replace_items, replace_value
from diceytable_ls.text.edits import Edit, apply_edits, difference
from diceytable_ls.text.lines import line_break_of

Changes = dict[str, list[Edit]]


def declare(mod: Mod, paths: Iterable[str]) -> Changes:
    return {mod.manifest.path: add_items(mod.manifest.document, ASSETS, sorted(set(paths)))}


def repath(uses: Iterable[tuple[JsonFile, PathUse, str]]) -> Changes:
    """Points each use at its new path. A list of paths stays sorted if it was."""
    changes: Changes = {}
    lists: dict[tuple[JsonFile, Pointer], dict[int, str]] = {}
    for file, use, path in uses:
        text, node = use.path.naming(path), file.document.node(use.pointer)
        if node.value == text:
            continue
        if use.pointer and isinstance(index := use.pointer[-1], int) and file.field.at(use.pointer).path:
            lists.setdefault((file, use.pointer[:-1]), {})[index] = text
        else:
            changes.setdefault(file.path, []).append(replace_value(node, text))
    for (file, pointer), replacements in lists.items():
        changes.setdefault(file.path, []).extend(
            replace_items(file.document, file.document.node(pointer), replacements)
        )
    return changes


def mirrored(mod: Mod, changes: Changes) -> Changes:
    """Keeps a legacy manifest identical if it was, or identical but for its line ends."""
    legacy, text, edits = mod.legacy_manifest, mod.manifest.text, changes.get(mod.manifest.path)
    if not legacy or not edits:
        return changes
    if legacy.text == text:
        return changes | {legacy.path: edits}

    def converted(text: str) -> str:
        return text.replace("\r\n", "\n").replace("\n", line_break_of(legacy.text))

    is_copy = legacy.text == converted(text)
    return changes | {legacy.path: difference(legacy.text, converted(apply_edits(text, edits)))} if is_copy else changes


def texts_after(mod: Mod, changes: Changes) -> dict[str, str]:
    return {path: apply_edits(mod.text(path), edits) for path, edits in changes.items() if edits}
