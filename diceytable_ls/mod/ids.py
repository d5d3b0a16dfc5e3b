"""Ids across a mod's files: what defines one, what names it, and what a person calls it."""

from collections.abc import Iterator

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.conventions import sidecar_schema
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.schemas.field import IdReference, root_field
from diceytable_ls.syntax.nodes import Pointer

_NAME_KEYS = ("displayName", "name", "label", "title", "labelTextOverride", "seat")


def noun(kind: str) -> str:
    return kind.replace("-", " ").replace("ai ", "AI ").replace("ui ", "UI ")


def human_name(item: object) -> str | None:
    names = (item.get(key) for key in _NAME_KEYS) if isinstance(item, dict) else ()
    return next((name for name in names if isinstance(name, str) and name.strip()), None)


def name_of_definition(file: JsonFile, definition: IdDefinition) -> str | None:
    return human_name(file.document.get(*definition.pointer[:-1]))


def candidates(mod: Mod, reference: IdReference, pointer: Pointer) -> Iterator[tuple[JsonFile, IdDefinition]]:
    """The definitions that a reference at this pointer can name."""
    scope = pointer[:-1] if reference.local else ()
    for file in _homes(mod, reference.kind):
        for definition in file.definitions.get(reference.kind, []):
            if definition.pointer[: len(scope)] == scope:
                yield file, definition


def definitions_of(mod: Mod, use: IdUse) -> list[tuple[JsonFile, IdDefinition]]:
    return [found for found in candidates(mod, use.reference, use.pointer) if found[1].name == use.name]


def uses_of(mod: Mod, definition: IdDefinition) -> Iterator[tuple[JsonFile, IdUse]]:
    for file in mod.json_files:
        for use in file.survey.all(IdUse) if file.schema else ():
            scope = use.pointer[:-1] if use.reference.local else ()
            is_named = (use.reference.kind, use.name) == (definition.kind, definition.name)
            if is_named and definition.pointer[: len(scope)] == scope:
                yield file, use


def knows_every(mod: Mod, kind: str) -> bool:
    """Whether an id of this kind that we do not find is really undefined."""
    if kind in root_field("setup").kinds_defined and not mod.setup:
        return False
    unread = (mod.declared - mod.tree.files).union(mod.unreadable)
    if any(kind in root_field(schema).kinds_defined for schema in map(sidecar_schema, unread) if schema):
        return False
    return not any(kind in file.obscured_kinds for file in _homes(mod, kind))


def _homes(mod: Mod, kind: str) -> list[JsonFile]:
    return [file for file in mod.json_files if kind in file.field.kinds_defined]
