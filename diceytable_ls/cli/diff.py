"""The diff command."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from diceytable_ls.cli.json_report import json_report
from diceytable_ls.cli.named_file import NamedFile, schema_for
from diceytable_ls.cli.terminal import UsageError, colored_diff_line, complain, harmless, location_of, shown_path
from diceytable_ls.compare.comparable import why_not_json
from diceytable_ls.compare.comparison import Comparison, EditedJson
from diceytable_ls.compare.headline import headline_of
from diceytable_ls.compare.records import records_of
from diceytable_ls.compare.report import DiffReport, markdown_lines
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.files.locations import join
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES
from diceytable_ls.files.system import Host
from diceytable_ls.syntax.layout import DEFAULT_INDENT, LayoutError, laid_out
from diceytable_ls.text.quoting import quote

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
        if len(paths) != 1:
            raise UsageError("--textconv takes one file.")
        sys.stdout.buffer.write(_for_git_diff(NamedFile(host, paths[0])))
        return 0
    if len(paths) > 2 or (len(paths) == 2 and arguments.rev is not None):
        raise UsageError("give two JSON files, or one path and perhaps --rev.")
    if len(paths) == 2:
        comparisons = [_compare_files(host, *paths)]
    else:
        comparisons = _compare_mods(host, "HEAD" if arguments.rev is None else arguments.rev, *paths)
    sys.stdout.writelines(line + "\n" for line in _lines(comparisons, arguments))
    not_compared = [file for comparison in comparisons for file in comparison.not_compared]
    for file in not_compared:
        complain(f"{quote(file.path)} {file.cause}")
    return 2 if not_compared else int(any(comparison.has_changes for comparison in comparisons))


def _lines(comparisons: list[Comparison], arguments: Namespace) -> Iterator[str]:
    if arguments.format == "json":
        yield json_report(changes=[record for one in comparisons for record in records_of(one)])
        return
    with_changes = [comparison for comparison in comparisons if comparison.has_changes]
    for index, comparison in enumerate(with_changes or comparisons):
        if index:
            yield ""
        if arguments.format == "markdown":
            yield from map(harmless, markdown_lines(comparison, folds=not arguments.all))
        else:
            yield from _text_lines(comparison, DiffReport(Wording(), folds=not arguments.all))


def _text_lines(comparison: Comparison, report: DiffReport) -> Iterator[str]:
    """The report as text. No line starts with a mod's own text, which a CI runner could take for a command."""
    yield harmless(report.title(comparison))
    if headline := headline_of(comparison):
        yield headline
    for section in report.sections(comparison):
        yield from ("", harmless(section.title))
        for bullet in section.bullets:
            yield harmless(f"  - {bullet.sentence}")
            for line in map(harmless, bullet.diff_lines(folds=report.folds)):
                yield "    | " + colored_diff_line(line)


def _compare_files(host: Host, old_path: str, new_path: str) -> Comparison:
    old, new = NamedFile(host, old_path), NamedFile(host, new_path)
    for path, file in ((old_path, old), (new_path, new)):
        if cause := why_not_json(file.document, file.encoding):
            raise UsageError(f"{quote(path)} {cause}")
    shown = shown_path(host, new.location)
    edited = EditedJson.between(shown, old.document.value, new.document.value, schema_for(shown, (old, new)))
    return Comparison(shown, old_path, [edited] if edited else [])


def _compare_mods(host: Host, revision: str, path: str = ".") -> list[Comparison]:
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
            by_root = compare_with_commit(host, [mod.root for mod in find_mods(host, [path])], revision, location)
    except GitError as error:
        raise UsageError(f"{quote(path)} cannot be compared with {quote(revision)}: {error}.") from None
    return [one.with_paths(partial(_shown_path_in, host, root)) for root, one in by_root.items()]


def _shown_path_in(host: Host, root: str, path: str) -> str:
    return shown_path(host, join(root, path))


def _for_git_diff(file: NamedFile) -> bytes:
    """The file with one value or vector a line. What cannot be laid out so is left as it is."""
    if file.encoding.is_damaged:
        return file.data
    text = file.text
    with suppress(LayoutError):
        text = laid_out(file.document, expands=True, indent=DEFAULT_INDENT, most_bytes=MAX_TEXT_BYTES).rstrip() + "\n"
    # A one-line version has no line ends to keep, so beside one with CRLF every line would differ.
    return _VECTOR.sub(lambda vector: " ".join(vector[0].split()), text.replace("\r\n", "\n")).encode()
