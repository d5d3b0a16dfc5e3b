"""The pre-commit command: `check --staged` that also takes --fix, for the hooks in .pre-commit-hooks.yaml."""

import io
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from diceytable_ls.cli import check
from diceytable_ls.cli.terminal import UsageError, location_of
from diceytable_ls.files.system import Host
from diceytable_ls.git.changes import has_unstaged_changes
from diceytable_ls.git.command import Git, GitError


def add_arguments(parser: ArgumentParser) -> None:
    check.add_arguments(parser)


def run(arguments: Namespace, host: Host) -> int:
    if arguments.fix:
        # The report that counts is the one below.
        with redirect_stdout(io.StringIO()):
            if check.run(arguments, host) == 2:
                return 2
        arguments.fix = False
    # For a commit, pre-commit puts unstaged changes aside. So if there are some, they are our own fixes, for which it
    # stops the commit, or this is a run by hand. Either way the author wants to hear about the files on disk.
    if not _has_unstaged_changes(host):
        arguments.staged = True
    return check.run(arguments, host)


def _has_unstaged_changes(host: Host) -> bool:
    git = Git(host.run_git, location_of(host, "."))
    try:
        return has_unstaged_changes(git)
    except GitError as error:
        raise UsageError(f"cannot ask git what is staged: {error}.") from None
