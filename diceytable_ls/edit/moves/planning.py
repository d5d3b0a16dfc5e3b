"""Moving files and folders: which paths to rewrite, which companions go along, and what to tell the author."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from diceytable_ls.edit.changes import Redirection, files_with_paths, repath
from diceytable_ls.edit.moves.companions import companion_moves, mix_ups, partings
from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.sparse import sparse_harms, sparse_notes
from diceytable_ls.edit.moves.targets import require_no_clash
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.locations import join, parent, way_to
from diceytable_ls.files.moving import Moves
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.links import is_link_in_git_only, target_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import file_of, scripts_naming
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.edits import Changes
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


class Move(NamedTuple):
    plan: Plan
    # The new path of each sidecar and link file that goes along, by its old one.
    companions: dict[str, str]
    destinations: Destinations
    # How the move harms the mod in ways that no edit of ours can prevent. Whoever can refuse the move does so.
    harms: list[str]
    # What else the author has to know, or to see to by hand.
    notes: list[str]

    @property
    def changes(self) -> Changes:
        return self.plan.changes


def plan_move(mod: Mod, moves: Moves, *, can_move_companions: bool, open_paths: Container[str] | None = None) -> Move:
    """`moves` are as for Destinations, and `open_paths` as for a Planner. Raises PlanError."""
    companions = companion_moves(mod, Destinations(mod, moves))
    left_behind = {} if can_move_companions else companions
    if left_behind:
        companions = {}
    destinations = Destinations(mod, {**moves, **companions})
    require_no_clash(mod, destinations)
    if left_behind:
        notes = [f"This editor cannot move files for us. {advice_to_move(left_behind)}"]
    else:
        notes = list(partings(mod, destinations))
    harms = [*mix_ups(mod, destinations), *_broken_links(mod, destinations)]

    planner, checked_files = Planner(mod, open_paths), set(mod.checked_files)
    redirections: list[Redirection] = []
    for file in files_with_paths(mod):
        wanted = list(_redirections(mod, file, destinations))
        obstacle = planner.obstacle(file.path)
        # A stale path does harm only in a file that players read.
        remarks = harms if file in checked_files else notes
        # The parser gives up at a conflict, and a link that is a plain file does not show its target's text.
        hides_paths = file.document.has_conflict or (file in checked_files and is_link_in_git_only(mod, file.path))
        if obstacle and (wanted or hides_paths):
            remarks.append(f"{quote(file.path)} {obstacle}, so its paths cannot be rewritten.")
            continue
        if file.kind.schema and file.document.lost_at is not None:
            remarks.append(f"{quote(file.path)} has a syntax error, so some of its paths may be missed.")
        redirections += wanted
    harms += [f"{quote(path)} cannot be read, so its paths cannot be rewritten." for path in _unreadable_json(mod)]
    harms += sparse_harms(mod, destinations)
    if lost := _needed_files_that_leave(mod, destinations):
        harms.append(f"That leaves {listed(lost, 'and')} outside the mod, where no path can lead.")
    notes += _script_notes(mod, destinations)
    notes += sparse_notes(mod)
    plan = planner.plan(repath(redirections), destinations=destinations)
    return Move(plan, companions, destinations, harms, notes)


def advice_to_move(moves: Moves) -> str:
    return f"Also move {', '.join(f'{quote(old)} to {quote(new)}' for old, new in moves.items())}."


def case_changes_of_tracked_files(mod: Mod, moves: Moves) -> dict[str, str]:
    """The moves that change only the letter case of something that git tracks. Git must be told of those."""
    repository = mod.tree.repository
    found = {}
    for old, new in moves.items():
        if repository and fold(old) == fold(new):
            destinations = Destinations(mod, {old: new})
            if any(destinations.tracked_path(path) != path for path in repository.tracked):
                found[old] = new
    return found


def _redirections(mod: Mod, file: JsonFile, destinations: Destinations) -> Iterator[Redirection]:
    for use in file.survey.all(PathUse):
        path = file_of(mod, use)
        # A stale record moves with its folder too, but a guess only if it names a file.
        if path is None and use.role is not Role.GUESS and not use.path.leads_outside:
            path = use.path.target
        new_path = destinations.new_path(path) if path and destinations.affects(path) else None
        if not new_path or new_path == use.path.target:
            continue
        if use.path.prefix and ("{" in new_path or "}" in new_path):
            raise PlanError(f"{quote(new_path)} has a brace, which would end the {{state|path}} that names this file.")
        yield Redirection(file, use, new_path)


def _broken_links(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A symbolic link holds the way to its target, and no edit of ours can change that."""
    for link in sorted(mod.tree.links):
        target = target_of(mod, link)
        if not target or not (destinations.is_moved(link) or destinations.is_moved(target)):
            continue
        old_way = way_to(mod.location(target), parent(mod.location(link)))
        new_way = way_to(join(mod.root, destinations.place(target)), parent(join(mod.root, destinations.place(link))))
        if new_way != old_way:
            yield f"{quote(link)} is a symbolic link to {quote(target)}, and that move parts the two."


def _unreadable_json(mod: Mod) -> list[str]:
    return [path for path in mod.unreadable if path != mod.declarations.script_path]


def _needed_files_that_leave(mod: Mod, destinations: Destinations) -> list[str]:
    needed = mod.declarations.declared.union(*(file.used_paths for file in mod.index.files_in_play))
    return sorted(path for path in needed & mod.tree.files if destinations.new_path(path) is None)


def _script_notes(mod: Mod, destinations: Destinations) -> Iterator[str]:
    for source in destinations.moves:
        old = mod.tree.from_disk(source)
        if destinations.new_path(old) != old and (scripts := scripts_naming(mod, old)):
            yield f"Scripts are never rewritten. Update the old path {quote(old)} in {listed(scripts, 'and')}."
