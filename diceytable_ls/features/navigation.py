"""Definitions, references and links, for paths and ids."""

from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.mod import ids
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Span

Symbol = PathUse | IdUse | IdDefinition


class Place(NamedTuple):
    path: str
    span: Span


def symbol_at(mod: Mod, file: JsonFile, offset: int) -> Symbol | None:
    trail = file.document.trail(offset)
    if not trail:
        return None
    pointer = trail[-1][0]
    facts: list[Symbol] = [*file.survey.all(PathUse), *file.survey.all(IdUse), *file.survey.all(IdDefinition)]
    for fact in facts:
        if fact.pointer == pointer and file.span_of(fact).start <= offset <= file.span_of(fact).end:
            is_mere_text = isinstance(fact, PathUse) and fact.role is Role.GUESS and not file_of(mod, fact)
            return None if is_mere_text else fact
    return None


def file_of(mod: Mod, use: PathUse) -> str | None:
    """The file that a path leads to. A guess must match exactly."""
    if use.role is Role.GUESS:
        return use.path.target if use.path.target in mod.tree.own_files else None
    return mod.tree.resolve(use.path.target)


def definitions(mod: Mod, symbol: Symbol, file: JsonFile) -> list[Place]:
    if isinstance(symbol, PathUse):
        path = file_of(mod, symbol)
        return [Place(path, Span(0, 0))] if path else []
    return [Place(home.path, home.span_of(definition)) for home, definition in _id_definitions(mod, symbol, file)]


def references(mod: Mod, symbol: Symbol, file: JsonFile, *, with_declaration: bool) -> list[Place]:
    if isinstance(symbol, PathUse):
        name = symbol.path.target
        recorded = (
            (one, use) for one in mod.link_files() for use in one.survey.all(PathUse) if use.path.target == name
        )
        found = [
            Place(user.path, user.span_of(use))
            for user, use in (*mod.uses_of(name), *recorded)
            if with_declaration or use.role is not Role.DECLARATION
        ]
    else:
        name = symbol.name
        defined = _id_definitions(mod, symbol, file)
        found = definitions(mod, symbol, file) if with_declaration else []
        found += [Place(user.path, user.span_of(use)) for _, one in defined[:1] for user, use in ids.uses_of(mod, one)]
    if mod.script:
        found += [Place(mod.script.path, span) for span in mod.script.script.spans_of(name)]
    return found


def links(mod: Mod, file: JsonFile) -> Iterator[tuple[Span, str]]:
    for use in file.survey.all(PathUse):
        if path := file_of(mod, use):
            yield path_span(file, use), path


def path_span(file: JsonFile, use: PathUse) -> Span:
    """The path itself, without its quotes or the `{state|…}` around it."""
    start, end = file.span_of(use)
    prefix, suffix = '"' + use.path.prefix, use.path.suffix + '"'
    if file.text.startswith(prefix, start) and file.text.endswith(suffix, start + len(prefix), end):
        return Span(start + len(prefix), end - len(suffix))
    return Span(start, end)


def _id_definitions(mod: Mod, symbol: IdUse | IdDefinition, file: JsonFile) -> list[tuple[JsonFile, IdDefinition]]:
    return ids.definitions_of(mod, symbol) if isinstance(symbol, IdUse) else [(file, symbol)]
