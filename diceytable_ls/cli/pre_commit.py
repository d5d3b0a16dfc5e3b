"""The pre-commit command: `check --staged` that also takes --fix, for the hooks in .pre-commit-hooks.yaml."""

import io
from argparse import Namespace
from contextlib import redirect_stdout

from diceytable_ls.cli import check
from diceytable_ls.cli.terminal import UsageError
from diceytable_ls.files.system import Host
from diceytable_ls.git.changes import has_unstaged_changes
from diceytable_ls.git.command import Git, GitError

add_arguments = check.add_arguments


def run(arguments: Namespace, host: Host) -> int:
    if arguments.fix:
        # This first run only fixes. The second one reports what is left.
        with redirect_stdout(io.StringIO()):
            if check.run(arguments, host) == 2:
                return 2
        arguments.fix = False
    # During a commit, pre-commit puts unstaged changes aside. So if there are some, they are our own fixes, or this is
    # a run by hand. Either way the author wants to hear about the files on disk.
    try:
        arguments.staged |= not has_unstaged_changes(Git(host.run_git, host.working_folder))
    except GitError as error:
        raise UsageError(f"cannot ask git what is staged: {error}.") from None
    return check.run(arguments, host)
