"""Turning a diff driver and a merge driver on and off in a clone's own config."""

from collections.abc import Mapping

from diceytable_ls.files.locations import absolute
from diceytable_ls.git.command import Git

# Some authors have set up a driver "diceytable" by hand, which --undo must leave alone.
DRIVER = "diceytable-ls"


def attributes_location(git: Git, *, is_windows: bool) -> str:
    """Where the clone's own attributes file is, or would be. All its working trees share it."""
    (path,) = git.lines("rev-parse", "--git-path", "info/attributes")
    return absolute(path, git.folder, windows=is_windows)


def try_program(git_at_top: Git, program: str) -> None:
    """Raises GitError unless git can start this shell command. It starts an alias just as it does a driver."""
    git_at_top.output("-c", f"alias.{DRIVER}-trial=!{program}", f"{DRIVER}-trial", "--version")


def turn_on_diff(git: Git, program: str) -> None:
    """Sets the program as the clone's diff driver.

    If the program fails or is gone, git shows the file as it is. Without that, `git log -p` would end there.
    """
    # Git adds the file's name at the end.
    _configure(git, "diff", {"textconv": f'{program} diff --textconv -- "$1" || cat --'})


def turn_on_merge(git: Git, program: str) -> None:
    """Sets the program as the clone's merge driver.

    If the program fails and has written nothing, git merges line by line. Without that, our version would stay with no
    marker, and pass for the resolved one. A checksum tells, since Python's exit code is 1 after a crash too.
    """
    checksum = "$(git hash-object --no-filters %A)"
    steps = (
        f"before={checksum}",
        f"{program.replace('%', '%%')} merge --path=%P %O %A %B && exit 0",
        f'test "{checksum}" = "$before" && git merge-file -L ours -L base -L theirs %A %O %B && exit 0',
        "exit 1",
    )
    _configure(git, "merge", {"name": "DiceyTable mod files, merged by identity", "driver": "; ".join(steps)})


def turn_off(git: Git, kind: str) -> None:
    """Removes a driver from the clone's settings. `kind` is "diff" or "merge"."""
    section = f"{kind}.{DRIVER}"
    if git.lines("config", "--local", "--get-regexp", rf"^{section}\.", accepted=(0, 1)):
        git.output("config", "--local", "--remove-section", section)


def _configure(git: Git, kind: str, settings: Mapping[str, str]) -> None:
    for key, value in settings.items():
        git.output("config", "--local", "--replace-all", f"{kind}.{DRIVER}.{key}", value)
