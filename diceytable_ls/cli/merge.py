"""The merge command: a merge driver for git."""

from argparse import ArgumentParser, Namespace
from functools import cached_property

from diceytable_ls.cli.terminal import UsageError, complain, location_of
from diceytable_ls.compare.diff import differ
from diceytable_ls.compare.markers import whole_conflict
from diceytable_ls.compare.merge import merge_documents
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.compare.versions import kind_of, why_not_json
from diceytable_ls.files.snapshot import cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.files.whole_files import read_whole
from diceytable_ls.files.writing import WriteError, write_file
from diceytable_ls.git.command import GitError
from diceytable_ls.git.merging import merge_lines
from diceytable_ls.syntax.document import Document, holds_conflict_marker
from diceytable_ls.text.encoding import UTF8, Encoding, decode
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import quote


class _Version:
    """One of the three files that git hands over."""

    def __init__(self, host: Host, typed: str, role: str) -> None:
        self.role = role
        self.location = location_of(host, typed)
        try:
            self.data = read_whole(host.files, self.location)
        except OSError as error:
            raise UsageError(f"{quote(typed)} cannot be read: {cause_of(error)}. Nothing was merged.") from None
        self.text, self.encoding = decode(self.data)

    @cached_property
    def document(self) -> Document:
        return Document(self.text)

    @cached_property
    def fault(self) -> str | None:
        return why_not_json(self.document, self.encoding)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit code: 0 merged, 1 conflicts are marked in OURS, 2 it could not merge and left OURS alone."
    parser.add_argument("base", metavar="BASE", help="the version that both sides started from")
    parser.add_argument("ours", metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", metavar="THEIRS", help="their version")
    parser.add_argument("--path", help="the file's real path (git's %%P), for messages and to tell its kind")


def run(arguments: Namespace, host: Host) -> int:
    base = _Version(host, arguments.base, "the base version")
    ours = _Version(host, arguments.ours, "our version")
    theirs = _Version(host, arguments.theirs, "their version")
    if theirs.data in (base.data, ours.data):
        return 0
    if ours.data == base.data:
        result, has_conflicts = theirs.data, False
    else:
        result, has_conflicts = _merge(host, arguments.path or arguments.ours, base, ours, theirs)
    try:
        write_file(host.files, ours.location, result, shown_as=arguments.path or arguments.ours)
    except WriteError as error:
        raise UsageError(str(error)) from None
    return int(has_conflicts)


def _merge(host: Host, path: str, base: _Version, ours: _Version, theirs: _Version) -> tuple[bytes, bool]:
    """The merged file, and whether it holds conflicts."""
    try:
        return _merge_values(host, path, base, ours, theirs)
    except UsageError:
        raise
    except Exception as error:  # Git would take a crash for a conflict, and leave our version without a marker.
        complain(f"{quote(path)} is merged line by line, since a bug of ours stopped the merge: {error!r}")
        return _merge_lines(host, path, base, ours, theirs)


def _merge_values(host: Host, path: str, base: _Version, ours: _Version, theirs: _Version) -> tuple[bytes, bool]:
    field = kind_of(path, (base.document, ours.document, theirs.document)).field
    if faulty := next((version for version in (base, ours, theirs) if version.fault), None):
        # Two sides that agree need no base.
        if not ours.fault and not theirs.fault and not differ(ours.document.value, theirs.document.value, field):
            return ours.data, False
        reason = "both sides have added it." if not base.data else f"{faulty.role} {faulty.fault}"
        complain(f"{quote(path)} is merged line by line, since {reason}")
        return _merge_lines(host, path, base, ours, theirs)
    text, clashes = merge_documents(base.document, ours.document, theirs.document, field)
    for clash in clashes:
        complain(f"conflict in {quote(path)}: {Wording().clash(clash)}")
    return _encoded(text, ours.encoding), bool(clashes)


def _merge_lines(host: Host, path: str, base: _Version, ours: _Version, theirs: _Version) -> tuple[bytes, bool]:
    try:
        merged = merge_lines(host.run_git, base.location, ours.location, theirs.location)
    except GitError as error:  # It may be missing, and it takes UTF-16 for binary.
        if ours.encoding.is_damaged or theirs.encoding.is_damaged:
            raise UsageError(f"{quote(path)} was left as it is. Git could not merge it: {error}") from None
        complain(f"conflict in {quote(path)}: it holds both versions whole. Git could not merge it: {error}")
        return _encoded(whole_conflict(ours.text, theirs.text, line_break_of(ours.text)), ours.encoding), True
    return merged, holds_conflict_marker(decode(merged)[0])


def _encoded(text: str, encoding: Encoding) -> bytes:
    try:
        return encoding.encode(text)
    except UnicodeEncodeError:  # Our side is in Windows-1252, and theirs has brought a character that it lacks.
        return UTF8.encode(text)
