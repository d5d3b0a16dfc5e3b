"""A clone made with --filter knows some files only by name. They are not fetched, and not held against the mod."""

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import check, png, run, snapshot, write_files

FELT = "textures/felt.png"
SETTINGS = {".diceytable-ls.toml": '[rules]\nnested-mod = "off"'}
AS_WITH_AN_OLDER_GIT = "from diceytable_ls.files.system import GIT_ENVIRONMENT as e\ne['GIT_NO_LAZY_FETCH'] = None"


@pytest.fixture
def cloned(committed, tmp_path, tmp_path_factory):
    """Commits a mod in game/, then these changes, and clones it from that folder with the newest files only."""

    def clone(changes, *flags, kept_back="blob:none"):
        committed(FELT, folder="game", files={"README.md": "One", "originals/felt.png": png(9, 9)} | SETTINGS)
        commit_all(write_files(tmp_path, {"notes/plan.txt": "One"}))
        commit_all(write_files(tmp_path, changes))
        git(tmp_path, "config", "uploadpack.allowFilter", "true")
        folder = tmp_path_factory.mktemp("clone")
        git(folder, "clone", f"--filter={kept_back}", *flags, tmp_path.as_uri(), ".")
        # As some people have it set. It beats a general ban in protocol.allow.
        git(folder, "config", "protocol.file.allow", "always")
        return folder

    return clone


@pytest.mark.parametrize("command", ["check", "diff"])
@pytest.mark.parametrize("kept_back", ["blob:none", "tree:0"])
@pytest.mark.parametrize("prelude", [None, AS_WITH_AN_OLDER_GIT], ids=["this git", "older git"])
def test_a_commit_whose_files_are_lacking_is_refused(cloned, command, kept_back, prelude):
    clone = cloned({"game/setup.json": "{}"}, kept_back=kept_back)
    before = snapshot(clone)
    result = run(clone, command, "--rev", "HEAD~1", prelude=prelude)
    assert (result.returncode, result.stdout) == (2, "") and "this clone lacks some of" in result.stderr
    assert snapshot(clone) == before


def test_the_newest_commit_is_all_there(cloned):
    clone = cloned({"README.md": "Two"})
    assert check(clone, "--staged") == [] and run(clone, "diff").returncode == 0


def test_a_shallow_clone_says_why_a_commit_is_not_there(cloned):
    result = run(cloned({"game/setup.json": "{}"}, "--depth=1"), "diff", "--rev", "HEAD~1")
    assert result.returncode == 2 and "no such commit in this shallow clone" in result.stderr


@pytest.mark.parametrize("command", ["check --staged", "diff"])
def test_an_object_that_a_crash_left_empty_is_refused(committed, command):
    root = committed(FELT)
    object_id = git(root, "rev-parse", f"HEAD:{FELT}").strip()
    stored = root / ".git/objects" / object_id[:2] / object_id[2:]
    stored.chmod(0o644)
    stored.write_bytes(b"")
    result = run(root, *command.split())
    assert result.returncode == 2 and "this clone lacks" in result.stderr
