"""Where git refuses a repository, every report says that the rules which need git did not run."""

import json
import os

import pytest

from tests.support.git import commit_all
from tests.support.mods import MANIFEST, run, write_mod

# Git's own switch for its tests, since only root could give the files to another user.
ANOTHER_OWNER = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": os.devnull}
SAID = "The rules that need git did not run"


@pytest.fixture
def root(tmp_path):
    return commit_all(write_mod(tmp_path))


def test_each_format_says_so(root):
    text, report, github = (
        run(root, "check", "--format", one, env=ANOTHER_OWNER) for one in ("text", "json", "github")
    )
    assert (text.returncode, "dubious ownership" in text.stderr) == (0, True)
    assert text.stdout.startswith(f"Checked 1 mod: no problems. {SAID}")
    (sentence,) = json.loads(report.stdout)["notChecked"]
    assert (sentence.startswith(SAID), "dubious ownership" in sentence) == (True, True)
    assert github.stdout.startswith(f"::warning title=Not checked::{sentence}\n")
    assert json.loads(run(root, "check", "--format", "json").stdout) == {"version": 1, "findings": []}


def test_the_editor_says_so_until_git_answers(start, root):
    config = root / ".git/config"
    sound = config.read_text()
    config.write_text("[core")
    editor = start(root=root)
    editor.open("setup.json")
    (notice,) = editor.diagnostics(MANIFEST)
    assert (notice["severity"], notice["message"].startswith(SAID), "bad config" in notice["message"]) == (
        3,
        True,
        True,
    )
    config.write_text(sound)
    editor.file_event(".git/config")
    assert editor.diagnostics(MANIFEST) == []
