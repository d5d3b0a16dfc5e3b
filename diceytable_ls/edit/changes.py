"""Rewriting the paths in a mod's files, as fixes and moves do."""

from collections.abc import Iterable
from typing import NamedTuple

from diceytable_ls.edit.plan import DamageError
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ASSETS, USUAL_ENTRY
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import read_path
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import replace_items, replace_value
from diceytable_ls.text.edits import Changes
from diceytable_ls.text.quoting import quote


class Redirection(NamedTuple):
    """A path in a file that is to lead somewhere else."""

    file: JsonFile
    use: PathUse
    new_path: str


def repath(redirections: Iterable[Redirection]) -> Changes:
    """The edits that write the new paths, and keep a sorted list sorted. Raises DamageError for one that cannot be."""
    changes: Changes = {}
    # For each list of paths, the new text of its items by their index.
    lists: dict[tuple[JsonFile, Pointer], dict[int, str]] = {}
    for file, use, new_path in redirections:
        text, node = use.path.naming(new_path), file.document.node(use.pointer)
        if node.value == text:
            continue
        _require_reads_back(file, use, new_path)
        last_step = use.pointer[-1] if use.pointer else None
        if isinstance(last_step, int) and file.field.at(use.pointer).path:
            lists.setdefault((file, use.pointer[:-1]), {})[last_step] = text
        else:
            changes.setdefault(file.path, []).append(replace_value(node, text))
    for (file, pointer), replacements in lists.items():
        edits = replace_items(file.document, file.document.node(pointer), replacements, is_set=pointer == ASSETS)
        changes.setdefault(file.path, []).extend(edits)
    return changes


def _require_reads_back(file: JsonFile, use: PathUse, new_path: str) -> None:
    """Raises DamageError if the new text would no longer be a path. No rule could tell, since none would see it."""
    field, text = file.field.at(use.pointer).path, use.path.naming(new_path)
    written = read_path(text, use.role, template=bool(field and field.template))
    if written is None or written.target != new_path:
        cause = "has a brace" if "{" in new_path or "}" in new_path else "is unusual"
        raise DamageError(f"{quote(new_path)} {cause}, so {quote(text)} in {quote(file.path)} would not lead to it.")


def rewritten_files(mod: Mod) -> list[JsonFile]:
    """Every file whose paths follow a move and whose ids follow a rename, whether players read it or not."""
    files = list(mod.json_files)
    # It counts even while `entry` does not name it.
    usual_setup = mod.json_file(USUAL_ENTRY["setup"])
    if usual_setup and usual_setup not in files:
        files.append(usual_setup)
    # An identical copy gets the manifest's own edits.
    if mod.legacy_manifest and mod.legacy_manifest.text != mod.manifest.text:
        files.append(mod.legacy_manifest)
    return files + mod.link_files()
