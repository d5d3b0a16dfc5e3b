"""Which values fit a field."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import candidates, name_of_definition
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import (
    ENGINE,
    FITTING_EXTENSIONS,
    MANIFESTS,
    MEDIA_FOLDER,
    extension_of,
    is_asset_file,
    is_bookkeeping,
    is_exempt,
)
from diceytable_ls.schemas.engine import Range, Version, usual_range
from diceytable_ls.schemas.field import Field, IdReference, PathField
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role, read_path
from diceytable_ls.syntax.nodes import Pointer

Kind = Literal["key", "value", "file", "id", "template"]


class Suggestion(NamedTuple):
    value: object
    kind: Kind = "value"
    # Shown as plain text, so it may hold a mod's own words.
    detail: str = ""
    # Our own words.
    description: str = ""


def values_for(mod: Mod, file: JsonFile, pointer: Pointer, field: Field, current: object) -> Iterator[Suggestion]:
    """The best first. `current` is the value that is being replaced."""
    if field.path:
        yield from _paths(mod, field.path, current if isinstance(current, str) else "")
    elif field.refers:
        yield from ids_for(mod, field.refers, pointer)
    elif file.kind is FileKind.MANIFEST and pointer == ENGINE:
        engine = mod.settings.engine
        this_minor = Range(engine, Version(engine.major, engine.minor + 1))
        yield Suggestion(str(usual_range(engine)), detail="Recommended: until the next major version")
        yield Suggestion(str(this_minor), detail=f"Engine {engine} only")
    else:
        yield from (Suggestion(value, description=description) for value, description in field.values.items())
        yield from map(Suggestion, field.examples)
    if "boolean" in field.types:
        yield from map(Suggestion, (True, False))
    if current is None and isinstance(field.blank, dict | list):
        yield Suggestion(field.blank, "template")


def ids_for(mod: Mod, reference: IdReference, pointer: Pointer) -> Iterator[Suggestion]:
    for file, definition in candidates(mod, reference, pointer):
        yield Suggestion(definition.name, "id", name_of_definition(file, definition) or "")


def _paths(mod: Mod, field: PathField, current: str) -> Iterator[Suggestion]:
    written = read_path(current, field.role, template=field.template)
    paths = [path for path in mod.tree.own_files if path not in MANIFESTS and not is_bookkeeping(path)]
    if field.kind:
        paths = [path for path in paths if extension_of(path) in FITTING_EXTENSIONS[field.kind]]
    if field.role is Role.DECLARATION:
        taken = (mod.declarations.declared - {current}) | mod.manifest.index.targets(Role.ENTRY)
        paths = [path for path in paths if path not in taken and (path in mod.index.loaded or _may_be_asset(mod, path))]
        ranks = {
            path: (path not in mod.index.loaded, is_exempt(path) or path in mod.declarations.excluded) for path in paths
        }
        details = dict.fromkeys(mod.index.loaded, "Used, and not declared yet")
    elif field.role is Role.LOADED:
        ranks = {path: (path not in mod.declarations.declared, is_exempt(path)) for path in paths}
        details = {path: "Not in assets yet" for path in paths if path not in mod.declarations.declared}
    else:
        ranks = {
            path: (field.role is Role.EXISTS and not path.startswith(MEDIA_FOLDER), path in mod.tree.sidecars)
            for path in paths
        }
        details = {}
    for path in sorted(paths, key=lambda path: (ranks[path], path)):
        yield Suggestion(written.naming(path) if written else path, "file", details.get(path, ""))


def _may_be_asset(mod: Mod, path: str) -> bool:
    is_likely = is_asset_file(path) or path in mod.tree.json_files or path.startswith("assets/")
    return is_likely and not mod.declarations.obstacle_to_declaring(path)
