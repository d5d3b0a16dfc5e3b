"""The program's entry point. Each command is a module of this package, which is imported only when it runs."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from diceytable_ls import __version__
from diceytable_ls.cli.computer import this_computer
from diceytable_ls.cli.streams import CheckedStream
from diceytable_ls.cli.terminal import UsageError, complain
from diceytable_ls.files.system import Host

# Each is the module of this package with that name, which has `add_arguments` and `run`.
_COMMANDS = {
    "check": "check mods",
    "format": "rewrite a JSON file's layout and nothing else",
    "explain": "explain a rule, or list them all",
    "schema": "print a JSON Schema",
    "init": "start a mod; overwrites nothing",
    "mv": "move files of a mod, and rewrite every path to them",
    "diff": "say what changed between two JSON files, or in a mod since a commit",
    "merge": "merge two versions of a JSON file, as a merge driver for git",
    "setup-git": "make git merge a mod's files value by value, in this clone",
    "size": "show what each player downloads",
    "pre-commit": "check what a commit will hold; the hooks for pre-commit run this",
}
# A check makes many objects and few cycles. At Python's default, looking for those takes a fifth of a large run.
# The server keeps the default, since it runs for hours.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def _module_of(command: str) -> ModuleType:
    return import_module(f"diceytable_ls.cli.{command.replace('-', '_')}")


def parse_arguments(words: Sequence[str]) -> Namespace:
    parser = ArgumentParser(
        prog="diceytable-ls",
        description="An unofficial checker for DiceyTable mods. Without a command, it is a language server.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="serve LSP on standard input and output (the default)")
    parser.add_argument("--clientProcessId", metavar="PID", help="accepted, since some editors pass it")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    chosen = next((word for word in words if word in _COMMANDS), None)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            _module_of(name).add_arguments(command)
    return parser.parse_args(words)


def main(host: Host | None = None) -> int:
    """Runs the command line, and gives the exit code. The bundled program passes its own host."""
    sys.stdout = output = CheckedStream(sys.stdout)
    sys.stderr = messages = CheckedStream(sys.stderr)
    status = _run(sys.argv[1:], host)
    if output_failure := output.finish():
        complain(f"the output could not be written in full: {(output_failure.strerror or 'unknown cause').lower()}.")
    messages_failure = messages.finish()
    return 2 if output_failure or messages_failure else status


def _run(words: Sequence[str], host: Host | None) -> int:
    try:
        arguments = parse_arguments(words)
        if arguments.command:
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        status: int = _module_of(arguments.command or "serve").run(arguments, host or this_computer())
    except SystemExit as ending:  # From argparse, after --help, --version or a bad flag.
        return int(ending.code or 0)
    except UsageError as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return status
