"""Where a file or a folder may move to."""

import re
from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.moving import Moves, source_holding
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.walk import is_walked
from diceytable_ls.schemas.conventions import (
    MANIFEST,
    MANIFESTS,
    MEDIA_FOLDER,
    extension_of,
    fault_on_windows,
    fold,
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


def blocked_companions(mod: Mod, moves: Moves, companions: Moves) -> dict[str, str]:
    """Those of the companions' moves whose new place is taken by a file that stays."""
    destinations = Destinations(mod, {**moves, **companions})
    return {old: new for old, new in companions.items() if not all(map(destinations.is_moved, mod.tree.twins(new)))}


def require_no_clash(mod: Mod, destinations: Destinations) -> None:
    """Raises PlanError if a new place is taken. One move may take the place that another leaves."""
    tree, moves = mod.tree, destinations.moves
    # What will be there, by folded path. Windows and macOS take names that fold alike for one.
    files = {fold(path): tree.on_disk(path) for path in tree.files if not destinations.is_moved(path)}
    folders = {fold(folder): folder for folder in tree.folders if source_holding(folder, moves) is None}
    # Git still holds what a sparse checkout leaves out, and would replace it without a word.
    for path in tree.not_checked_out:
        files.setdefault(fold(path), path)
        folders |= {fold(folder): folder for folder in folders_above(path) if folder not in tree.folders}
    staying_folders = frozenset(folders)

    for old, new in moves.items():
        refusal = f"{quote(old)} cannot move to {quote(new)}:"
        if fold(new).startswith(fold(old) + "/") and old in tree.folders:
            raise PlanError(f"{refusal} that is inside it.")
        if fold(new) in staying_folders:
            raise PlanError(f"{refusal} {quote(folders[fold(new)])} already exists.")
        link = tree.link_on_the_way_to(new)
        is_through_link = link is not None and link != new and not destinations.is_moved(link)
        if is_through_link or tree.is_in_nested_mod(new) or tree.submodule_holding(new):
            raise PlanError(f"{refusal} that leads outside this mod.")

    arrivals = {path: destinations.place(path) for path in sorted(tree.files) if destinations.is_moved(path)}
    # Twins that are there already may move together.
    arrived_from: dict[str, str] = {}
    for old, new in arrivals.items():
        occupant = files.get(fold(new))
        if occupant == new or (occupant and arrived_from.get(fold(new)) != fold(old)):
            raise PlanError(f"{quote(old)} cannot move to {quote(new)}: {quote(occupant or new)} already exists.")
        files[fold(new)], arrived_from[fold(new)] = new, fold(old)

    for old, new in (*moves.items(), *arrivals.items()):
        refusal = f"{quote(old)} cannot move to {quote(new)}:"
        for folder in folders_above(new):
            if fold(folder) in files:
                raise PlanError(f"{refusal} {quote(files[fold(folder)])} is a file, not a folder.")
            # Windows and macOS would put the file in the existing folder, and every new path would be wrong.
            twin = folders.setdefault(fold(folder), folder)
            if twin != folder and not (folder in tree.folders and source_holding(folder, moves) is None):
                raise PlanError(f"{refusal} {quote(twin)} differs only in letter case.")
