"""Where a file or a folder may move to."""

import re
from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.moving import Moves, is_within
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.walk import is_walked
from diceytable_ls.schemas.conventions import (
    MANIFEST,
    MANIFESTS,
    MEDIA_FOLDER,
    extension_of,
    fault_on_windows,
    fold,
    folder_of,
    folders_above,
    name_of,
)
from diceytable_ls.schemas.kinds import kind_by_name
from diceytable_ls.schemas.paths import Flaw, Role, read_path
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed

# What is left of a byte that is not UTF-8.
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


def typed_target(text: str) -> str:
    """The path that an author typed as a file's new name. Raises PlanError if it is none."""
    slashed = text.strip().replace("\\", "/")
    path = read_path(slashed, Role.DECLARATION)
    if not path or path.flaw is Flaw.EMPTY or not path.target or slashed.endswith("/"):
        raise PlanError("Write the new path in full, with the file's name.")
    if path.flaw not in (None, Flaw.DOT_SLASH):
        raise PlanError(f"{quote(text)} is outside the mod. Write a path that starts at the manifest's folder.")
    return "/".join(part for part in path.target.split("/") if part not in ("", "."))


def unfit_names(mod: Mod, moves: Moves) -> list[str]:
    """A sentence for each new place in the mod at which nothing should lie."""
    sentences = []
    for old, new in moves.items():
        parts = new.split("/")
        if parts[0] == "..":
            continue
        fault = "Windows cannot spell that name" if _LONE_SURROGATE.search(new) else fault_on_windows(new)
        if not all(map(is_walked, parts if old in mod.tree.folders else parts[:-1])) or fold(parts[-1]) == ".git":
            sentences.append(f"{quote(new)} is in a hidden folder or in node_modules, which hold no files of the mod.")
        elif fault:
            sentences.append(f"With a file at {quote(new)}, some people could not clone the mod: {fault}.")
        # A folder's name is refused as a clash.
        elif loses_extension(mod, old, new) and new not in mod.tree.folders:
            name = quote(f"{new}.{extension_of(old)}")
            sentences.append(f"{quote(new)} has no ending to tell what kind of file it is. Call it {name}.")
    return sentences


def loses_extension(mod: Mod, old: str, new: str) -> bool:
    """Whether a file that the manifest names would be left without an extension, which no author means."""
    return bool(extension_of(old)) and not extension_of(new) and mod.tree.from_disk(old) in mod.declarations.required


def manifest_mix_ups(mod: Mod, moves: Moves) -> Iterator[str]:
    """A sentence for each move that would unmake the mod, or make a second one inside it."""
    for old, new in moves.items():
        if old == mod.manifest.path and name_of(new) not in (MANIFEST, old):
            yield "The manifest must keep its name."
        elif name_of(old) not in MANIFESTS and name_of(new) in MANIFESTS:
            yield f"A file at {quote(new)} would be taken for a manifest."


def places_left(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each file that is found by its name or folder, and that the move takes away from there."""
    out_of_media = []
    for old in sorted(filter(destinations.is_moved, mod.tree.files)):
        new, kind = destinations.new_path(old) or old, kind_by_name(old)
        if kind.is_sidecar and kind_by_name(new) is not kind:
            yield f"The platform may no longer find {quote(new)}, since it knows such a file as {listed(kind.globs)}."
        if old.startswith(MEDIA_FOLDER) and not new.startswith(MEDIA_FOLDER):
            out_of_media.append(new)
    if out_of_media:
        yield (
            f"The platform keeps the cover and the screenshots in {quote(MEDIA_FOLDER)}, so it may no longer find"
            f" {listed(out_of_media, 'and', most=3)}."
        )


def require_no_clash(mod: Mod, moves: Moves) -> None:
    """Raises PlanError if a new place is taken. One move may take the place that another leaves."""
    tree = mod.tree
    # What will be there, by folded path. Windows and macOS take names that fold alike for one.
    files, folders = (
        {fold(path): path for path in paths if not is_within(path, moves)} for paths in (tree.walk.files, tree.folders)
    )
    for old, new in moves.items():
        refusal = f"{quote(old)} cannot move to {quote(new)}:"
        if fold(new).startswith(fold(old) + "/") and old in tree.folders:
            raise PlanError(f"{refusal} that is inside it.")
        if occupant := files.get(fold(new)) or folders.get(fold(new)):
            raise PlanError(f"{refusal} {quote(occupant)} already exists.")
        if tree.link_on_the_way_to(folder_of(new)) or tree.is_in_nested_mod(new) or tree.submodule_holding(new):
            raise PlanError(f"{refusal} that leads outside this mod.")
        for folder in folders_above(new):
            if fold(folder) in files:
                raise PlanError(f"{refusal} {quote(files[fold(folder)])} is a file, not a folder.")
            # Windows and macOS would put the file in the existing folder, and every new path would be wrong.
            if folders.get(fold(folder), folder) != folder and folder not in tree.folders:
                raise PlanError(f"{refusal} {quote(folders[fold(folder)])} differs only in letter case.")
        (folders if old in tree.folders else files)[fold(new)] = new
