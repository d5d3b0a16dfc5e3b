"""The mv command."""

from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.mods import load_mod
from diceytable_ls.cli.terminal import UsageError, complain, harmless, location_of, shown_path
from diceytable_ls.edit.moves.command import TypedPath, carry_out, plan_command
from diceytable_ls.edit.moves.planning import Move
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.files.locations import join, parent
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import HalfDoneError, WriteError
from diceytable_ls.git.command import GitError
from diceytable_ls.mod.discovery import root_above
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Sidecars and link files go along, and the move is staged. Exit code: 0 moved, 2 nothing changed."
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="a file or a folder of a mod")
    parser.add_argument("target", metavar="TARGET", help="the new path, or a folder to move the sources into")
    parser.add_argument("-n", "--dry-run", action="store_true", help="say what would happen, and change nothing")


def run(arguments: Namespace, host: Host) -> int:
    *sources, target = (TypedPath(typed, location_of(host, typed)) for typed in (*arguments.sources, arguments.target))
    root = root_above(host.files, parent(sources[0].location))
    if root is None:
        raise UsageError(f"{quote(sources[0].typed)} is not inside a mod: there is no {MANIFEST} above it.")
    mod = load_mod(host, root)
    try:
        move = plan_command(host, mod, sources, target)
        with_unstaged_work = carry_out(host, mod, move, is_dry_run=arguments.dry_run)
    except HalfDoneError as error:
        raise UsageError(str(error)) from None
    except (PlanError, WriteError) as error:
        raise UsageError(f"nothing was moved. {error}") from None
    except GitError as error:
        raise UsageError(f"nothing was moved, since git's index cannot follow: {str(error).rstrip('.')}.") from None
    _report(host, mod, move, with_unstaged_work, is_dry_run=arguments.dry_run)
    return 0


def _report(host: Host, mod: Mod, move: Move, with_unstaged_work: list[str], *, is_dry_run: bool) -> None:
    def shown(path: str) -> str:
        return harmless(shown_path(host, join(mod.root, path)))

    for old, new in move.destinations.moves.items():
        old_in_git = mod.path_at(join(mod.root, old)) or old
        print(f"{'Would move' if is_dry_run else 'Moved'} {shown(old_in_git)} to {shown(new)}")
    for path in sorted(move.plan.changes):
        print(f"{'Would rewrite' if is_dry_run else 'Rewrote'} paths in {shown(move.destinations.place(path))}")
    if with_unstaged_work:
        names = listed([shown(move.destinations.place(path)) for path in with_unstaged_work], "and")
        print(
            f"None of the move {'would be' if is_dry_run else 'is'} staged, since you have other unstaged changes in"
            f" {names}. Stage it all together before you commit: git add --all"
        )
    elif move.destinations.tracked_renames() and not is_dry_run:
        print("The whole move is staged, ready to commit.")
    if not mod.tree.walk.git.is_sure_of_ignored:
        complain("git could not be asked, so its index does not know of the move.")
    for note in move.notes:
        complain(note)
