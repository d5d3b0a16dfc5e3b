"""A clone made with --filter knows some files only by name. They are not fetched, and not held against the mod."""

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, codes, manifest, png, run, snapshot, write_files

FELT = "textures/felt.png"
AS_WITH_AN_OLDER_GIT = "from diceytable_ls.files.system import GIT_ENVIRONMENT as e\ne['GIT_NO_LAZY_FETCH'] = None"


@pytest.fixture
def cloned(committed, tmp_path, tmp_path_factory):
    """Commits a mod in game/, then these changes, and clones it from that folder with the newest files only."""

    def clone(changes, *flags, kept_back="blob:none"):
        committed(FELT, folder="game", files={"README.md": "One", "originals/felt.png": png(9, 9)})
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
@pytest.mark.parametrize(
    ("path", "content"), [(MANIFEST, manifest(name="Other")), ("setup.json", "{}"), (FELT, png(7, 7))]
)
def test_a_part_of_the_mod_that_is_lacking_is_named(cloned, command, path, content):
    clone = cloned({f"game/{path}": content})
    before = snapshot(clone)
    result = run(clone, command, "--rev", "HEAD~1")
    assert (result.returncode, result.stdout) == (2, "")
    assert f'this clone lacks the content of "{path}"' in result.stderr
    assert snapshot(clone) == before


@pytest.mark.parametrize("command", ["check", "diff"])
@pytest.mark.parametrize("prelude", [None, AS_WITH_AN_OLDER_GIT], ids=["this git", "older git"])
def test_a_commit_whose_folders_are_lacking_is_refused(cloned, command, prelude):
    clone = cloned({"game/setup.json": "{}"}, kept_back="tree:0")
    before = snapshot(clone)
    result = run(clone, command, "--rev", "HEAD~1", prelude=prelude)
    assert (result.returncode, result.stdout) == (2, "") and "HEAD~1" in result.stderr
    assert snapshot(clone) == before


@pytest.mark.parametrize("path", ["notes/plan.txt", "game/README.md", "game/originals/felt.png"])
def test_other_files_may_be_lacking(cloned, path):
    clone = cloned({path: "Two"})
    assert check(clone, "--rev", "HEAD~1") == []
    assert run(clone, "diff", "--rev", "HEAD~1").returncode == 0


def test_the_index_of_a_sparse_clone_is_checked(cloned):
    clone = cloned({f"game/{MANIFEST}": manifest(assets=[FELT], version="one")}, "--sparse")
    git(clone, "sparse-checkout", "set", "game/textures")
    assert codes(check(clone, "--staged")) == [(f"game/{MANIFEST}", "version-not-semver")]
