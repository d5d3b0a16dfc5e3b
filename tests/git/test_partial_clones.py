"""A clone made with --filter knows some files only by name. They are not fetched, and not held against the mod."""

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, codes, manifest, png, run, snapshot, write_files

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


CHANGED_PARTS = [(MANIFEST, manifest(name="Other")), ("setup.json", "{}"), (FELT, png(7, 7))]


@pytest.mark.parametrize("revision", ["HEAD~1", "HEAD~1..HEAD"])
@pytest.mark.parametrize(("path", "content"), CHANGED_PARTS)
def test_diff_names_a_part_that_is_lacking(cloned, revision, path, content):
    clone = cloned({f"game/{path}": content})
    before = snapshot(clone / ".git/objects")
    result = run(clone, "diff", "--rev", revision)
    assert (result.returncode, result.stdout) == (2, "")
    assert f'this clone lacks the content of "{path}"' in result.stderr
    assert snapshot(clone / ".git/objects") == before


@pytest.mark.parametrize(("path", "content"), CHANGED_PARTS)
def test_check_names_a_part_of_the_mod_that_is_lacking(cloned, path, content):
    clone = cloned({f"game/{path}": content})
    before = snapshot(clone)
    result = run(clone, "check", "--rev", "HEAD~1")
    assert (result.returncode, result.stdout) == (2, "")
    assert f'this clone lacks the content of "{path}"' in result.stderr
    assert snapshot(clone) == before


@pytest.mark.parametrize("command", ["check", "diff"])
@pytest.mark.parametrize("prelude", [None, AS_WITH_AN_OLDER_GIT], ids=["this git", "older git"])
def test_a_commit_whose_folders_are_lacking_is_refused(cloned, command, prelude):
    clone = cloned({"game/setup.json": "{}"}, kept_back="tree:0")
    before = snapshot(clone)
    result = run(clone, command, "--rev", "HEAD~1", prelude=prelude)
    assert (result.returncode, result.stdout) == (2, "") and "this clone lacks that commit's files" in result.stderr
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


def test_another_mod_that_a_sparse_clone_has_not_downloaded_is_named(cloned):
    clone = cloned({f"other/{MANIFEST}": manifest(name="Other")}, "--sparse")
    git(clone, "sparse-checkout", "set", "game")
    assert "this clone lacks" in run(clone, "check", "--staged").stderr
    assert run(clone, "check", "--staged", "game").returncode == run(clone, "diff").returncode == 0


def test_a_shallow_clone_says_why_a_commit_is_not_there(cloned):
    result = run(cloned({"game/setup.json": "{}"}, "--depth=1"), "diff", "--rev", "HEAD~1")
    assert result.returncode == 2 and "no such commit in this shallow clone" in result.stderr


@pytest.mark.parametrize("command", ["check --staged", "diff"])
@pytest.mark.parametrize(("path", "status"), [("notes.txt", 0), (FELT, 2)])
def test_an_object_that_a_crash_left_empty_matters_only_in_the_mod(committed, command, path, status):
    root = committed(FELT, files={"notes.txt": "One"})
    object_id = git(root, "rev-parse", f"HEAD:{path}").strip()
    stored = root / ".git/objects" / object_id[:2] / object_id[2:]
    stored.chmod(0o644)
    stored.write_bytes(b"")
    result = run(root, *command.split())
    assert result.returncode == status
    assert ("this clone lacks" in result.stderr and f'"{path}"' in result.stderr) == bool(status)
