"""The part of `unknown-reference` that no schema can state: a stack's `cardId` names a card of its own deck."""

from collections.abc import Iterator

from diceytable_ls.game.decks import STACK, STACK_COUNT, Deck, decks_on_table, fresh_deck, split_copy_number
from diceytable_ls.lint.fixes import edit_fix, value_fix
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import Suggester, listed, times

# With this many entries and not one right, the stack is another deck's, and that is one fault.
_SHORTEST_FOREIGN_STACK = 4


def unknown_cards(mod: Mod) -> Iterator[Problem]:
    """An id that either the sidecar or the copy has is fine, since we do not know which the table uses."""
    suggester = Suggester()
    for deck in decks_on_table(mod):
        stack = dict(deck.stack) if deck.definitions else {}
        unknown = {pointer: card_id for pointer, card_id in stack.items() if not deck.has_card(card_id)}
        if not unknown or not _knows_every_card(mod, deck):
            continue
        if len(unknown) == len(stack) >= _SHORTEST_FOREIGN_STACK:
            yield _foreign_stack(deck)
            continue
        advisor = _Advisor(deck, suggester)
        yield from (advisor.problem(pointer, card_id) for pointer, card_id in unknown.items())


def _knows_every_card(mod: Mod, deck: Deck) -> bool:
    """Not if a fault hides some, or if the deck lists none: the platform may then make up their ids."""
    if deck.definition_id and not deck.sidecar and not mod.index.knows_every("deck"):
        return False
    if any("card" in definition.file.index.obscured_kinds for definition in deck.definitions):
        return False
    return any(definition.cards for definition in deck.definitions)


def _foreign_stack(deck: Deck) -> Problem:
    definition = next(definition for definition in deck.definitions if definition.cards)
    document, stack_pointer = deck.file.document, deck.pointer + STACK

    def refill() -> list[Edit]:
        fresh = fresh_deck(definition, face_down=document.get(*stack_pointer, 0, "faceDown") is not False)
        return put(document, stack_pointer, fresh.cards) + put(document, deck.pointer + STACK_COUNT, fresh.stack_count)

    message = (
        "No card of this stack is one of the deck's, so they all refer to nothing."
        f" List the deck's own: {listed(list(definition.cards), 'and', most=3)}."
    )
    fix = edit_fix("Replace the stack with all the deck's cards", deck.file, refill)
    return Problem(deck.file.path, At(stack_pointer), message, [fix])


class _Advisor:
    """Says what to write in place of each unknown id of one stack."""

    def __init__(self, deck: Deck, suggester: Suggester) -> None:
        self._deck, self._suggester = deck, suggester
        self._all_ids = frozenset(deck.cards_by_id)
        # The card that was meant is most likely one that the stack now lacks.
        self._free_ids = self._all_ids.difference(card_id for _, card_id in deck.stack)
        self._id_by_label = {card.label: card.card_id for card in deck.cards_by_id.values()}

    def problem(self, pointer: Pointer, card_id: str) -> Problem:
        file = self._deck.file
        node = file.document.node(pointer)
        near = self._suggester.nearest(card_id, self._free_ids)
        if cards := self._deck.cards_named(card_id):
            plain_id, number = split_copy_number(card_id)
            most = max(card.copies for card in cards)
            message = (
                f"The deck has {quote(plain_id)} {times(most)}, so there may be no copy {number}."
                ' Raise its "count", or name another card.'
            )
            # Only a hint, since the table may well drop the number without a look at `count`.
            return Problem(file.path, node.span, message, [value_fix(file, node, near)] if near else [], "hint")
        near = self._id_by_label.get(card_id) or near or self._suggester.nearest(card_id, self._all_ids)
        message = f"No card of this deck has the id {quote(card_id)}, so this refers to nothing. {self._advice(near)}"
        return Problem(file.path, node.span, message, [value_fix(file, node, near)] if near else [])

    def _advice(self, near: str | None) -> str:
        cards = self._deck.cards_by_id
        if near:
            label = cards[near].label
            return f"Did you mean {quote(near)} ({quote(label)})?" if label else f"Did you mean {quote(near)}?"
        choices = [card_id for card_id in cards if card_id in self._free_ids] or list(cards)
        return f"Add the card to the deck, or write {listed(choices, most=3)}."
