"""The move that `mv` makes: what its arguments mean, and carrying it out on disk and in git's index."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.moves.letter_case import git_overlooks_case
from diceytable_ls.edit.moves.planning import Move, approved_move
from diceytable_ls.edit.moves.targets import loses_extension, require_no_clash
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
    """A source or the target."""

    typed: str
    location: str


def plan_command(host: Host, mod: Mod, sources: Sequence[TypedPath], target: TypedPath) -> Move:
    """Plans the move that these arguments ask for. Raises PlanError rather than harm the mod."""
    # Past that limit, not even the sources are sure to be found.
    if mod.tree.is_truncated:
        raise PlanError(TOO_MANY_FILES)
    moves = _Arguments(mod, is_windows=host.files.is_windows).moves(sources, target)
    for old, new in moves.items():
        if old == new and not Destinations(mod, {old: new}).tracked_renames():
            raise PlanError(f"{quote(old)} is there already.")
        # As in `mv main.js scripts`, where a folder is meant.
        if loses_extension(mod, old, new):
            require_no_clash(mod, Destinations(mod, moves))
            raise _no_folder(target)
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
    if (
        staging.with_unstaged_work
        and git_overlooks_case(mod)
        and any(fold(old) == fold(renames[old]) for old in renames)
    ):
        raise PlanError(
            "Git overlooks a change of letter case unless it is staged at once. First stage or commit your other"
            f" changes to {listed(staging.with_unstaged_work, 'and')}."
        )
    return staging


def _no_folder(target: TypedPath) -> PlanError:
    typed = target.typed
    return PlanError(f"{quote(typed)} is no folder. To make it one, end it with a slash: {quote(typed + '/')}.")


class _Arguments:
    """Reads the arguments as `git mv` does. It gives paths from the mod's folder, spelt as on disk."""

    def __init__(self, mod: Mod, *, is_windows: bool) -> None:
        self._mod, self._tree, self._is_windows = mod, mod.tree, is_windows
        self._on_disk = mod.tree.spellings.place_on_disk

    def moves(self, typed_sources: Sequence[TypedPath], typed_target: TypedPath) -> dict[str, str]:
        sources = list(dict.fromkeys(map(self._existing_path, typed_sources)))
        target = self._path_in_mod(typed_target)
        if len(sources) == 1 and self._is_respelling(sources[0], target):
            return {sources[0]: target}
        folder = self._existing_folder(target)
        ends_with_slash = typed_target.typed.endswith(("/", "\\") if self._is_windows else "/")
        is_one_folder = len(sources) == 1 and sources[0] in self._tree.folders
        if folder is None and ends_with_slash and not is_one_folder:
            folder = self._on_disk(target)
        if folder is not None:
            return {source: f"{folder}/{name_of(source)}".removeprefix("/") for source in sources}
        if len(sources) > 1:
            raise _no_folder(typed_target)
        return {sources[0]: self._on_disk(target)}

    def _path_in_mod(self, argument: TypedPath) -> str:
        """The path of any place in the mod. Empty for the mod's own folder."""
        path = below(argument.location + "/", self._mod.root, windows=self._is_windows)
        if path is None:
            raise PlanError(f"{quote(argument.typed)} is outside the mod.")
        return path.removesuffix("/")

    def _existing_path(self, argument: TypedPath) -> str:
        """The file or folder that is meant. The author may type git's spelling, and on Windows any letter case."""
        tree, path = self._tree, self._path_in_mod(argument)
        if (folder := self._existing_folder(path)) is not None:
            return folder
        if tree.on_disk(path) in tree.walk.files:
            return tree.on_disk(path)
        if self._is_windows and (file := tree.resolve(path)):
            return tree.on_disk(file)
        label = quote(argument.typed)
        if tree.is_out_of_sight(path):
            raise PlanError(f"{label} is no file of the mod: it is hidden, behind a link, or not checked out.")
        raise PlanError(f"{label} does not exist.")

    def _existing_folder(self, path: str) -> str | None:
        on_disk = self._on_disk(path)
        if not path or on_disk in self._tree.folders:
            return on_disk
        if self._is_windows:
            return next((folder for folder in self._tree.folders if fold(folder) == fold(path)), None)
        return None

    def _is_respelling(self, source: str, target: str) -> bool:
        """Whether it is as in `mv textures Textures`, which is no move of a folder into itself."""
        return fold(source) == fold(target) and (source == target or target not in self._tree.folders)
