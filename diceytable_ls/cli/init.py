"""The init command."""

import os
from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.check import require_valid_settings
from diceytable_ls.cli.terminal import UsageError, harmless, shown_path
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.starter import mod_types, starter_manifest, starter_setup
from diceytable_ls.mod.store import Store
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, USUAL_ENTRY
from diceytable_ls.schemas.script_api import GATES
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.text.quoting import quote, to_json
from diceytable_ls.text.wording import listed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: .")
    parser.add_argument(
        "--type", default="game-pack", help="game-pack (default), component-pack, table-pack or room-pack"
    )


def run(arguments: Namespace, host: Host) -> int:
    if arguments.type not in mod_types():
        raise UsageError(f"--type takes {listed(mod_types())}, not {quote(arguments.type)}.")
    root = os.path.abspath(arguments.folder)
    for name in MANIFESTS:
        if os.path.lexists(os.path.join(root, name)):
            raise UsageError(f"{quote(shown_path(os.path.join(root, name)))} already exists, so nothing was written.")
    store = Store(root, RULES)
    require_valid_settings(store)
    try:
        files = _new_files(store, arguments.type)
        os.makedirs(root, exist_ok=True)
        for path, text in files.items():
            with open(os.path.join(root, path), "xb") as stream:
                stream.write(text.encode())
            print(f"Created {harmless(shown_path(os.path.join(root, path)))}")
    except OSError as error:
        raise UsageError(
            f"cannot start a mod in {quote(arguments.folder)}: {(error.strerror or '').lower()}."
        ) from None
    print("Look over the manifest's id, name and license, then run: diceytable-ls check")
    return 0


def _new_files(store: Store, mod_type: str) -> dict[str, str]:
    """A setup, a script and assets that are already in the folder become part of the mod."""
    present = store.tree(()).files
    manifest = starter_manifest(store.disk.name, mod_type, store.settings({}).settings.engine)
    files = {}
    if mod_type != "component-pack" and USUAL_ENTRY["setup"] not in present:
        files[USUAL_ENTRY["setup"]] = to_json(starter_setup(manifest), DEFAULT_INDENT)
    manifest["entry"] = {key: path for key, path in USUAL_ENTRY.items() if path in present or path in files}
    script = Mod(store, {MANIFEST: to_json(manifest)}).script
    if script and (needed := {GATES[call.method].capability for call in script.script.calls if call.method in GATES}):
        manifest["capabilities"] = {"version": "1", "allowed": sorted(needed)}
    while True:
        files[MANIFEST] = to_json(manifest, DEFAULT_INDENT)
        findings = (finding for finding in check(Mod(store, files)) if finding.severity != "hint")
        fixes = (fix for finding in findings for fix in finding.problem.fixes if fix.only_declares)
        wanted = {path for fix in fixes for path in fix.declares}
        if wanted <= set(manifest["assets"]):
            return files
        manifest["assets"] = sorted(wanted.union(manifest["assets"]))
