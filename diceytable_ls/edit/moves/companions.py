"""The files that belong to another by their name, and so move with it: sidecars and link files."""

from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import DIE, LINK, META, meta_of, stem_of
from diceytable_ls.text.quoting import quote

_SIDECAR_ENDINGS = (META, DIE)


def companion_moves(mod: Mod, destinations: Destinations) -> dict[str, str]:
    """The further moves that keep each companion beside its file, spelt as on disk."""
    tree = mod.tree
    moves: dict[str, str] = {}

    def send(companion: str, place: str) -> None:
        """Schedules the companion's move. Skips it if the author is moving it, or if its folder's move covers it."""
        on_disk = tree.on_disk(companion)
        if companion not in tree.files or on_disk in destinations.moves:
            return
        # On disk it may be there already, while git still has its old name.
        if destinations.place(companion) != place or (on_disk != companion and not destinations.is_moved(companion)):
            moves[on_disk] = place

    for stem, models in _models_by_stem(mod).items():
        # While pawn.gltf stays, pawn.meta.json is its sidecar too.
        places = [destinations.place(model) for model in models]
        if all(_moves_within_the_mod(destinations, model) for model in models) and meta_of(places[-1]):
            for ending in _SIDECAR_ENDINGS:
                send(stem + ending, stem_of(places[-1]) + ending)

    with_sidecars = Destinations(mod, {**destinations.moves, **moves})
    for link in sorted(path for path in tree.files if path.endswith(LINK)):
        owner = link.removesuffix(LINK)
        if owner in tree.files and _moves_within_the_mod(with_sidecars, owner):
            send(link, with_sidecars.place(owner) + LINK)
    return moves


def lost_sidecars(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each model that will have lost its sidecar."""
    for stem, models in _models_by_stem(mod).items():
        for ending in _SIDECAR_ENDINGS:
            sidecar = stem + ending
            if sidecar not in mod.tree.files:
                continue
            for model in models:
                if destinations.tracked_path(sidecar) != stem_of(destinations.tracked_path(model)) + ending:
                    place, model_place = destinations.place(sidecar), destinations.place(model)
                    yield f"{quote(model_place)} is now without its sidecar, which is at {quote(place)}."


def sidecar_mix_ups(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each model that will have got the sidecar of another."""
    models_by_stem = _models_by_stem(mod)
    owners_by_place = {
        destinations.place(stem + ending): stem
        for stem in models_by_stem
        for ending in _SIDECAR_ENDINGS
        if stem + ending in mod.tree.files
    }
    for stem, models in models_by_stem.items():
        for model in filter(destinations.is_moved, models):
            place = destinations.place(model)
            for sidecar in (stem_of(place) + ending for ending in _SIDECAR_ENDINGS):
                owner = owners_by_place.get(sidecar, stem)
                if owner != stem and meta_of(place):
                    yield f"{quote(place)} would get the sidecar of {quote(models_by_stem[owner][0])}."


def _moves_within_the_mod(destinations: Destinations, path: str) -> bool:
    """Whether it moves and stays in the mod. We put no companion outside, even where the author puts its file."""
    return destinations.is_moved(path) and destinations.new_path(path) is not None


def _models_by_stem(mod: Mod) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in sorted(filter(meta_of, mod.tree.files)):
        groups.setdefault(stem_of(path), []).append(path)
    return groups
