"""Moving files and folders: which paths to rewrite, and which companions go along."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from diceytable_ls.features.navigation import file_of
from diceytable_ls.mod.changes import Changes, mirrored, repath
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import scripts_naming
from diceytable_ls.mod.walk import is_walked
from diceytable_ls.schemas.conventions import (
    DIE,
    LINK,
    META,
    MODEL_EXTENSIONS,
    USUAL_ENTRY,
    fold,
    folder_of,
    meta_of,
    stem_of,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Flaw, Role, read_path
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed

_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]|[. ](?:/|\Z)')


class MoveError(Exception):
    """Says why a move is refused."""


class Move(NamedTuple):
    changes: Changes
    # Sidecars and link files, by their old path.
    companions: dict[str, str]
    # What the author has to see to by hand.
    notes: list[str]


def typed_target(text: str) -> str:
    """The path that an author typed as a file's new name."""
    path = read_path(text.strip().replace("\\", "/"), Role.DECLARATION)
    if not path or path.flaw is Flaw.EMPTY or not path.target or text.strip().endswith(("/", "\\")):
        raise MoveError("Write the new path in full, with the file's name.")
    if path.flaw not in (None, Flaw.DOT_SLASH):
        raise MoveError(f"{quote(text)} is outside the mod. Write a path that starts at the manifest's folder.")
    if not all(map(is_walked, path.target.split("/")[:-1])):
        raise MoveError(f"{quote(text)} is in a hidden folder or in node_modules, which hold no files of the mod.")
    if _NOT_ON_WINDOWS.search(path.target):
        raise MoveError(f"{quote(text)} is no file name on Windows, so some people could not clone the mod.")
    return re.sub("/+", "/", path.target)


def plan_move(mod: Mod, moves: Mapping[str, str], *, can_move_companions: bool) -> Move:
    """`moves` gives the new path of each file or folder, both inside the mod."""
    companions = {
        old: new for move in moves.items() for old, new in _companions(mod, *move, moves) if _moved(old, moves) == old
    }
    notes = []
    if companions and not can_move_companions:
        wishes = ", ".join(f"{quote(old)} to {quote(new)}" for old, new in companions.items())
        notes.append(f"This editor cannot move files for us. Also move {wishes}.")
        companions = {}
    everything = {**moves, **companions}
    _refuse_clashes(mod, everything)

    uses: list[tuple[JsonFile, PathUse, str]] = []
    for file in _files_with_paths(mod):
        if file.document.has_conflict:
            notes.append(f"{quote(file.path)} holds merge-conflict markers, so no path in it was rewritten.")
            continue
        if file.kind.schema and file.document.lost_at is not None:
            notes.append(f"{quote(file.path)} has a syntax error, so some paths in it may have been missed.")
        uses += _moved_uses(mod, file, everything)
    notes += [f"{quote(path)} cannot be read, so no path in it was rewritten." for path in mod.unreadable]
    for old in moves:
        if scripts := scripts_naming(mod, old):
            notes.append(f"Scripts are never rewritten. Update the old path {quote(old)} in {listed(scripts, 'and')}.")
    return Move(mirrored(mod, repath(uses)), companions, notes)


def _companions(mod: Mod, old: str, new: str, moves: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    if old not in mod.tree.files:
        return
    pairs = [(old + LINK, new + LINK)]
    # While pawn.gltf stays, pawn.meta.json is its sidecar too.
    meta = meta_of(old)
    siblings = (
        path for extension in (*MODEL_EXTENSIONS, "json") for path in mod.tree.twins(f"{stem_of(old)}.{extension}")
    )
    if meta and not any(meta_of(path) == meta for path in siblings if path not in moves):
        for ending in (META, META + LINK, DIE, DIE + LINK):
            pairs.append((stem_of(old) + ending, stem_of(new) + ending))
    yield from ((source, target) for source, target in pairs if source in mod.tree.files and source != target)


def _refuse_clashes(mod: Mod, moves: Mapping[str, str]) -> None:
    arrivals = Counter(moves.values())
    staying_folders = {fold(folder): folder for folder in mod.tree.folders if _moved(folder, moves) == folder}
    for old, new in moves.items():
        refusal = f"{quote(old)} cannot move to {quote(new)}:"
        staying = [path for path in mod.tree.twins(new) if _moved(path, moves) == path]
        if staying or new in mod.tree.folders or arrivals[new] > 1:
            raise MoveError(f"{refusal} {quote(staying[0] if staying else new)} already exists.")
        if mod.tree.link_on_the_way_to(new) or mod.tree.is_in_nested_mod(new):
            raise MoveError(f"{refusal} that leads outside this mod.")
        folder = new
        while folder := folder_of(folder):
            if folder in mod.tree.files:
                raise MoveError(f"{refusal} {quote(folder)} is a file, not a folder.")
            # Windows and macOS would put the file in the existing folder, and every new path would be wrong.
            if folder not in mod.tree.folders and (twin := staying_folders.get(fold(folder))):
                raise MoveError(f"{refusal} {quote(twin)} differs only in letter case.")


def _files_with_paths(mod: Mod) -> Iterator[JsonFile]:
    yield from mod.json_files
    # A setup that `entry` does not name yet.
    if (setup := mod.json_file(USUAL_ENTRY["setup"])) and setup not in mod.json_files:
        yield setup
    if mod.legacy_manifest and mod.legacy_manifest.text != mod.manifest.text:
        yield mod.legacy_manifest
    yield from mod.link_files()


def _moved_uses(mod: Mod, file: JsonFile, moves: Mapping[str, str]) -> Iterator[tuple[JsonFile, PathUse, str]]:
    for use in file.survey.all(PathUse):
        # A stale record moves with its folder too, but a guess only if it names a file.
        path = file_of(mod, use) or (None if use.role is Role.GUESS else use.path.target)
        if path and (new := _moved(path, moves)) != path:
            if use.path.prefix and re.search("[{}]", new):
                raise MoveError(f"{quote(new)} has a brace, which would end the {{state|path}} that names this file.")
            yield file, use, new


def _moved(path: str, moves: Mapping[str, str]) -> str:
    moved = path
    while moved and moved not in moves:
        moved = folder_of(moved)
    return moves[moved] + path[len(moved) :] if moved else path
