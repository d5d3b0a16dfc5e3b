"""The host of the installed program: this computer's disk, its git, and the working folder."""

import os

from diceytable_ls.cli.terminal import UsageError
from diceytable_ls.files.disk import Disk, location_of
from diceytable_ls.files.system import Host
from diceytable_ls.git.process import run_git


def this_computer() -> Host:
    try:
        return Host(Disk(), run_git, location_of(os.getcwd()))
    except FileNotFoundError:
        raise UsageError("the working folder no longer exists. Change to another one.") from None
