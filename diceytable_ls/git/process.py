"""Finding this computer's git, and running it."""

import os
from collections.abc import Sequence
from errno import ENOENT

from diceytable_ls.files.disk import Disk
from diceytable_ls.files.system import GIT_ENVIRONMENT, FileSystem, GitResult
from diceytable_ls.git.command import top_above

GIT_SECONDS = 60


def run_git(arguments: Sequence[str], stdin: bytes) -> GitResult:
    import subprocess

    environment = git_environment(Disk(), arguments, os.curdir)
    try:
        run = subprocess.run(
            [_find_git(), *arguments], input=stdin, capture_output=True, timeout=GIT_SECONDS, env=environment
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"git gave no answer in {GIT_SECONDS} seconds") from None
    return GitResult(run.returncode, run.stdout, run.stderr)


def git_environment(files: FileSystem, arguments: Sequence[str], working_folder: str) -> dict[str, str]:
    environment = {name: value for name, value in {**os.environ, **GIT_ENVIRONMENT}.items() if value is not None}
    folder = arguments[arguments.index("-C") + 1]
    # In a hook this is the index of the commit being made, which says nothing of a submodule or another repository.
    if "GIT_INDEX_FILE" in environment and top_above(files, folder) != top_above(files, working_folder):
        del environment["GIT_INDEX_FILE"]
    return environment


def _find_git() -> str:
    """Windows would look in the working folder first, where a mod could have put its own git.exe."""
    import shutil

    name = "git.exe" if os.name == "nt" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if git := shutil.which(os.path.join(folder, name)):
            return git
    raise FileNotFoundError(ENOENT, "git is not installed")
