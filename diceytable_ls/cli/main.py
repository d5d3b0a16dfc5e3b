"""The arguments. Each command is a module of this package, imported only when it runs."""

import io
import os
import sys
from argparse import ArgumentParser
from importlib import import_module

from diceytable_ls import __version__
from diceytable_ls.cli.terminal import UsageError, complain
from diceytable_ls.mod.engine import DEFAULT_ENGINE
from diceytable_ls.schemas.export import PUBLIC_SCHEMAS


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="diceytable-ls",
        description="An unofficial checker for DiceyTable mods. Without a command, it is a language server.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="serve LSP on standard input and output (the default)")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, epilog: str | None = None) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog, allow_abbrev=False)

    check = command("check", "check mods", "Exit code: 0 no errors, 1 errors remain, 2 it could not check.")
    check.add_argument(
        "paths", nargs="*", metavar="PATH", help="a folder with mods in or below it, or a file of a mod (default: .)"
    )
    check.add_argument("--format", choices=("text", "json", "github"), default="text", help="default: text")
    check.add_argument("--strict", action="store_true", help="fail on warnings too")
    check.add_argument("--fix", action="store_true", help="apply the safe fixes")
    check.add_argument("--diff", action="store_true", help="show the safe fixes without writing")
    check.add_argument(
        "--engine-version", metavar="X.Y.Z", help=f"the engine to check against (default: {DEFAULT_ENGINE})"
    )

    layout = command("format", "rewrite a JSON file's layout and nothing else")
    direction = layout.add_mutually_exclusive_group(required=True)
    direction.add_argument("--expand", action="store_true", help="one value a line")
    direction.add_argument("--compact", action="store_true", help="everything on one line")
    layout.add_argument("--stdout", action="store_true", help="print the result and leave the file alone")
    layout.add_argument("file", metavar="FILE", help="- for standard input")

    explain = command("explain", "explain a rule, or list them all")
    explain.add_argument("code", nargs="?", metavar="CODE")
    explain.add_argument("--markdown", action="store_true", help="print Markdown; without a code, the whole reference")

    command("schema", "print a JSON Schema").add_argument("name", choices=PUBLIC_SCHEMAS)

    init = command("init", "start a mod; overwrites nothing")
    init.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: .")
    init.add_argument(
        "--type", default="game-pack", help="game-pack (default), component-pack, table-pack or room-pack"
    )
    return parser


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe gets a legacy code page, which lacks most of what a mod may hold.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    arguments = _parser().parse_args()
    try:
        status: int = import_module(f"diceytable_ls.cli.{arguments.command or 'serve'}").run(arguments)
        sys.stdout.flush()
    except UsageError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # As in `diceytable-ls check | head`. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except KeyboardInterrupt:
        return 130
    return status
