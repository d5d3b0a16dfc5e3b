"""Which values fit a field."""

from collections.abc import Iterator

from diceytable_ls.edit.new_mod import manifest_around
from diceytable_ls.features.deck_completion import (
    card_ids,
    deck_templates,
    is_stacked_card_id,
    sheet_numbers,
    undeclared_files_of_deck,
)
from diceytable_ls.features.items import Suggestion, first_gap
from diceytable_ls.game.material_slots import model_with_slots, slot_names
from diceytable_ls.game.setup_scripts import bot_handlers, is_handler_field
from diceytable_ls.game.starter import DEFAULT_TYPE, starter_setup, templates_of
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import candidates, name_of_definition
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.originals import files_meant_by
from diceytable_ls.schemas import conventions
from diceytable_ls.schemas.conventions import ENGINE, FITTING_EXTENSIONS, MANIFESTS, extension_of, is_exempt
from diceytable_ls.schemas.engine import Range, Version, advice_on, usual_range
from diceytable_ls.schemas.field import Field, IdReference, PathField
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role, read_path
from diceytable_ls.syntax.nodes import Pointer


def values_for(mod: Mod, file: JsonFile, pointer: Pointer, current: object) -> Iterator[Suggestion]:
    """The values that fit at the pointer, the best first. `current` is the value that is being replaced."""
    field, text = file.field.at(pointer), current if isinstance(current, str) else ""
    if field.path:
        usual = conventions.USUAL_ENTRY.get(str(pointer[-1])) if field.path.role is Role.ENTRY else None
        if usual and mod.tree.files.isdisjoint([usual, text]):
            # A quick fix then creates the file.
            yield Suggestion(usual, "example", "Does not exist yet")
        yield from _paths(mod, field.path, text)
    elif field.refers:
        yield from ids_for(mod, field.refers, pointer)
    elif _is_engine(file, pointer):
        yield from _engine_ranges(mod, text)
    elif is_handler_field(mod, file, pointer):
        yield from (Suggestion(name, "id", one.script.title) for name, one in bot_handlers(mod).by_id.items())
    else:
        yield from card_ids(mod, file, pointer)
        yield from sheet_numbers(mod, file, pointer)
        yield from _known_values(field)
    empty = _blank(field)
    if isinstance(empty, dict | list) and current is None:
        yield from templates_for(mod, file, pointer)
        yield Suggestion(empty, "template")


def templates_for(mod: Mod, file: JsonFile, pointer: Pointer) -> Iterator[Suggestion]:
    """Whole objects that can stand at the pointer."""
    field = file.field.at(pointer)
    if file.kind is FileKind.MANIFEST and not pointer:
        yield Suggestion(manifest_around(mod, DEFAULT_TYPE), "template", "A new mod", title="DiceyTable manifest")
    elif file.kind is FileKind.SETUP and not pointer:
        setup = starter_setup(mod, mod.manifest.document.value)
        yield Suggestion(setup, "template", "An empty table", title="DiceyTable setup")
    else:
        own = [Suggestion(value, "template", title=title) for title, value in templates_of(file, pointer).items()]
        yield from deck_templates(mod, file, pointer, own)
        if field.has_default and isinstance(field.usual, dict):
            yield Suggestion(field.usual, "template")


def start_value(mod: Mod, file: JsonFile, pointer: Pointer) -> object:
    """What is written after a new key."""
    field = file.field.at(pointer)
    if _is_engine(file, pointer):
        return str(usual_range(mod.settings.engine))
    if len(field.values) > 1:
        return ""  # The author has a real choice to make, and is shown the list.
    return field.usual if field.has_default or field.required else _blank(field)


def leads_to_a_choice(mod: Mod, file: JsonFile, pointer: Pointer, value: object) -> bool:
    """Whether there is something to offer where the cursor stands once this value is inserted at the pointer."""
    if value == {}:
        field = file.field.at(pointer)
        slots = slot_names(mod.index, model_with_slots(mod.index, file.index, pointer))
        return bool(field.properties or field.map_keys or slots)
    gap = (0,) if value == [] else first_gap(value)
    if gap is None:
        return False
    place = (*pointer, *gap)
    field = file.field.at(place)
    is_listed = field.values or field.examples or field.path or field.refers or field.templates
    return bool(is_listed) or is_handler_field(mod, file, place) or is_stacked_card_id(place)


def ids_for(mod: Mod, reference: IdReference, pointer: Pointer) -> Iterator[Suggestion]:
    for file, definition in candidates(mod, reference, pointer):
        # An object is not its own parent, nor a bot its own fallback.
        if definition.pointer[:-1] == pointer[:-1]:
            continue
        undeclared = undeclared_files_of_deck(mod, file) if reference.kind == "deck" else ()
        yield Suggestion(definition.name, "id", name_of_definition(file, definition) or "", undeclared=undeclared)


def _blank(field: Field) -> object:
    """The empty value of the field's type. A field in a free-form map states no type, but its shape may tell."""
    if not field.types and (field.items or field.properties):
        return [] if field.items else {}
    return field.blank


def _known_values(field: Field) -> Iterator[Suggestion]:
    yield from (Suggestion(value, description=description) for value, description in field.values.items())
    usual = field.usual
    if field.has_default and not isinstance(usual, dict | list):
        yield Suggestion(usual, "example")
    yield from (Suggestion(value, "example") for value in field.examples)
    if "boolean" in field.types or isinstance(usual, bool):
        yield from map(Suggestion, (True, False))


def _is_engine(file: JsonFile, pointer: Pointer) -> bool:
    return file.kind is FileKind.MANIFEST and pointer == ENGINE


def _engine_ranges(mod: Mod, current: str) -> Iterator[Suggestion]:
    engine = mod.settings.engine
    yield Suggestion(str(advice_on(current, engine).best), detail="Recommended")
    yield Suggestion(str(usual_range(engine)), detail="Until the next major version")
    yield Suggestion(str(Range(engine, Version(engine.major, engine.minor + 1))), detail=f"Engine {engine} only")


def _paths(mod: Mod, field: PathField, current: str) -> Iterator[Suggestion]:
    paths = [path for path in mod.tree.own_files if path not in MANIFESTS and not conventions.is_bookkeeping(path)]
    if field.kind:
        paths = [path for path in paths if extension_of(path) in FITTING_EXTENSIONS[field.kind]]
    paths.sort()
    written = read_path(current, field.role, template=field.template)
    if field.role is Role.DECLARATION:
        suggestions = _paths_to_declare(mod, paths, current)
    elif field.role is Role.LOADED:
        suggestions = _paths_to_load(mod, paths, written.target if written else "")
    else:
        # Sidecars come last. For a cover or a screenshot, the files in media/ come first.
        folder = conventions.MEDIA_FOLDER if field.role is Role.EXISTS else ""
        paths.sort(key=lambda path: (not path.startswith(folder), path in mod.tree.sidecars))
        suggestions = (Suggestion(path, "file") for path in paths)
    # In `{state|fallback/path}`, only the path is replaced.
    for suggestion in suggestions:
        yield suggestion._replace(value=written.naming(str(suggestion.value))) if written else suggestion


def _paths_to_declare(mod: Mod, paths: list[str], current: str) -> Iterator[Suggestion]:
    """The files for assets[]. Those in use come first, and those that mods usually leave out come last."""
    loaded, declarations = mod.index.loaded, mod.declarations
    taken = (declarations.declared - {current}) | mod.manifest.index.targets(Role.ENTRY)
    wanted = [path for path in paths if path not in taken and (path in loaded or _may_be_asset(mod, path))]
    for path in sorted(wanted, key=lambda path: (path not in loaded, is_exempt(path) or path in declarations.excluded)):
        is_missed = path in loaded and path not in declarations.declared
        yield Suggestion(path, "file", "Used, and not declared yet" if is_missed else "")


def _paths_to_load(mod: Mod, paths: list[str], current: str) -> Iterator[Suggestion]:
    """The files for players to load. One made from the present thumbnail or original is first, then the declared."""
    declared, meant = mod.declarations.declared, files_meant_by(mod.declarations, current)
    for path in sorted(paths, key=lambda path: (path not in meant, path not in declared, is_exempt(path))):
        suggestion = Suggestion(path, "file", is_meant=path in meant)
        yield suggestion if path in declared else suggestion._replace(detail="Not in assets yet", undeclared=[path])


def _may_be_asset(mod: Mod, path: str) -> bool:
    is_likely = conventions.is_asset_file(path) or path in mod.tree.json_files or path.startswith("assets/")
    return is_likely and not mod.declarations.obstacle_to_declaring(path)
