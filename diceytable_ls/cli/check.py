"""The check command."""

import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from diceytable_ls.cli.mods import find_mods
from diceytable_ls.cli.reports import FORMATS, Report, Row, rows_of
from diceytable_ls.cli.terminal import UsageError, complain, shown_path
from diceytable_ls.edit.consequences import warnings_after_fixes
from diceytable_ls.edit.fixing import Fixed, apply_safe_fixes, without_refused_fixes
from diceytable_ls.files.system import Host
from diceytable_ls.lint.checker import check
from diceytable_ls.lint.not_checked import NotChecked, not_checked
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.engine import DEFAULT_ENGINE, parse_engine_version
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted


class _Run:
    """One run of `check`. It remembers whether a rule crashed or a write failed, and which rules could not run."""

    def __init__(self, arguments: Namespace, host: Host) -> None:
        self._arguments, self._host = arguments, host
        self.has_failed = False
        self.not_checked: list[NotChecked] = []

    def rows(self, mod: Mod) -> Iterator[Row]:
        """The mod's findings. With --fix, those that are left once it is mended."""
        if (gap := not_checked(mod)) and gap not in self.not_checked:
            self.not_checked.append(gap)
            complain(f"in {quote(shown_path(self._host, mod.root))}: {gap}")
        if self._arguments.diff:
            self._print_diff(mod)
        elif self._arguments.fix:
            # The fixes for an earlier mod may have changed a file that this one shares.
            mod = mod.refreshed()
            self._write(mod, apply_safe_fixes(mod, self._on_crash))
            mod = mod.refreshed()
        return rows_of(self._host, mod, without_refused_fixes(mod, check(mod, self._on_crash)))

    def _print_diff(self, mod: Mod) -> None:
        # Imported here, like the writer, so that a plain check starts sooner.
        from diceytable_ls.cli.fix_preview import diff_lines

        # Standard output belongs to the report, if a program is reading that.
        stream = sys.stdout if self._arguments.format == "text" else sys.stderr
        stream.writelines(line + "\n" for line in diff_lines(self._host, mod, apply_safe_fixes(mod, self._on_crash)))

    def _write(self, before: Mod, fixed: Fixed) -> None:
        from diceytable_ls.edit.saving import save
        from diceytable_ls.files.writing import WriteError

        mod = fixed.mod
        try:
            save(self._host, mod, fixed.paths)
        except WriteError as error:
            self._fail(f"in {quote(shown_path(self._host, mod.root))}, {error}")
        else:
            if fixed.paths:
                names = ", ".join(shown_path(self._host, mod.location(path)) for path in fixed.paths)
                complain(f"mended {counted(fixed.applied, 'finding')} in {names}")
                for sentence in warnings_after_fixes(before, mod, fixed.paths, self._on_crash):
                    complain(sentence)

    def _on_crash(self, code: str, error: Exception) -> None:
        traceback.print_exception(error)
        self._fail(f"the rule {code} failed. That is a bug in diceytable-ls; the other rules have run.")

    def _fail(self, message: str) -> None:
        complain(message)
        self.has_failed = True


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit code: 0 no errors, 1 errors remain, 2 it could not check."
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a folder with mods in or below it, or a file of a mod (default: .)"
    )
    parser.add_argument("--format", choices=list(FORMATS), default="text", help="default: text")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument("--diff", action="store_true", help="show the safe fixes without writing")
    held_by_git = parser.add_mutually_exclusive_group()
    held_by_git.add_argument("--staged", action="store_true", help="check what git's index holds, not the working tree")
    held_by_git.add_argument("--rev", metavar="REV", help="check what this commit holds, not the working tree")
    parser.add_argument(
        "--engine-version", metavar="X.Y.Z", help=f"the engine to check against (default: {DEFAULT_ENGINE})"
    )


def run(arguments: Namespace, host: Host) -> int:
    if arguments.engine_version is not None and not parse_engine_version(arguments.engine_version):
        raise UsageError(
            f"--engine-version takes three numbers, such as {DEFAULT_ENGINE}, not {quote(arguments.engine_version)}."
        )
    is_in_git = arguments.staged or arguments.rev is not None
    if is_in_git and arguments.fix:
        raise UsageError("--fix changes the working tree, so it cannot go with --staged or --rev.")
    mods = find_mods(host, arguments.paths or ["."], arguments.engine_version, in_git=is_in_git, rev=arguments.rev)
    mod_count, checking = len(mods), _Run(arguments, host)
    rows: list[Row] = []
    # Each mod leaves the list once it is checked, so that a hundred mods take the memory of one.
    while mods:
        rows += checking.rows(mods.pop(0))
    # With --diff, standard output holds the diff alone, so that it can be applied.
    stream = sys.stderr if arguments.diff and arguments.format == "text" else sys.stdout
    stream.writelines(line + "\n" for line in FORMATS[arguments.format](Report(rows, mod_count, checking.not_checked)))
    if checking.has_failed:
        return 2
    failing = ("error", "warning") if arguments.strict else ("error",)
    return 1 if any(row.severity in failing for row in rows) else 0
