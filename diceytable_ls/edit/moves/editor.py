"""Moves that an editor carries out: Rename on a path, which we may refuse, and the explorer's, which we may not."""

from collections.abc import Mapping
from typing import NamedTuple

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.planning import approved_move, plan_move
from diceytable_ls.edit.moves.targets import typed_target, unfit_names
from diceytable_ls.edit.plan import Plan, PlanError
from diceytable_ls.files.locations import join
from diceytable_ls.files.moved_files import MovedFiles
from diceytable_ls.files.moving import Moves, is_within, moved, reversed_moves
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import fold, folder_of
from diceytable_ls.text.wording import listed


class Editor(NamedTuple):
    """What a move needs to know of the editor."""

    # The text of each open file, by its place on disk.
    open_texts: Mapping[str, str]
    moves_files: bool


def plan_rename(host: Host, mod: Mod, editor: Editor, path: str, typed_name: str) -> tuple[Plan, list[str]]:
    """Plans a file's move to the path that the author has typed, and gives what to tell them.

    Raises PlanError rather than harm the mod.
    """
    new_path, on_disk = typed_target(typed_name), mod.tree.spellings.place_on_disk
    if new_path == path:
        return Plan(mod, {}), []
    moves = {on_disk(path): on_disk(new_path)}
    advice = _advice_on_letter_case(mod, moves)
    texts = _texts_of_files(mod, editor)
    move = approved_move(host, mod.with_buffers(texts), moves, set(map(mod.tree.from_disk, texts)))
    return move.plan._replace(moves=move.destinations.moves), [*move.notes, *advice]


def must_be_made_first(host: Host, mod: Mod, moves: Moves, *, makes_folders: bool) -> bool:
    """Whether moves that the explorer announces can be followed only once it has made them.

    That is so if the author may yet decline to replace a file, if the move may fail for want of a folder, or if one
    move clears or brings the place for another.
    """
    ends = {*moves, *moves.values()}
    return not are_made(host, mod, moves) and any(
        (_exists(host, mod, new) and fold(new) != fold(old))
        or not (makes_folders or _exists(host, mod, folder_of(new)))
        or is_within(folder_of(new), ends)
        for old, new in moves.items()
    )


def are_made(host: Host, mod: Mod, moves: Moves) -> bool:
    """Whether the explorer has made these moves already. Those of Neovim announce a move only afterwards."""
    # The listings decide, since a disk that ignores letter case still finds a file under its old name.
    walk = mod.tree.walk
    is_any_gone = any(old not in walk.files and old not in walk.folders for old in moves)
    return is_any_gone and all(_exists(host, mod, new) for new in moves.values())


def follow_coming_moves(host: Host, mod: Mod, editor: Editor, moves: Moves) -> tuple[Plan, list[str]]:
    """Plans the edits and the companions' moves for moves that the explorer is about to make, and gives what to say."""
    texts = _texts_of_files(mod, editor)
    mod, open_paths = mod.with_buffers(texts), set(map(mod.tree.from_disk, texts))
    try:
        advice = _advice_on_letter_case(mod, moves)
        move = plan_move(host, mod, moves, open_paths, can_move_companions=editor.moves_files)
    except PlanError as error:
        return Plan(mod, {}), [f"No path was rewritten. {error}"]
    # Where an author puts a file that the mod does not name is not our business.
    faults = unfit_names(mod, moves) if move.plan.changes else []
    return move.plan._replace(moves=move.companions), [*advice, *faults, *move.harms, *move.notes]


def follow_made_moves(host: Host, mod: Mod, editor: Editor, moves: Moves) -> tuple[Plan, list[str]]:
    """The same for moves that the explorer has made. It plans on the mod as it was, and gives the present paths."""
    moves_back = reversed_moves(moves)
    texts = {moved(place, moves_back): text for place, text in _texts_of_files(mod, editor).items()}
    host = host._replace(files=MovedFiles(host.files, mod.root, moves_back))
    before = Mod.load(host, mod.root, RULES)
    plan, remarks = follow_coming_moves(host, before, editor._replace(open_texts=texts), moves)
    places = {path: moved(before.tree.on_disk(path), moves) for path in plan.changes}
    changes = {mod.tree.from_disk(to): plan.changes[path] for path, to in places.items() if not to.startswith("../")}
    return Plan(mod, changes, moves={moved(old, moves): new for old, new in plan.moves.items()}), remarks


def _texts_of_files(mod: Mod, editor: Editor) -> dict[str, str]:
    """The editor's texts, without those of tabs that linger under a name that is gone, as they do after Undo."""
    gone = mod.tree.added - {mod.manifest.path}
    return {place: text for place, text in editor.open_texts.items() if place not in gone}


def _advice_on_letter_case(mod: Mod, moves: Moves) -> list[str]:
    """What to say if only the letter case of a tracked file changes. Raises PlanError if git would overlook that."""
    paths = Destinations(mod, moves).tracked_changes_of_case()
    if not paths or not mod.tree.repository:
        return []
    names = listed(paths, "and", most=3)
    if mod.tree.repository.ignores_case:
        raise PlanError(
            f"Git overlooks a change of letter case, so players still get {names}. Choose a name that differs by more"
            " than letter case. Once you have committed that, you can rename it to the one that you want."
        )
    return [f"Git still has {names}. Stage all your changes before you commit, or players will not get the new name."]


def _exists(host: Host, mod: Mod, place: str) -> bool:
    return status_of(host.files, join(mod.root, place)) is not None
