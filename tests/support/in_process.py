"""Running the program inside the tests' own process, which saves starting Python and importing it each time."""

import gc
import io
import logging
import os
import subprocess
import sys
from contextlib import chdir, contextmanager
from copy import copy
from unittest.mock import patch

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.cli.main import main
from diceytable_ls.git.process import run_git

# The program remembers where it found git. This copy has not looked yet.
_UNUSED_GIT = copy(run_git)


def fresh_host():
    """The host that a new process would have, with this working folder and environment."""
    return this_computer()._replace(run_git=copy(_UNUSED_GIT))


@contextmanager
def logging_to(stream):
    """Writes the log to `stream`. A process writes it to standard error, but here pytest has taken it over."""
    handler = logging.StreamHandler(stream)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def run_command(folder, arguments, stdin, env):
    """Runs the command line's `main`, and gives what `subprocess.run` would."""
    output, messages = io.BytesIO(), io.BytesIO()
    streams = {
        "stdin": io.TextIOWrapper(io.BytesIO(stdin)),
        "stdout": io.TextIOWrapper(output),
        "stderr": io.TextIOWrapper(messages, "utf-8", "backslashreplace"),
    }
    words, thresholds = ["diceytable-ls", *map(os.fspath, arguments)], gc.get_threshold()
    with (
        chdir(folder),
        patch.dict(os.environ, env),
        patch.multiple(sys, argv=words, **streams),
        logging_to(streams["stderr"]),
    ):
        status = main(fresh_host())
    gc.set_threshold(*thresholds)
    return subprocess.CompletedProcess(words, status, output.getvalue(), messages.getvalue())
