"""Every place where a card's id is written. The schemas cannot say that, since each deck has a "card-1" of its own."""

from diceytable_ls.edit.changes import rewritten_files
from diceytable_ls.edit.ids.places import FoundId, IdPlace, require_one_thing
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.game.decks import COPY, STACK, Deck, Definition, split_copy_number
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import DeckPart, IdDefinition
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote

CARD = "card"
# From a deck's object down to a card's id: in its copy, and in its stack.
_IN_COPY, _IN_STACK = len(COPY) + 3, len(STACK) + 2


def is_in_stack(file: JsonFile, pointer: Pointer) -> bool:
    """Whether this is the `cardId` of a card that lies in a stack."""
    is_card_id = pointer[-1:] == ("cardId",) and isinstance(file.document.get(*pointer), str)
    return is_card_id and pointer[-_IN_STACK:-2] == STACK and DeckPart(pointer[:-2]) in file.survey.all(DeckPart)


def find_card(mod: Mod, file: JsonFile, pointer: Pointer) -> FoundId:
    """The card whose id stands here, in a deck file, a copy of one, or a stack. Raises PlanError as `find_id` does."""
    definitions, decks = _parts_of_deck(mod, file, pointer)
    ids = frozenset(card_id for definition in definitions for card_id in definition.cards)

    def card_and_suffix(written: str) -> tuple[str, str]:
        card_id = written if written in ids else split_copy_number(written)[0]
        return card_id, written.removeprefix(card_id)

    name, _ = card_and_suffix(file.document.get(*pointer))
    if name not in ids:
        raise PlanError(f"No card that this deck lists has the id {quote(name)}, so there is none to rename.")
    entries = [
        (definition.file, one)
        for definition in definitions
        for one in definition.file.index.definitions.get(CARD, ())
        if one.name == name and one.pointer[:-3] == definition.pointer
    ]
    require_one_thing(entries)
    places = [IdPlace(home, one.pointer) for home, one in entries]
    for deck in decks:
        stack = ((place, *card_and_suffix(written)) for place, written in deck.stack)
        places += (IdPlace(deck.file, place, suffix=suffix) for place, card_id, suffix in stack if card_id == name)
    # A card that is itself called "a#2" would be taken for a copy of a new "a".
    return FoundId(CARD, name, places, ids.union(split_copy_number(card_id)[0] for card_id in ids))


def _parts_of_deck(mod: Mod, file: JsonFile, pointer: Pointer) -> tuple[list[Definition], list[Deck]]:
    """The deck that a card at this place belongs to: its file and its copies, and the objects that are that deck."""
    files = rewritten_files(mod)
    owners = dict.fromkeys((one, part.pointer[: -len(STACK)]) for one in files for part in one.survey.all(DeckPart))
    objects = [Deck(home, owner, sidecar=None) for home, owner in owners]
    if file.kind is FileKind.DECK:
        deck_id, decks = file.document.get("id"), []
        deck_files = [file]
    else:
        here = Deck(file, pointer[: -_IN_STACK if is_in_stack(file, pointer) else -_IN_COPY], sidecar=None)
        deck_id = next((one.definition_id for one in (here, *_repeats([here], objects)) if one.definition_id), None)
        decks, deck_files = [here], []
    if deck_id:
        deck_files = [one for one in files if one.kind is FileKind.DECK and one.document.get("id") == deck_id]
        require_one_thing((one, IdDefinition(("id",), "deck", deck_id)) for one in deck_files)
        decks += (one for one in objects if one.definition_id == deck_id)
    # A variant may change a deck's stack and leave its copy unsaid.
    decks += [one for one in _repeats(decks, objects) if not one.definition_id]
    decks = list(dict.fromkeys(decks))
    return [*map(Definition, deck_files), *(deck.copy for deck in decks if deck.copy)], decks


def _repeats(decks: list[Deck], objects: list[Deck]) -> list[Deck]:
    """The objects with the same id as one of the decks, which are that deck in the scene or in a variant."""

    def object_id(deck: Deck) -> tuple[JsonFile, str] | None:
        own_id = deck.file.document.get(*deck.pointer, "id")
        return (deck.file, own_id) if isinstance(own_id, str) else None

    ids = set(filter(None, map(object_id, decks)))
    return [one for one in objects if object_id(one) in ids]
