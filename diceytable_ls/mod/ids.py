"""Ids across a mod's files: what defines one, what names it, and what a person calls it."""

from collections.abc import Iterator

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.schemas.field import IdReference
from diceytable_ls.syntax.nodes import Pointer

_NAME_KEYS = ("displayName", "name", "label", "title", "labelTextOverride", "seat")


def noun(kind: str) -> str:
    """What a message calls a kind of id."""
    return kind.replace("-", " ").replace("ai ", "AI ").replace("ui ", "UI ")


def human_name(item: object) -> str | None:
    """The name by which an author knows a piece, a material or another item, if it has one."""
    names = (item.get(key) for key in _NAME_KEYS) if isinstance(item, dict) else ()
    return next((name for name in names if isinstance(name, str) and name.strip()), None)


def name_of_definition(file: JsonFile, definition: IdDefinition) -> str | None:
    return human_name(file.document.get(*definition.pointer[:-1]))


def candidates(mod: Mod, reference: IdReference, pointer: Pointer) -> Iterator[tuple[JsonFile, IdDefinition]]:
    """The definitions that a reference at this pointer can name."""
    for file, definition in mod.index.candidates(reference, pointer):
        yield mod.file(file.path), definition


def definitions_of(mod: Mod, use: IdUse) -> list[tuple[JsonFile, IdDefinition]]:
    return [(file, one) for file, one in candidates(mod, use.reference, use.pointer) if one.name == use.name]


def uses_of(mod: Mod, definition: IdDefinition) -> Iterator[tuple[JsonFile, IdUse]]:
    for file in mod.index.described_files:
        for use in file.survey.all(IdUse):
            scope = use.pointer[:-1] if use.reference.local else ()
            is_named = use.name == definition.name and definition.kind in use.reference.kinds
            if is_named and definition.pointer[: len(scope)] == scope:
                yield mod.file(file.path), use
