"""A three-way merge of JSON by identity. It never guesses: what both sides changed, differently, is a conflict."""

from collections import Counter
from enum import Enum
from typing import Any, NamedTuple

from diceytable_ls.compare.diff import differ, is_vector
from diceytable_ls.compare.markers import Choice, Merged, Settled, Side, Unsettled, chosen, marked_lines
from diceytable_ls.compare.matching import Key, item_keys, same
from diceytable_ls.compare.ordering import agreed_order, also_in, full_order, sorted_like
from diceytable_ls.compare.places import Place
from diceytable_ls.compare.splicing import Excerpt, Frame, Layout, Opened, opened
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import Style
from diceytable_ls.text.edits import shared_ends

# Stands for the base version of a value that is new. None cannot, since it is JSON's null.
ABSENT: Any = object()


class Cause(Enum):
    """Why two changes cannot both be kept. Each value is the end of a sentence about the place."""

    TWO_VALUES = "is {ours} in ours, and {theirs} in theirs"
    ADDED_TWICE = "is added on both sides, with different content"
    SCRIPT_CHANGED_TWICE = "is edited on both sides, and only the platform can compile a merged script"
    WE_REMOVED = "is removed in ours, and changed in theirs"
    THEY_REMOVED = "is changed in ours, and removed in theirs"
    REORDERED_TWICE = "is put in another order on each side"
    UNMATCHED_ITEMS = "is changed on both sides, in items that have no id of their own to match them by"


class Clash(NamedTuple):
    """One conflict: its cause, its place, and each side's value where the cause names them."""

    cause: Cause
    place: Place
    ours: Any = None
    theirs: Any = None


class MergedText(NamedTuple):
    """The result of a merge. The text has markers around each clash."""

    text: str
    clashes: list[Clash]


def merge_documents(base: Document, ours: Document, theirs: Document, field: Field) -> MergedText:
    """The merge of three valid documents: our text with their changes, and with markers where the two clash."""
    style = Style.of(ours.text)
    layout = Layout(style, None if style.indent is None else "")
    start, our_root, ending = _split(ours)
    merger = _Merger()
    merged = merger.both(base.value, our_root, _split(theirs)[1], Place(field), layout)
    if isinstance(merged, Settled):
        return MergedText(start + merged.text + ending, [])
    if isinstance(merged, Choice):  # The last line is a marker.
        ending = style.line_break
    return MergedText(style.line_break.join(marked_lines(merged, layout.indent)) + ending, merger.clashes)


class _Merger:
    """Walks the three versions together, and collects the clashes on its way."""

    def __init__(self) -> None:
        self.clashes: list[Clash] = []

    def both(self, base: Any, ours: Excerpt, theirs: Excerpt, place: Place, layout: Layout) -> Merged:
        """Merges a value that both sides have."""
        our_value, their_value, field = ours.value, theirs.value, place.field
        if ours.text == theirs.text or same(their_value, base) or same(their_value, our_value):
            return _kept(ours)
        if sides := _both_opened(ours, theirs):
            if type(base) is type(our_value):
                # A vector is never put together from both sides. But if only they changed it, it is opened like any
                # other container, so that its untouched numbers keep our bytes.
                is_atomic = field.is_atomic or is_vector(base)
                if not (is_atomic and differ(base, our_value, field) and differ(base, their_value, field)):
                    return self._container(base, *sides, place, layout)
            elif base in (ABSENT, None) and (merged := self._started_by_both(*sides, place, layout)):
                return merged
        if not differ(base, our_value, field):
            return Settled(ours.label + layout.value(theirs), ours.gap)
        if not differ(base, their_value, field) or not differ(our_value, their_value, field):
            return _kept(ours)
        cause = Cause.ADDED_TWICE if base is ABSENT and place.is_item else Cause.TWO_VALUES
        self.clashes.append(Clash(cause, place, our_value, their_value))
        return Choice([ours.with_label], [theirs.with_label])

    def _either(
        self, base: Any, ours: Excerpt | None, theirs: Excerpt | None, place: Place, layout: Layout
    ) -> Merged | None:
        """Merges a value that one side may lack. None if the merged file lacks it too."""
        if ours and theirs:
            return self.both(base, ours, theirs, place, layout)
        only = ours or theirs
        assert only
        if base is ABSENT:
            return _kept(only) if ours else Settled(layout.label(only) + layout.value(only))
        if not differ(base, only.value, place.field):
            return None
        self.clashes.append(Clash(Cause.THEY_REMOVED if ours else Cause.WE_REMOVED, place))
        return Choice([only.with_label], []) if ours else Choice([], [only.with_label])

    def _started_by_both(self, ours: Opened, theirs: Opened, place: Place, layout: Layout) -> Merged | None:
        """Merges a container that the base lacks as if it had been empty there. None where that would be a guess.

        That is right for a field that was left out or null, such as `physics`, but not for a new item.
        """
        if not ours.whole.label or place.is_item or place.field is UNKNOWN or place.field.is_atomic:
            return None
        if isinstance(ours.whole.value, list):
            return self._container([], ours, theirs, place, layout)
        # If two new objects disagree anywhere, the author has to choose between them whole.
        trial = _Merger()._container({}, ours, theirs, place, layout)
        return trial if isinstance(trial, Settled) else None

    def _container(self, base: Any, ours: Opened, theirs: Opened, place: Place, layout: Layout) -> Merged:
        """Merges an object or a list child by child."""
        frame = Frame(ours, layout)
        merge_children = self._members if isinstance(base, dict) else self._items
        children = merge_children(base, ours, theirs, place, frame.inner)
        settled = [child for child in children if isinstance(child, Settled)]
        if len(settled) < len(children):
            return Unsettled(ours.whole.label, frame.brackets, children)
        return Settled(ours.whole.label + frame.fill(settled), ours.whole.gap)

    def _members(self, base: Any, ours: Opened, theirs: Opened, place: Place, layout: Layout) -> list[Merged]:
        """Merges the members of an object, which are matched by their keys."""
        our_members = dict(zip(map(Key, ours.whole.value), ours.children, strict=True))
        their_members = dict(zip(map(Key, theirs.whole.value), theirs.children, strict=True))
        parts: dict[Key, Merged] = {}
        disputed_code = _disputed_code(base, ours.whole.value, theirs.whole.value, place.field)
        if disputed_code:
            self.clashes.append(Clash(Cause.SCRIPT_CHANGED_TWICE, place))
            parts[disputed_code[0]] = Choice(_texts(our_members, disputed_code), _texts(their_members, disputed_code))
        for key in our_members | their_members:
            our_member, their_member = our_members.get(key), their_members.get(key)
            if key in disputed_code:
                continue
            if our_member and their_member and our_member.text == their_member.text:
                parts[key] = _kept(our_member)  # Nearly all are like this, and a Place for each is slow.
                continue
            base_member = base.get(key.text, ABSENT)
            if part := self._either(base_member, our_member, their_member, place.of_member(key.text), layout):
                parts[key] = part
        our_keys, their_keys = list(our_members), list(their_members)
        order = full_order(also_in(our_keys, their_keys), our_keys, their_keys, parts)
        return [parts[key] for key in order if key in parts]

    def _items(self, base: Any, ours: Opened, theirs: Opened, place: Place, layout: Layout) -> list[Merged]:
        """Merges the items of a list, and then their order."""
        field = place.field
        base_keys, our_keys, their_keys = item_keys(field, base, ours.whole.value, theirs.whole.value)
        base_items = dict(zip(base_keys, base, strict=True))
        our_items = dict(zip(our_keys, ours.children, strict=True))
        their_items = dict(zip(their_keys, theirs.children, strict=True))
        values = {key: item.value for key, item in (our_items | their_items).items()}
        is_plain_set = field.is_set and not any(isinstance(value, dict | list) for value in values.values())
        # If both sides changed items that have no id, we cannot tell which of ours is which of theirs.
        is_unmatched = not is_plain_set and _both_changed_items_without_id(base_keys, our_keys, their_keys)

        names = Counter(map(human_name, values.values()))
        parts: dict[Key, Merged] = {}
        for index, (key, value) in enumerate(values.items()):
            # An unmatched item must not be dropped as deleted, since the other side may only have edited it.
            base_item = ABSENT if is_unmatched and key.is_content else base_items.get(key, ABSENT)
            item_place = place.of_item(value, index, index, names)
            if part := self._either(base_item, our_items.get(key), their_items.get(key), item_place, layout):
                parts[key] = part

        shared = agreed_order(base_keys, our_keys, their_keys)
        if shared is None and field.is_set:
            shared = also_in(our_keys, their_keys)
        if shared is None or is_unmatched:
            self.clashes.append(Clash(Cause.UNMATCHED_ITEMS if is_unmatched else Cause.REORDERED_TWICE, place))
            return _choice_of_orders(parts, our_keys, their_keys, is_unmatched=is_unmatched)
        order = full_order(shared, our_keys, their_keys, parts)
        if field.is_set:
            order = sorted_like(order, values, ours.whole.value, theirs.whole.value)
        return [parts[key] for key in order]


def _kept(ours: Excerpt) -> Settled:
    return Settled(ours.with_label, ours.gap)


def _split(document: Document) -> tuple[str, Excerpt, str]:
    """The whitespace before the document's value, the value, and the whitespace after it."""
    assert document.root
    text, (start, end) = document.text, document.root.span
    return text[:start], Excerpt(document.value, text[start:end]), text[end:]


def _both_opened(ours: Excerpt, theirs: Excerpt) -> tuple[Opened, Opened] | None:
    """Both values taken apart, if they are two objects or two lists."""
    if type(ours.value) is not type(theirs.value) or not isinstance(ours.value, dict | list):
        return None
    our_parts, their_parts = opened(ours), opened(theirs)
    return (our_parts, their_parts) if our_parts and their_parts else None


def _disputed_code(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any], field: Field) -> list[Key]:
    """The keys `source` and `compiled`, if both sides changed a script. The two then make one conflict together."""
    keys = [key for key, child in field.properties.items() if child.is_script and (key in ours or key in theirs)]
    base_code, our_code, their_code = ([version.get(key) for key in keys] for version in (base, ours, theirs))
    is_settled = same(our_code, base_code) or same(their_code, base_code) or same(our_code, their_code)
    return [] if is_settled else list(map(Key, keys))


def _texts(members: dict[Key, Excerpt], keys: list[Key]) -> list[str]:
    return [members[key].with_label for key in keys if key in members]


def _both_changed_items_without_id(*versions: list[Key]) -> bool:
    base, ours, theirs = ([key for key in keys if key.is_content] for keys in versions)
    return ours != base and theirs != base and ours != theirs


def _choice_of_orders(
    parts: dict[Key, Merged], our_keys: list[Key], their_keys: list[Key], *, is_unmatched: bool
) -> list[Merged]:
    """One conflict over the stretch where the two lists disagree. Both choices hold all that merged cleanly."""

    def order_for(keys: list[Key], other_keys: list[Key]) -> list[Key]:
        """The merged list in one side's order. Of the unmatched items, it has only that side's."""
        kept = set(parts)
        if is_unmatched:
            kept -= {key for key in other_keys if key.is_content}.difference(keys)
        return full_order(also_in(keys, other_keys), keys, other_keys, kept)

    ours, theirs = order_for(our_keys, their_keys), order_for(their_keys, our_keys)
    head, tail = shared_ends(ours, theirs)
    choice = Choice(
        chosen([parts[key] for key in ours[head : len(ours) - tail]], Side.OURS),
        chosen([parts[key] for key in theirs[head : len(theirs) - tail]], Side.THEIRS),
    )
    return [*(parts[key] for key in ours[:head]), choice, *(parts[key] for key in ours[len(ours) - tail :])]
