"""The merge command: a merge driver for git."""

from argparse import ArgumentParser, Namespace

from diceytable_ls.cli.named_file import NamedFile, schema_for
from diceytable_ls.cli.terminal import UsageError, complain
from diceytable_ls.compare.comparable import why_not_json
from diceytable_ls.compare.diff import differ
from diceytable_ls.compare.merge import merge_documents
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import WriteError, write_file
from diceytable_ls.git.command import GitError
from diceytable_ls.git.merging import merge_lines
from diceytable_ls.syntax.document import holds_conflict_marker
from diceytable_ls.text.encoding import UTF8, Encoding, decode
from diceytable_ls.text.quoting import quote


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit code: 0 merged, 1 conflicts are marked in OURS, 2 it could not merge and left OURS alone."
    parser.add_argument("base", metavar="BASE", help="the version that both sides started from")
    parser.add_argument("ours", metavar="OURS", help="our version, which the result replaces")
    parser.add_argument("theirs", metavar="THEIRS", help="their version")
    parser.add_argument("--path", help="the file's real path (git's %%P), for messages and to tell its kind")


def run(arguments: Namespace, host: Host) -> int:
    base, ours, theirs = (NamedFile(host, typed) for typed in (arguments.base, arguments.ours, arguments.theirs))
    path = arguments.path or arguments.ours
    if theirs.data in (base.data, ours.data):
        return 0
    try:
        merged = (theirs.data, False) if ours.data == base.data else _merge_values(path, base, ours, theirs)
    except Exception as error:  # Git would take a crash for a conflict, and leave our version without a marker.
        complain(f"{quote(path)} is merged line by line, since a bug of ours stopped the merge: {error!r}")
        merged = None
    result, has_conflicts = merged or _merge_lines(host, path, base, ours, theirs)
    try:
        write_file(host.files, ours.location, result, shown_as=path)
    except WriteError as error:
        raise UsageError(str(error)) from None
    return int(has_conflicts)


def _merge_values(path: str, base: NamedFile, ours: NamedFile, theirs: NamedFile) -> tuple[bytes, bool] | None:
    """The merged file, and whether it holds conflicts. None if a version is not valid JSON."""
    field = schema_for(path, (base, ours, theirs))
    versions = {"the base version": base, "our version": ours, "their version": theirs}
    faults = {role: fault for role, one in versions.items() if (fault := why_not_json(one.document, one.encoding))}
    # Two sides that agree need no base.
    if list(faults) == ["the base version"] and not differ(ours.document.value, theirs.document.value, field):
        return ours.data, False
    if faults:
        role, fault = next(iter(faults.items()))
        reason = f"{role} {fault}" if base.data else "both sides have added it."
        complain(f"{quote(path)} is merged line by line, since {reason}")
        return None
    text, clashes = merge_documents(base.document, ours.document, theirs.document, field)
    for clash in clashes:
        complain(f"conflict in {quote(path)}: {Wording().clash(clash)}")
    return _encoded(text, ours.encoding), bool(clashes)


def _merge_lines(host: Host, path: str, base: NamedFile, ours: NamedFile, theirs: NamedFile) -> tuple[bytes, bool]:
    """Git's own merge, and whether it holds conflicts."""
    try:
        merged = merge_lines(host.run_git, base.location, ours.location, theirs.location)
    except GitError as error:  # Git may be missing, and it takes UTF-16 for binary.
        raise UsageError(f"{quote(path)} was left as it is. Git could not merge it: {error}") from None
    return merged, holds_conflict_marker(decode(merged)[0])


def _encoded(text: str, encoding: Encoding) -> bytes:
    try:
        return encoding.encode(text)
    except UnicodeEncodeError:  # Our side is in Windows-1252, and theirs has brought a character that it lacks.
        return UTF8.encode(text)
