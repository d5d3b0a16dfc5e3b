"""A move in the protocol's terms: one that the author asks of us, or one that the editor's explorer makes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from diceytable_ls.edit.moves.before import BeforeMoves
from diceytable_ls.edit.moves.companions import companion_moves
from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.planning import advice_to_move, case_changes_of_tracked_files, plan_move
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.locations import join
from diceytable_ls.files.move_steps import in_steps, temporary_name
from diceytable_ls.files.moving import Moves, moved, reversed_moves
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Session
from diceytable_ls.server.uris import child_uri, parent_uri
from diceytable_ls.text.edits import Changes
from diceytable_ls.text.quoting import quote


class MoveEdits(NamedTuple):
    edits: Sequence[types.TextDocumentEdit] = ()
    renames: Sequence[types.RenameFile] = ()
    # What to tell the author.
    remarks: Sequence[str] = ()
    # Renames that are possible only once the explorer has made its own.
    later_renames: Sequence[types.RenameFile] = ()
    # The text that each edited file will have.
    texts: Mapping[str, str] = {}


def edits_for_rename(session: Session, client: Client, old: str, new: str) -> MoveEdits:
    """The paths are spelt as on disk. Raises PlanError rather than harm the mod."""
    mod, moves = session.mod, {old: new}
    case_changes = case_changes_of_tracked_files(mod, moves)
    if case_changes and _overlooks_case(mod):
        raise PlanError(f"Git would overlook that change of letter case. {_git_advice(mod, case_changes)}")
    move = plan_move(mod, moves, can_move_companions=client.renames_files, open_paths=session.buffers)
    if move.harms:
        raise PlanError(" ".join(move.harms))
    remarks = [*move.notes, *_staging_advice(case_changes)]
    renames = _renames(session, move.destinations.moves)
    return MoveEdits(session.document_edits(move.changes), renames, remarks, texts=move.plan.texts)


def edits_for_explorer(session: Session, client: Client, moves: Moves) -> MoveEdits:
    """Such a move cannot be stopped. Most editors ask before they make it, and some afterwards."""
    is_made = _is_made(session.mod, moves)
    mod, open_paths = _before(session, moves) if is_made else (session.mod, set(session.buffers))
    remarks = []
    case_changes = case_changes_of_tracked_files(mod, moves)
    followed = moves
    if case_changes and _overlooks_case(mod):
        followed = {old: new for old, new in moves.items() if old not in case_changes}
        remarks.append(
            "Git overlooks a change of letter case, and players get what git has. So the paths and any sidecars keep"
            f" the old spelling. {_git_advice(mod, case_changes)}"
        )
    else:
        remarks += _staging_advice(case_changes)
    if not followed:
        return MoveEdits(remarks=remarks)
    try:
        move = plan_move(mod, followed, can_move_companions=client.renames_files, open_paths=open_paths)
    except PlanError as error:
        return MoveEdits(remarks=[*remarks, f"No path was rewritten. {error}"])
    remarks += (*move.harms, *move.notes)

    if is_made:
        renames = _renames(session, {moved(old, moves): new for old, new in move.companions.items()})
        return MoveEdits(session.document_edits(_at_new_places(session, mod, move.changes, moves)), renames, remarks)

    edits = session.document_edits(move.changes)
    first, afterwards = _around_the_explorers_moves(move.companions, moves)
    if afterwards and not client.applies_edits:
        return MoveEdits(edits, (), [*remarks, advice_to_move(move.companions)])
    return MoveEdits(edits, _renames(session, first), remarks, later_renames=_renames(session, afterwards))


def _around_the_explorers_moves(companions: Moves, moves: Moves) -> tuple[Moves, Moves]:
    """The companions' moves to make before the explorer makes its own, and those to make afterwards."""
    moves_back = reversed_moves(moves)
    # One that is bound for a folder that has yet to arrive goes into that folder now, and arrives with it.
    first = {old: moved(new, moves_back) for old, new in companions.items()}
    if all(moved(first[old], moves) == new for old, new in companions.items()):
        return first, {}
    # Some place is not free until the explorer is done. So all wait, and those in the explorer's way step aside.
    aside = {old: temporary_name() for old in companions if moved(old, moves) in moves_back}
    return aside, {aside.get(old, moved(old, moves)): new for old, new in companions.items()}


def _at_new_places(session: Session, before: Mod, changes: Changes, moves: Moves) -> Changes:
    places = {path: moved(before.tree.on_disk(path), moves) for path in changes}
    inside = {path: place for path, place in places.items() if not place.startswith("../")}
    return {session.mod.tree.from_disk(place): changes[path] for path, place in inside.items()}


def _is_made(mod: Mod, moves: Moves) -> bool:
    # By the listings, since a disk that ignores letter case still finds a file under its old name.
    walk = mod.tree.walk
    is_any_gone = any(old not in walk.files and old not in walk.folders for old in moves)
    return is_any_gone and all(status_of(mod.snapshot.host.files, join(mod.root, new)) for new in moves.values())


def _before(session: Session, moves: Moves) -> tuple[Mod, set[str]]:
    """The mod as it was before these moves, and the files of it that are open."""
    now, moves_back = session.mod, reversed_moves(moves)
    texts = {}
    for path, buffer in session.buffers.items():
        place = now.tree.on_disk(path)
        earlier_place = moved(place, moves_back)
        # A tab that lingers under a name that is gone shows no file.
        if moved(earlier_place, moves) == place:
            texts[earlier_place] = buffer.text
    host = now.snapshot.host
    mod = Mod.load(host._replace(files=BeforeMoves(host.files, now.root, moves)), now.root, RULES).with_buffers(texts)
    return mod, set(map(mod.tree.from_disk, texts))


def _renames(session: Session, moves: Moves) -> list[types.RenameFile]:
    steps = in_steps({old: new for old, new in moves.items() if old != new})
    return [types.RenameFile(old_uri=_uri(session, old), new_uri=_uri(session, new)) for old, new in steps]


def _uri(session: Session, place: str) -> str:
    """Spelt exactly so, even where the mod would take that for git's name of a file that the disk spells otherwise."""
    if session.mod.tree.on_disk(place) == place:
        return session.uri(place)
    return child_uri(parent_uri(session.uri(place), len(place.split("/"))), place)


def _overlooks_case(mod: Mod) -> bool:
    return mod.tree.repository is not None and mod.tree.repository.ignores_case


def _git_advice(mod: Mod, moves: Moves) -> str:
    with_companions = {**moves, **companion_moves(mod, Destinations(mod, moves))}
    commands = (f"git mv {quote(mod.tree.from_disk(old))} {quote(new)}" for old, new in with_companions.items())
    return f"To use the new name, run {' and '.join(commands)}, then correct the paths. Or use diceytable-ls mv."


def _staging_advice(case_changes: Moves) -> list[str]:
    return [
        f"Git still has {quote(old)}. Stage the new name before you commit, as git mv would have, or players will"
        f" not find {quote(new)}."
        for old, new in case_changes.items()
    ]
