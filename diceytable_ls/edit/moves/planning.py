"""Moving files and folders: which paths to rewrite, which companions go along, and what to tell the author."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from diceytable_ls.edit.changes import Redirection, repath, rewritten_files
from diceytable_ls.edit.consequences import new_warnings, publish_warnings
from diceytable_ls.edit.guard import objection_to
from diceytable_ls.edit.moves.companions import companion_moves, lost_sidecars, sidecar_mix_ups
from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.targets import manifest_mix_ups, places_left, require_no_clash, unfit_names
from diceytable_ls.edit.moves.ties import broken_ties
from diceytable_ls.edit.moves.trial import try_move
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.edit.reach import unseen_files, why_left_stale
from diceytable_ls.files.moving import Moves
from diceytable_ls.files.system import Host
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import file_of, scripts_naming
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


class Move(NamedTuple):
    """A move that has been tried in memory."""

    # The edits to the paths. Its `moves` are empty: `destinations` has those.
    plan: Plan
    # The new path of each sidecar and link file that goes along, by its old one.
    companions: dict[str, str]
    destinations: Destinations
    # How the move harms the mod in ways that no edit of ours can prevent.
    harms: list[str]
    # What else the author has to know, or to see to by hand.
    notes: list[str]


def approved_move(host: Host, mod: Mod, moves: Moves, open_paths: Container[str] | None = None) -> Move:
    """Plans a move that we are free to refuse. Raises PlanError if it would do any harm."""
    if faults := unfit_names(mod, moves):
        raise PlanError(faults[0])
    move = plan_move(host, mod, moves, open_paths)
    if move.harms:
        raise PlanError(" ".join(move.harms))
    return move


def plan_move(
    host: Host, mod: Mod, moves: Moves, open_paths: Container[str] | None = None, *, can_move_companions: bool = True
) -> Move:
    """Plans the edits and the companions' moves that go with these moves. Raises PlanError if no edit can follow them.

    `moves` are spelt as on disk. If an editor is to make the edits, `open_paths` are the files that it has open.
    """
    if left_out := mod.tree.not_checked_out:
        raise PlanError(f"This sparse checkout leaves out {quote(min(left_out))}. Check out all of the mod first.")
    companions = companion_moves(mod, Destinations(mod, moves)) if can_move_companions else {}
    # A companion stays where it is if its new place is taken by a file that does not move.
    is_moved = Destinations(mod, {**moves, **companions}).is_moved
    blocked = {old: new for old, new in companions.items() if not all(map(is_moved, mod.tree.twins(new)))}
    companions = {old: new for old, new in companions.items() if old not in blocked}
    destinations = Destinations(mod, {**moves, **companions})
    require_no_clash(mod, destinations.moves)

    planner = Planner(mod, open_paths)
    redirections, stale = _paths_to_rewrite(planner, destinations)
    plan = planner.plan(repath(redirections))

    # A stale path does harm only in a file that players read.
    checked_paths = {file.path for file in mod.checked_files}
    harms = [said for path, said in stale.items() if path in checked_paths]
    harms += _harms_beyond_findings(mod, destinations)
    harms += (f"{quote(new)} already exists, so {quote(old)} does not go along." for old, new in blocked.items())
    # The findings that follow from one of those harms would say the same in other words.
    after, caused = (mod, []) if harms else try_move(host, mod, plan, destinations)
    if objection := objection_to(after, caused):
        harms.append(objection)

    notes = [] if blocked else list(lost_sidecars(mod, destinations))
    notes += (said for path, said in stale.items() if path not in checked_paths)
    notes += (*_script_notes(mod, destinations), *places_left(mod, destinations))
    notes += new_warnings(after, () if harms else caused)
    notes += publish_warnings(plan.after, plan.paths, destinations.tracked_renames())
    return Move(plan, companions, destinations, harms, notes)


def _paths_to_rewrite(planner: Planner, destinations: Destinations) -> tuple[list[Redirection], dict[str, str]]:
    """The paths to rewrite, and a sentence for each file that may be left with an old one."""
    mod = planner.mod
    redirections: list[Redirection] = []
    stale = {}
    for file in rewritten_files(mod):
        wanted = list(_redirections(mod, file, destinations))
        if reason := why_left_stale(planner, file, "paths", needs_edits=bool(wanted)):
            stale[file.path] = reason
        if wanted and not planner.obstacle(file.path):
            redirections += wanted
    return redirections, stale


def _redirections(mod: Mod, file: JsonFile, destinations: Destinations) -> Iterator[Redirection]:
    """The paths in one file that must change, each with its new text."""
    for use in file.survey.all(PathUse):
        path = file_of(mod, use)
        # A credit for a file that is gone still follows its folder. A string that merely looks like a path does not.
        if path is None and use.role is not Role.GUESS and not use.path.leads_outside:
            path = use.path.target
        new_path = destinations.new_path(path) if path and destinations.affects(path) else None
        if new_path and new_path != use.path.target:
            yield Redirection(file, use, new_path)


def _harms_beyond_findings(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each harm that no finding would show, or would give the cause of."""
    yield from unseen_files(mod, "paths")
    yield from manifest_mix_ups(mod, destinations.moves)
    yield from sidecar_mix_ups(mod, destinations)
    yield from broken_ties(mod, destinations)
    needed = mod.declarations.declared.union(*(file.used_paths for file in mod.index.files_in_play))
    if lost := sorted(path for path in needed & mod.tree.files if destinations.new_path(path) is None):
        yield f"That leaves {listed(lost, 'and')} outside the mod, where no path can lead."


def _script_notes(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each old path that a script holds."""
    for source in destinations.moves:
        old = mod.tree.from_disk(source)
        if destinations.new_path(old) != old and (scripts := scripts_naming(mod, old)):
            yield f"Scripts are never rewritten. Update the old path {quote(old)} in {listed(scripts, 'and')}."
