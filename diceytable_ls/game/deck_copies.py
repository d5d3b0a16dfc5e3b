"""Where the setup's copy of a deck disagrees with its sidecar, and the edits that bring the copy up to date."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from diceytable_ls.game.decks import SIDECAR_ONLY_KEYS, Definition
from diceytable_ls.schemas.field import Field
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.syntax.rewrite import add_items, put, remove_children
from diceytable_ls.text.edits import Edit

_EXTRA_SHEETS = "extraFaceSheets"
# A card's source image is a record for the platform's editor. No player loads it, and it is often stale.
_CARD_SOURCE = "assetPath"


class Difference(NamedTuple):
    """A place where the copy and the sidecar disagree.

    A value that is None is absent on that side. Each pointer starts at its own definition.
    """

    copy_pointer: Pointer
    in_copy: Any
    sidecar_pointer: Pointer
    in_sidecar: Any


def piles_among(copies: Sequence[Definition], sidecar: Definition) -> list[Definition]:
    """The copies that share out the sidecar's cards, each listing only its own. They are not merely out of date."""
    whole = _card_counts(sidecar)
    parts = {copy: counts for copy in copies if (counts := _card_counts(copy)) and not counts >= whole}
    # Of two outdated copies, the later one has all the cards of the earlier. Two piles each have cards of their own.
    differ = any(not (one <= other or other <= one) for one, other in combinations(parts.values(), 2))
    return list(parts) if differ or sum(parts.values(), Counter()) == whole else []


def _card_counts(definition: Definition) -> Counter[str]:
    return Counter({card_id: card.copies for card_id, card in definition.cards.items()})


def differences(copy: Definition, sidecar: Definition, *, is_pile: bool = False) -> list[Difference]:
    """Where the two disagree. A key that the copy leaves out is no difference.

    A card that it lacks is one, and so is a card's `count`, unless the copy is a pile.
    """
    not_compared = {"definitionId", *SIDECAR_ONLY_KEYS}
    # Such a sidecar says nothing of the cards, and an update would delete their only definition.
    if not sidecar.cards:
        not_compared.add("cards")
    copied = {key: value for key, value in copy.value.items() if key not in not_compared}
    found = _compare(Difference((), copied, (), sidecar.value), sidecar.file.field)
    return [difference for difference in found if not (is_pile and _is_in_number_of_cards(difference))]


def _is_in_number_of_cards(difference: Difference) -> bool:
    pointer = difference.copy_pointer
    return pointer[0] == "cards" and (len(pointer) == 1 or pointer[2:] == ("count",))


def updating_edits(copy: Definition, sidecar: Definition, found: Sequence[Difference]) -> list[Edit]:
    """Edits that give the copy the sidecar's values at these differences. The rest of it stays as it is."""
    document = copy.file.document
    edits: list[Edit] = []
    added_items: dict[Pointer, list[Any]] = {}
    removed_steps: dict[Pointer, set[str | int]] = {}
    for difference in found:
        pointer = copy.pointer + difference.copy_pointer
        if difference.in_copy is None:
            added_items.setdefault(pointer, []).append(difference.in_sidecar)
        elif difference.in_sidecar is None:
            removed_steps.setdefault(pointer[:-1], set()).add(pointer[-1])
        else:
            edits += put(document, pointer, difference.in_sidecar)
    for pointer, items in added_items.items():
        edits += add_items(document, pointer, items)
    for pointer, steps in removed_steps.items():
        parent = document.node(pointer)
        positions = {position for position, (step, _) in enumerate(document.steps(parent)) if step in steps}
        edits += remove_children(document, parent, positions)
    # The cards that the copy gains may have their pictures there.
    if sidecar.value.get(_EXTRA_SHEETS) and copy.value.get(_EXTRA_SHEETS) is None:
        edits += put(document, (*copy.pointer, _EXTRA_SHEETS), sidecar.value[_EXTRA_SHEETS])
    return edits


def counting_edits(copy: Definition, sidecar: Definition) -> list[Edit]:
    """Edits that write each `count` that the copy leaves out, where it would otherwise lack copies of a card."""
    document, edits = copy.file.document, []
    for card_id, card in copy.cards.items():
        copies = sidecar.cards[card_id].copies if card_id in sidecar.cards else 1
        if copies > 1 and document.get(*card.pointer, "count") is None:
            edits += put(document, (*card.pointer, "count"), copies)
    return edits


def _compare(pair: Difference, field: Field) -> Iterator[Difference]:
    """Narrows a pair of values down to the places where they differ, if they do."""
    if pair.in_copy == pair.in_sidecar:
        return
    if isinstance(pair.in_copy, dict) and isinstance(pair.in_sidecar, dict):
        yield from _compare_objects(pair, field)
    elif isinstance(pair.in_copy, list) and isinstance(pair.in_sidecar, list):
        yield from _compare_lists(pair, field)
    else:
        yield pair


def _compare_objects(pair: Difference, field: Field) -> Iterator[Difference]:
    for key, in_copy in pair.in_copy.items():
        in_sidecar = pair.in_sidecar.get(key)
        if in_copy == in_sidecar or in_copy is None or (key == _CARD_SOURCE and key in field.properties):
            continue
        if in_sidecar is None and _says_nothing(in_copy, field.child(key)):
            continue
        members = Difference((*pair.copy_pointer, key), in_copy, (*pair.sidecar_pointer, key), in_sidecar)
        yield from _compare(members, field.child(key))


def _says_nothing(value: Any, field: Field) -> bool:
    """Whether it only spells out what the sidecar may mean by leaving the key out, as `"count": 1` does."""
    return value in ([], {}, "") or (field.has_default and value == field.usual)


def _compare_lists(pair: Difference, field: Field) -> Iterator[Difference]:
    in_copy, in_sidecar = _positions_by_id(pair.in_copy, field), _positions_by_id(pair.in_sidecar, field)
    # Cards go by their ids, in whatever order. Sheets, and items that lack an id of their own, go by position.
    if len(in_copy) < len(pair.in_copy) or len(in_sidecar) < len(pair.in_sidecar):
        in_copy = {position: position for position in range(len(pair.in_copy))}
        in_sidecar = {position: position for position in range(len(pair.in_sidecar))}
    # A null item would read as an absent one, so such a list differs as a whole.
    if in_copy.keys().isdisjoint(in_sidecar) or None in pair.in_copy or None in pair.in_sidecar:
        yield pair
        return
    for identity, position in in_copy.items():
        item, pointer = pair.in_copy[position], (*pair.copy_pointer, position)
        if identity in in_sidecar:
            other = in_sidecar[identity]
            items = Difference(pointer, item, (*pair.sidecar_pointer, other), pair.in_sidecar[other])
            yield from _compare(items, field.child(position))
        else:
            yield Difference(pointer, item, pair.sidecar_pointer, None)
    for identity, position in in_sidecar.items():
        if identity not in in_copy:
            yield Difference(pair.copy_pointer, None, (*pair.sidecar_pointer, position), pair.in_sidecar[position])


def _positions_by_id(items: list[Any], field: Field) -> dict[str | int, int]:
    ids = (item.get(field.identity) if isinstance(item, dict) else None for item in items)
    return {item_id: position for position, item_id in enumerate(ids) if isinstance(item_id, str)}
