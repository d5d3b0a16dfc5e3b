"""How the stacks on the table agree with their deck's cards, and the edits that bring them up to date.

A deck may be dealt over several stacks, and may lie on the table more than once, as it does in each variant.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from diceytable_ls.game.decks import STACK, STACK_COUNT, Deck, Definition, decks_on_table, split_copy_number
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.rewrite import add_items, put, remove_children
from diceytable_ls.text.edits import Edit


@dataclass(frozen=True)
class Stacks:
    """All the stacks of one deck, wherever the setup has them."""

    # The sidecar if it lists cards, or else the copy.
    definition: Definition
    decks: list[Deck]

    @property
    def can_be_compared(self) -> bool:
        """Whether every stack lists its cards in full. The table may fill one that has no list."""
        return self.definition.ids_of_copies is not None and all(deck.has_whole_stack for deck in self.decks)

    @cached_property
    def left_out(self) -> list[str]:
        """The deck's cards that are in no stack."""
        stacked = set().union(*(deck.stacked_ids for deck in self.decks))
        return [card_id for card_id in self.definition.ids_of_copies or () if card_id not in stacked]

    @property
    def hold_unknown_cards(self) -> bool:
        """Whether a stack holds a card that the deck lacks."""
        return not all(self.definition.has_copy(card_id) for deck in self.decks for card_id in deck.stacked_ids)

    @cached_property
    def largest(self) -> Deck:
        return max(self.decks, key=lambda deck: len(deck.stacked_ids))

    def taken_for(self, deck: Deck) -> set[str]:
        """The cards in this stack, and in the other stacks that were dealt from the same deck.

        A stack that shares a card with this one is a second deck of its kind, as in a variant.
        """
        own = deck.stacked_ids
        return set(own).union(*(other.stacked_ids for other in self.decks if own.isdisjoint(other.stacked_ids)))

    def updating_edits(self) -> list[Edit]:
        """Edits after which the stacks hold all of the deck's cards and no others. What stays keeps its order.

        The cards that were left out go to the end of the largest stack, and of each stack with the same cards.
        """
        edits = []
        for deck in self.decks:
            added = list(self.left_out) if deck.stacked_ids == self.largest.stacked_ids else []
            removed, renamed, seen = set(), {}, set()
            for position, card_id in deck.ids_by_position.items():
                if card_id in seen and (further_copy := _copy_among(card_id, added)):
                    renamed[position] = further_copy
                    added.remove(further_copy)
                elif card_id in seen or not self.definition.has_copy(card_id):
                    removed.add(position)
                seen.add(card_id)
            edits += restacking(deck, removed=removed, renamed=renamed, added=added)
        return edits


def stacks_by_deck(mod: Mod) -> list[Stacks]:
    """The stacks of each deck that lists its cards. The ids in any other deck's stack are the platform's own."""
    groups: dict[Hashable, Stacks] = {}
    for deck in decks_on_table(mod):
        if definition := next((one for one in deck.definitions if one.cards), None):
            key = definition if definition is deck.sidecar else (deck.definition_id, *(definition.ids_of_copies or ()))
            groups.setdefault(key, Stacks(definition, [])).decks.append(deck)
    return list(groups.values())


def restacking(
    deck: Deck, *, removed: Set[int] = frozenset(), renamed: Mapping[int, str] = {}, added: Sequence[str] = ()
) -> list[Edit]:
    """Edits that change entries of a stack, by their positions, and that keep `stackCount` their number."""
    document, pointer = deck.file.document, deck.pointer + STACK
    stack = document.node(pointer)
    entries = [{"cardId": card_id, "faceDown": deck.lies_face_down} for card_id in added]
    kept = len(stack.value) - len(removed)
    edits = [edit for at, card_id in renamed.items() for edit in put(document, (*pointer, at, "cardId"), card_id)]
    if not kept:
        edits += put(document, pointer, entries) if removed or added else []
    else:
        edits += remove_children(document, stack, set(removed)) if removed else []
        edits += add_items(document, pointer, entries)
    count = document.get(*deck.pointer, *STACK_COUNT)
    if is_number(count) and count != kept + len(added):
        edits += put(document, deck.pointer + STACK_COUNT, kept + len(added))
    return edits


def _copy_among(card_id: str, card_ids: Iterable[str]) -> str | None:
    """The first of the ids that is a copy of the same card."""
    plain_id, _ = split_copy_number(card_id)
    return next((other for other in card_ids if split_copy_number(other)[0] == plain_id), None)
