"""A terminal can stay in a folder that has been deleted, as after switching to a branch that lacks it."""

import subprocess
import sys

import pytest

from tests.support.mods import COMMAND

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no folder that is in use")


def run_in_deleted_folder(parent, *arguments):
    line = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"'
    command = ["sh", "-c", line, "sh", *COMMAND, *arguments]
    return subprocess.run(command, cwd=parent, capture_output=True, encoding="utf-8", timeout=60)


@pytest.mark.parametrize("words", ["check", "merge a b c"])
def test_a_command_is_refused(tmp_path, words):
    done = run_in_deleted_folder(tmp_path, *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "diceytable-ls: the working folder no longer exists. Change to another one.\n"
