"""The setup-git command. It writes only to the clone's own config and info/attributes."""

import re
import shlex
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator

from diceytable_ls.cli.terminal import UsageError, harmless, location_of
from diceytable_ls.files.locations import below, join
from diceytable_ls.files.snapshot import cause_of
from diceytable_ls.files.system import FileSystem, Host
from diceytable_ls.files.writing import WriteError, remove_file, write_file
from diceytable_ls.git import drivers
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.tree import top_folder
from diceytable_ls.mod.discovery import roots_below
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import USUAL_ENTRY, name_of
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.quoting import quote

_FIRST_LINE, _LAST_LINE = "# Added by diceytable-ls setup-git", "# End of what diceytable-ls added"
_OUR_LINES = re.compile(rf"\n?^{_FIRST_LINE}\r?$.*?^{_LAST_LINE}\r?$(?:\n\Z)?", re.MULTILINE | re.DOTALL)
_WARNING_ON_DIFF = (
    "In VS Code, do not use Revert Block on these files: its diff now compares the wrong texts. GitHub Desktop cannot"
    " commit chosen lines of them. Run this again without --diff to get both back."
)
_NOTE_ON_STRATEGIES = "`git merge -X theirs` and `-X ours` do not reach a merge driver, so a conflict stays one."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="any folder of the clone (default: .)")
    parser.add_argument(
        "--diff",
        action=BooleanOptionalAction,
        help="turn on the diff driver too; only for git in a terminal, since it misleads VS Code (default: --no-diff)",
    )
    parser.add_argument("--undo", action="store_true", help="turn the drivers off again")
    parser.add_argument(
        "--program", metavar="COMMAND", help="the shell command by which git starts diceytable-ls (default: this one)"
    )


def run(arguments: Namespace, host: Host) -> int:
    git = Git(host.run_git, host.files.real_location(location_of(host, arguments.folder)))
    try:
        git = git._replace(folder=top_folder(git))
        attributes_file = drivers.attributes_location(git, is_windows=host.files.is_windows)
        if arguments.undo:
            _turn_off(git, host.files, attributes_file)
        else:
            program = arguments.program or _this_program(host)
            _turn_on(git, host, attributes_file, program, with_diff=bool(arguments.diff))
    except GitError as error:
        raise UsageError(f"git cannot be set up in {quote(arguments.folder)}: {error}.") from None
    except WriteError as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(f"{quote(attributes_file)} was left as it is: {cause_of(error)}.") from None
    return 0


def _turn_on(git: Git, host: Host, attributes_file: str, program: str, *, with_diff: bool) -> None:
    """Replaces whatever an earlier run wrote with the drivers that are asked for."""
    try:
        drivers.try_program(git, program)
    except GitError as error:
        raise UsageError(f"git cannot start {quote(program)}, so nothing was changed: {error}.") from None
    if with_diff:
        drivers.turn_on_diff(git, program)
    else:
        drivers.turn_off(git, "diff")
    drivers.turn_on_merge(git, program)
    attributes = f"diff={drivers.DRIVER} merge={drivers.DRIVER}" if with_diff else f"merge={drivers.DRIVER}"
    other_setups = list(_otherwise_named_setups(host, git.folder))
    # Git ties a pattern with a slash to the top of the clone, and a mod may lie deeper.
    globs = [f"**/{glob}" if "/" in glob else glob for kind in FileKind for glob in kind.globs]
    patterns = [*globs, USUAL_ENTRY["setup"], *map(_pattern_for, other_setups)]
    lines = [_FIRST_LINE, *(f"{pattern} {attributes}" for pattern in patterns), _LAST_LINE]
    _put_our_lines(host.files, attributes_file, "".join(line + "\n" for line in lines))
    setups, verbs = ", ".join([USUAL_ENTRY["setup"], *other_setups]), "shows and merges" if with_diff else "merges"
    print(harmless(f"In this clone, git now {verbs} these value by value: manifests, sidecars, {setups}"))
    print(_NOTE_ON_STRATEGIES)
    if with_diff:
        print(_WARNING_ON_DIFF)


def _turn_off(git: Git, files: FileSystem, attributes_file: str) -> None:
    _put_our_lines(files, attributes_file, "")
    drivers.turn_off(git, "diff")
    drivers.turn_off(git, "merge")
    print("In this clone, git now shows and merges a mod's files line by line.")


def _this_program(host: Host) -> str:
    """The command that starts this program. It has the full path, since a git client often has another PATH."""
    python = sys.executable.replace("\\", "/") if host.files.is_windows else sys.executable
    # Git starts it in the mod's folder, and without -P Python would import whatever lies there.
    return shlex.join([python, "-P", "-m", "diceytable_ls"])


def _otherwise_named_setups(host: Host, top: str) -> Iterator[str]:
    """The setups that are not named setup.json, by their paths from the top of the clone."""
    for root in roots_below(host, top):
        path = Mod.load(host, root, ()).declarations.setup_path
        if path and name_of(path) != USUAL_ENTRY["setup"] and (from_top := below(join(root, path), top)):
            yield from_top


def _pattern_for(path: str) -> str:
    """A pattern that matches this one path. Git reads a pattern in quotes as C does, and then as a glob."""
    glob = "/" + re.sub(r"[*?[\\]", r"\\\g<0>", path)
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda match: f"\\{ord(match[0]):03o}", glob) + '"'


def _put_our_lines(files: FileSystem, location: str, our_lines: str) -> None:
    """Replaces our lines in the attributes file. They go last, where they win, and the author's keep their bytes."""
    try:
        old = files.read(location).decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        old = ""
    new = "\n".join(filter(None, [_OUR_LINES.sub("", old), our_lines]))
    if old and not new:
        remove_file(files, location)
    elif new != old:
        write_file(files, location, new.encode("utf-8", "surrogateescape"), shown_as=location)
