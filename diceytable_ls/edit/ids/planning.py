"""The edits that give an id a new name in every file."""

from diceytable_ls.edit.changes import rewritten_files
from diceytable_ls.edit.consequences import new_warnings, publish_warnings
from diceytable_ls.edit.ids.cards import CARD
from diceytable_ls.edit.ids.leftovers import leftover_notes
from diceytable_ls.edit.ids.link_files import MATERIAL, following_link_file, link_file_of, places_in_link_files
from diceytable_ls.edit.ids.places import FoundId, IdPlace
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.edit.reach import unseen_files, why_left_stale
from diceytable_ls.game.decks import split_copy_number
from diceytable_ls.schemas.conventions import BUILT_IN, fault_on_windows
from diceytable_ls.syntax.rewrite import replace_value
from diceytable_ls.text.edits import Changes, Edit
from diceytable_ls.text.quoting import quote


def plan_id_rename(
    planner: Planner, found: FoundId, typed_name: str, *, can_move_files: bool
) -> tuple[Plan, list[str]]:
    """Plans the edits that give the id its new name, and gives what to tell the author.

    Raises PlanError if the new id is unfit or taken, or if a file that players read would keep the old one.
    """
    mod, new_id = planner.mod, typed_name.strip()
    if new_id == found.name:
        return planner.plan({}), []
    _require_fit_id(found, new_id)
    if unseen := next(unseen_files(mod, "ids"), None):
        raise PlanError(unseen)
    places, moves, notes = list(found.places), {}, []
    changes: Changes = {}
    if found.kind == MATERIAL:
        places += places_in_link_files(mod, found.name)
        old_link, new_link = link_file_of(found.name), link_file_of(new_id)
        has_file = old_link in mod.tree.files
        if has_file and (not can_move_files or mod.tree.twins(new_link) or fault_on_windows(new_link)):
            notes.append(f"{quote(old_link)} could not be renamed, and keeps the old id in its name.")
        else:
            changes = following_link_file(mod, old_link, new_link)
            moves = {old_link: new_link} if has_file else {}
    for place in places:
        changes.setdefault(place.file.path, []).append(_edit(place, new_id))
    for file in rewritten_files(mod):
        if reason := why_left_stale(planner, file, "ids", needs_edits=file.path in changes):
            if file in mod.checked_files:
                raise PlanError(reason)
            notes.append(reason)
            changes.pop(file.path, None)
    plan = planner.approved(planner.plan(changes))
    warnings = new_warnings(plan.after, planner.caused(plan)) + publish_warnings(plan.after, plan.paths, moves)
    return plan._replace(moves=moves), [*leftover_notes(plan.after, found.name), *notes, *warnings]


def _require_fit_id(found: FoundId, new_id: str) -> None:
    if not new_id:
        raise PlanError("An id cannot be empty.")
    if new_id.startswith(BUILT_IN):
        raise PlanError(f"Ids that start with {quote(BUILT_IN)} belong to the platform. Choose another.")
    if found.kind == CARD and split_copy_number(new_id)[0] != new_id:
        raise PlanError(f"{quote(new_id)} would be taken for a copy of a card. Write the id without its # and number.")
    if new_id in found.taken:
        raise PlanError(f"The id {quote(new_id)} is taken. Choose another.")


def _edit(place: IdPlace, new_id: str) -> Edit:
    node = place.file.document.node(place.pointer)
    return replace_value(node.head if place.is_key else node, new_id + place.suffix)
