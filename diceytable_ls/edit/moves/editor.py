"""Moves that an editor carries out: Rename on a path, which we may refuse, and the explorer's, which we may not."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.edit.moves.letter_case import (
    advice_on_overlooked_case,
    case_changes_of_tracked_files,
    git_overlooks_case,
    staging_advice,
)
from diceytable_ls.edit.moves.planning import advice_to_move, approved_move, plan_move
from diceytable_ls.edit.moves.targets import typed_target, unfit_names
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.locations import join
from diceytable_ls.files.move_steps import in_steps, temporary_name
from diceytable_ls.files.moved_files import MovedFiles
from diceytable_ls.files.moving import Moves, moved, reversed_moves
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.text.edits import Changes

# An old place and a new one, from the mod's folder and spelt as on disk.
Step = tuple[str, str]


class Editor(NamedTuple):
    """What a move needs to know of the editor."""

    # The text of each open file, by its path in the mod.
    open_texts: Mapping[str, str]
    moves_files: bool
    # Whether it takes an edit that it has not asked for.
    takes_later_edit: bool
    # Whether it can change only the letter case of a name in one step, also on a disk that ignores case.
    renames_by_case: bool


class EditorMove(NamedTuple):
    """What the editor is to do: first the changes, and then the steps."""

    changes: Changes = {}  # noqa: RUF012 - A tuple's default, which nothing changes.
    steps: Sequence[Step] = ()
    # What to tell the author.
    remarks: Sequence[str] = ()
    # Steps that are possible only once the explorer has made its own.
    later_steps: Sequence[Step] = ()
    # The text that each edited file will have.
    texts: Mapping[str, str] = {}


def plan_rename(host: Host, mod: Mod, editor: Editor, path: str, typed_name: str) -> EditorMove:
    """Plans a file's move to the path that the author has typed. Raises PlanError rather than harm the mod."""
    new_path, on_disk = typed_target(typed_name), mod.tree.spellings.place_on_disk
    if new_path == path:
        return EditorMove()
    moves = {on_disk(path): on_disk(new_path)}
    case_changes = case_changes_of_tracked_files(mod, moves)
    if case_changes and git_overlooks_case(mod):
        raise PlanError(advice_on_overlooked_case(mod, case_changes))
    move = approved_move(host, _without_lingering_tabs(mod, editor), moves, editor.open_texts)
    remarks = [*move.notes, *staging_advice(case_changes)]
    return EditorMove(move.changes, rename_steps(editor, move.destinations.moves), remarks, texts=move.plan.texts)


def follow_explorer(host: Host, mod: Mod, editor: Editor, moves: Moves) -> EditorMove:
    """Plans what goes with moves in the explorer. Most editors ask before they make them, and some afterwards."""
    if not _is_made(host, mod, moves):
        mod = _without_lingering_tabs(mod, editor)
        return _ahead_of_explorer(editor, moves, *_follow(host, mod, editor.open_texts, editor, moves))
    earlier_host = host._replace(files=MovedFiles(host.files, mod.root, reversed_moves(moves)))
    texts = _open_texts_before(mod, editor, moves)
    before = Mod.load(earlier_host, mod.root, RULES).with_buffers(texts)
    changes, companions, remarks = _follow(earlier_host, before, set(map(before.tree.from_disk, texts)), editor, moves)
    places = {path: moved(before.tree.on_disk(path), moves) for path in changes}
    return EditorMove(
        {mod.tree.from_disk(place): changes[path] for path, place in places.items() if not place.startswith("../")},
        rename_steps(editor, {moved(old, moves): new for old, new in companions.items()}),
        remarks,
    )


def _follow(
    host: Host, mod: Mod, open_paths: Container[str], editor: Editor, moves: Moves
) -> tuple[Changes, Moves, list[str]]:
    """The edits, the companions' moves and the remarks, for a mod in which nothing has moved yet."""
    case_changes = case_changes_of_tracked_files(mod, moves)
    if case_changes and git_overlooks_case(mod):
        moves = {old: new for old, new in moves.items() if old not in case_changes}
        remarks = [advice_on_overlooked_case(mod, case_changes)]
    else:
        remarks = staging_advice(case_changes)
    if not moves:
        return {}, {}, remarks
    try:
        move = plan_move(host, mod, moves, open_paths, can_move_companions=editor.moves_files)
    except PlanError as error:
        return {}, {}, [*remarks, f"No path was rewritten. {error}"]
    # Where an author puts a file that the mod does not name is not our business.
    if move.changes:
        remarks += unfit_names(mod, moves)
    return move.changes, move.companions, [*remarks, *move.harms, *move.notes]


def _ahead_of_explorer(
    editor: Editor, moves: Moves, changes: Changes, companions: Moves, remarks: list[str]
) -> EditorMove:
    """Parts the companions' moves into those to make before the explorer makes its own, and those for afterwards."""
    moves_back = reversed_moves(moves)
    # One that is bound for a folder that has yet to arrive goes into that folder now, and arrives with it.
    first = {old: moved(new, moves_back) for old, new in companions.items()}
    if all(moved(first[old], moves) == new for old, new in companions.items()):
        return EditorMove(changes, rename_steps(editor, first), remarks)
    if not editor.takes_later_edit:
        return EditorMove(changes, (), [*remarks, advice_to_move(companions)])
    # Some place is not free until the explorer is done. So all wait, and those in the explorer's way step aside.
    aside = {old: temporary_name() for old in companions if moved(old, moves) in moves_back}
    afterwards = {aside.get(old, moved(old, moves)): new for old, new in companions.items()}
    return EditorMove(changes, rename_steps(editor, aside), remarks, later_steps=rename_steps(editor, afterwards))


def _without_lingering_tabs(mod: Mod, editor: Editor) -> Mod:
    """The mod without the open files that are not on disk, such as those that an Undo has renamed."""
    gone = mod.tree.added - {mod.manifest.path}
    return mod.with_buffers(
        {mod.tree.on_disk(path): text for path, text in editor.open_texts.items() if path not in gone}
    )


def _is_made(host: Host, mod: Mod, moves: Moves) -> bool:
    """Whether the explorer has made these moves already."""
    # By the listings, since a disk that ignores letter case still finds a file under its old name.
    walk = mod.tree.walk
    is_any_gone = any(old not in walk.files and old not in walk.folders for old in moves)
    return is_any_gone and all(status_of(host.files, join(mod.root, new)) for new in moves.values())


def _open_texts_before(mod: Mod, editor: Editor, moves: Moves) -> dict[str, str]:
    """The text of each open file, by its place on disk before the moves were made."""
    moves_back, texts = reversed_moves(moves), {}
    for path, text in editor.open_texts.items():
        place = mod.tree.on_disk(path)
        earlier_place = moved(place, moves_back)
        # A tab that lingers under a name that is gone shows no file.
        if moved(earlier_place, moves) == place and path not in mod.tree.added:
            texts[earlier_place] = text
    return texts


def rename_steps(editor: Editor, moves: Moves) -> list[Step]:
    """The renames by which this editor makes the moves. VS Code cannot undo a step through a temporary name."""
    moves = {old: new for old, new in moves.items() if old != new}
    if editor.renames_by_case and all(fold(old) == fold(new) for old, new in moves.items()):
        return list(moves.items())
    return in_steps(moves, temporary_name)
