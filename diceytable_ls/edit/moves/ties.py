"""Files that hold the way to another file, and that we never rewrite: symbolic links, and models."""

from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.files.locations import join, parent, way_to
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.model_files import files_named_by, models_in_play
from diceytable_ls.text.quoting import quote


def broken_ties(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each link and each model that would no longer find its file."""

    def are_parted(holder: str, target: str) -> bool:
        if not destinations.is_moved(holder) and not destinations.is_moved(target):
            return False
        old_way = way_to(mod.location(target), parent(mod.location(holder)))
        new_holder, new_target = (join(mod.root, destinations.place(path)) for path in (holder, target))
        return way_to(new_target, parent(new_holder)) != old_way

    for link in sorted(mod.tree.links):
        if (target := mod.saved.link_target(link)) and are_parted(link, target):
            yield f"{quote(link)} is a symbolic link to {quote(target)}, and that move parts the two."
    for model in models_in_play(mod.index):
        # A file that the model does not find today is no reason to hold up a move, which may be the repair.
        found = {file.path: file.uri for file in files_named_by(mod.index, model) if file.path in mod.tree.files}
        if lost := [uri for path, uri in found.items() if path and are_parted(model, path)]:
            yield (
                f"The model {quote(model)} looks for {quote(lost[0])} from its own folder, and that move parts the"
                " two. We never rewrite a model: move them together, or export it with that file embedded."
            )
