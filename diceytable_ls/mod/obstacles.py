"""What keeps a file of a mod from being edited."""

from collections.abc import Container

from diceytable_ls.files.snapshot import Source
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.document import holds_conflict_marker


def obstacle_to_editing(
    mod: Mod,
    path: str,
    open_paths: Container[str] | None = None,
    *,
    only_recoding: bool = False,
    resolves_conflicts: bool = False,
) -> str | None:
    """Why the file may not be changed, as a clause that follows its name.

    Where an editor is to make the edits, `open_paths` are the files that it has open.
    """
    is_open = open_paths is not None and path in open_paths
    source, file = mod.source(path), mod.json_file(path)
    if not isinstance(source, Source):
        return f"cannot be read ({source.reason})" if source else "cannot be read"
    if mod.settings.ignores(path):
        return "is under ignore in the settings"
    if not resolves_conflicts and (file.document.has_conflict if file else holds_conflict_marker(source.text)):
        return "holds merge-conflict markers"
    is_edited_on_screen = is_open and not only_recoding
    if (bad_byte := source.encoding.first_bad_byte) and not is_edited_on_screen:
        return f"holds a stray byte (0x{bad_byte.value:02X}) that saving it would lose"
    # An editor would open it unseen, take it for UTF-8, and save a placeholder for each accented letter.
    is_edited_unseen = open_paths is not None and not is_open and not only_recoding
    if source.encoding.codec == "cp1252" and is_edited_unseen:
        return "is not saved as UTF-8"
    return None
