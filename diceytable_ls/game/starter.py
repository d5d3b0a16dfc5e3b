"""What new files and new things start as. The shapes are the schemas' `x-templates`."""

import re
import unicodedata
import uuid
from collections.abc import Mapping
from typing import Any

from diceytable_ls.game.placement import position_among
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.settings import Settings
from diceytable_ls.schemas.conventions import extension_of, is_exempt, name_of, stem_of
from diceytable_ls.schemas.engine import Version, usual_range
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import to_json

DEFAULT_TYPE = "game-pack"
MATERIALS = ("materials",)
PICTURE_OF_MATERIAL = ("props", "diffuseMap")

# The key of the setup that a type of mod needs.
_PACK_KEYS = {"room-pack": "roomPack", "table-pack": "tablePack"}
_STARTER_SCRIPT = "exports.setup = function (api) {\n};\n"
_BLANK = re.compile(r"\{(uuid|number|name)\}")


def mod_types() -> list[str]:
    return list(FileKind.MANIFEST.field.properties["type"].values)


def starter_manifest(folder_name: str, mod_type: str = DEFAULT_TYPE, engine: Version | None = None) -> dict[str, Any]:
    """A new mod's manifest. It has no entry, since that needs files beside it."""
    return {
        "schemaVersion": "1.0",
        "id": _id_from(folder_name),
        "name": folder_name or "My Mod",
        "version": "0.1.0",
        "type": mod_type,
        "entry": {},
        "assets": [],
        "compatibility": {"engine": str(usual_range(engine or Settings().engine))},
        "license": "MIT",
        "tags": [],
    }


def starter_setup(folder: Mod, manifest: object) -> dict[str, Any]:
    """An empty scene, with `materials` and the keys of every published setup. The manifest may be half written."""
    members = manifest.items() if isinstance(manifest, dict) else ()
    said = {key: value for key, value in members if isinstance(value, str) and value}
    field = FileKind.SETUP.field
    setup: dict[str, Any] = {
        "schemaVersion": field.child("schemaVersion").usual,
        "sceneId": said.get("id", _id_from(folder.name)),
        "name": said.get("name", folder.name),
        "environment": field.child("environment").usual,
        # Before the objects, since not every editor lets a completion add a material past the cursor.
        "materials": [],
        "objects": [],
    }
    if pack_key := _PACK_KEYS.get(said.get("type", "")):
        setup[pack_key] = field.child(pack_key).usual
    if pack_key == "tablePack" and (path := only_model(folder)):
        model: Any = field.child(pack_key).child("model").usual
        setup[pack_key] = setup[pack_key] | {"model": model | {"modelPath": path}}
    return setup


def only_model(folder: Mod) -> str | None:
    """The model that a table pack in this folder must mean. Among several, only the author can choose."""
    models = [path for path in folder.tree.own_files if extension_of(path) == "glb" and not is_exempt(path)]
    return models[0] if len(models) == 1 else None


def entry_text(mod: Mod, key: str) -> str:
    """The text for a missing entry file. `key` is "setup" or "script"."""
    if key == "script":
        return _STARTER_SCRIPT
    return to_json(starter_setup(mod, mod.manifest.document.value), DEFAULT_INDENT)


def templates_of(file: JsonFile, pointer: Pointer) -> dict[str, Any]:
    """The schema's templates for this place, by their titles, each with an id that its list does not have yet."""
    siblings = file.document.get(*pointer[:-1]) if pointer else None
    items = siblings if isinstance(siblings, list) else []
    taken = {item["id"] for item in items if isinstance(item, dict) and isinstance(item.get("id"), str)}
    templates = {}
    for title, template in file.field.at(pointer).templates.items():
        words = {
            "uuid": str(uuid.uuid4()),
            "number": _free_number(template.get("id", ""), taken),
            "name": name_of(file.path).partition(".")[0],
        }
        thing = templates[title] = _filled(template, words)
        if "kind" in thing and "position" in thing:
            thing["position"] = position_among(items, thing)
    return templates


def material_showing(setup: JsonFile, picture: str) -> dict[str, Any]:
    """A new material for this setup, with the picture as its colour."""
    material: dict[str, Any] = templates_of(setup, (*MATERIALS, 0))["New material"]
    group, key = PICTURE_OF_MATERIAL
    return material | {"name": name_of(stem_of(picture)), group: material[group] | {key: picture}}


def _free_number(id_pattern: str, taken: set[str]) -> str:
    number = 1
    while "{number}" in id_pattern and id_pattern.replace("{number}", str(number)) in taken:
        number += 1
    return str(number)


def _filled(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return _BLANK.sub(lambda match: words[match[1]], value)
    if isinstance(value, list):
        return [_filled(item, words) for item in value]
    if isinstance(value, dict):
        return {key: _filled(member, words) for key, member in value.items()}
    return value


def _id_from(name: str) -> str:
    without_accents = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", without_accents.lower()).strip("-") or "my-mod"
