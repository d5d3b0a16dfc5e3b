"""The format command."""

import sys
from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.named_file import NamedFile
from diceytable_ls.cli.terminal import UsageError, complain, location_of
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE, cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import LayoutError, laid_out
from diceytable_ls.text.encoding import decode
from diceytable_ls.text.quoting import quote


def add_arguments(parser: ArgumentParser) -> None:
    direction = parser.add_mutually_exclusive_group(required=True)
    direction.add_argument("--expand", action="store_true", help="one value a line")
    direction.add_argument("--compact", action="store_true", help="everything on one line")
    parser.add_argument("--stdout", action="store_true", help="print the result and leave the file alone")
    parser.add_argument("file", metavar="FILE", help="- for standard input")


def run(arguments: Namespace, host: Host) -> int:
    if arguments.file == "-":
        _print(_standard_input(), "standard input", expands=arguments.expand)
    elif arguments.stdout:
        _print(NamedFile(host, arguments.file).data, quote(arguments.file), expands=arguments.expand)
    else:
        _rewrite(host, arguments.file, expands=arguments.expand)
    return 0


def _rewrite(host: Host, typed: str, *, expands: bool) -> None:
    # Loading the planner takes longer than all the rest, and `git diff` runs --stdout for every version.
    from diceytable_ls.edit.layouts import is_under_ignore, rewrite_layout
    from diceytable_ls.edit.plan import PlanError
    from diceytable_ls.files.writing import WriteError

    typed_location = location_of(host, typed)
    location = host.files.real_location(typed_location)
    if is_under_ignore(host, typed_location) or is_under_ignore(host, location):
        complain(f"{quote(typed)} is under ignore in the settings, so it was left as it is.")
        return
    try:
        rewrite_layout(host, location, expands=expands)
    except (PlanError, WriteError) as error:
        raise UsageError(str(error)) from None


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise UsageError("standard input is closed.")
    try:
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise UsageError(f"standard input cannot be read: {cause_of(error)}.") from None
    if len(data) > MAX_TEXT_BYTES:
        raise UsageError(f"standard input cannot be read: {TOO_LARGE.reason}.")
    return data


def _print(data: bytes, label: str, *, expands: bool) -> None:
    text, encoding = decode(data)
    if encoding.is_damaged:
        raise UsageError(f"{label} cannot be read: it has a stray byte that does not fit its encoding.")
    try:
        text = laid_out(Document(text), expands=expands, most_bytes=MAX_TEXT_BYTES)
    except LayoutError as error:
        raise UsageError(f"{label} {error}") from None
    sys.stdout.buffer.write(encoding.encode(text))
