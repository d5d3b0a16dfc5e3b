"""Completion: turns suggestions into edits that leave the right quotes and commas."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.features.markup import Markup
from diceytable_ls.features.suggestions import Kind, Suggestion, ids_for, values_for
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.starter import starter_manifest
from diceytable_ls.schemas.conventions import USUAL_ENTRY
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.cursor import Slot, slot_at
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, is_one_line
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import printable, to_json

_MOST_ITEMS = 1000


class Item(NamedTuple):
    label: str
    kind: Kind
    span: Span
    # The new text, in two parts, with the cursor to stand between them.
    before_cursor: str
    after_cursor: str
    filter_text: str
    detail: str
    documentation: str
    # The comma that the previous item lacks.
    extra_edits: list[Edit]
    # A number or a flag between the two parts, which a snippet selects so that typing replaces it.
    placeholder: str = ""

    @property
    def text(self) -> str:
        return self.before_cursor + self.placeholder + self.after_cursor

    @property
    def snippet(self) -> str:
        stop = f"${{1:{self.placeholder}}}" if self.placeholder else "$1"
        return stop.join(re.sub(r"[$}\\]", r"\\\g<0>", part) for part in (self.before_cursor, self.after_cursor))


class Completions(NamedTuple):
    items: list[Item]
    is_incomplete: bool = False


def complete(mod: Mod, file: JsonFile, offset: int, markup: Markup) -> Completions:
    if file.kind is FileKind.MANIFEST and (starter := _whole_manifest(mod, file, offset)):
        return Completions([starter])
    slot = slot_at(file.document, offset) if file.kind.schema and not file.document.has_conflict else None
    if slot is None:
        return Completions([])
    if slot.step is None:
        return Completions([*_keys(mod, file, slot, markup), *_manifest_members(mod, file, slot)])
    pointer = (*slot.parent_pointer, slot.step)
    field = file.field.at(pointer)
    current = slot.node.value if slot.node else None
    suggestions = list({to_json(one.value): one for one in values_for(mod, file, pointer, field, current)}.values())
    if isinstance(slot.parent.value, list):
        others = {
            child.value
            for child in file.document.children(slot.parent)
            if child is not slot.node and isinstance(child.value, str)
        }
        suggestions = [one for one in suggestions if not isinstance(one.value, str) or one.value not in others]
    is_incomplete = len(suggestions) > _MOST_ITEMS
    if is_incomplete:
        typed = file.text[slot.span.start : offset].lstrip('"').lower()
        suggestions = [one for one in suggestions if typed in str(one.value).lower()][:_MOST_ITEMS]
    return Completions([_value_item(file, slot, one, markup) for one in suggestions], is_incomplete)


def _whole_manifest(mod: Mod, file: JsonFile, offset: int) -> Item | None:
    """For a file that is empty, or holds only a first word."""
    match = re.fullmatch(r"\ufeff?\s*+(\w*+)\s*", file.text)
    if not match:
        return None
    start, end = match.span(1) if match.start(1) <= offset <= match.end(1) else (offset, offset)
    if match[1] and start == end:
        return None
    return _starter_item(Span(start, end), _starter_text(mod, file))


def _manifest_members(mod: Mod, file: JsonFile, slot: Slot) -> Iterator[Item]:
    """For a file that holds only its braces, which an editor types in pairs."""
    if file.kind is FileKind.MANIFEST and file.document.value == {} and file.document.is_valid:
        members = _starter_text(mod, file)[1:-1]
        yield _starter_item(slot.span, members if is_one_line(file.text) else members.strip())


def _starter_text(mod: Mod, file: JsonFile) -> str:
    manifest = starter_manifest(mod.name, engine=mod.settings.engine)
    manifest["entry"] = {key: path for key, path in USUAL_ENTRY.items() if path in mod.tree.files}
    return to_json(manifest, DEFAULT_INDENT).replace("\n", line_break_of(file.text))


def _starter_item(span: Span, text: str) -> Item:
    return Item("DiceyTable manifest", "template", span, text, "", "manifest", "A new mod", "", [])


def _keys(mod: Mod, file: JsonFile, slot: Slot, markup: Markup) -> Iterator[Item]:
    field = file.field.at(slot.parent_pointer)
    present = {child.head.value for child in file.document.children(slot.parent) if child is not slot.node}
    colon = Style.of(file.text).colon
    for key in sorted(field.properties, key=lambda key: key not in field.required):
        if key not in present:
            child = field.properties[key]
            detail = ", ".join(filter(None, [" or ".join(child.types), "required" * (key in field.required)]))
            yield _key_item(file, slot, Suggestion(key, "key", detail), child, colon, markup.documentation(child))
    if field.map_keys and field.map_keys.refers:
        for suggestion in ids_for(mod, field.map_keys.refers, (*slot.parent_pointer, "")):
            if suggestion.value not in present:
                yield _key_item(file, slot, suggestion, field.child(str(suggestion.value)), colon, "")


def _key_item(file: JsonFile, slot: Slot, key: Suggestion, field: Field, colon: str, documentation: str) -> Item:
    written, member = to_json(key.value), slot.node
    if member and (member.colon is not None or not member.is_absent):
        written += colon if member.colon is None else ""
        return _item(file, slot._replace(needs_comma_after=False), key, written, "", documentation)
    blank = to_json(field.blank)
    if isinstance(field.blank, str | dict | list):
        return _item(file, slot, key, written + colon + blank[0], blank[1], documentation)
    item = _item(file, slot, key, written + colon, blank, documentation)
    return item._replace(placeholder=blank, after_cursor=item.after_cursor.removeprefix(blank))


def _value_item(file: JsonFile, slot: Slot, suggestion: Suggestion, markup: Markup) -> Item:
    written = to_json(suggestion.value)
    cursor = 1 if suggestion.kind == "template" else len(written)
    return _item(file, slot, suggestion, written[:cursor], written[cursor:], markup.prose(suggestion.description))


def _item(file: JsonFile, slot: Slot, suggestion: Suggestion, before: str, after: str, documentation: str) -> Item:
    value, kind, detail, _ = suggestion
    label = value if isinstance(value, str) and value else to_json(value)
    # An id is found by its human name too.
    searched = f"{label} {detail}" if kind == "id" and detail else label
    is_quoted = file.text.startswith('"', slot.span.start, slot.span.end)
    extra_edits = []
    if slot.comma_before == slot.span.start:
        before = "," + before
    elif slot.comma_before is not None:
        extra_edits = [Edit(slot.comma_before, slot.comma_before, ",")]
    if slot.needs_comma_after:
        before, after = (before, after + ",") if after else (before + ",", "")
    filter_text = to_json(searched) if is_quoted else searched
    return Item(
        printable(label), kind, slot.span, before, after, filter_text, printable(detail), documentation, extra_edits
    )
