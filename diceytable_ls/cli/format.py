"""The format command."""

import sys
from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.terminal import UsageError, complain, location_of
from diceytable_ls.edit.layouts import expanded
from diceytable_ls.edit.plan import PlanError, require_sound_json
from diceytable_ls.files.locations import below, parent
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE, Snapshot, Source, cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import WriteError, replace_files
from diceytable_ls.mod.discovery import root_above
from diceytable_ls.mod.settings import SettingsOptions, find_settings
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, compact
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.encoding import decode
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote


def add_arguments(parser: ArgumentParser) -> None:
    direction = parser.add_mutually_exclusive_group(required=True)
    direction.add_argument("--expand", action="store_true", help="one value a line")
    direction.add_argument("--compact", action="store_true", help="everything on one line")
    parser.add_argument("--stdout", action="store_true", help="print the result and leave the file alone")
    parser.add_argument("file", metavar="FILE", help="- for standard input")


def run(arguments: Namespace, host: Host) -> int:
    try:
        if arguments.file == "-":
            _print(_standard_input(), "standard input", expands=arguments.expand)
        else:
            _format_file(arguments, host)
    except (PlanError, WriteError) as error:
        raise UsageError(str(error)) from None
    return 0


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise UsageError("standard input is closed.")
    try:
        return sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise UsageError(f"standard input cannot be read: {cause_of(error)}.") from None


def _format_file(arguments: Namespace, host: Host) -> None:
    label, typed_location = quote(arguments.file), location_of(host, arguments.file)
    location = host.files.real_location(typed_location)
    folder, name = Snapshot(host, parent(location)), name_of(location)
    source = folder.source(name)
    if not isinstance(source, Source):
        raise UsageError(f"{label} cannot be read: {source.reason if source else 'it does not exist'}.")
    if arguments.stdout:
        _print(host.files.read(location), label, expands=arguments.expand)
    elif _is_ignored(host, typed_location) or _is_ignored(host, location):
        complain(f"{label} is under ignore in the settings, so it was left as it is.")
    elif (text := _laid_out(source, label, expands=arguments.expand)) != source.text:
        replace_files(folder, {name: Source(text, source.encoding)})


def _print(data: bytes, label: str, *, expands: bool) -> None:
    if len(data) > MAX_TEXT_BYTES:
        raise UsageError(f"{label} cannot be read: {TOO_LARGE.reason}.")
    text, encoding = decode(data)
    if not encoding.is_damaged:
        output = encoding.encode(_laid_out(Source(text, encoding), label, expands=expands))
    elif encoding.is_wide:
        raise UsageError(f"{label} cannot be read: it has a stray byte that does not fit its encoding.")
    else:
        # `git diff` shows files through this, and must not stop at a stray byte. Each passes through as it is.
        text = data.removeprefix(encoding.bom).decode("utf-8", "surrogateescape")
        text = _laid_out(Source(text, encoding), label, expands=expands)
        output = encoding.bom + text.encode("utf-8", "surrogateescape")
    sys.stdout.buffer.write(output)


def _is_ignored(host: Host, location: str) -> bool:
    """Outside a mod, no settings apply."""
    root = root_above(host.files, parent(location))
    path = below(location, root) if root else None
    if not root or not path:
        return False
    # Loading the rules takes longer than all the rest, and `git diff` runs this command for every version.
    from diceytable_ls.lint.catalog import RULES

    return find_settings(Snapshot(host, root), {}, SettingsOptions(RULES)).settings.ignores(path)


def _laid_out(source: Source, label: str, *, expands: bool) -> str:
    _require_valid(Document(source.text), label)
    indent = Style.of(source.text).indent or DEFAULT_INDENT
    text = expanded(label, source.text, indent) if expands else compact(source.text)
    require_sound_json(label, Document(text), source.encoding)
    return text


def _require_valid(document: Document, label: str) -> None:
    if document.too_deep_at is not None:
        raise UsageError(f"{label} nests more than {MAX_DEPTH} levels deep, so it was left as it is.")
    if document.faults:
        fault = document.faults[0]
        line, column = LineIndex(document.text).position(fault.span.start)
        raise UsageError(f"{label} was left as it is. Line {line + 1}, column {column + 1}: {fault.message}")
