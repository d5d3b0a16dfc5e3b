"""The files of a new mod."""

import re
import unicodedata
from typing import Any

from diceytable_ls.mod.settings import Settings
from diceytable_ls.schemas.engine import Version, usual_range
from diceytable_ls.schemas.kinds import FileKind

DEFAULT_TYPE = "game-pack"


def mod_types() -> list[str]:
    return list(FileKind.MANIFEST.field.properties["type"].values)


def starter_manifest(name: str, mod_type: str = DEFAULT_TYPE, engine: Version | None = None) -> dict[str, Any]:
    """Without an entry, since that needs files beside it."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return {
        "schemaVersion": "1.0",
        "id": re.sub(r"[^a-z0-9]+", "-", plain).strip("-") or "my-mod",
        "name": name or "My Mod",
        "version": "0.1.0",
        "type": mod_type,
        "entry": {},
        "assets": [],
        "compatibility": {"engine": str(usual_range(engine or Settings().engine))},
        "license": "MIT",
        "tags": [],
    }


def starter_setup(manifest: dict[str, Any]) -> dict[str, Any]:
    """An empty scene, with the keys that every published setup has."""
    environment = {
        "tableSurfaceColor": "#2f6b4f",
        "tableSurfaceTextureAssetId": None,
        "ambientColor": "#c0c0c0",
        "fogEnabled": False,
        "fogColor": "#000000",
        "fogDensity": 0,
        "skyboxAssetId": None,
    }
    return {
        "schemaVersion": 2,
        "sceneId": manifest["id"],
        "name": manifest["name"],
        "environment": environment,
        "objects": [],
    }
