"""What a change that must reach every file, such as a move or a new id, cannot reach.

In each function, `what` is the plural of the thing that the change rewrites: "paths" or "ids".
"""

from collections.abc import Iterator

from diceytable_ls.edit.plan import Planner
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.walk import MAX_FILES
from diceytable_ls.text.quoting import quote

TOO_MANY_FILES = f"The mod holds more than {MAX_FILES:,} files and folders, so not all of them can be searched."


def unseen_files(mod: Mod, what: str) -> Iterator[str]:
    """A sentence for each reason why we do not have the text of a JSON file that players read."""
    if mod.tree.is_truncated:
        yield TOO_MANY_FILES
    for path in mod.unreadable:
        if path != mod.declarations.script_path:
            yield f"{quote(path)} cannot be read, so its {what} cannot be rewritten."
    if left_out := mod.tree.not_checked_out:
        yield f"This sparse checkout leaves out {quote(min(left_out))}. Check out all of the mod first."


def why_left_stale(planner: Planner, file: JsonFile, what: str, *, needs_edits: bool) -> str | None:
    """A sentence that says why this file may keep what should be rewritten. None if it cannot."""
    obstacle = planner.obstacle(file.path)
    # The parser gives up at a conflict, so there may be more to rewrite than we found.
    if obstacle and (needs_edits or file.document.has_conflict):
        return f"{quote(file.path)} {obstacle}, so its {what} cannot be rewritten."
    if file.kind.schema and file.document.lost_at is not None:
        return f"{quote(file.path)} has a syntax error, so some of its {what} may be missed."
    return None
