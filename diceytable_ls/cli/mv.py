"""The mv command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from diceytable_ls.cli.mods import load_mod
from diceytable_ls.cli.terminal import UsageError, complain, harmless, location_of, shown_path
from diceytable_ls.edit.moves.destinations import Destinations, DiskSpellings
from diceytable_ls.edit.moves.planning import Move, plan_move
from diceytable_ls.edit.moves.targets import require_fit_name
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.locations import below, join, parent
from diceytable_ls.files.snapshot import Source
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import HalfDoneError, WriteError, replace_files, replacements_for
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.index import IndexRenames
from diceytable_ls.mod.discovery import root_above
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, fold, name_of
from diceytable_ls.text.quoting import quote


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Sidecars and link files go along, and git's index follows. Exit code: 0 moved, 2 nothing changed."
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a file or a folder of a mod")
    parser.add_argument("target", metavar="TARGET", help="the new path, or a folder to move the sources into")
    parser.add_argument("-n", "--dry-run", action="store_true", help="say what would happen, and change nothing")


def run(arguments: Namespace, host: Host) -> int:
    mod = _mod_holding(host, arguments.sources)
    try:
        move = plan_move(mod, _moves(mod, arguments.sources, arguments.target), can_move_companions=True)
        if move.harms:
            raise PlanError(" ".join(move.harms))
        index_renames = _index_renames(mod, move.destinations)
        sources = _new_sources(mod, move)
        if arguments.dry_run:
            replacements_for(mod.snapshot, sources)
        else:
            # After a change of letter case in a file manager, only git has yet to follow.
            on_disk = {old: new for old, new in move.destinations.moves.items() if old != new}
            replace_files(mod.snapshot, sources, on_disk, index_renames.write if index_renames else None)
    except HalfDoneError as error:
        raise UsageError(str(error)) from None
    except (PlanError, WriteError) as error:
        raise UsageError(f"nothing was moved. {error}") from None
    except GitError as error:
        raise UsageError(f"nothing was moved, since git's index cannot follow: {str(error).rstrip('.')}.") from None
    _report(mod, move, is_dry_run=arguments.dry_run, is_in_git=index_renames is not None)
    return 0


def _mod_holding(host: Host, sources: Sequence[str]) -> Mod:
    roots: dict[str, str] = {}
    for source in sources:
        root = root_above(host.files, parent(location_of(host, source)))
        if root is None:
            raise UsageError(f"{quote(source)} is not inside a mod: there is no {MANIFEST} above it.")
        roots.setdefault(root.lower() if host.files.is_windows else root, root)
    if len(roots) > 1:
        raise UsageError("the sources belong to different mods. Move the files of one mod at a time.")
    return load_mod(host, *roots.values())


def _moves(mod: Mod, typed_sources: Sequence[str], typed_target: str) -> dict[str, str]:
    """From the mod's folder, and spelt as on disk."""
    folders = mod.tree.folders
    sources = list(dict.fromkeys(_existing_path(mod, typed) for typed in typed_sources))
    target = _path_in_mod(mod, typed_target)
    ends_with_slash = typed_target.endswith(("/", "\\") if mod.snapshot.host.files.is_windows else "/")
    is_one_folder = len(sources) == 1 and sources[0] in folders
    if len(sources) == 1 and _is_respelling(mod, sources[0], target):
        moves = {sources[0]: target}
    elif (folder := _existing_folder(mod, target)) is not None or (ends_with_slash and not is_one_folder):
        folder = DiskSpellings(mod.tree).on_disk(target) if folder is None else folder
        moves = {source: f"{folder}/{name_of(source)}".removeprefix("/") for source in sources}
    elif len(sources) == 1:
        moves = {sources[0]: DiskSpellings(mod.tree).on_disk(target)}
    else:
        raise PlanError(f"{quote(typed_target)} is no folder. To make it one, end it with a slash.")
    for old, new in moves.items():
        _require_sensible(mod, old, new)
    return moves


def _path_in_mod(mod: Mod, typed: str) -> str:
    """Empty for the mod's own folder."""
    host = mod.snapshot.host
    path = below(location_of(host, typed) + "/", mod.root, windows=host.files.is_windows)
    if path is None:
        raise PlanError(f"{quote(typed)} is outside the mod.")
    return path.removesuffix("/")


def _existing_path(mod: Mod, typed: str) -> str:
    """The author may type git's spelling or the disk's, and on Windows any letter case."""
    tree, path = mod.tree, _path_in_mod(mod, typed)
    if (folder := _existing_folder(mod, path)) is not None:
        return folder
    if tree.on_disk(path) in tree.walk.files:
        return tree.on_disk(path)
    if mod.snapshot.host.files.is_windows and (file := tree.resolve(path)):
        return tree.on_disk(file)
    if tree.is_out_of_sight(path):
        raise PlanError(f"{quote(typed)} is no file of the mod: it is hidden, behind a link, or not checked out.")
    raise PlanError(f"{quote(typed)} does not exist.")


def _existing_folder(mod: Mod, path: str) -> str | None:
    on_disk = DiskSpellings(mod.tree).on_disk(path)
    if not path or on_disk in mod.tree.folders:
        return on_disk
    if mod.snapshot.host.files.is_windows:
        return next((folder for folder in mod.tree.folders if fold(folder) == fold(path)), None)
    return None


def _is_respelling(mod: Mod, source: str, target: str) -> bool:
    """As in `mv textures Textures`, which is no move of a folder into itself."""
    return fold(source) == fold(target) and (source == target or target not in mod.tree.folders)


def _require_sensible(mod: Mod, old: str, new: str) -> None:
    if old == new and not _tracked_renames(mod, Destinations(mod, {old: new})):
        raise PlanError(f"{quote(old)} is there already.")
    if old == mod.manifest.path and name_of(new) not in (MANIFEST, old):
        raise PlanError("The manifest must keep its name.")
    if old not in MANIFESTS and name_of(new) in MANIFESTS:
        raise PlanError(f"A file at {quote(new)} would be taken for a manifest.")
    require_fit_name(new, is_folder=old in mod.tree.folders)


def _tracked_renames(mod: Mod, destinations: Destinations) -> dict[str, str]:
    tracked = mod.tree.repository.tracked if mod.tree.repository else {}
    return {path: new for path in tracked if (new := destinations.tracked_path(path)) != path}


def _index_renames(mod: Mod, destinations: Destinations) -> IndexRenames | None:
    """None if git tracks nothing of what moves."""
    host, renames = mod.snapshot.host, _tracked_renames(mod, destinations)
    return IndexRenames(Git(host.run_git, host.files.real_location(mod.root)), renames) if renames else None


def _new_sources(mod: Mod, move: Move) -> dict[str, Source]:
    sources = {}
    for path in move.changes:
        if isinstance(source := mod.source(path), Source):
            sources[mod.tree.on_disk(path)] = Source(move.plan.texts[path], source.encoding)
    return sources


def _report(mod: Mod, move: Move, *, is_dry_run: bool, is_in_git: bool) -> None:
    def shown(path: str) -> str:
        return harmless(shown_path(mod.snapshot.host, join(mod.root, path)))

    for old, new in move.destinations.moves.items():
        print(f"{'Would move' if is_dry_run else 'Moved'} {shown(mod.tree.from_disk(old))} to {shown(new)}")
    for path in sorted(move.changes):
        print(f"{'Would rewrite' if is_dry_run else 'Rewrote'} paths in {shown(move.destinations.place(path))}")
    if is_in_git and move.changes and not is_dry_run:
        print("The move is staged. Stage the rewritten files too, and commit them with it.")
    if not mod.tree.walk.git.is_sure_of_ignored:
        complain("git could not be asked, so its index does not know of the move.")
    for note in move.notes:
        complain(note)
