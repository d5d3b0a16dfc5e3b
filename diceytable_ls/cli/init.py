"""The init command."""

from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.mods import load_mod
from diceytable_ls.cli.terminal import UsageError, harmless, location_of, shown_path
from diceytable_ls.edit.new_mod import plan_new_mod
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.edit.saving import save
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import HalfDoneError, WriteError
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
    try:
        plan = plan_new_mod(folder, arguments.type)
        save(host, plan.after, plan.paths)
    except HalfDoneError as error:
        raise UsageError(str(error)) from None
    except (PlanError, WriteError) as error:
        raise UsageError(f"cannot start a mod in {quote(arguments.folder)}, so nothing was written: {error}") from None
    for path in plan.creates:
        print(f"Created {harmless(shown_path(host, folder.location(path)))}")
    if arguments.type == "table-pack" and USUAL_ENTRY["setup"] in plan.creates:
        print(_table_advice(only_model(folder)))
    print("Look over the manifest's id, name and license, then run: diceytable-ls check")
    return 0


def _table_advice(model: str | None) -> str:
    if model:
        return f"The table's model is {harmless(quote(model))}. Fit tablePack.surface in the setup to it."
    return "The table has no model yet, and every published one has. Name a .glb in the setup's tablePack.model."
