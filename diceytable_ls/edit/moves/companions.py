"""The files that belong to another by their name, and so move with it: sidecars and link files."""

from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import DIE, LINK, META, companion_names, meta_of, stem_of
from diceytable_ls.text.quoting import quote


def companion_moves(mod: Mod, destinations: Destinations) -> dict[str, str]:
    """The further moves that keep each companion beside its file, spelt as on disk."""
    tree = mod.tree
    moves: dict[str, str] = {}

    def send(companion: str, place: str) -> None:
        """Schedules the companion's move. Skips it if the author is moving it, or if its folder's move covers it."""
        on_disk = tree.on_disk(companion)
        if on_disk in destinations.moves:
            return
        # On disk it may be there already, while git still has its old name.
        if destinations.place(companion) != place or (on_disk != companion and not destinations.is_moved(companion)):
            moves[on_disk] = place

    for sidecar, models in _models_by_sidecar(mod).items():
        # While pawn.gltf stays, pawn.meta.json is its sidecar too.
        place = destinations.place(models[-1])
        if all(_moves_within_the_mod(destinations, model) for model in models) and meta_of(place):
            send(sidecar, _named_after(place, like=sidecar))

    with_sidecars = Destinations(mod, {**destinations.moves, **moves})
    for link in sorted(path for path in tree.files if path.endswith(LINK)):
        owner = link.removesuffix(LINK)
        if owner in tree.files and _moves_within_the_mod(with_sidecars, owner):
            send(link, with_sidecars.place(owner) + LINK)
    return moves


def lost_sidecars(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each model that will have lost its sidecar."""
    for sidecar, models in _models_by_sidecar(mod).items():
        for model in models:
            if destinations.tracked_path(sidecar) != _named_after(destinations.tracked_path(model), like=sidecar):
                place, model_place = destinations.place(sidecar), destinations.place(model)
                yield f"{quote(model_place)} is now without its sidecar, which is at {quote(place)}."


def sidecar_mix_ups(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each model that will have got the sidecar of another."""
    owners_by_place = {destinations.place(sidecar): models for sidecar, models in _models_by_sidecar(mod).items()}
    for model in sorted(path for path in mod.tree.files if meta_of(path) and destinations.is_moved(path)):
        place = destinations.place(model)
        for owners in filter(None, map(owners_by_place.get, companion_names(place))):
            if model not in owners:
                yield f"{quote(place)} would get the sidecar of {quote(owners[0])}."


def _moves_within_the_mod(destinations: Destinations, path: str) -> bool:
    """Whether it moves and stays in the mod. We put no companion outside, even where the author puts its file."""
    return destinations.is_moved(path) and destinations.new_path(path) is not None


def _models_by_sidecar(mod: Mod) -> dict[str, list[str]]:
    """Each .meta.json and .die.json that has a model, with the models that it is named after."""
    groups: dict[str, list[str]] = {}
    for model in sorted(filter(meta_of, mod.tree.files)):
        for sidecar in (stem_of(model) + META, stem_of(model) + DIE):
            if sidecar in mod.tree.files:
                groups.setdefault(sidecar, []).append(model)
    return groups


def _named_after(model: str, *, like: str) -> str:
    """The path of the model's sidecar that is of the same kind as the sidecar `like`."""
    return stem_of(model) + (META if like.endswith(META) else DIE)
