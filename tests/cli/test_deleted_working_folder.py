"""A terminal can stay in a folder that has been deleted, as after switching to a branch that lacks it."""

import subprocess
import sys

import pytest

from tests.support.mods import COMMAND, MANIFEST, manifest, write_files, write_mod

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no folder that is in use")


def run_in_deleted_folder(parent, *arguments):
    line = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"'
    command = ["sh", "-c", line, "sh", *COMMAND, *arguments]
    return subprocess.run(command, cwd=parent, capture_output=True, encoding="utf-8", timeout=60)


@pytest.mark.parametrize(
    "words",
    ["check", "diff", "size", "init", "setup-git", "pre-commit", "mv a b", "merge a b c", "format --expand a.json"],
)
def test_a_relative_path_is_refused(tmp_path, words):
    done = run_in_deleted_folder(tmp_path, *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "diceytable-ls: the working folder no longer exists. Change to another one.\n"


def test_an_absolute_path_is_checked_and_shown_whole(tmp_path):
    root = write_mod(tmp_path / "mod", {MANIFEST: manifest(version="one")})
    done = run_in_deleted_folder(tmp_path, "check", str(root))
    assert done.stdout.startswith(f"{root / MANIFEST}:")
    assert "version-not-semver" in done.stdout


def test_absolute_paths_are_merged_even_line_by_line(tmp_path):
    versions = {"base": "a\n\nb\n", "ours": "A\n\nb\n", "theirs": "a\n\nB\n"}
    write_files(tmp_path, versions)
    done = run_in_deleted_folder(tmp_path, "merge", *(str(tmp_path / name) for name in versions))
    assert (done.returncode, (tmp_path / "ours").read_text()) == (0, "A\n\nB\n")
