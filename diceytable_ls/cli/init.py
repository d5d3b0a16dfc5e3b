"""The init command."""

from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.mods import load_mod
from diceytable_ls.cli.terminal import UsageError, harmless, location_of, shown_path
from diceytable_ls.edit.new_mod import existing_manifest, new_files
from diceytable_ls.files.snapshot import cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.game.starter import DEFAULT_TYPE, mod_types, only_model
from diceytable_ls.schemas.conventions import USUAL_ENTRY
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: .")
    parser.add_argument(
        "--type", default=DEFAULT_TYPE, help="game-pack (default), component-pack, table-pack or room-pack"
    )


def run(arguments: Namespace, host: Host) -> int:
    if arguments.type not in mod_types():
        raise UsageError(f"--type takes {listed(mod_types())}, not {quote(arguments.type)}.")
    folder = load_mod(host, location_of(host, arguments.folder))
    if manifest := existing_manifest(folder):
        raise UsageError(
            f"{quote(shown_path(host, folder.location(manifest)))} already exists, so nothing was written."
        )
    files = new_files(folder, arguments.type)
    for path, text in files.items():
        try:
            host.files.create(folder.location(path), text.encode())
        except OSError as error:
            raise UsageError(f"cannot start a mod in {quote(arguments.folder)}: {cause_of(error)}.") from None
        print(f"Created {harmless(shown_path(host, folder.location(path)))}")
    if arguments.type == "table-pack" and USUAL_ENTRY["setup"] in files:
        print(_table_advice(only_model(folder)))
    print("Look over the manifest's id, name and license, then run: diceytable-ls check")
    return 0


def _table_advice(model: str | None) -> str:
    if model:
        return f"The table's model is {harmless(quote(model))}. Fit tablePack.surface in the setup to it."
    return "The table has no model yet, and every published one has. Name a .glb in the setup's tablePack.model."
