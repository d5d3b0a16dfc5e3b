"""Completion items, and how one is written at the cursor: with the right quotes, commas and indentation."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.syntax.cursor import Slot
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import printable, to_json

# An "example" is one value of many that would do.
Kind = Literal["key", "value", "example", "file", "id", "template", "method"]

_LEADING_SPACE = re.compile(r"[ \t]*")


class Suggestion(NamedTuple):
    """A key or a value that fits, before it is known how to write it."""

    value: object
    kind: Kind = "value"
    # Shown as plain text, so it may hold a mod's own words.
    detail: str = ""
    # Our own words.
    description: str = ""
    # What the list shows, if not the value itself.
    title: str = ""
    # The files that players would then load, and that are not in assets[] yet.
    undeclared: Sequence[str] = ()
    # What else in the file changes with it.
    edits: Sequence[Edit] = ()
    # Whether it is what the present value was meant to be, as the real picture is for its thumbnail.
    is_meant: bool = False

    @property
    def label(self) -> str:
        if self.title:
            return self.title
        return self.value if isinstance(self.value, str) and self.value else to_json(self.value)


class Written(NamedTuple):
    """Text to insert, split where the cursor goes.

    Its lines end in "\\n". They are indented as if the cursor's line were not, since an editor adds that line's
    indentation to each line of a snippet.
    """

    before: str
    # A snippet selects this part, so that typing replaces it.
    selected: str = ""
    after: str = ""

    @property
    def has_lines(self) -> bool:
        return any("\n" in part for part in self)

    @property
    def snippet(self) -> str | None:
        """The text as a snippet, or None if plain text does the same."""
        before, selected, after = (re.sub(r"[$}\\]", r"\\\g<0>", part) for part in self)
        if selected or after:
            return f"{before}${{1:{selected}}}{after}" if selected else f"{before}$1{after}"
        # Of plain text, Neovim inserts only the first line.
        return before if self.has_lines else None

    def between(self, prefix: str, suffix: str = "") -> "Written":
        """The text with more around it. A cursor at the end stays at the end."""
        if self.selected or self.after:
            return Written(prefix + self.before, self.selected, self.after + suffix)
        return Written(prefix + self.before + suffix)


class Item(NamedTuple):
    """One row of a completion list, and what accepting it writes."""

    label: str
    kind: Kind
    span: Span
    written: Written
    filter_text: str
    detail: str
    documentation: str = ""
    # Elsewhere in the file, such as the comma that the previous item lacks.
    extra_edits: Sequence[Edit] = ()
    # The file's line break and the indentation of the cursor's line.
    new_line: str = "\n"
    # Whether there is something to choose where the cursor ends up.
    leads_to_a_choice: bool = False
    undeclared: Sequence[str] = ()

    @property
    def text(self) -> str:
        """The new text, for an editor that takes no snippets."""
        return "".join(self.written).replace("\n", self.new_line)

    @property
    def edits_past_cursor(self) -> bool:
        return any(edit.start >= self.span.end for edit in self.extra_edits)


class Completions(NamedTuple):
    """A completion list."""

    items: list[Item]
    # Whether the editor must ask again as the author types on.
    is_incomplete: bool = False


def first_gap(value: object) -> Pointer | None:
    """The place of the first empty string in a value, which the author has to fill."""
    if value == "":
        return ()
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in children:
        if (rest := first_gap(child)) is not None:
            return (step, *rest)
    return None


def with_cursor(value: object, text: str) -> Written:
    """The value's JSON `text`, with the cursor in its first empty string, or inside it if it is empty itself."""
    if value in ({}, []):
        return Written(text[0], "", text[1])
    gap = first_gap(value)
    if gap is None:
        return Written(text)
    inside_quotes = Document(text).node(gap).start + 1
    return Written(text[:inside_quotes], "", text[inside_quotes:])


def margin_at(text: str, offset: int) -> str:
    """The indentation of the line that holds the offset, as far as it lies before it."""
    line_start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
    match = _LEADING_SPACE.match(text, line_start, offset)
    return match[0] if match else ""


def new_line_at(text: str, offset: int) -> str:
    """What starts a new line that is indented like the one at the offset."""
    return line_break_of(text) + margin_at(text, offset)


def _has_line_break(text: str) -> bool:
    return "\n" in text or "\r" in text


class Writer:
    """Makes the items for one slot, which is the place of a key or a value at the cursor."""

    def __init__(self, file: JsonFile, slot: Slot) -> None:
        self.file, self.slot = file, slot

    @cached_property
    def style(self) -> Style:
        """The file's layout, but with the line break that items use."""
        style = Style.of(self.file.text)
        return Style(style.indent, "\n", style.colon)

    def value(self, suggestion: Suggestion, documentation: str = "") -> Item:
        """The item that writes a value."""
        if suggestion.kind == "template":
            written = with_cursor(suggestion.value, self.style.write(suggestion.value, ""))
        else:
            # A scalar needs no style, which takes a search of the whole file.
            written = Written(to_json(suggestion.value))
        return self.item(suggestion, written, documentation)

    def key(self, suggestion: Suggestion, value: object, documentation: str) -> Item:
        """The item that writes a key and this value. It keeps the value of a key that it replaces."""
        key, member = to_json(suggestion.value), self.slot.node
        if member and self.has_value:
            written = Written(key + self.style.colon if member.colon is None else key)
            return self._item(suggestion, written, documentation)
        if value == "" or isinstance(value, dict | list):
            written = with_cursor(value, self.style.write(value, ""))
        else:
            text = to_json(value)
            written = Written('"', text[1:-1], '"') if isinstance(value, str) else Written("", text)
        return self.item(suggestion, written.between(key + self.style.colon), documentation)

    def members(self, suggestion: Suggestion) -> Item:
        """The item that fills an empty object, whose braces the editor has typed as a pair."""
        indent = self.style.indent
        if not self.slot.parent_pointer:
            # In a new file, the editor's indentation of the cursor's line is the only one to go by.
            indent = margin_at(self.file.text, self.slot.span.start) or DEFAULT_INDENT
        text = to_json(suggestion.value, indent, spaced=self.style.colon != ":")
        members = text[1:-1].replace("\n" + (indent or ""), "\n").strip("\n")
        before, _, after = with_cursor(suggestion.value, "{" + members + "}")
        return self.item(suggestion, Written(before[1:], "", after[:-1]) if after else Written(members))

    def item(self, suggestion: Suggestion, written: Written, documentation: str = "") -> Item:
        """The item that writes this text, with the commas and the line breaks that it needs."""
        if self.slot.needs_comma_after:
            written = written.between("", ",")
        if written.has_lines:
            written = self._on_lines_of_its_own(written)
        return self._item(suggestion, written, documentation)

    @property
    def has_value(self) -> bool:
        """Whether the key at the cursor is followed by a colon or a value already."""
        member = self.slot.node
        return member is not None and (member.colon is not None or not member.is_absent)

    def filter_text(self, suggestion: Suggestion) -> str:
        """The text that an editor matches against what stands between the start of the slot and the cursor."""
        # An id is found by its human name too.
        is_named = suggestion.kind == "id" and suggestion.detail
        searched = f"{suggestion.label} {suggestion.detail}" if is_named else suggestion.label
        is_quoted = self.file.text.startswith('"', *self.slot.span)
        return to_json(searched) if is_quoted else searched

    def _item(self, suggestion: Suggestion, written: Written, documentation: str) -> Item:
        slot, extra_edits = self.slot, []
        if slot.comma_before == slot.span.start:
            written = written.between(",")
        elif slot.comma_before is not None:
            extra_edits = [Edit(slot.comma_before, slot.comma_before, ",")]
        return Item(
            label=printable(suggestion.label),
            kind=suggestion.kind,
            span=slot.span,
            written=written,
            filter_text=self.filter_text(suggestion),
            detail=printable(suggestion.detail),
            documentation=documentation,
            extra_edits=[*extra_edits, *suggestion.edits],
            new_line=new_line_at(self.file.text, slot.span.start) if written.has_lines else "\n",
            undeclared=suggestion.undeclared,
        )

    def _on_lines_of_its_own(self, written: Written) -> Written:
        """Opens up a pair of brackets that has nothing else between them, as in `"objects": []`."""
        text, parent, (start, end) = self.file.text, self.slot.parent, self.slot.span
        before, after = text[parent.start + 1 : start], text[end : parent.end - 1]
        if not parent.closed or before.strip() or after.strip() or _has_line_break(before):
            return written
        indent = self.style.indent or DEFAULT_INDENT
        indented = Written(*(part.replace("\n", "\n" + indent) for part in written))
        return indented.between("\n" + indent, "" if _has_line_break(after) else "\n")
