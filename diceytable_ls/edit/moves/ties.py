"""Files that hold the way to another file, and that we never rewrite: symbolic links, and models."""

from collections.abc import Iterator

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.files.locations import join, parent, way_to
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.model_files import files_named_by_models
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted


def broken_ties(mod: Mod, destinations: Destinations) -> Iterator[str]:
    """A sentence for each symbolic link that would no longer find its file, and one for all such models."""

    def are_parted(holder: str, target: str) -> bool:
        if not destinations.is_moved(holder) and not destinations.is_moved(target):
            return False
        old_way = way_to(mod.location(target), parent(mod.location(holder)))
        new_holder, new_target = (join(mod.root, destinations.place(path)) for path in (holder, target))
        return way_to(new_target, parent(new_holder)) != old_way

    for link in sorted(mod.tree.links):
        if (target := mod.saved.link_target(link)) and are_parted(link, target):
            yield f"{quote(link)} is a symbolic link to {quote(target)}, and that move parts the two."
    losses = [
        (model, file.uri)
        for model, files in files_named_by_models(mod.index).items()
        for file in files
        # A file that the model does not find as it is is no reason to hold up a move, which may be the repair.
        if file.path and file.path in mod.tree.files and are_parted(model, file.path)
    ]
    if losses:
        model, uri = losses[0]
        # All the models of a kit share one picture.
        others = len({one for one, _ in losses}) - 1
        likewise = f" The same goes for {counted(others, 'other model')}." if others else ""
        yield (
            f"The model {quote(model)} looks for {quote(uri)} from its own folder, and that move parts the two."
            f"{likewise} We never rewrite a model: move them together, or export it with that file embedded."
        )
