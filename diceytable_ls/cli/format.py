"""The format command."""

import sys
from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.terminal import UsageError, location_of
from diceytable_ls.files.locations import parent
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE, Snapshot, Source, Unreadable
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import WriteError, replace_files
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, Style, compact, expand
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
    is_piped = arguments.file == "-"
    label = "standard input" if is_piped else quote(arguments.file)
    location = host.files.real_location(location_of(host, arguments.file))
    folder, name = Snapshot(host, parent(location)), name_of(location)
    source = _standard_input() if is_piped else folder.source(name)
    if not isinstance(source, Source):
        raise UsageError(f"{label} cannot be read: {source.reason if source else 'it does not exist'}.")
    _require_valid(Document(source.text), label)
    indent = Style.of(source.text).indent or DEFAULT_INDENT
    text = expand(source.text, indent) if arguments.expand else compact(source.text)
    if is_piped or arguments.stdout:
        sys.stdout.buffer.write(source.encoding.encode(text))
    elif text != source.text:
        try:
            replace_files(folder, {name: Source(text, source.encoding)})
        except WriteError as error:
            raise UsageError(str(error)) from None
    return 0


def _standard_input() -> Source | Unreadable:
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    return Source(*decode(data)) if len(data) <= MAX_TEXT_BYTES else TOO_LARGE


def _require_valid(document: Document, label: str) -> None:
    if document.too_deep_at is not None:
        raise UsageError(f"{label} nests more than {MAX_DEPTH} levels deep, so it was left as it is.")
    for fault in document.faults:
        line, column = LineIndex(document.text).position(fault.span.start)
        raise UsageError(f"{label} was left as it is. Line {line + 1}, column {column + 1}: {fault.message}")
