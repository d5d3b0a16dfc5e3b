"""Hover: a field's documentation, and what its value means in this mod."""

from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.features.markup import Markup, bullets, paragraphs
from diceytable_ls.features.navigation import Symbol, handler_at, path_in_script, symbol_at
from diceytable_ls.features.script.methods import describe
from diceytable_ls.game.decks import Card, cards_at
from diceytable_ls.game.download import download_in_words, size_in_words
from diceytable_ls.game.material_slots import model_with_slots, slot_names
from diceytable_ls.mod import ids
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.model_files import paths_named_by_models
from diceytable_ls.mod.usage import file_of, scripts_naming
from diceytable_ls.schemas.conventions import ASSETS, BUILT_IN, CAPABILITIES, ENGINE, IMAGE_EXTENSIONS, extension_of
from diceytable_ls.schemas.engine import Range, advice_on, read_as_platform
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.kinds import FileKind, is_sidecar
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.script_api import GATES, METHODS
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import method_at
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.text.wording import counted, times

_MOST_SLOTS_SHOWN = 40


class Hover(NamedTuple):
    """What the editor shows while the pointer rests on a span."""

    span: Span
    text: str
    # A file of the mod to show as a picture.
    picture: str | None = None


def hover(mod: Mod, file: JsonFile | ScriptFile, offset: int, markup: Markup) -> Hover | None:
    if isinstance(file, ScriptFile):
        return _in_script(mod, file.script, offset, markup)
    if found := handler_at(mod, file, offset):
        span, handler = found
        name, script = markup.literal(handler.registration.handler), markup.literal(handler.script.title)
        return Hover(span, f"The handler {name}, which the setup's script {script} registers.")
    trail = file.document.trail(offset) if file.kind.schema else []
    if not trail:
        return None
    pointer, node = trail[-1]
    is_on_key = node.key is not None and offset <= node.key.end
    is_on_value = offset == node.start if node.is_container else offset >= node.start
    if not is_on_key and not is_on_value:
        return None

    # What it means in this mod comes first, and then what the field is for.
    field, parent, symbol = file.field.at(pointer), file.field.at(pointer[:-1]), symbol_at(mod, file, offset)
    parts = list(_about_card(mod, file, pointer, markup))
    if symbol:
        parts += _about_symbol(mod, file, symbol, markup)
    elif file.kind is FileKind.MANIFEST and pointer == ASSETS:
        parts.append(download_in_words(mod))
    elif isinstance(node.value, str) and (is_on_value or pointer == ENGINE):
        parts += _about_value(mod, file, pointer, node.value, markup)
    if is_on_key:
        holders = (model_with_slots(mod.index, file.index, place) for place in (pointer, pointer[:-1]))
        parts.append(_slots_of(mod, next(filter(None, holders), None), markup))
    # An item of a list or a map is described by the list, unless it says more itself.
    is_plain_item = not field.description and field in (parent.items, parent.map_values)
    parts.append(markup.documentation(parent if is_plain_item else field))
    if is_on_key and field.values:
        parts.append(f"Known values: {', '.join(map(markup.literal, field.values))}.")

    text = paragraphs(*parts)
    picture = _picture_of(mod, symbol) if isinstance(symbol, PathUse) else None
    return Hover(node.head.span if is_on_key else node.token, text, picture) if text else None


def _in_script(mod: Mod, script: Script, offset: int, markup: Markup) -> Hover | None:
    if (span := method_at(script, offset)) and (name := script.text[span.start : span.end]) in METHODS:
        return Hover(span, describe(mod, name, markup))
    if found := path_in_script(mod, script, offset):
        return Hover(found[0], paragraphs(*_about_path(mod, found[1], markup)), _picture_of(mod, found[1]))
    return None


def _picture_of(mod: Mod, use: PathUse) -> str | None:
    path = file_of(mod, use)
    return path if path and extension_of(path) in IMAGE_EXTENSIONS and mod.saved.content(path) else None


def _about_value(mod: Mod, file: JsonFile, pointer: Pointer, text: str, markup: Markup) -> Iterator[str]:
    field = file.field.at(pointer)
    if field.values.get(text):
        yield f"{markup.literal(text)}: {markup.prose(field.values[text])}"
    if field.path and text.startswith("/"):
        yield "A path that starts with a slash is built into the platform. It is no file of this mod."
    if file.kind is FileKind.MANIFEST and pointer == ENGINE:
        yield from _about_engine(mod, text, markup)
    if file.kind is FileKind.MANIFEST and pointer[:-1] == CAPABILITIES:
        yield from _about_capability(mod, text, markup)


def _about_engine(mod: Mod, text: str, markup: Markup) -> Iterator[str]:
    bounds, dropped = read_as_platform(text)
    yield markup.strong("As the platform reads it")
    lower = markup.literal(f">={bounds.lower}") if bounds.lower else "none"
    upper = markup.literal(f"<{bounds.upper}") if bounds.upper else "none"
    lines = [f"Lower bound: {lower}", f"Upper bound: {upper}"]
    if dropped:
        lines.append(f"Dropped: {', '.join(map(markup.literal, dropped))}")
    yield bullets(lines)
    engine = f"engine {mod.settings.engine_version}"
    if bounds == Range():
        yield f"{markup.strong('Not checked:')} it matches {engine}, and every other engine too."
    elif bounds.includes(mod.settings.engine):
        yield f"{markup.strong('Compatible')} with {engine}."
    else:
        yield f"{markup.strong('Incompatible')} with {engine}: the platform rejects the mod."
    is_sound = bounds.lower and bounds.upper and not dropped and bounds.includes(mod.settings.engine)
    if not is_sound:
        yield f"Write {markup.literal(str(advice_on(text, mod.settings.engine).best))}."


def _about_capability(mod: Mod, capability: str, markup: Markup) -> Iterator[str]:
    lines = [
        f"{markup.literal('api.' + method)} ({gate.evidence}){_use_of_method(mod, method)}"
        for method, gate in GATES.items()
        if gate.capability == capability
    ]
    if lines:
        yield "It gates these methods:"
        yield bullets(lines)
        if not mod.declarations.entry("script"):
            yield "The mod has no entry script, so none of them is used."


def _use_of_method(mod: Mod, method: str) -> str:
    if mod.script is None:
        return ""
    if count := len(mod.script.script.calls.get(method, [])):
        return f": used {times(count)} in the script"
    return ": not used in the script" if mod.script.script.is_whole else ""


def _about_card(mod: Mod, file: JsonFile, pointer: Pointer, markup: Markup) -> Iterator[str]:
    """The place of a card on its sheet. Where the sidecar and the setup's copy differ, it gives both."""
    cards = cards_at(mod, file, pointer) if "cards" in pointer[-3:-1] else []
    homes = {_card_in_words(card, markup): card.definition.file.path for card in cards}
    for words, path in homes.items():
        yield f"{words}, according to {markup.literal(path)}." if len(homes) > 1 else f"{words}."


def _card_in_words(card: Card, markup: Markup) -> str:
    name, cell = f"The card {markup.literal(card.label or card.card_id)}", card.cell
    if cell is None:
        return name
    picture = f" ({markup.literal(cell.texture_path)})" if cell.texture_path else ""
    return f"{name}: sheet {cell.sheet}{picture}, row {cell.row}, column {cell.column}"


def _about_symbol(mod: Mod, file: JsonFile, symbol: Symbol, markup: Markup) -> Iterator[str]:
    if isinstance(symbol, PathUse):
        yield from _about_path(mod, symbol, markup)
    elif isinstance(symbol, IdUse):
        yield _about_reference(mod, symbol, markup)
    elif symbol.kind != "card":  # `_about_card` has said more.
        yield _about_definition(mod, file, symbol, markup)


def _about_reference(mod: Mod, use: IdUse, markup: Markup) -> str:
    noun = " or ".join(map(ids.noun, use.reference.kinds))
    if found := ids.definitions_of(mod, use):
        home, definition = found[0]
        name = ids.name_of_definition(home, definition) or definition.name
        return f"The {ids.noun(definition.kind)} {markup.literal(name)}, defined in {markup.literal(home.path)}."
    if use.name.startswith(BUILT_IN):
        return f"A {noun} that is built into the platform."
    if use.reference.checked and all(map(mod.index.knows_every, use.reference.kinds)):
        return f"No {noun} of this mod has this id."
    return ""


def _about_definition(mod: Mod, file: JsonFile, definition: IdDefinition, markup: Markup) -> str:
    name = ids.name_of_definition(file, definition) or definition.name
    count = len(list(ids.uses_of(mod, definition)))
    if mod.script:
        count += len(mod.script.script.spans_of(definition.name))
    used = f", used {times(count)}" if count else ""
    return f"The {ids.noun(definition.kind)} {markup.literal(name)}{used}."


def _about_path(mod: Mod, use: PathUse, markup: Markup) -> Iterator[str]:
    yield markup.literal(use.path.target)
    yield bullets([_existence(mod, use, markup), _declaration(mod, use), _usage(mod, use.path.target)])
    yield _slots_of(mod, file_of(mod, use), markup)


def _slots_of(mod: Mod, model: str | None, markup: Markup) -> str:
    """The sentence that lists a model's materials. Empty for any other file."""
    names = slot_names(mod.index, model)
    shown = [markup.literal(name) for name in names[:_MOST_SLOTS_SHOWN]]
    if more := len(names) - len(shown):
        shown.append(f"and {more:,} more")
    return f"The model's material slots: {', '.join(shown)}." if names else ""


def _existence(mod: Mod, use: PathUse, markup: Markup) -> str:
    target, path = use.path.target, file_of(mod, use)
    if path is None:
        return "Was not looked for" if mod.tree.is_out_of_sight(target) else "Does not exist"
    facts = ["Exists" if path == target else f"Exists only as {markup.literal(path)}"]
    if content := mod.saved.content(path):
        facts.append(size_in_words(content.size))
    if extension_of(path) in IMAGE_EXTENSIONS and (pixels := mod.image_size(path)):
        facts.append(f"{pixels[0]}×{pixels[1]} pixels")
    return ", ".join(facts)


def _declaration(mod: Mod, use: PathUse) -> str:
    if use.path.target in mod.declarations.declared:
        return "Declared in assets"
    if use.path.target in mod.declarations.excluded:
        return "Not declared: it is in excludedAssets"
    return "Not declared in assets" + (", and need not be" if use.role in (Role.ENTRY, Role.EXISTS) else "")


def _usage(mod: Mod, path: str) -> str:
    count = sum(use.role not in (Role.DECLARATION, Role.RECORD) for _, use in mod.uses_of(path))
    scripts = len(scripts_naming(mod, path))
    if scripts:
        named = f"by {counted(scripts, 'script')}"
        return f"Used {times(count)}, and named {named}" if count else f"Named {named}"
    if count:
        return f"Used {times(count)}"
    if path in paths_named_by_models(mod.index):
        return "A model names it"
    # To call it unused would invite the author to delete it.
    if is_sidecar(path):
        return "A sidecar, which needs no field to name it"
    if not mod.index.is_all_read:
        return "Whether it is used is not known while a script or a JSON file cannot be read in full"
    return "No field or script uses it"
