"""The part of `unknown-reference` that looks inside a model: a key of `materialSlots` names one of its materials."""

import re
from collections.abc import Iterator

from diceytable_ls.game.material_slots import model_with_slots, slot_names
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import remove_child, replace_value
from diceytable_ls.text.edits import Changes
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
    places_by_slot: dict[tuple[str, str], _Places] = {}
    for file in index.files_in_play:
        for (own_model, name), pointers in file.filled_slots.items():
            model = own_model or model_with_slots(index, file, pointers[0][:-1])
            if model:
                places_by_slot.setdefault((model, name), {}).setdefault(file.path, []).extend(pointers)
    contents = index.saved.contents({model for model, _ in places_by_slot})
    for (model, name), places in places_by_slot.items():
        said = contents[model].model if model in contents else None
        # We do not know what the platform calls an unnamed material.
        if said and name not in said.materials and said.materials and all(said.materials):
            yield from _problems(mod, model, name, places)


def _problems(mod: Mod, model: str, name: str, places: _Places) -> Iterator[Problem]:
    names = slot_names(mod.index, model)
    maps = [mod.file(path).document.get(*pointer[:-1]) for path in places for pointer in places[path]]
    free = [one for one in names if not any(one in slots for slots in maps)]
    meant = _slot_meant(name, free)
    choices = [meant] if meant else free[:_MOST_CHOICES]
    fixes = [_renaming(places, choice)._replace(evident=bool(meant)) for choice in choices]
    fixes.append(_removal(places, name))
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


def _renaming(places: _Places, new_name: str) -> Fix:
    def changes(mod: Mod) -> Changes:
        return {
            path: [replace_value(mod.file(path).document.node(pointer).head, new_name) for pointer in pointers]
            for path, pointers in places.items()
        }

    return Fix(f"Change to {quote(new_name)}{_extent(places)}", changes)


def _removal(places: _Places, name: str) -> Fix:
    def changes(mod: Mod) -> Changes:
        edits: Changes = {}
        for path, pointers in places.items():
            document = mod.file(path).document
            nodes = [(document.node(pointer[:-1]), document.node(pointer)) for pointer in pointers]
            edits[path] = [edit for slots, slot in nodes for edit in remove_child(document, slots, slot)]
        return edits

    return Fix(f"Remove the slot {quote(name)}{_extent(places)}", changes)


def _extent(places: _Places) -> str:
    count = sum(map(len, places.values()))
    return f" in all {count:,} places" if count > 1 else ""
