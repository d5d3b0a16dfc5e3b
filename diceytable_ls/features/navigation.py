"""Definitions, references and links, for paths, ids and the handlers of bots."""

from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.features.deck_completion import is_stacked_card_id
from diceytable_ls.game.decks import cards_at
from diceytable_ls.game.setup_scripts import Handler, bot_handlers, is_handler_field
from diceytable_ls.mod import ids
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import file_of
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.paths import PathText, Role
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import string_at
from diceytable_ls.syntax.nodes import Pointer, Span

Symbol = PathUse | IdUse | IdDefinition


class Place(NamedTuple):
    """A span in one of the mod's files."""

    path: str
    span: Span


def symbol_at(mod: Mod, file: JsonFile, offset: int) -> Symbol | None:
    """The path or the id at the cursor."""
    pointer = _pointer_at(file, offset)
    facts: list[Symbol] = [*file.survey.all(PathUse), *file.survey.all(IdUse), *file.survey.all(IdDefinition)]
    for fact in facts:
        if fact.pointer == pointer and file.span_of(fact).start <= offset <= file.span_of(fact).end:
            is_mere_text = isinstance(fact, PathUse) and fact.role is Role.GUESS and not file_of(mod, fact)
            return None if is_mere_text else fact
    return None


def path_in_script(mod: Mod, script: Script, offset: int) -> tuple[Span, PathUse] | None:
    """The string at the cursor, if it is exactly the path of one of the mod's files."""
    string = string_at(script, offset)
    if string is None:
        return None
    span, text = string
    path = text.removeprefix("./")
    return (span, PathUse((), Role.GUESS, PathText(path))) if path in mod.tree.own_files else None


def handler_at(mod: Mod, file: JsonFile, offset: int) -> tuple[Span, Handler] | None:
    """The `bots[].handler` at the cursor, if a script of the setup registers it."""
    pointer = _pointer_at(file, offset)
    node = file.document.find(pointer) if is_handler_field(mod, file, pointer) else None
    if not node or not isinstance(node.value, str) or offset < node.start:
        return None
    handler = bot_handlers(mod).by_id.get(node.value)
    return (node.span, handler) if handler else None


def _pointer_at(file: JsonFile, offset: int) -> Pointer:
    trail = file.document.trail(offset)
    return trail[-1][0] if trail else ()


def _symbol_in(mod: Mod, file: JsonFile | ScriptFile, offset: int) -> Symbol | None:
    if isinstance(file, JsonFile):
        return symbol_at(mod, file, offset)
    found = path_in_script(mod, file.script, offset)
    return found[1] if found else None


def definitions_at(mod: Mod, file: JsonFile | ScriptFile, offset: int) -> list[Place]:
    symbol = _symbol_in(mod, file, offset)
    if isinstance(symbol, PathUse):
        return [Place(path, Span(0, 0))] if (path := file_of(mod, symbol)) else []
    if isinstance(file, ScriptFile):
        return []
    if (handler := handler_at(mod, file, offset)) and mod.setup:
        return [Place(mod.setup.path, handler[1].span_in(mod.setup))]
    return _places_of(_id_definitions(mod, symbol, file)) if symbol else _card_in_its_deck(mod, file, offset)


def references_at(mod: Mod, file: JsonFile | ScriptFile, offset: int, *, with_declaration: bool) -> list[Place]:
    symbol = _symbol_in(mod, file, offset)
    if isinstance(symbol, PathUse):
        return _uses_of_path(mod, symbol.path.target, with_declaration)
    if symbol is None or isinstance(file, ScriptFile):
        return []
    defined = _id_definitions(mod, symbol, file)
    places = _places_of(defined) if with_declaration else []
    for _, definition in defined[:1]:
        places += [Place(user.path, user.span_of(use)) for user, use in ids.uses_of(mod, definition)]
    return places + _strings_in_script(mod, symbol.name)


def _places_of(defined: list[tuple[JsonFile, IdDefinition]]) -> list[Place]:
    return [Place(home.path, home.span_of(definition)) for home, definition in defined]


def _card_in_its_deck(mod: Mod, file: JsonFile, offset: int) -> list[Place]:
    """The card that a `cardId` in a stack names. The schemas cannot say that, since every deck has a "card-1"."""
    pointer = _pointer_at(file, offset)
    cards = cards_at(mod, file, pointer) if is_stacked_card_id(pointer) else []
    # The sidecar's card comes before that of the setup's copy.
    homes = [(card.definition.file, (*card.pointer, "cardId")) for card in cards[:1]]
    return [Place(home.path, home.span(place)) for home, place in homes]


def _uses_of_path(mod: Mod, path: str, with_declaration: bool) -> list[Place]:
    uses = list(mod.uses_of(path))
    for link_file in mod.link_files():
        uses += [(link_file, use) for use in link_file.survey.all(PathUse) if use.path.target == path]
    if not with_declaration:
        uses = [(user, use) for user, use in uses if use.role is not Role.DECLARATION]
    places = [Place(user.path, user.span_of(use)) for user, use in uses]
    return places + _strings_in_script(mod, path) + _strings_in_script(mod, "./" + path)


def _strings_in_script(mod: Mod, text: str) -> list[Place]:
    return [Place(mod.script.path, span) for span in mod.script.script.spans_of(text)] if mod.script else []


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
