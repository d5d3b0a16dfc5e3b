"""The move that `mv` makes: what its arguments mean, and carrying it out on disk and in git's index."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.planning import Move, approved_move
from diceytable_ls.edit.moves.targets import loses_extension
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.edit.reach import TOO_MANY_FILES
from diceytable_ls.edit.saving import require_savable, save
from diceytable_ls.files.locations import below
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git
from diceytable_ls.git.index import StagedMove, staged_files_naming
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import fold, name_of
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


class TypedPath(NamedTuple):
    """A source or the target, as the author typed it and as an absolute location."""

    typed: str
    location: str


def plan_command(host: Host, mod: Mod, sources: Sequence[TypedPath], target: TypedPath) -> Move:
    """Plans the move that these arguments ask for. Raises PlanError rather than harm the mod."""
    # Past that limit, not even the sources are sure to be found.
    if mod.tree.is_truncated:
        raise PlanError(TOO_MANY_FILES)
    moves = _moves_meant(mod, sources, target)
    for old, new in moves.items():
        if old == new and not Destinations(mod, {old: new}).tracked_renames():
            raise PlanError(f"{quote(old)} is there already.")
    return approved_move(host, mod, moves)


def carry_out(host: Host, mod: Mod, move: Move, *, is_dry_run: bool) -> list[str]:
    """Makes all of the move or none, and stages it. Raises PlanError, WriteError or GitError.

    It gives the rewritten files that hold other unstaged work. If there are any, none of the move is staged.
    """
    staging = _staging(host, mod, move)
    if is_dry_run:
        require_savable(host, move.plan.after, move.plan.paths)
    else:
        # After a change of letter case in a file manager, only git has yet to follow.
        on_disk = {old: new for old, new in move.destinations.moves.items() if old != new}
        stage = partial(staging.write, move.destinations.place) if staging else None
        save(host, move.plan.after, move.plan.paths, on_disk, stage)
    return staging.with_unstaged_work if staging else []


def _staging(host: Host, mod: Mod, move: Move) -> StagedMove | None:
    """What to change in git's index. None if git tracks nothing that moves."""
    renames = move.destinations.tracked_renames()
    if not renames:
        return None
    git = Git(host.run_git, host.files.real_location(mod.root))
    # Unstaged work may have taken an old path out of a file, and the next commit would still have it.
    main_files = mod.tree.files & {mod.manifest.path, mod.declarations.setup_path or mod.manifest.path}
    rewritten = [*move.plan.paths, *staged_files_naming(git, renames, among=main_files)]
    staging = StagedMove(git, renames, {path: mod.tree.on_disk(path) for path in rewritten})
    ignores_case = mod.tree.repository and mod.tree.repository.ignores_case
    if staging.with_unstaged_work and ignores_case and move.destinations.tracked_changes_of_case():
        raise PlanError(
            "Git overlooks a change of letter case unless it is staged at once. First stage or commit your other"
            f" changes to {listed(staging.with_unstaged_work, 'and')}."
        )
    return staging


def _moves_meant(mod: Mod, typed_sources: Sequence[TypedPath], typed_target: TypedPath) -> dict[str, str]:
    """The moves that `git mv` would read from these arguments, from the mod's folder and spelt as on disk."""
    tree = mod.tree
    sources = list(dict.fromkeys(_existing_path(mod, source) for source in typed_sources))
    target, is_single = _path_in_mod(mod, typed_target), len(sources) == 1
    # `mv textures Textures` is no move of a folder into itself.
    if is_single and fold(sources[0]) == fold(target) and (sources[0] == target or target not in tree.folders):
        return {sources[0]: target}
    folder = _existing_folder(mod, target)
    ends_with_slash = typed_target.typed.endswith(("/", "\\") if mod.snapshot.is_windows else "/")
    if folder is None and ends_with_slash and not (is_single and sources[0] in tree.folders):
        folder = tree.spellings.place_on_disk(target)
    if folder is not None:
        return {source: f"{folder}/{name_of(source)}".removeprefix("/") for source in sources}
    # `mv main.js scripts` means a folder too.
    if not is_single or (loses_extension(mod, sources[0], target) and not tree.twins(target)):
        typed = typed_target.typed
        raise PlanError(f"{quote(typed)} is no folder. To make it one, end it with a slash: {quote(typed + '/')}.")
    return {sources[0]: tree.spellings.place_on_disk(target)}


def _path_in_mod(mod: Mod, argument: TypedPath) -> str:
    """The path of any place in the mod. It is empty for the mod's own folder."""
    path = below(argument.location + "/", mod.root, windows=mod.snapshot.is_windows)
    if path is None or mod.tree.is_in_nested_mod(path.removesuffix("/")):
        raise PlanError(f"{quote(argument.typed)} is outside the mod.")
    return path.removesuffix("/")


def _existing_path(mod: Mod, argument: TypedPath) -> str:
    """The file or folder that is meant. The author may type git's spelling, and on Windows any letter case."""
    tree, path = mod.tree, _path_in_mod(mod, argument)
    if (folder := _existing_folder(mod, path)) is not None:
        return folder
    file = tree.on_disk((tree.resolve(path) or path) if mod.snapshot.is_windows else path)
    if file in tree.walk.files:
        return file
    fault = "is hidden, behind a link, or not checked out" if tree.is_out_of_sight(path) else "does not exist"
    raise PlanError(f"{quote(argument.typed)} {fault}.")


def _existing_folder(mod: Mod, path: str) -> str | None:
    on_disk = mod.tree.spellings.place_on_disk(path)
    if not path or on_disk in mod.tree.folders:
        return on_disk
    return next((folder for folder in mod.tree.folders if mod.snapshot.is_windows and fold(folder) == fold(path)), None)
