"""The diff command."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress

from diceytable_ls.cli.json_report import json_report
from diceytable_ls.cli.terminal import UsageError, colored, complain, harmless, location_of, shown_path
from diceytable_ls.compare.comparison import Comparison, EditedJson
from diceytable_ls.compare.records import records_of
from diceytable_ls.compare.report import FOLDED, UNFOLDED, DiffReport, markdown_lines
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.compare.versions import kind_of, why_not_json
from diceytable_ls.files.locations import join
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.files.whole_files import read_whole
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import DEFAULT_INDENT, LayoutError, laid_out
from diceytable_ls.text.encoding import decode
from diceytable_ls.text.quoting import quote

_COLORS = {"+": "GREEN", "-": "RED", "@": "CYAN"}
# A position, a size or the like, over several lines. It is shown on one, because an editor that merges this output
# line by line would take x from one side and z from the other.
_VECTOR = re.compile(r'\{\n(?:[ \t]*"(?:[xyzwh]|width|height)": *[-+.0-9eE]+,*\n){2,}[ \t]*\}')


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION ...] OLD NEW\n       %(prog)s [OPTION ...] [--rev REV] [PATH]"
    parser.epilog = "Exit code: 0 no change, 1 changes, 2 it could not compare."
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="two JSON files; or a folder with mods in or below it, or a file of a mod (default: .)",
    )
    parser.add_argument(
        "--rev", metavar="REV", help="the commit to compare a mod with (default: HEAD), or two commits as OLD..NEW"
    )
    parser.add_argument("--format", choices=["text", "json", "markdown"], default="text", help="default: text")
    parser.add_argument("--all", action="store_true", help="a line for every change, with nothing folded")
    parser.add_argument(
        "--textconv", action="store_true", help="for git: print a file with a value a line, or as it is if not JSON"
    )


def run(arguments: Namespace, host: Host) -> int:
    paths = arguments.paths
    if arguments.textconv:
        return _print_for_git(host, paths)
    if len(paths) > 2 or (len(paths) == 2 and arguments.rev is not None):
        raise UsageError("give two JSON files, or one path and perhaps --rev.")
    if len(paths) == 2:
        comparisons = [_compare_files(host, *paths)]
    else:
        comparisons = _compare_mods(
            host, paths[0] if paths else ".", "HEAD" if arguments.rev is None else arguments.rev
        )
    sys.stdout.writelines(line + "\n" for line in _lines(comparisons, arguments))
    not_compared = [file for comparison in comparisons for file in comparison.not_compared]
    for file in not_compared:
        complain(f"{quote(file.path)} {file.cause}")
    return 2 if not_compared else int(any(comparison.has_changes for comparison in comparisons))


def _lines(comparisons: list[Comparison], arguments: Namespace) -> Iterator[str]:
    if arguments.format == "json":
        yield json_report(changes=[record for one in comparisons for record in records_of(one)])
        return
    limits = UNFOLDED if arguments.all else FOLDED
    with_changes = [comparison for comparison in comparisons if comparison.has_changes]
    for index, comparison in enumerate(with_changes or comparisons):
        if index:
            yield ""
        if arguments.format == "markdown":
            yield from map(harmless, markdown_lines(comparison, limits))
        else:
            yield from _text_lines(comparison, DiffReport(Wording(), limits))


def _text_lines(comparison: Comparison, report: DiffReport) -> Iterator[str]:
    """The report as text. No line starts with a mod's own text, which a CI runner could take for a command."""
    yield harmless(report.title(comparison))
    if headline := report.headline(comparison):
        yield headline
    for section in report.sections(comparison):
        yield from ("", harmless(section.title))
        for bullet in section.bullets:
            yield harmless(f"  - {bullet.sentence}")
            for line in map(harmless, report.diff_lines(bullet)):
                yield "    | " + (colored(line, _COLORS[line[0]]) if line[0] in _COLORS else line)


def _compare_files(host: Host, old_path: str, new_path: str) -> Comparison:
    documents = []
    for path in (old_path, new_path):
        text, encoding = decode(_read(host, path))
        documents.append(Document(text))
        if cause := why_not_json(documents[-1], encoding):
            raise UsageError(f"{quote(path)} {cause}")
    old, new = documents
    shown = shown_path(host, location_of(host, new_path))
    edited = EditedJson.between(shown, old.value, new.value, kind_of(shown, documents).field)
    return Comparison(shown, old_path, [edited] if edited else [])


def _compare_mods(host: Host, path: str, revision: str) -> list[Comparison]:
    # Git starts --textconv for every version of every file, and that needs none of these.
    from diceytable_ls.cli.mods import find_mods
    from diceytable_ls.compare.in_git import compare_commits, compare_with_commit
    from diceytable_ls.git.changes import CommitRange
    from diceytable_ls.git.command import GitError

    location = location_of(host, path)
    try:
        if commits := CommitRange.parse(revision):
            by_root = compare_commits(host, location, commits)
        else:
            roots = [mod.root for mod in find_mods(host, [path])]
            by_root = compare_with_commit(host, roots, revision, searched=location)
    except GitError as error:
        raise UsageError(f"{quote(path)} cannot be compared with {quote(revision)}: {error}.") from None
    return [_seen_from_working_folder(host, root, comparison) for root, comparison in by_root.items()]


def _seen_from_working_folder(host: Host, root: str, comparison: Comparison) -> Comparison:
    return comparison.with_paths(lambda path: shown_path(host, join(root, path)))


def _print_for_git(host: Host, paths: list[str]) -> int:
    if len(paths) != 1:
        raise UsageError("--textconv takes one file.")
    data = _read(host, paths[0])
    text, encoding = decode(data)
    if not encoding.is_damaged:
        # What is no JSON, or would grow past the limit on a file's size, is shown as it is.
        with suppress(LayoutError):
            text = laid_out(Document(text), expands=True, indent=DEFAULT_INDENT, most_bytes=MAX_TEXT_BYTES).rstrip()
            text += "\n"
        # A one-line version has no line ends to keep, so beside one with CRLF every line would differ.
        data = _VECTOR.sub(lambda vector: " ".join(vector[0].split()), text.replace("\r\n", "\n")).encode()
    sys.stdout.buffer.write(data)
    return 0


def _read(host: Host, path: str) -> bytes:
    try:
        return read_whole(host.files, location_of(host, path))
    except OSError as error:
        raise UsageError(f"{quote(path)} cannot be read: {cause_of(error)}.") from None
