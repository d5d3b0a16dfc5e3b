"""Hover: a field's documentation, and what its value means in this mod."""

from collections.abc import Iterator
from typing import NamedTuple

from diceytable_ls.features.markup import Markup, paragraphs
from diceytable_ls.features.navigation import Symbol, file_of, symbol_at
from diceytable_ls.mod import ids
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import scripts_naming
from diceytable_ls.schemas.conventions import (
    BUILT_IN,
    CAPABILITIES,
    ENGINE,
    IMAGE_EXTENSIONS,
    extension_of,
)
from diceytable_ls.schemas.engine import Range, read_as_platform
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind, is_sidecar
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.script_api import GATES
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.text.wording import counted, times


class Hover(NamedTuple):
    span: Span
    text: str
    # A file of the mod to show as a picture.
    picture: str | None = None


def hover(mod: Mod, file: JsonFile, offset: int, markup: Markup) -> Hover | None:
    trail = file.document.trail(offset) if file.kind.schema else []
    if not trail:
        return None
    pointer, node = trail[-1]
    is_on_key = node.key is not None and offset <= node.key.end
    if not is_on_key and (offset < node.start or (node.is_container and offset != node.start)):
        return None
    span = node.head.span if is_on_key else node.token
    field, symbol = file.field.at(pointer), symbol_at(mod, file, offset)
    meaning = list(_about_symbol(mod, file, symbol, markup)) if symbol else []
    if isinstance(node.value, str) and not symbol and (not is_on_key or pointer == ENGINE):
        meaning += _about_value(mod, file, pointer, field, node.value, markup)
    text = paragraphs(
        *meaning, markup.documentation(_described(file, pointer)), _known_values(field, markup) if is_on_key else ""
    )
    path = file_of(mod, symbol) if isinstance(symbol, PathUse) else None
    is_picture = path and extension_of(path) in IMAGE_EXTENSIONS and mod.index.content(path)
    return Hover(span, text, path if is_picture else None) if text else None


def _described(file: JsonFile, pointer: Pointer) -> Field:
    """An item of a list or a map is described by the list, unless it says more itself."""
    field, parent = file.field.at(pointer), file.field.at(pointer[:-1])
    return parent if not field.description and field in (parent.items, parent.map_values) else field


def _known_values(field: Field, markup: Markup) -> str:
    return f"Known values: {', '.join(map(markup.literal, field.values))}." if field.values else ""


def _about_value(mod: Mod, file: JsonFile, pointer: Pointer, field: Field, text: str, markup: Markup) -> Iterator[str]:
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
    lines = [f"- Lower bound: {lower}", f"- Upper bound: {upper}"]
    yield "\n".join(lines + ([f"- Dropped: {', '.join(map(markup.literal, dropped))}"] if dropped else []))
    engine = f"engine {mod.settings.engine_version}"
    if bounds == Range():
        yield f"{markup.strong('Not checked:')} it matches {engine}, and every other engine too."
    elif bounds.includes(mod.settings.engine):
        yield f"{markup.strong('Compatible')} with {engine}."
    else:
        yield f"{markup.strong('Incompatible')} with {engine}: the platform rejects the mod."


def _about_capability(mod: Mod, capability: str, markup: Markup) -> Iterator[str]:
    called = [call.method for call in mod.script.script.calls] if mod.script else []
    lines = []
    for method, gate in GATES.items():
        if gate.capability == capability:
            count = called.count(method)
            use = f"used {times(count)} in the script" if count else "not used in the script"
            lines.append(f"- {markup.literal('api.' + method)} ({gate.evidence}){f': {use}' if mod.script else ''}")
    if lines:
        yield "It gates these methods:"
        yield "\n".join(lines)
        if not mod.script:
            yield "The mod has no entry script, so none of them is used."


def _about_symbol(mod: Mod, file: JsonFile, symbol: Symbol, markup: Markup) -> Iterator[str]:
    if isinstance(symbol, PathUse):
        yield from _about_path(mod, symbol, markup)
    elif isinstance(symbol, IdUse):
        noun, found = ids.noun(symbol.reference.kind), ids.definitions_of(mod, symbol)
        for home, definition in found[:1]:
            name = ids.name_of_definition(home, definition) or definition.name
            yield f"The {noun} {markup.literal(name)}, defined in {markup.literal(home.path)}."
        if symbol.name.startswith(BUILT_IN) and not found:
            yield f"A {noun} that is built into the platform."
        elif not found and symbol.reference.checked and mod.index.knows_every(symbol.reference.kind):
            yield f"No {noun} of this mod has this id."
    else:
        yield _about_definition(mod, file, symbol, markup)


def _about_definition(mod: Mod, file: JsonFile, definition: IdDefinition, markup: Markup) -> str:
    name = ids.name_of_definition(file, definition) or definition.name
    count = sum(1 for _ in ids.uses_of(mod, definition))
    count += len(mod.script.script.spans_of(definition.name)) if mod.script else 0
    used = f", used {times(count)}" if count else ""
    return f"The {ids.noun(definition.kind)} {markup.literal(name)}{used}."


def _about_path(mod: Mod, use: PathUse, markup: Markup) -> Iterator[str]:
    target, path = use.path.target, file_of(mod, use)
    if path is None:
        state = "Was not looked for" if mod.tree.is_out_of_sight(target) else "Does not exist"
    else:
        content = mod.index.content(path)
        pixels = mod.image_size(path) if extension_of(path) in IMAGE_EXTENSIONS else None
        facts = ["Exists" if path == target else f"Exists only as {markup.literal(path)}"]
        facts += [_size(content.size)] if content else []
        state = ", ".join(facts + ([f"{pixels[0]}×{pixels[1]} pixels"] if pixels else []))
    if target in mod.declarations.declared:
        declared = "Declared in assets"
    elif target in mod.declarations.excluded:
        declared = "Not declared: it is in excludedAssets"
    else:
        declared = "Not declared in assets" + (", and need not be" if use.role in (Role.ENTRY, Role.EXISTS) else "")
    yield markup.literal(target)
    yield "\n".join(f"- {line}" for line in (state, declared, _usage(mod, target)))


def _usage(mod: Mod, path: str) -> str:
    count = sum(use.role not in (Role.DECLARATION, Role.RECORD) for _, use in mod.uses_of(path))
    scripts = counted(len(names), "script") if (names := scripts_naming(mod, path)) else ""
    if count:
        return f"Used {times(count)}" + (scripts and f", and named by {scripts}")
    if scripts:
        return f"Named by {scripts}"
    # To call it unused would invite the author to delete it.
    if is_sidecar(path):
        return "A sidecar, which needs no field to name it"
    return "No field or script uses it"


def _size(size: int) -> str:
    if size < 1024:
        return counted(size, "byte")
    return f"{size / 1024:.1f} KB" if size < 2**20 else f"{size / 2**20:.1f} MB"
