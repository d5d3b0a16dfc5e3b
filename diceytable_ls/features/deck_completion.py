"""Completion that needs a deck's definition: its sheets, its cards, and a whole deck on the table."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from diceytable_ls.features.items import Item, Suggestion, Writer, Written
from diceytable_ls.game.decks import COPY, STACK, STACK_COUNT, Definition, deck_at, fresh_deck, sidecars_by_id
from diceytable_ls.game.sheets import new_card
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import Style
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import put, remove_children
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import indent_before
from diceytable_ls.text.quoting import to_json
from diceytable_ls.text.wording import counted

# Each key, with the axis of the picture that it measures and the key that it is multiplied with.
_SHEET_FACTORS = {
    "columns": (0, "cardWidthPx"),
    "cardWidthPx": (0, "columns"),
    "rows": (1, "cardHeightPx"),
    "cardHeightPx": (1, "rows"),
}


def undeclared_files_of_deck(mod: Mod, sidecar: JsonFile) -> list[str]:
    """The sidecar and its pictures, as far as assets[] lacks them."""
    return sorted(({sidecar.path} | sidecar.index.targets(Role.LOADED)) - mod.declarations.declared)


def is_stacked_card_id(pointer: Pointer) -> bool:
    return pointer[-4:-2] == STACK and pointer[-1] == "cardId"


def card_ids(mod: Mod, file: JsonFile, pointer: Pointer) -> Iterator[Suggestion]:
    """The ids for a `cardId` in a stack. The cards that are not in it yet come first."""
    deck = deck_at(mod, file, pointer) if is_stacked_card_id(pointer) else None
    if deck is None:
        return
    stacked = {card_id for place, card_id in deck.stack if place != pointer}
    for card_id in sorted(deck.cards_by_id, key=stacked.__contains__):
        yield Suggestion(card_id, "id", deck.cards_by_id[card_id].label or "")


def sheet_numbers(mod: Mod, file: JsonFile, pointer: Pointer) -> Iterator[Suggestion]:
    """The value for one of a sheet's numbers that follows from its other numbers and the size of its picture."""
    sheet = file.document.get(*pointer[:-1])
    if not isinstance(sheet, dict) or not isinstance(path := sheet.get("texturePath"), str):
        return
    known = {key: value for key, value in sheet.items() if type(value) is int and value > 0}
    key = str(pointer[-1])
    if key == "cardCount" and "columns" in known and "rows" in known:
        yield Suggestion(known["columns"] * known["rows"], detail="A full sheet")
    elif key in _SHEET_FACTORS and (pixels := mod.image_size(path)):
        axis, other_factor = _SHEET_FACTORS[key]
        if other_factor in known and pixels[axis] % known[other_factor] == 0:
            yield Suggestion(pixels[axis] // known[other_factor], detail=f"Fits {pixels[0]}×{pixels[1]} pixels")


def deck_templates(mod: Mod, file: JsonFile, pointer: Pointer, templates: list[Suggestion]) -> Iterator[Suggestion]:
    """The schema's templates for this place, with a deck once for each sidecar, and the cards that fit here."""
    for template in templates:
        if isinstance(template.value, dict) and template.value.get("kind") == "deck":
            yield from (_on_table(mod, template, sidecar) for sidecar in sidecars_by_id(mod).values())
        else:
            yield template
    if file.kind is FileKind.DECK and pointer[:-1] == ("cards",):
        cards = Definition(file).cards
        used = {card.face_index for card in cards.values()}
        first_free = next(index for index in count() if index not in used)
        yield Suggestion(new_card(first_free, set(cards)), "template", title="New card")
    elif pointer[-3:-1] == STACK and (deck := deck_at(mod, file, pointer)):
        stacked = {card_id for _, card_id in deck.stack}
        for card_id, card in deck.cards_by_id.items():
            if card_id not in stacked:
                entry = {"cardId": card_id, "faceDown": deck.lies_face_down}
                yield Suggestion(entry, "template", card.label or "", title=card_id)


def fillings(mod: Mod, writer: Writer, pointer: Pointer) -> Iterator[Item]:
    """The items for a `definitionId`. Each writes a deck's id together with its copy, its cards and their number."""
    deck = deck_at(mod, writer.file, pointer) if pointer[-3:] == (*COPY, "definitionId") else None
    document, slot = writer.file.document, writer.slot
    if deck is None or document.lost_at is not None:
        return
    others = {index for index, member in enumerate(document.children(slot.parent)) if member is not slot.node}
    if others and not document.is_valid:
        return  # Which commas to remove with them is not known.
    for deck_id, sidecar in sidecars_by_id(mod).items():
        fresh = fresh_deck(sidecar, face_down=deck.lies_face_down)
        suggestion = Suggestion(
            deck_id,
            "template",
            f"Fills in the deck's copy and {counted(fresh.stack_count, 'card')}",
            title=f"{human_name(sidecar.value) or deck_id}, with its cards",
            undeclared=undeclared_files_of_deck(mod, sidecar.file),
        )
        item = writer.item(suggestion, Written(_id_and_copy(writer, fresh.custom_deck)))
        edits = [
            *(remove_children(document, slot.parent, others) if others else []),
            *_set(document, deck.pointer + STACK_COUNT, fresh.stack_count, before=COPY[0]),
            *_set(document, deck.pointer + STACK, fresh.cards, before=COPY[1]),
        ]
        searched = Suggestion(deck_id, "id", suggestion.title)
        yield item._replace(extra_edits=[*item.extra_edits, *edits], filter_text=writer.filter_text(searched))


def _on_table(mod: Mod, template: Suggestion, sidecar: Definition) -> Suggestion:
    fresh, name = fresh_deck(sidecar), human_name(sidecar.value) or str(sidecar.value.get("id"))
    piece: Any = deepcopy(template.value)
    piece.update(label=name, stackCount=fresh.stack_count)
    piece["metadata"].update(customDeck=fresh.custom_deck, cards=fresh.cards)
    return template._replace(
        value=piece,
        title=f"{template.title}: {name}",
        detail=counted(fresh.stack_count, "card"),
        undeclared=undeclared_files_of_deck(mod, sidecar.file),
    )


def _id_and_copy(writer: Writer, copy: dict[str, Any]) -> str:
    """The value of `definitionId`, and after it the other members of the copy."""
    style, member = writer.style, writer.slot.node
    margin = "" if member and indent_before(writer.file.text, member.head.start) is not None else None
    members = [_member(style, key, value, margin) for key, value in copy.items() if key != "definitionId"]
    return _separator(style, margin).join([to_json(copy["definitionId"]), *members])


def _set(document: Document, pointer: Pointer, value: object, *, before: str) -> list[Edit]:
    """Edits that set a member. A new one goes before the cursor, since not every editor can edit past it."""
    if node := document.find(pointer):
        return [] if node.value == value else put(document, pointer, value)
    start = document.node((*pointer[:-1], before)).head.start
    style, margin = Style.of(document.text), indent_before(document.text, start)
    return [Edit(start, start, _member(style, str(pointer[-1]), value, margin) + _separator(style, margin))]


def _member(style: Style, key: str, value: object, margin: str | None) -> str:
    return to_json(key) + style.colon + style.write(value, margin)


def _separator(style: Style, margin: str | None) -> str:
    """What stands between two members. `margin` is None for members that share a line."""
    space_after_colon = style.colon[1:]
    return "," + (space_after_colon if margin is None else style.line_break + margin)
