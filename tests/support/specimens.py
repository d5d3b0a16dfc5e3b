"""Documents that hold every field of a schema."""

from tests.support.mods import MANIFEST

SCHEMA_FILES = {
    "manifest": MANIFEST,
    "setup": "setup.json",
    "meta": "a.meta.json",
    "deck": "a.deck.json",
    "assembly": "a.assembly.json",
    "prefab": "a.prefab.json",
    "die": "a.die.json",
    "card-schema": "data/cardSchema.json",
}


def specimen(field, above=()):
    """A valid value. Paths and references name built-ins, so it needs no other file."""
    if field.properties:
        children = field.properties.items()
        return {key: specimen(child, (*above, field)) for key, child in children if child not in above}
    if field.items:
        return [specimen(field.items, (*above, field))] if field.items not in above else []
    if field.path or field.refers:
        return "builtin:x"
    return "#336699" if field.is_color else next(iter(field.values), "x" if field.usual == "" else field.usual)


def fields_below(field, seen=None):
    """Each field once, with its key, or "[]" for the items of a list and "{}" for the values of a map."""
    seen = set() if seen is None else seen
    for key, child in {**field.properties, "[]": field.items, "{}": field.map_values}.items():
        if child and child not in seen:
            seen.add(child)
            yield key, child
            yield from fields_below(child, seen)
