"""A change or a clash in the author's words."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from diceytable_ls.compare.diff import AXES, Change, Item, Kind, Place, is_vector
from diceytable_ls.compare.matching import agreeing_length
from diceytable_ls.compare.merge import Cause, Clash
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import clip, printable, to_json
from diceytable_ls.text.wording import counted

_LONGEST_VALUE = 80
_LONGEST_NAME = 160
# How much of their common start two long strings show before they differ.
_LEAD_IN = 20
_DECIMALS = 6
_VERBS = {"position": "moved", "rotation": "turned", "scale": "scaled", "size": "resized"}
# By the key of their list. The rest are that key in the singular.
_NOUNS = {
    "objects": "piece",
    "deltas": "variant",
    "seatZones": "seat",
    "packRefs": "pack",
    "sceneScriptIds": "scene script",
    "uiLayouts": "UI layout",
    "uiLayoutIds": "shown UI layout",
    "aiModels": "AI model",
    "allowed": "capability",
    "dice": "die",
}
_ANY_NOUN = "item"
# On the way to a list, these tell an author nothing that its noun does not.
_SILENT_KEYS = ("room", "variants", "scene", "metadata", "capabilities")


class Wording(NamedTuple):
    """A mod's own text passes through `literal`. In Markdown that makes it a code span, which needs no quotes."""

    literal: Callable[[str], str] = printable
    quotes: str = "'"

    def change(self, change: Change) -> str:
        place, kind = change.place, change.kind
        if kind is Kind.CHANGED and not place.field.is_script:
            return self._from_old_to_new(change)
        if kind is Kind.REORDERED or place.is_item or place.field.is_script:
            what = f"{self._subject(place)} {kind}"
        elif isinstance(place.pointer[-1], int):
            the_list = self._subject(place._replace(pointer=place.pointer[:-1]))
            what = f"{the_list} {'gained' if kind is Kind.ADDED else 'lost'} {self.value(change.value)}"
        else:
            verb = "set to" if kind is Kind.ADDED else "removed, was"
            what = f"{self._subject(place)} {verb} {self.value(change.value)}"
        return what + self._whereabouts(place)

    def _from_old_to_new(self, change: Change) -> str:
        place = change.place
        old, new = _shortened(change.old, change.new)
        from_to = f"from {self.value(old)} to {self.value(new)}"
        if isinstance(old, str) and isinstance(new, str) and normalize("NFKC", old) == normalize("NFKC", new):
            from_to += ", the same in another Unicode form"
        below = _below_item(place)
        if place.items and len(below) == 1 and below[0] in _VERBS and is_vector(change.new):
            # Where a piece stood tells it from its namesakes better than an id does.
            whereabouts = self._whereabouts(place, with_id=below[0] != "position")
            return f"{self._item(place.items[-1])} {_VERBS[str(below[0])]} {from_to}{whereabouts}"
        return f"{self._subject(place)} changed {from_to}{self._whereabouts(place)}"

    def clash(self, clash: Clash) -> str:
        subject = self._subject(clash.place) + self._whereabouts(clash.place)
        match clash.cause:
            case Cause.WE_REMOVED:
                return f"{subject} is removed in ours, and changed in theirs."
            case Cause.THEY_REMOVED:
                return f"{subject} is changed in ours, and removed in theirs."
            case Cause.SCRIPT_CHANGED_TWICE:
                return f"{subject} is edited on both sides, and only the platform can compile a merged script."
            case Cause.REORDERED_TWICE:
                return f"{subject} is put in another order on each side."
            case Cause.UNMATCHED_ITEMS:
                return f"{subject} is changed on both sides, in items that have no id of their own to match them by."
            case Cause.ADDED_TWICE if clash.place.is_item:
                return f"{subject} is added on both sides, with different content."
        ours, theirs = _shortened(clash.ours, clash.theirs)
        return f"{subject} is {self.value(ours)} in ours, and {self.value(theirs)} in theirs."

    def set_change(self, changes: Sequence[Change], most: int | None) -> str:
        """For the strings that one set gained, or lost."""
        first = changes[0]
        values = [change.value for change in changes]
        names = [self.literal(clip(value, _LONGEST_NAME)) for value in values[:most]]
        rest = f" and {len(values) - len(names):,} more" if len(names) < len(values) else ""
        what = f"{len(values):,} {_noun_at(first.pointer, len(values))} {first.kind}"
        if _noun_at(first.pointer) == _ANY_NOUN:
            what = f"{self._subject(first.place._replace(pointer=first.pointer[:-1]))}: {what}"
        elif first.place.items:
            what = f"{self._item(first.place.items[-1])}: {what}"
        return f"{what}: {', '.join(names)}{rest}{self._whereabouts(first.place)}"

    def more(self, changes: Sequence[Change], *, to_one_item: bool) -> str:
        """For the rest of a long run."""
        first, place = changes[0], changes[0].place
        if to_one_item:
            return f"… and {counted(len(changes), 'more change')} to {self._item(place.items[-1])}"
        if place.is_item:
            return f"… and {len(changes):,} more {_noun_at(place.pointer, len(changes))} {first.kind}"
        keys = tuple(step for step in place.pointer if isinstance(step, str))
        return f"… and {counted(len(changes), 'more change')} to {self._path(keys) if keys else 'the list'}"

    def quoted(self, name: str) -> str:
        return self.quotes + self.literal(clip(name, _LONGEST_NAME)) + self.quotes

    def value(self, value: Any) -> str:
        if is_vector(value):
            axes = [axis for axis in AXES if axis in value]
            if axes == list(AXES[: len(axes)]):
                return f"({', '.join(_number(value[axis]) for axis in axes)})"
        if type(value) in (int, float):
            return clip(_number(value), _LONGEST_VALUE)
        return self.literal(clip(to_json(value, spaced=True), _LONGEST_VALUE))

    def _subject(self, place: Place) -> str:
        below = _below_item(place)
        if not place.items:
            return self._path(below) if below else "The whole file"
        if not below:
            return self._item(place.items[-1], with_noun=True)
        return f"{self._item(place.items[-1])}: {self._path(below)}"

    def _item(self, item: Item, *, with_noun: bool = False) -> str:
        """A piece goes by its name alone where the sentence is about something that it did."""
        noun = _noun_at(item.pointer)
        name = item.name or str(item.identity)
        if noun == _NOUNS["objects"] and item.name and not with_noun:
            return self.literal(clip(name, _LONGEST_NAME))
        return f"{noun[0].upper()}{noun[1:]} {self.quoted(name)}"

    def _whereabouts(self, place: Place, *, with_id: bool = True) -> str:
        """What tells the innermost item from others like it: its id, and what holds it."""
        if not place.items:
            return ""
        *outer, item = place.items
        notes = []
        if with_id and item.has_namesake and item.identity is not None:
            notes.append(f"id {self.literal(clip(str(item.identity), _LONGEST_VALUE))}")
        way = item.pointer[len(outer[-1].pointer) if outer else 0 : -2]
        if way := tuple(step for step in way if step not in _SILENT_KEYS):
            notes.append(f"in {self._path(way)}")
        notes += (f"in {self._item(holder, with_noun=True)}" for holder in reversed(outer))
        return f" ({', '.join(notes)})" if notes else ""

    def _path(self, steps: Pointer) -> str:
        text = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
        return self.literal(clip(text, _LONGEST_NAME))


def _noun_at(pointer: Pointer, count: int = 1) -> str:
    """What to call so many items of the list that holds this one."""
    key = str(pointer[-2]) if len(pointer) > 1 else ""
    if key in _NOUNS:
        noun = _NOUNS[key]
    elif re.fullmatch("[A-Za-z]+s", key):
        words = re.sub("(?<=[a-z])(?=[A-Z])", " ", key).lower()
        noun = re.sub("ie$", "y", words.removesuffix("s"))
    else:
        noun = _ANY_NOUN
    if count == 1:
        return noun
    return "dice" if noun == "die" else re.sub("(?<![aeiou])y$", "ie", noun) + "s"


def _below_item(place: Place) -> Pointer:
    return place.pointer[len(place.items[-1].pointer) :] if place.items else place.pointer


def _number(number: float) -> str:
    return repr(number).removesuffix(".0").replace("e-0", "e-")


def _shortened(old: Any, new: Any) -> tuple[Any, Any]:
    """Two versions of a value, as short as they can be while they still look different."""
    if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) >= _LONGEST_VALUE:
        start = agreeing_length(old, new) - _LEAD_IN
        return ("…" + old[start:], "…" + new[start:]) if start > 0 else (old, new)
    if is_vector(old) and is_vector(new):
        short_old, short_new = _rounded(old), _rounded(new)
        if short_old != short_new:
            return short_old, short_new
    return old, new


def _rounded(vector: dict[str, float]) -> dict[str, float]:
    """The physics leaves numbers such as -5.5109105057610103e-17. Adding zero drops the sign of -0.0."""
    return {axis: round(number, _DECIMALS) + 0 for axis, number in vector.items()}
