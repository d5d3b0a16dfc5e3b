"""The decks on the table, and the definitions of their cards.

A custom deck is defined twice: in its sidecar, a `.deck.json` file, and in the setup's copy of that, which is
`metadata.customDeck`. Which of the two the table uses is not known. `metadata.cards` is the stack that lies there.
Every value may be half-typed or of the wrong type, and then counts as absent.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import DeckPart
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.nodes import Pointer

# From a deck's object to its parts.
COPY = ("metadata", "customDeck")
STACK = ("metadata", "cards")
STACK_COUNT = ("stackCount",)
# The copy has `definitionId` in place of these.
SIDECAR_ONLY_KEYS = ("$schema", "schemaVersion", "id", "name")

# A slip in a `count` must not make us list millions of copies.
_MOST_COPIES, _MOST_IN_A_DECK = 1000, 10_000
# No grid or picture is this large, and arithmetic on JSON's 1e308 would overflow.
_ABSURD_NUMBER = 10**9
_FURTHER_COPY = re.compile(r"(.*)#([1-9][0-9]{0,8})", re.DOTALL)


class Cell(NamedTuple):
    """Where a card's picture is. Sheets, rows and columns count from 1."""

    sheet: int
    texture_path: str | None
    row: int
    column: int


class Sheet:
    """One picture that holds card faces in a grid: a definition's `face`, or one of its `extraFaceSheets`."""

    def __init__(self, file: JsonFile, pointer: Pointer, *, is_last: bool = True) -> None:
        """On any sheet but the last, a new `cardCount` gives the cards of the later sheets other pictures."""
        self.file, self.pointer, self.is_last = file, pointer, is_last
        self.value = value = _object(file.document.get(*pointer))
        self.texture_path = _text(value.get("texturePath"))
        self.card_count = _whole_number(value.get("cardCount"))
        # Each of these four is 0 if it is not given.
        self.columns, self.rows = _measure(value.get("columns")), _measure(value.get("rows"))
        self.card_width, self.card_height = _measure(value.get("cardWidthPx")), _measure(value.get("cardHeightPx"))
        self.cells = self.columns * self.rows
        # How many of the cells hold a picture.
        self.pictures = min(self.card_count or self.cells, self.cells)


class Card(NamedTuple):
    """An entry of a definition's `cards`."""

    definition: "Definition"
    pointer: Pointer
    card_id: str
    label: str | None
    copies: int
    face_index: int | None

    @property
    def cell(self) -> Cell | None:
        return None if self.face_index is None else self.definition.cell_of(self.face_index)

    @property
    def ids_of_copies(self) -> list[str]:
        """The ids of its copies, as a stack names them: card-1, card-1#2, card-1#3."""
        numbers = range(1, min(self.copies, _MOST_COPIES) + 1)
        return [self.card_id if number == 1 else f"{self.card_id}#{number}" for number in numbers]


@dataclass(frozen=True)
class Definition:
    """A deck's sheets and cards: a whole sidecar, or the setup's copy of one."""

    file: JsonFile
    pointer: Pointer = ()

    @property
    def value(self) -> dict[str, Any]:
        return _object(self.file.document.get(*self.pointer))

    @cached_property
    def cards(self) -> dict[str, Card]:
        """The cards by id, in their order. If two have the same id, the first counts."""
        cards: dict[str, Card] = {}
        for position, entry in enumerate(map(_object, _list(self.value.get("cards")))):
            card_id = _text(entry.get("cardId"))
            if card_id and card_id not in cards:
                count = _whole_number(entry.get("count"))
                cards[card_id] = Card(
                    definition=self,
                    pointer=(*self.pointer, "cards", position),
                    card_id=card_id,
                    label=_text(entry.get("label")),
                    copies=1 if count is None else count,
                    face_index=_whole_number(entry.get("faceIndex")),
                )
        return cards

    @cached_property
    def ids_of_copies(self) -> list[str] | None:
        """The ids in a stack of the whole deck. None if they are too many to list."""
        counts = [card.copies for card in self.cards.values()]
        if max(counts, default=0) > _MOST_COPIES or sum(counts) > _MOST_IN_A_DECK:
            return None
        return list(dict.fromkeys(card_id for card in self.cards.values() for card_id in card.ids_of_copies))

    def has_copy(self, card_id: str) -> bool:
        """Whether it has the card, and as many copies of it as the id asks for."""
        plain_id, number = (card_id, 1) if card_id in self.cards else split_copy_number(card_id)
        return plain_id in self.cards and number <= self.cards[plain_id].copies

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The sheets, in the order that `faceIndex` counts through them."""
        extra = range(len(_list(self.value.get("extraFaceSheets"))))
        steps: list[Pointer] = [("face",), *(("extraFaceSheets", position) for position in extra)]
        return [Sheet(self.file, self.pointer + step, is_last=step == steps[-1]) for step in steps]

    @property
    def bleed(self) -> int:
        """The margin around each card's picture, in pixels."""
        return _measure(_object(self.value.get("art")).get("bleedPx"))

    def cell_of(self, face_index: int) -> Cell | None:
        """Where this picture is. None if it is beyond the sheets, or they lack a size."""
        for number, sheet in enumerate(self.sheets, start=1):
            if not sheet.cells:
                return None
            if face_index < sheet.pictures:
                row, column = divmod(face_index, sheet.columns)
                return Cell(number, sheet.texture_path, row + 1, column + 1)
            face_index -= sheet.pictures
        return None


@dataclass(frozen=True)
class Deck:
    """An object of the setup that is a deck. A standard deck has neither a copy nor a sidecar."""

    file: JsonFile
    pointer: Pointer
    sidecar: Definition | None

    @cached_property
    def copy(self) -> Definition | None:
        pointer = self.pointer + COPY
        return Definition(self.file, pointer) if isinstance(self.file.document.get(*pointer), dict) else None

    @property
    def definition_id(self) -> str | None:
        return _definition_id(self.file, self.pointer)

    @cached_property
    def definitions(self) -> list[Definition]:
        return [definition for definition in (self.sidecar, self.copy) if definition]

    @cached_property
    def ids_by_position(self) -> dict[int, str]:
        """Each `cardId` of `metadata.cards`, by its entry's position."""
        entries = enumerate(_list(self.file.document.get(*self.pointer, *STACK)))
        return {position: card_id for position, entry in entries if (card_id := _text(_object(entry).get("cardId")))}

    @cached_property
    def stacked_ids(self) -> frozenset[str]:
        return frozenset(self.ids_by_position.values())

    def id_pointer(self, position: int) -> Pointer:
        return (*self.pointer, *STACK, position, "cardId")

    @property
    def stack(self) -> Iterator[tuple[Pointer, str]]:
        """The pointer and the value of each `cardId` in `metadata.cards`."""
        return ((self.id_pointer(position), card_id) for position, card_id in self.ids_by_position.items())

    @property
    def has_whole_stack(self) -> bool:
        """Whether `metadata.cards` is a list in which each entry has its id."""
        entries = self.file.document.get(*self.pointer, *STACK)
        return isinstance(entries, list) and len(entries) == len(self.ids_by_position)

    @property
    def lies_face_down(self) -> bool:
        """Whether a card that joins the stack lies face down. It lies as the first card does, or else as the deck."""
        get = self.file.document.get
        first_card = get(*self.pointer, *STACK, 0, "faceDown")
        return first_card if isinstance(first_card, bool) else get(*self.pointer, "faceDown") is not False

    @cached_property
    def cards_by_id(self) -> dict[str, Card]:
        """Every id that the stack may name, further copies included, from either definition."""
        cards: dict[str, Card] = {}
        for definition in self.definitions:
            for card in definition.cards.values():
                for card_id in card.ids_of_copies or [card.card_id]:
                    cards.setdefault(card_id, card)
        return cards

    def has_card(self, card_id: str) -> bool:
        """Whether either definition has the card, and as many copies of it as the id asks for."""
        return any(card_id in one.cards or one.has_copy(card_id) for one in self.definitions)

    def cards_named(self, card_id: str) -> list[Card]:
        """The card in each definition that has it. For `card-1#9` that is `card-1`, however few copies it has."""
        plain_id, _ = split_copy_number(card_id)
        found = (one.cards.get(card_id) or one.cards.get(plain_id) for one in self.definitions)
        return [card for card in found if card]


class FreshDeck(NamedTuple):
    """What an object needs to be a whole, unplayed deck."""

    custom_deck: dict[str, Any]
    cards: list[dict[str, Any]]
    stack_count: int


def split_copy_number(card_id: str) -> tuple[str, int]:
    """The card's own id, and which copy this is: `card-1#2` is the second of `card-1`, and `card-1` the first."""
    match = _FURTHER_COPY.fullmatch(card_id)
    return (match[1], int(match[2])) if match else (card_id, 1)


def sidecars_by_id(mod: Mod) -> dict[str, Definition]:
    """The deck files, declared or not. If two have the same id, a declared one counts."""
    index = mod.index
    sidecars: dict[str, Definition] = {}
    for file in (*index.files_in_play, *index.sidecars):
        for deck_id in file.definitions.get("deck", ()):
            if deck_id.name not in sidecars:
                sidecars[deck_id.name] = Definition(mod.file(file.path))
    return sidecars


def deck_pointers(file: JsonFile) -> list[Pointer]:
    """The objects that are decks, wherever the schema has objects: also in variants, prefabs and containers."""
    owners = dict.fromkeys(part.pointer[: -len(STACK)] for part in file.survey.all(DeckPart))
    # `metadata` is free-form, so on any other piece `cards` may be the author's own.
    get = file.document.get
    return [owner for owner in owners if get(*owner, "kind") == "deck" or isinstance(get(*owner, *COPY), dict)]


def decks_on_table(mod: Mod) -> list[Deck]:
    if not mod.setup or not (pointers := deck_pointers(mod.setup)):
        return []
    sidecars = sidecars_by_id(mod)
    return [_deck(mod.setup, pointer, sidecars) for pointer in pointers]


def deck_at(mod: Mod, file: JsonFile, pointer: Pointer) -> Deck | None:
    """The deck whose copy or stack holds this pointer."""
    if file.kind is not FileKind.SETUP:
        return None
    for length in range(len(pointer)):
        if pointer[length : length + 2] in (COPY, STACK):
            return _deck(file, pointer[:length], sidecars_by_id(mod))
    return None


def cards_at(mod: Mod, file: JsonFile, pointer: Pointer) -> list[Card]:
    """The card whose entry holds this pointer. For an entry of a stack, that card in each definition."""
    deck = deck_at(mod, file, pointer)
    if deck and (stacked := [card_id for at, card_id in deck.stack if _starts_with(pointer, at[:-1])]):
        return deck.cards_named(stacked[0])
    definition = Definition(file) if file.kind is FileKind.DECK else deck and deck.copy
    return [card for card in definition.cards.values() if _starts_with(pointer, card.pointer)] if definition else []


def fresh_deck(sidecar: Definition, *, face_down: bool = True) -> FreshDeck:
    """The copy and the stack that put all of a deck file's cards on the table."""
    copied = {key: value for key, value in sidecar.value.items() if key not in SIDECAR_ONLY_KEYS}
    card_ids = [card_id for card in sidecar.cards.values() for card_id in card.ids_of_copies]
    return FreshDeck(
        custom_deck={"definitionId": sidecar.value.get("id"), **deepcopy(copied)},
        cards=[{"cardId": card_id, "faceDown": face_down} for card_id in card_ids],
        stack_count=len(card_ids),
    )


def _deck(file: JsonFile, pointer: Pointer, sidecars: dict[str, Definition]) -> Deck:
    definition_id = _definition_id(file, pointer)
    return Deck(file, pointer, sidecars.get(definition_id) if definition_id else None)


def _definition_id(file: JsonFile, deck_pointer: Pointer) -> str | None:
    """The id of the deck file that a copy is of. A copy of the whole file has it as `id`."""
    copy = _object(file.document.get(*deck_pointer, *COPY))
    return _text(copy.get("definitionId")) or _text(copy.get("id"))


def _starts_with(pointer: Pointer, start: Pointer) -> bool:
    return pointer[: len(start)] == start


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _whole_number(value: object) -> int | None:
    """The value if it is a whole number of zero or more. JSON's 2.0 is 2."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if type(value) is int and value >= 0 else None


def _measure(value: object) -> int:
    """A number of cells or pixels, or 0 for anything else."""
    number = _whole_number(value) or 0
    return number if number < _ABSURD_NUMBER else 0
