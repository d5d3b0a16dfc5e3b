"""The check command."""

import os
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from diceytable_ls.cli.reports import FORMATS, Row, rows_of
from diceytable_ls.cli.terminal import UsageError, complain, shown_path
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.lint.fixing import Fixed, apply_safe_fixes
from diceytable_ls.lint.rule import Rule
from diceytable_ls.mod.discovery import root_above, roots_below
from diceytable_ls.mod.disk import Source
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.store import Store
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.schemas.engine import DEFAULT_ENGINE, parse_engine_version
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted


class _Run:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self.has_failed = False

    def rows(self, store: Store) -> Iterator[Row]:
        mod = Mod(store)
        if self._arguments.diff:
            from diceytable_ls.cli.fix_preview import diff_lines

            # Standard output belongs to the report, if a program is reading that.
            stream = sys.stdout if self._arguments.format == "text" else sys.stderr
            stream.writelines(line + "\n" for line in diff_lines(mod, apply_safe_fixes(mod, self._on_crash)))
        elif self._arguments.fix:
            self._write(apply_safe_fixes(mod, self._on_crash))
            mod = Mod(store)
        return rows_of(mod, check(mod, self._on_crash))

    def _write(self, fixed: Fixed) -> None:
        from diceytable_ls.mod.writing import WriteError, replace_files

        mod = fixed.mod
        sources = {path: source for path in fixed.paths if isinstance(source := mod.source(path), Source)}
        try:
            replace_files(mod.disk, sources)
        except WriteError as error:
            self._fail(f"in {quote(shown_path(mod.disk.root))}, {error}")
        else:
            if sources:
                names = ", ".join(shown_path(mod.disk.absolute(path)) for path in sources)
                complain(f"mended {counted(fixed.applied, 'finding')} in {names}")

    def _on_crash(self, rule: Rule, error: Exception) -> None:
        traceback.print_exception(error)
        self._fail(f"the rule {rule.code} failed. That is a bug in diceytable-ls; the other rules have run.")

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
    parser.add_argument(
        "--engine-version", metavar="X.Y.Z", help=f"the engine to check against (default: {DEFAULT_ENGINE})"
    )


def run(arguments: Namespace, host: Host) -> int:
    if arguments.engine_version is not None and not parse_engine_version(arguments.engine_version):
        raise UsageError(
            f"--engine-version takes three numbers, such as {DEFAULT_ENGINE}, not {quote(arguments.engine_version)}."
        )
    roots = dict.fromkeys(root for path in arguments.paths or ["."] for root in _roots(path))
    stores = [Store(root, RULES, arguments.engine_version) for root in roots]
    for store in stores:
        require_valid_settings(store)
    checking = _Run(arguments)
    rows: list[Row] = []
    while stores:
        rows += checking.rows(stores.pop(0))
    # With --diff, standard output holds the diff alone, so that it can be applied.
    stream = sys.stderr if arguments.diff and arguments.format == "text" else sys.stdout
    stream.writelines(line + "\n" for line in FORMATS[arguments.format](rows, len(roots)))
    failing = ("error", "warning") if arguments.strict else ("error",)
    return 2 if checking.has_failed else int(any(row.severity in failing for row in rows))


def _roots(path: str) -> list[str]:
    absolute = os.path.abspath(path)
    if not os.path.lexists(absolute):
        raise UsageError(f"{quote(path)} does not exist.")
    is_folder = os.path.isdir(absolute)
    roots = list(roots_below(absolute)) if is_folder else []
    if not roots and (root := root_above(absolute if is_folder else os.path.dirname(absolute))):
        roots = [root]
    if not roots:
        raise UsageError(f"no mod found: there is no {MANIFEST} {'in, below or ' * is_folder}above {quote(path)}.")
    return roots


def require_valid_settings(store: Store) -> None:
    file = store.settings({})
    if file.error:
        line = LineIndex(file.text).line_of(file.error.span.start) + 1
        raise UsageError(f"{shown_path(store.disk.absolute(file.path))}, line {line}: {file.error.message}")
