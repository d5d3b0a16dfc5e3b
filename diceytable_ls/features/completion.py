"""Completion in a JSON file: which items to offer at the cursor."""

import re
from collections.abc import Iterator

from diceytable_ls.features.deck_completion import fillings
from diceytable_ls.features.items import Completions, Item, Suggestion, Writer, new_line_at, with_cursor
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.picture_completion import new_materials, with_proportions
from diceytable_ls.features.suggestions import ids_for, leads_to_a_choice, start_value, templates_for, values_for
from diceytable_ls.game.material_slots import model_with_slots, slot_names
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.cursor import Slot, slot_at
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.text.quoting import to_json

_MOST_ITEMS = 1000
_AT_MOST_ONE_WORD = re.compile(r"\ufeff?\s*+(\w*+)\s*")


def complete(mod: Mod, file: JsonFile, offset: int, markup: Markup, *, is_asked: bool = True) -> Completions:
    """The list at this offset. `is_asked` is False if typing, and not the author's request, brought it up."""
    if not file.kind.schema:
        return Completions([])
    if span := _start_of_empty_file(file.text, offset):
        return Completions([_whole_file(mod, file, span, template) for template in templates_for(mod, file, ())])
    slot = None if file.document.has_conflict else slot_at(file.document, offset)
    if slot is None:
        return Completions([])
    if slot.step is None:
        return Completions([*_whole_objects(mod, file, slot), *_keys(mod, file, slot, markup)])
    typed = file.text[slot.span.start : offset]
    return _values(mod, Writer(file, slot), (*slot.parent_pointer, slot.step), typed, markup, is_asked)


def _start_of_empty_file(text: str, offset: int) -> Span | None:
    """What a template replaces in a file that is empty, or holds only the word that is being typed."""
    match = _AT_MOST_ONE_WORD.fullmatch(text)
    if not match:
        return None
    if not match[1]:
        return Span(offset, offset)
    return Span(*match.span(1)) if match.start(1) <= offset <= match.end(1) else None


def _whole_file(mod: Mod, file: JsonFile, span: Span, template: Suggestion) -> Item:
    written = with_cursor(template.value, to_json(template.value, DEFAULT_INDENT))
    # "man" must find it too, in an editor that matches only the start.
    filter_text = f"{template.label.removeprefix('DiceyTable ')} {template.label}"
    leads_on = leads_to_a_choice(mod, file, (), template.value)
    item = Item(template.label, template.kind, span, written, filter_text, template.detail, leads_to_a_choice=leads_on)
    return item._replace(new_line=new_line_at(file.text, span.start))


def _whole_objects(mod: Mod, file: JsonFile, slot: Slot) -> Iterator[Item]:
    """The templates, for an object that holds nothing but the word that is being typed."""
    writer, pointer = Writer(file, slot), slot.parent_pointer
    is_empty = all(child is slot.node for child in file.document.children(slot.parent))
    if is_empty and slot.parent.closed and not writer.has_value:
        for template in templates_for(mod, file, pointer):
            leads_on = leads_to_a_choice(mod, file, pointer, template.value)
            yield writer.members(template)._replace(leads_to_a_choice=leads_on)


def _keys(mod: Mod, file: JsonFile, slot: Slot, markup: Markup) -> Iterator[Item]:
    writer, field = Writer(file, slot), file.field.at(slot.parent_pointer)
    present = {child.head.value for child in file.document.children(slot.parent) if child is not slot.node}

    def item(key: Suggestion, documentation: str = "") -> Item:
        pointer = (*slot.parent_pointer, str(key.value))
        value = start_value(mod, file, pointer)
        leads_on = not writer.has_value and leads_to_a_choice(mod, file, pointer, value)
        return writer.key(key, value, documentation)._replace(leads_to_a_choice=leads_on)

    required_first = sorted(field.properties, key=lambda key: key not in field.required)
    for key in required_first:
        if key not in present:
            child = field.properties[key]
            facts = [" or ".join(child.types), "required" if key in field.required else ""]
            yield item(Suggestion(key, "key", ", ".join(filter(None, facts))), markup.documentation(child))
    if field.map_keys and field.map_keys.refers:
        ids = ids_for(mod, field.map_keys.refers, (*slot.parent_pointer, ""))
        yield from (item(one) for one in ids if one.value not in present)
    if model := model_with_slots(mod.index, file.index, slot.parent_pointer):
        names = (name for name in slot_names(mod.index, model) if name not in present)
        yield from (item(Suggestion(name, "key", f"A material in {model}")) for name in names)


def _values(mod: Mod, writer: Writer, pointer: Pointer, typed: str, markup: Markup, is_asked: bool) -> Completions:
    file, slot = writer.file, writer.slot
    current = slot.node.value if slot.node else None
    suggestions = _without_repeats(file, slot, values_for(mod, file, pointer, current))
    suggestions = with_proportions(mod, writer, pointer, suggestions)
    is_begun = bool(typed.lstrip('"'))
    matching = [one for one in suggestions if not is_begun or _matches(typed, writer.filter_text(one))]
    shows_all = is_asked and len(matching) < len(suggestions) and _is_to_be_replaced(current, suggestions, matching)
    is_too_long = len(suggestions) > _MOST_ITEMS
    if shows_all:
        # The present value comes first, so that a hasty Enter changes nothing, unless we know what was meant.
        suggestions.sort(key=lambda one: (not one.is_meant, one.value != current))
    elif is_too_long:
        suggestions = matching

    items = []
    for suggestion in suggestions[:_MOST_ITEMS]:
        item = writer.value(suggestion, markup.prose(suggestion.description))
        items.append(item._replace(leads_to_a_choice=leads_to_a_choice(mod, file, pointer, suggestion.value)))
    if filled := list(fillings(mod, writer, pointer)):
        is_new_deck = len(file.document.children(slot.parent)) == 1
        items = filled + items if is_new_deck else items + filled
    items += new_materials(mod, writer, pointer)
    if shows_all:
        items = [_always_shown(item, typed) for item in items]
    return Completions(items, is_incomplete=shows_all or is_too_long)


def _without_repeats(file: JsonFile, slot: Slot, suggestions: Iterator[Suggestion]) -> list[Suggestion]:
    """The suggestions, each value once. A string that the list already holds is left out."""
    siblings = file.document.children(slot.parent) if isinstance(slot.parent.value, list) else []
    taken = {one.value for one in siblings if one is not slot.node and isinstance(one.value, str)}
    unique: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        if not (isinstance(suggestion.value, str) and suggestion.value in taken):
            unique.setdefault(to_json(suggestion.value), suggestion)
    return list(unique.values())


def _is_to_be_replaced(current: object, suggestions: list[Suggestion], matching: list[Suggestion]) -> bool:
    """Whether the value is finished or wrong, as opposed to half typed."""
    if any(one.value == current or one.is_meant for one in suggestions):
        return True
    is_authors_own = isinstance(current, str) and all(one.kind == "example" for one in suggestions)
    return not matching and not is_authors_own


def _matches(typed: str, filter_text: str) -> bool:
    """Whether the typed characters occur in order, which is as loosely as editors match."""
    rest = iter(filter_text.lower())
    return all(character in rest for character in typed.lower())


def _always_shown(item: Item, typed: str) -> Item:
    """The item, with a filter text that matches what is typed, so that the editor does not hide it."""
    return item if item.filter_text.startswith(typed) else item._replace(filter_text=typed + item.filter_text)
