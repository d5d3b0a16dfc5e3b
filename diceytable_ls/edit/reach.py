"""What a change that must reach every file, such as a move or a new id, cannot reach.

In each function, `what` is the plural of the thing that the change rewrites: "paths" or "ids".
"""

from collections.abc import Iterator

from diceytable_ls.edit.plan import Planner
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.walk import MAX_FILES
from diceytable_ls.schemas.conventions import MANIFESTS, extension_of
from diceytable_ls.text.quoting import quote

TOO_MANY_FILES = f"The mod holds more than {MAX_FILES:,} files and folders, so not all of them can be searched."


def unseen_files(mod: Mod, what: str) -> Iterator[str]:
    """A sentence for each reason why we do not have the text of a JSON file that players read."""
    declarations = mod.declarations
    if mod.tree.is_truncated:
        yield TOO_MANY_FILES
    for path in mod.unreadable:
        if path != declarations.script_path:
            yield f"{quote(path)} cannot be read, so its {what} cannot be rewritten."
    read_by_players = {*MANIFESTS, *(path for path in declarations.declared if extension_of(path) == "json")}
    if setup := declarations.entry("setup"):
        read_by_players.add(setup.path.target)
    if left_out := mod.tree.not_checked_out & read_by_players:
        yield f"{quote(min(left_out))} is left out of this sparse checkout, so its {what} cannot be rewritten."


def why_left_stale(planner: Planner, file: JsonFile, what: str, *, needs_edits: bool) -> str | None:
    """A sentence that says why this file may keep what should be rewritten. None if it cannot."""
    mod, obstacle = planner.mod, planner.obstacle(file.path)
    # The parser gives up at a conflict, and a link that is a plain file does not show its target's text.
    hides_some = file.document.has_conflict or (mod.saved.is_link_in_git_only(file.path) and file in mod.checked_files)
    if obstacle and (needs_edits or hides_some):
        return f"{quote(file.path)} {obstacle}, so its {what} cannot be rewritten."
    if file.kind.schema and file.document.lost_at is not None:
        return f"{quote(file.path)} has a syntax error, so some of its {what} may be missed."
    return None
