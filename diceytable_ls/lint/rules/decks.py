"""Rules about the decks on the table. The ids of their cards are checked in ids/unknown_cards.py."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from diceytable_ls.game.deck_copies import Difference, counting_edits, differences, piles_among, updating_edits
from diceytable_ls.game.decks import COPY, STACK, STACK_COUNT, Deck, Definition, deck_pointers, decks_on_table
from diceytable_ls.game.stacks import Stacks, stacks_by_deck
from diceytable_ls.lint.problem import At, Fix, Problem, Related
from diceytable_ls.lint.rule import Example, FileRule, ModRule, rule
from diceytable_ls.lint.shared.examples import IMAGE, piece, scene
from diceytable_ls.lint.shared.fixes import edit_fix, with_correction
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.schemas.facts import BlindSpot, UnusualColor, Violation
from diceytable_ls.schemas.paths import Role, read_path
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote, shown
from diceytable_ls.text.wording import counted, listed

_SHEET_NUMBERS = ("columns", "rows", "cardCount", "faceIndex")


def _two_cards_counted_as(count: int) -> Example:
    return piece(kind="deck", stackCount=count, metadata={"cards": [{"cardId": "A♠"}, {"cardId": "K♠"}]})


@rule(FileRule, "info", _two_cards_counted_as(3), _two_cards_counted_as(2))
def stack_count(file: JsonFile) -> Iterator[Problem]:
    """A deck's count (`stackCount`) is not the number of cards in its stack.

    The two agree in every published deck. We do not know what the table does when they differ.

    Fix: a quick fix writes the number of cards.
    """
    for deck in deck_pointers(file):
        count, cards = file.document.get(*deck, *STACK_COUNT), file.document.get(*deck, *STACK)
        if not is_number(count) or not isinstance(cards, list) or count == len(cards):
            continue
        # An entry that is no object is still being typed.
        if all(isinstance(card, dict) for card in cards):
            message = (
                f'The table may miscount its cards. "stackCount" is {shown(count)}, but its stack holds'
                f" {counted(len(cards), 'card')}. Change it to {len(cards)}, or correct the stack (metadata.cards)."
            )
            # The count may be right and the stack wrong, unless the deck's own cards agree with the stack.
            is_evident = 0 < len(Definition(file, deck + COPY).ids_of_copies or ()) == len(cards)
            yield with_correction(file, At(deck + STACK_COUNT), message, len(cards), evident=is_evident)


def _copy_with_label(label: str) -> Example:
    sidecar = {"id": "lamps", "face": {"texturePath": "faces.png"}, "cards": [{"cardId": "red", "label": "Red lamp"}]}
    copy = {"definitionId": "lamps", "cards": [{"cardId": "red", "label": label}]}
    files: dict[str, Any] = {"faces.png": IMAGE, "lamps.deck.json": sidecar}
    return scene({"objects": [{"kind": "deck", "metadata": {"customDeck": copy}}]}, files, assets=list(files))


class _StaleCopies(NamedTuple):
    """Copies that differ from one sidecar in the same way. They went stale by one edit, so they get one finding."""

    sidecar: Definition
    # Each copy with all its differences.
    copies: dict[Definition, list[Difference]]
    # Those of the first copy that no other finding explains.
    unexplained: list[Difference]
    # Whether the sidecar has gained or lost cards, or copies of them.
    has_other_cards: bool

    def edits(self) -> list[Edit]:
        return [edit for copy, found in self.copies.items() for edit in updating_edits(copy, self.sidecar, found)]


@rule(ModRule, "info", _copy_with_label("Lamp"), _copy_with_label("Red lamp"))
def deck_copy_differs(mod: Mod) -> Iterator[Problem]:
    """A deck on the table disagrees with its `.deck.json` file.

    The scene holds its own copy of each deck (`metadata.customDeck`). We do not know which of the two the table uses,
    so an edit to only one may have no effect. A key that the copy leaves out is no difference, and neither is the
    order of the cards or the picture that a card was made from. A deck may also lie in several piles, whose copies
    each list only their own cards.

    Fix: a quick fix gives the copy the file's values. If the deck has gained or lost cards, it brings the stack
    and its count up to date too.
    """
    for stale in _stale_copies(mod):
        yield _stale_copy_problem(mod, stale)


def _two_cards_stacked_as(*card_ids: str) -> Example:
    copy = {"cards": [{"cardId": "red"}, {"cardId": "blue"}]}
    return piece(kind="deck", metadata={"customDeck": copy, "cards": [{"cardId": card_id} for card_id in card_ids]})


@rule(ModRule, "info", _two_cards_stacked_as("red"), _two_cards_stacked_as("red", "blue"))
def stack_differs(mod: Mod) -> Iterator[Problem]:
    """A deck's stack holds one copy of a card twice, or the deck's stacks together leave out some of its cards.

    Published stacks hold each of their deck's cards once, with further copies as `red#2`. A deck may be dealt over
    several stacks, and those in variants, prefabs and containers count too.

    Fix: a quick fix brings the copy, the stack and its count up to date. The cards that are there keep their
    order, and the others go to the end of the largest stack.
    """
    for stacks in stacks_by_deck(mod):
        if not stacks.can_be_compared:
            continue
        doubled = next(filter(None, map(_doubled_entry, stacks.decks)), None)
        if (doubled or stacks.left_out) and not _has_other_cause(mod, stacks):
            yield _stack_problem(mod, stacks, doubled)


def _doubled_entry(deck: Deck) -> tuple[Pointer, str] | None:
    """The pointer and the `cardId` of the first entry that repeats an earlier one."""
    seen = set()
    for position, card_id in deck.ids_by_position.items():
        if card_id in seen:
            return deck.id_pointer(position), card_id
        seen.add(card_id)
    return None


def _has_other_cause(mod: Mod, stacks: Stacks) -> bool:
    """Whether another finding's fault may be all that makes the stacks differ."""
    for deck in stacks.decks:
        if any(map(_has_other_fault, deck.definitions)) or not all(map(deck.has_card, deck.stacked_ids)):
            return True
        if deck.sidecar and _is_id_doubled(mod, deck.sidecar):
            return True
        if deck.definition_id and not deck.sidecar and not mod.index.knows_every("deck"):
            return True
    return any(stale.has_other_cards for stale in _stale_copies(mod) if stale.sidecar == stacks.definition)


def _stack_problem(mod: Mod, stacks: Stacks, doubled: tuple[Pointer, str] | None) -> Problem:
    deck, left_out = stacks.largest, stacks.left_out
    if doubled:
        pointer, card_id = doubled
        message = (
            f"Its stack holds one card twice: {quote(card_id)}. The table may mix the two up."
            f' Take one off, or raise "count" of that card and number the copies, as in {quote(card_id + "#2")}.'
        )
    else:
        pointer, total = deck.pointer + STACK, len(stacks.definition.ids_of_copies or ())
        message = (
            f"The table may start without {len(left_out):,} of its {counted(total, 'card')}. No stack holds"
            f" {listed(left_out, 'or', most=3)}. If that is not meant, add {'them' if left_out[1:] else 'it'} to the"
            " stack (metadata.cards)."
        )
    # A card may be left out on purpose, and nothing tells where in the stack it lay.
    only_drops_doubles = not left_out and all(stale.sidecar != stacks.definition for stale in _stale_copies(mod))
    title = "Bring the stack and its count up to date with the deck"
    fix = _whole_update(mod, stacks, title, evident=only_drops_doubles)
    # A pile lists only its own cards, so it cannot take those that are left out.
    is_in_piles = len({frozenset(one.copy.cards) for one in stacks.decks if one.copy and one.copy.cards}) > 1
    about = deck.sidecar.file.path if deck.sidecar else None
    return Problem(deck.file.path, At(pointer), message, [] if left_out and is_in_piles else [fix], about=about)


def _whole_update(mod: Mod, stacks: Stacks, title: str, *, evident: bool) -> Fix:
    """The fix for a deck's stale copies, its stacks and their counts at once."""

    def edits() -> list[Edit]:
        source = stacks.definition
        values = [edit for stale in _stale_copies(mod) if stale.sidecar == source for edit in stale.edits()]
        counts = [edit for deck in stacks.decks if deck.copy for edit in counting_edits(deck.copy, source)]
        return values + counts + stacks.updating_edits()

    return edit_fix(title, stacks.largest.file, edits, evident=evident)


def _stale_copies(mod: Mod) -> Iterator[_StaleCopies]:
    """The copies that differ from their deck file in a way that no other finding explains."""
    copies_by_sidecar: dict[Definition, list[Definition]] = {}
    for deck in decks_on_table(mod):
        if deck.sidecar and deck.copy:
            copies_by_sidecar.setdefault(deck.sidecar, []).append(deck.copy)
    for sidecar, copies in copies_by_sidecar.items():
        piles = piles_among(copies, sidecar) if copies[1:] else []
        # Among piles, one may well start empty.
        piles += [copy for copy in copies if piles and not copy.cards]
        alike: dict[str, _StaleCopies] = {}
        for copy in copies:
            found = differences(copy, sidecar, is_pile=copy in piles)
            if not found or _has_other_fault(copy) or _has_other_fault(sidecar) or _is_id_doubled(mod, sidecar):
                continue
            if unexplained := [one for one in found if not _is_reported_otherwise(mod, one, copy, sidecar)]:
                stale = _StaleCopies(sidecar, {}, unexplained, copy not in piles and _has_other_cards(copy, sidecar))
                key = repr([(one.sidecar_pointer, one.in_copy) for one in found])
                alike.setdefault(key, stale).copies[copy] = found
        yield from alike.values()


def _has_other_cards(copy: Definition, sidecar: Definition) -> bool:
    both_list_cards = bool(sidecar.cards) and copy.value.get("cards") is not None
    return both_list_cards and set(copy.ids_of_copies or ()) != set(sidecar.ids_of_copies or ())


def _has_other_fault(definition: Definition) -> bool:
    """Whether a deck file or a copy holds a slip, a wrong type or a half-typed value. That has its own finding."""
    file, start = definition.file, definition.pointer
    if not file.is_whole or file.document.guessed_tokens or file.document.has_conflict:
        return True
    faults: list[BlindSpot | Violation | UnusualColor]
    faults = [*file.survey.all(BlindSpot), *file.survey.all(Violation), *file.survey.all(UnusualColor)]
    pointers = [fault.pointer for fault in faults] + [later.pointer for _, later in file.index.repeated_ids]
    return any(pointer[: len(start)] == start for pointer in pointers)


def _is_id_doubled(mod: Mod, sidecar: Definition) -> bool:
    """Whether two deck files have this id. A copy may then be of the other file."""
    deck_ids = (one.name for file in mod.index.files_in_play for one in file.definitions.get("deck", ()))
    return list(deck_ids).count(sidecar.value["id"]) > 1


def _is_reported_otherwise(mod: Mod, difference: Difference, copy: Definition, sidecar: Definition) -> bool:
    """Whether one of the two values is wrong in itself: a path that reaches no player, or a number that cannot be."""
    key = difference.copy_pointer[-1]
    if key == "texturePath":
        return _is_dead_path(mod, difference.in_copy) or _is_dead_path(mod, difference.in_sidecar)
    return key in _SHEET_NUMBERS and (_overflows_its_sheets(copy) or _overflows_its_sheets(sidecar))


def _overflows_its_sheets(deck: Definition) -> bool:
    is_overfull = any(0 < sheet.cells < (sheet.card_count or 0) for sheet in deck.sheets)
    lacks_picture = any(card.face_index is not None and not card.cell for card in deck.cards.values())
    return is_overfull or (lacks_picture and deck.cell_of(0) is not None)


def _is_dead_path(mod: Mod, value: object) -> bool:
    if not isinstance(value, str):
        return False
    if path := read_path(value, Role.LOADED):
        return path.flaw is not None or path.target not in mod.declarations.declared
    return not value or mod.tree.resolve(value.removeprefix("/")) is not None


def _stale_copy_problem(mod: Mod, stale: _StaleCopies) -> Problem:
    sidecar, (copy, *other_copies), (first, *others), _ = stale
    message = _describe(first, copy, quote(name_of(sidecar.file.path)))
    message += f", with {counted(len(others), 'more difference')}." if others else "."
    message += " The table may use either, so make them agree."
    if other_copies:
        message += f" The same goes for {counted(len(other_copies), 'other deck')}."

    copies, source = "copies" if other_copies else "copy", quote(sidecar.file.path)
    fixes = [edit_fix(f"Update the {copies} from {source}", copy.file, stale.edits)]
    stacks = next((one for one in stacks_by_deck(mod) if one.definition == sidecar), None)
    if stale.has_other_cards and stacks and stacks.can_be_compared and (stacks.left_out or stacks.hold_unknown_cards):
        # Either side may be the right one, so only new cards are taken over unasked: that overwrites nothing.
        only_adds = all(one.in_copy is None for one in stale.copies[copy]) and not stacks.hold_unknown_cards
        # A stack with less than half of the deck may as well be a pile that is meant to be small.
        is_most_of_deck = len(stacks.left_out) <= len(stacks.largest.stacked_ids)
        title = f"Update the {copies}, the stack and its count from {source}"
        fixes.insert(0, _whole_update(mod, stacks, title, evident=only_adds and is_most_of_deck))
    related = [Related(sidecar.file.path, At(first.sidecar_pointer, on_key=True), "In the deck file")]
    place = At(copy.pointer + first.copy_pointer)
    return Problem(copy.file.path, place, message, fixes, about=sidecar.file.path, related=related)


def _describe(difference: Difference, copy: Definition, file: str) -> str:
    """The difference in words, as in: "face.rows" is 1 here and 2 in the deck file."""
    pointer, in_copy, _, in_sidecar = difference
    if in_copy is None:
        return f"The scene lacks {_item_name(in_sidecar, pointer)}, which is in {file}"
    if in_sidecar is None and isinstance(pointer[-1], int):
        return f"The scene has {_item_name(in_copy, pointer[:-1])}, which is not in {file}"
    name = _dotted(pointer)
    if pointer[0] == "cards" and len(pointer) > 2:
        name = f"{_dotted(pointer[2:])} of {_item_name(copy.value['cards'][pointer[1]], pointer[:1])}"
    if in_sidecar is None:
        return f"{name} is here and not in {file}"
    if isinstance(in_copy, dict | list) or isinstance(in_sidecar, dict | list):
        return f"{name} is not the same here as in {file}"
    return f"{name} is {shown(in_copy)} here and {shown(in_sidecar)} in {file}"


def _item_name(item: Any, list_pointer: Pointer) -> str:
    if list_pointer == ("cards",) and isinstance(item, dict):
        return f"the card {shown(human_name(item) or item.get('cardId'))}"
    return f"an item of {_dotted(list_pointer)}"


def _dotted(pointer: Pointer) -> str:
    return quote(".".join(map(str, pointer)))
