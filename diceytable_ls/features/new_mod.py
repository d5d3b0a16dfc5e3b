"""Starting a mod in a folder, around the files that are already there."""

from diceytable_ls.lint.checker import check
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.starter import starter_manifest, starter_setup
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, USUAL_ENTRY
from diceytable_ls.schemas.script_api import GATES
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.text.quoting import to_json


def existing_manifest(folder: Mod) -> str | None:
    return next((twin for name in MANIFESTS for twin in folder.tree.twins(name)), None)


def new_files(folder: Mod, mod_type: str) -> dict[str, str]:
    """The text of each file to create. `folder` is loaded as a mod, though it has no manifest yet."""
    present = folder.tree.files
    manifest = starter_manifest(folder.name, mod_type, folder.settings.engine)
    files = {}
    if mod_type != "component-pack" and USUAL_ENTRY["setup"] not in present:
        files[USUAL_ENTRY["setup"]] = to_json(starter_setup(manifest), DEFAULT_INDENT)
    manifest["entry"] = {key: path for key, path in USUAL_ENTRY.items() if path in present or path in files}
    script = folder.edited({MANIFEST: to_json(manifest)}).script
    if script and (needed := {GATES[call.method].capability for call in script.script.calls if call.method in GATES}):
        manifest["capabilities"] = {"version": "1", "allowed": sorted(needed)}
    # A declared sidecar can load further files.
    while True:
        files[MANIFEST] = to_json(manifest, DEFAULT_INDENT)
        findings = (finding for finding in check(folder.edited(files)) if finding.severity != "hint")
        fixes = (fix for finding in findings for fix in finding.problem.fixes if fix.only_declares)
        wanted = {path for fix in fixes for path in fix.declares}
        if wanted <= set(manifest["assets"]):
            return files
        manifest["assets"] = sorted(wanted.union(manifest["assets"]))
