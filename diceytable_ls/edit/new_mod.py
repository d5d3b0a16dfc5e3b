"""Starting a mod in a folder, around the files that are already there."""

import re
from collections.abc import Iterator
from typing import Any

from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.game.starter import starter_manifest, starter_setup
from diceytable_ls.lint.checker import check
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, MEDIA_EXTENSIONS, USUAL_ENTRY, extension_of
from diceytable_ls.schemas.script_api import GATES
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.text.quoting import quote, to_json

_COVER = re.compile(r"media/cover\.\w+", re.IGNORECASE)
_SCREENSHOT = re.compile(r"media/screenshot[-_ ]?([0-9]{0,9})\.\w+", re.IGNORECASE)


def plan_new_mod(folder: Mod, mod_type: str) -> Plan:
    """The files to create. `folder` is loaded as a mod, though it has no manifest yet. Raises PlanError."""
    if manifest := next((twin for name in MANIFESTS for twin in folder.tree.twins(name)), None):
        raise PlanError(f"{quote(manifest)} already exists in that folder.")
    planner = Planner(folder)
    return planner.approved(planner.plan({}, creates=_new_files(folder, mod_type)))


def _new_files(folder: Mod, mod_type: str) -> dict[str, str]:
    files = {}
    if mod_type != "component-pack" and not folder.tree.twins(USUAL_ENTRY["setup"]):
        setup = starter_setup(folder, starter_manifest(folder.name, mod_type, folder.settings.engine))
        files[USUAL_ENTRY["setup"]] = to_json(setup, DEFAULT_INDENT)
    manifest = manifest_around(folder.edited(files), mod_type)
    return files | {MANIFEST: to_json(manifest, DEFAULT_INDENT)}


def manifest_around(folder: Mod, mod_type: str) -> dict[str, Any]:
    """A manifest that takes up the folder's entry files and media, and declares what they need."""
    manifest = starter_manifest(folder.name, mod_type, folder.settings.engine) | _media(folder)
    manifest["entry"] = {key: found for key, path in USUAL_ENTRY.items() if (found := folder.tree.resolve(path))}

    def drafted() -> Mod:
        return folder.edited({folder.manifest.path: to_json(manifest)})

    if capabilities := _capabilities_needed(drafted()):
        manifest["capabilities"] = {"version": "1", "allowed": capabilities}
    # A sidecar that is declared in one round can load further files, which the next round finds.
    while missing := set(_files_to_declare(drafted())).difference(manifest["assets"]):
        manifest["assets"] = sorted(missing.union(manifest["assets"]))
    return manifest


def _media(folder: Mod) -> dict[str, Any]:
    """The cover and the screenshots, by the names that the platform gives them."""
    pictures = sorted(path for path in folder.tree.media_files if extension_of(path) in MEDIA_EXTENSIONS)
    media: dict[str, Any] = {}
    if covers := [path for path in pictures if _COVER.fullmatch(path)]:
        # WebP is the one format that the platform is known to take.
        media["coverImage"] = min(covers, key=lambda path: extension_of(path) != "webp")
    numbered = [(int(match[1] or 0), path) for path in pictures if (match := _SCREENSHOT.fullmatch(path))]
    if numbered:
        media["screenshots"] = [{"path": path} for _, path in sorted(numbered)]
    return media


def _capabilities_needed(mod: Mod) -> list[str]:
    methods = mod.script.script.calls if mod.script else {}
    return sorted({GATES[method].capability for method in methods if method in GATES})


def _files_to_declare(mod: Mod) -> Iterator[str]:
    for finding in check(mod):
        is_guess = finding.severity == "hint"
        for fix in finding.problem.fixes:
            if fix.only_declares and not is_guess:
                yield from fix.declares
