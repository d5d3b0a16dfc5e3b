"""A change or a clash in the author's words."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from diceytable_ls.compare.diff import AXES, Change, Kind, is_vector
from diceytable_ls.compare.grouping import offset_of, rounded
from diceytable_ls.compare.merge import Clash
from diceytable_ls.compare.places import Item, Place, without_indexes
from diceytable_ls.schemas.field import UNKNOWN
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.edits import shared_ends
from diceytable_ls.text.quoting import clip, printable, to_json
from diceytable_ls.text.wording import counted

_LONGEST_VALUE = 80
_LONGEST_NAME = 160
# How much of their common start two long strings show before they differ.
_LEAD_IN = 20
_UUID = re.compile("([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# A string that cannot be taken for anything else, and so needs no quotes in a sentence about many items.
_PLAIN_WORD = re.compile("(?!true$|false$|null$)[a-z]+")
_VERBS = {"position": "moved", "rotation": "turned", "scale": "scaled", "size": "resized"}
# An item that no schema has a noun for is called by the key of its list, in the singular. These keys need another word.
_NOUNS = {
    "deltas": "variant",
    "sceneScriptIds": "scene script",
    "uiLayoutIds": "shown UI layout",
    "allowed": "capability",
}
_ANY_NOUN = "item"
# These keys only group others, so they are left out where we name an item's field or say what holds the item.
_SILENT_KEYS = ("room", "variants", "scene", "metadata", "customDeck", "capabilities")


class Wording(NamedTuple):
    """Puts changes and clashes into sentences.

    A mod's own text passes through `literal`. In Markdown that makes it a code span, which needs no quotes.
    """

    literal: Callable[[str], str] = printable
    quotes: str = "'"
    # The name to say in place of each id that a value may refer to.
    names: Mapping[str, str] = {}

    def change(self, change: Change) -> str:
        """A sentence such as "Rook moved from (0.5, 0, 1) to (0.75, 0, 1)"."""
        place, kind = change.place, change.kind
        if kind is Kind.REORDERED or place.is_item or place.field.is_script:
            return self.without_values(change)
        if kind is Kind.CHANGED:
            return self._from_old_to_new(change)
        value = self._value_at(place, change.value)
        if isinstance(place.pointer[-1], int):
            the_list = self._subject(_list_holding(place))
            what = f"{the_list} {'gained' if kind is Kind.ADDED else 'lost'} {value}"
        else:
            what = f"{self._subject(place)} {'set to' if kind is Kind.ADDED else 'removed, was'} {value}"
        return what + self._whereabouts(place)

    def without_values(self, change: Change) -> str:
        """A sentence that names the change and no value, such as "description changed"."""
        return f"{self._subject(change.place)} {change.kind}{self._whereabouts(change.place)}"

    def _from_old_to_new(self, change: Change) -> str:
        place = change.place
        old, new = _shortened(change.old, change.new)
        from_to = f"from {self._value_at(place, old)} to {self._value_at(place, new)}"
        if place.item and (verb := _verb_for(change)):
            return f"{self._item(place.item)} {verb} {from_to}{self._whereabouts(place, with_spot=not change.is_move)}"
        return f"{self._subject(place)} changed {from_to}{self._whereabouts(place)}"

    def shared_change(self, changes: Sequence[Change], which: str) -> str:
        """One sentence for the same change to many items, such as "16 pieces: material set to wood (`which`)"."""
        first, place = changes[0], changes[0].place
        items = _counted_items(changes)
        surroundings = {", ".join(self._surroundings(change.place)) for change in changes}
        if len(surroundings) == 1 and (where := surroundings.pop()):
            items += " " + where
        if place.is_item:
            return f"{items} {first.kind}: {which}"
        if offset := offset_of(first):
            return f"{items} moved by {self._value(offset)} ({which})"
        is_word = isinstance(first.value, str) and _PLAIN_WORD.fullmatch(first.value) and not place.field.refers
        value = self.literal(clip(first.value, _LONGEST_VALUE)) if is_word else self._value_at(place, first.value)
        if first.is_string_in_set:
            what = f"{self._path(place.below_item[:-1])} {'gained' if first.kind is Kind.ADDED else 'lost'} {value}"
        else:
            what = self._field(place, place.below_item)
            what += " removed" if first.kind is Kind.REMOVED else f" set to {value}"
        return f"{items}: {what} ({which})"

    def item_names(self, changes: Sequence[Change], most: int | None) -> str:
        """The names of the changed items. Where only some of one name are among them, their ids say which."""
        by_name: dict[str, list[Item]] = {}
        for item in (change.place.items[-1] for change in changes):
            by_name.setdefault(item.name or _short_id(item), []).append(item)
        shown = list(by_name.items())[:most]
        parts = []
        for name, items in shown:
            part = self.literal(clip(name, _LONGEST_NAME)) + (f" \xd7{len(items):,}" if len(items) > 1 else "")
            if ids := [self.literal(_short_id(one)) for one in items if len(items) < one.namesakes and one.identity]:
                part += f" with id {' / '.join(ids[:most])}{' / …' if ids[:most] != ids else ''}"
            parts.append(part)
        rest = len(changes) - sum(len(items) for _, items in shown)
        return ", ".join(parts) + (f" and {rest:,} more" if rest else "")

    def clash(self, clash: Clash) -> str:
        """A sentence such as 'Rook: color is "red" in ours, and "blue" in theirs.'"""
        ours, theirs = map(self._value, _shortened(clash.ours, clash.theirs))
        cause = clash.cause.value.format(ours=ours, theirs=theirs)
        return f"{self._subject(clash.place)}{self._whereabouts(clash.place)} {cause}."

    def set_change(self, changes: Sequence[Change], most: int | None) -> str:
        """One sentence for the strings that a set gained, or lost."""
        first = changes[0]
        values = [change.value for change in changes]
        names = [self.literal(clip(value, _LONGEST_NAME)) for value in values[:most]]
        rest = f" and {len(values) - len(names):,} more" if len(names) < len(values) else ""
        what = f"{len(values):,} {_plural(_noun_at(first.pointer), len(values))} {first.kind}"
        if _noun_at(first.pointer) == _ANY_NOUN:
            what = f"{self._subject(_list_holding(first.place))}: {what}"
        elif first.place.items:
            what = f"{self._item(first.place.items[-1])}: {what}"
        return f"{what}: {', '.join(names)}{rest}{self._whereabouts(first.place)}"

    def more(self, changes: Sequence[Change]) -> str:
        """One sentence for the changes that are left over from a long run, such as "… and 20 more pieces moved"."""
        first, place = changes[0], changes[0].place
        if verb := first.kind if place.is_item else _verb_for(first):
            return f"… and {_counted_items(changes, 'more ')} {verb}"
        keys = without_indexes(place.below_item)
        if place.item and keys:
            return f"… and {_counted_items(changes, 'more ')}: {self._field(place, keys)} changed"
        return f"… and {counted(len(changes), 'more change')} to {self._path(keys) if keys else 'the list'}"

    def quoted(self, name: str) -> str:
        return self.quotes + self.literal(clip(name, _LONGEST_NAME)) + self.quotes

    def _value(self, value: Any) -> str:
        if is_vector(value):
            axes = [axis for axis in AXES if axis in value]
            if axes == list(AXES[: len(axes)]):
                return f"({', '.join(_number(value[axis]) for axis in axes)})"
        if type(value) in (int, float):
            return clip(_number(value), _LONGEST_VALUE)
        return self.literal(clip(to_json(value, spaced=True), _LONGEST_VALUE))

    def _value_at(self, place: Place, value: Any) -> str:
        """The value, or the name of what it refers to."""
        if place.field.refers and isinstance(value, str) and value in self.names:
            return self.quoted(self.names[value])
        return self._value(value)

    def _subject(self, place: Place) -> str:
        """The start of a sentence about the place: its item, its field, or both, as in "Rook: color"."""
        below = place.below_item
        if not place.items:
            return self._field(place, below) if below else "The whole file"
        if not below:
            return self._item(place.items[-1], with_noun=True)
        return f"{self._item(place.items[-1])}: {self._field(place, below)}"

    def _field(self, place: Place, way: Pointer) -> str:
        """The author's word for a field, such as "back picture". Without one, or inside a list, the way to it."""
        if place.field.noun and way == without_indexes(way):
            return place.field.noun
        while place.items and len(way) > 1 and way[0] in _SILENT_KEYS:
            way = way[1:]
        return self._path(way)

    def _item(self, item: Item, *, with_noun: bool = False) -> str:
        """The item's noun and name, such as "Light 'Sun'". Unless `with_noun`, a piece goes by its name alone."""
        if item.is_piece and item.name and not with_noun:
            return self.literal(clip(item.name, _LONGEST_NAME))
        noun = _noun_of(item)
        return f"{noun[0].upper()}{noun[1:]} {self.quoted(item.name or str(item.identity))}"

    def _whereabouts(self, place: Place, *, with_spot: bool = True) -> str:
        """What tells the innermost item from others like it: its id, where it stands, and what holds it."""
        notes = []
        if (item := place.item) and item.namesakes > 1:
            if item.identity is not None:
                notes.append(f"id {self.literal(_short_id(item))}")
            # An author can find a piece by its spot, and may never have seen its id.
            if with_spot and is_vector(spot := item.value.get("position")):
                notes.append(f"at {self._value(rounded(spot))}")
        notes += self._surroundings(place)
        return f" ({', '.join(notes)})" if notes else ""

    def _surroundings(self, place: Place) -> list[str]:
        """What holds the innermost item, such as "in Seat 'red'"."""
        if not place.items:
            return []
        *outer, item = place.items
        way = item.pointer[len(outer[-1].pointer) if outer else 0 : -2]
        way = tuple(step for step in way if step not in _SILENT_KEYS)
        holders = [self._item(holder, with_noun=True) for holder in reversed(outer)]
        return [f"in {holder}" for holder in ([self._path(way), *holders] if way else holders)]

    def _path(self, steps: Pointer) -> str:
        text = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
        return self.literal(clip(text, _LONGEST_NAME))


def _list_holding(place: Place) -> Place:
    return place._replace(field=UNKNOWN, pointer=place.pointer[:-1])


def _verb_for(change: Change) -> str | None:
    """The verb for a change to an item's position, rotation or size, such as "moved". None for any other change."""
    below = change.place.below_item
    return _VERBS.get(str(below[0])) if change.place.items and len(below) == 1 and change.is_of_vector else None


def _counted_items(changes: Sequence[Change], adjective: str = "") -> str:
    """How many items the changes are to, such as "16 pieces"."""
    count = len({change.place.items[-1].pointer for change in changes})
    return f"{count:,} {adjective}{_plural(_noun_of(changes[0].place.items[-1]), count)}"


def _noun_of(item: Item) -> str:
    return item.noun or _noun_at(item.pointer)


def _noun_at(pointer: Pointer) -> str:
    """What to call an item, going by the key of the list that holds it."""
    key = str(pointer[-2]) if len(pointer) > 1 else ""
    if key in _NOUNS:
        return _NOUNS[key]
    if not re.fullmatch("[A-Za-z]+s", key):
        return _ANY_NOUN
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", key).lower()
    return re.sub("ie$", "y", words.removesuffix("s"))


def _plural(noun: str, count: int) -> str:
    if count == 1:
        return noun
    return "dice" if noun == "die" else re.sub("(?<![aeiou])y$", "ie", noun) + "s"


def _short_id(item: Item) -> str:
    """The item's id. Of a UUID the start is enough to search for."""
    return clip(_UUID.sub(r"\1", str(item.identity)), _LONGEST_VALUE)


def _number(number: float) -> str:
    return repr(number).removesuffix(".0").replace("e-0", "e-")


def _shortened(old: Any, new: Any) -> tuple[Any, Any]:
    """Two versions of a value, as short as they can be while they still look different."""
    if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) >= _LONGEST_VALUE:
        start = shared_ends(old, new)[0] - _LEAD_IN
        return ("…" + old[start:], "…" + new[start:]) if start > 0 else (old, new)
    if is_vector(old) and is_vector(new):
        short_old, short_new = rounded(old), rounded(new)
        if short_old != short_new:
            return short_old, short_new
    return old, new
