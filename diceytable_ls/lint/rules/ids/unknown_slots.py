"""The part of `unknown-reference` that looks inside a model: a key of `materialSlots` names one of its materials."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from diceytable_ls.game.material_slots import model_with_slots, slot_names
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.shared.fixes import removal_at
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import replace_value
from diceytable_ls.text.edits import Changes, Edit
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import sure_slip_of
from diceytable_ls.text.wording import did_you_mean, listed

# Blender adds this to a name that is taken, as happens when a model is imported again.
_BLENDER_SUFFIX = re.compile(r"\.[0-9]{3}\Z")
_MOST_CHOICES = 5

# Where one slot of one model is filled: the pointers of that key, by their file.
_Places = dict[str, list[Pointer]]


def unknown_slots(mod: Mod) -> Iterator[Problem]:
    """One hint in each file for a slot that its model lacks, however many pieces have that model."""
    index = mod.index
    filled = [
        (own_model or model_with_slots(index, file, pointers[0][:-1]) or "", name, file.path, pointers)
        for file in index.files_in_play
        for (own_model, name), pointers in file.filled_slots.items()
    ]
    contents = index.saved.contents(map(itemgetter(0), filled))
    places_by_slot: dict[tuple[str, str], _Places] = {}
    for model, name, path, pointers in filled:
        said = contents[model].model if model in contents else None
        # We do not know what the platform calls an unnamed material.
        if said and name not in said.materials and said.materials and all(said.materials):
            places_by_slot.setdefault((model, name), {}).setdefault(path, []).extend(pointers)
    for (model, name), places in places_by_slot.items():
        yield from _problems(mod, model, name, places)


def _problems(mod: Mod, model: str, name: str, places: _Places) -> Iterator[Problem]:
    names = slot_names(mod.index, model)
    maps = [mod.file(path).document.get(*pointer[:-1]) for path in places for pointer in places[path]]
    free = [one for one in names if not any(one in slots for slots in maps)]
    meant = _slot_meant(name, free)
    choices = [meant] if meant else free[:_MOST_CHOICES]
    fixes = [_everywhere(places, f"Change to {quote(new)}", partial(_renaming, new), bool(meant)) for new in choices]
    fixes.append(_everywhere(places, f"Remove the slot {quote(name)}", removal_at, is_evident=False))
    message = (
        f"One of its materials may not show. It is for the slot {quote(name)}, which {quote(model)} does not have."
        f" {did_you_mean(meant, otherwise='The model has ' + listed(names, 'and', most=_MOST_CHOICES) + '.')}"
    )
    for path, pointers in places.items():
        yield Problem(path, At(pointers[0], on_key=True), message, fixes, "hint", about=model)


def _slot_meant(name: str, free: list[str]) -> str | None:
    """Among the slots that are not filled yet, the one that this name surely became."""
    plain = _BLENDER_SUFFIX.sub("", name)
    renumbered = [one for one in free if _BLENDER_SUFFIX.sub("", one) == plain] or free
    return renumbered[0] if len(renumbered) == 1 else sure_slip_of(name, free)


def _renaming(new_name: str, document: Document, pointer: Pointer) -> list[Edit]:
    return [replace_value(document.node(pointer).head, new_name)]


def _everywhere(places: _Places, title: str, edits: Callable[[Document, Pointer], list[Edit]], is_evident: bool) -> Fix:
    """The fix that makes the same edits in each place where the slot is filled."""

    def changes(mod: Mod) -> Changes:
        return {path: [one for at in places[path] for one in edits(mod.file(path).document, at)] for path in places}

    count = sum(map(len, places.values()))
    return Fix(f"{title} in all {count:,} places" if count > 1 else title, changes, evident=is_evident)
