"""Running git as a process of this Python."""

import os
import sys
from collections.abc import Mapping, Sequence

from diceytable_ls.files.disk import Disk
from diceytable_ls.files.system import GitResult, RunGit
from diceytable_ls.git.installed import GIT_SECONDS, InstalledGit


def _run_program(command: Sequence[str], environment: Mapping[str, str], stdin: bytes) -> GitResult:
    import subprocess

    try:
        run = subprocess.run(command, input=stdin, capture_output=True, timeout=GIT_SECONDS, env=environment)
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"git gave no answer in {GIT_SECONDS} seconds") from None
    return GitResult(run.returncode, run.stdout, run.stderr)


run_git: RunGit = InstalledGit(Disk(), _run_program, os.environ, os.curdir, is_mac=sys.platform == "darwin")
