"""The part of `unknown-reference` that no schema can state: a stack's `cardId` names a card of its own deck."""

from collections.abc import Iterator

from diceytable_ls.game.decks import STACK, STACK_COUNT, Deck, Definition, fresh_deck, split_copy_number
from diceytable_ls.game.stacks import Stacks, restacking, stacks_by_deck
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import sure_slip_of
from diceytable_ls.text.wording import listed, times

# With this many cards and not one right, the stack is another deck's, and that is one fault.
_SHORTEST_FOREIGN_STACK = 4
# Each search goes through the whole deck, and so many unknown cards are no slips.
_MOST_SEARCHES = 20

# Entries of one stack: each `cardId` by its position.
_Entries = dict[int, str]


def unknown_cards(mod: Mod) -> Iterator[Problem]:
    """One problem for each card that a stack holds and its deck lacks, however many copies of it lie there.

    An id that either the sidecar or the copy has is fine, since we do not know which the table uses.
    """
    for stacks in stacks_by_deck(mod):
        for deck in stacks.decks:
            unknown = _unknown_entries(deck)
            if not unknown or not _knows_every_card(mod, deck):
                continue
            if len(unknown) >= _SHORTEST_FOREIGN_STACK and not any(map(deck.has_card, deck.stacked_ids)):
                yield _foreign_stack(deck, stacks.definition)
                continue
            for plain_id, entries in unknown.items():
                if deck.cards_named(plain_id):
                    yield _too_many_copies(stacks, deck, plain_id, entries)
                else:
                    meant = _card_meant(stacks, deck, plain_id, entries) if len(unknown) <= _MOST_SEARCHES else None
                    yield _unknown_card(stacks, deck, plain_id, entries, meant)


def _unknown_entries(deck: Deck) -> dict[str, _Entries]:
    """The entries that name nothing, by the card that they are copies of."""
    unknown: dict[str, _Entries] = {}
    for position, card_id in deck.ids_by_position.items():
        if not deck.has_card(card_id):
            unknown.setdefault(split_copy_number(card_id)[0], {})[position] = card_id
    return unknown


def _knows_every_card(mod: Mod, deck: Deck) -> bool:
    """Whether a card that we do not find is really not the deck's, and not just hidden by a fault."""
    if deck.definition_id and not deck.sidecar and not mod.index.knows_every("deck"):
        return False
    return not any("card" in definition.file.index.obscured_kinds for definition in deck.definitions)


def _foreign_stack(deck: Deck, definition: Definition) -> Problem:
    document, stack_pointer = deck.file.document, deck.pointer + STACK

    def refill() -> list[Edit]:
        fresh = fresh_deck(definition, face_down=deck.lies_face_down)
        return put(document, stack_pointer, fresh.cards) + put(document, deck.pointer + STACK_COUNT, fresh.stack_count)

    message = (
        "No card of its stack is one of the deck's."
        f" Fill the stack with the deck's own: {listed(list(definition.cards), 'and', most=3)}."
    )
    fix = edit_fix("Replace the stack with all the deck's cards", deck.file, refill)
    return Problem(deck.file.path, At(stack_pointer), message, [fix])


def _too_many_copies(stacks: Stacks, deck: Deck, plain_id: str, entries: _Entries) -> Problem:
    card = max(deck.cards_named(plain_id), key=lambda card: card.copies)
    _, number = split_copy_number(next(iter(entries.values())))
    message = (
        f"Its stack holds a copy too many. The deck has {quote(plain_id)} {times(card.copies)}, so there may be no"
        f' copy {number}. Take it off the stack, or raise "count" of that card.'
    )
    taken = stacks.taken_for(deck)
    free = [card_id for card_id in card.ids_of_copies if card_id not in taken]
    renumbering = _renaming(deck, dict(zip(entries, free, strict=False)), evident=len(free) == len(entries))
    fixes = [renumbering] if len(free) >= len(entries) else []
    # Only a hint, since the table may well drop the number without a look at `count`.
    return Problem(deck.file.path, _first(deck, entries), message, [*fixes, _removal(deck, entries)], "hint")


def _card_meant(stacks: Stacks, deck: Deck, plain_id: str, entries: _Entries) -> str | None:
    """The card that has this id as its label, or a slip away from it, and whose copies are not on the table yet."""
    taken = stacks.taken_for(deck)

    def is_free(card_id: str) -> bool:
        copies = _as_copies_of(card_id, plain_id, entries).values()
        return taken.isdisjoint(copies) and all(map(deck.has_card, copies))

    labels = {card_id: card.label for one in deck.definitions for card_id, card in one.cards.items()}
    free = list(filter(is_free, labels))
    labelled = [card_id for card_id in free if labels[card_id] == plain_id]
    return labelled[0] if len(labelled) == 1 else sure_slip_of(plain_id, free)


def _unknown_card(stacks: Stacks, deck: Deck, plain_id: str, entries: _Entries, meant: str | None) -> Problem:
    # A card that both the file and the copy lack was deleted on purpose, unless it may stand for one that is left out.
    was_deleted = len(deck.definitions) == 2 and not stacks.left_out
    advice = "Take it off the stack, or add it to the deck."
    fixes = [_removal(deck, entries)._replace(evident=was_deleted)]
    if meant:
        label = deck.cards_named(meant)[0].label
        advice = f"Did you mean {quote(meant)} ({quote(label)})?" if label else f"Did you mean {quote(meant)}?"
        fixes.insert(0, _renaming(deck, _as_copies_of(meant, plain_id, entries), evident=True))
    copies = f", in {len(entries):,} copies" if len(entries) > 1 else ""
    message = f"Its stack holds a card that the deck does not have: {quote(plain_id)}{copies}. {advice}"
    return Problem(deck.file.path, _first(deck, entries), message, fixes)


def _as_copies_of(card_id: str, plain_id: str, entries: _Entries) -> _Entries:
    """The entries with another card in place of `plain_id`. Each keeps its copy's number."""
    return {position: card_id + old.removeprefix(plain_id) for position, old in entries.items()}


def _first(deck: Deck, entries: _Entries) -> At:
    return At(deck.id_pointer(min(entries)))


def _renaming(deck: Deck, new_ids: _Entries, *, evident: bool) -> Fix:
    title = f"Change to {listed(list(new_ids.values()), 'and', most=2)}"
    return edit_fix(title, deck.file, lambda: restacking(deck, renamed=new_ids), evident=evident)


def _removal(deck: Deck, entries: _Entries) -> Fix:
    title = f"Take {listed(list(entries.values()), 'and', most=2)} off the stack"
    return edit_fix(title, deck.file, lambda: restacking(deck, removed=entries.keys()))
