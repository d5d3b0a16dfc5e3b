"""The drivers as real git uses them."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from diceytable_ls.schemas.kinds import FileKind, kind_by_name
from tests.compare.repositories import Clone
from tests.compare.versions import at, every_resolution
from tests.support.mods import MANIFEST, manifest, minified, pretty, run, setup, snapshot, write_mod

LEGACY = "gametable.mod.json"
POSITION_LINE = '{}      "position": {{ "x": {}, "y": 0, "z": 0 }}'
# What setup-git added to a clone, by the commit that first wrote it so. The path of its Python is replaced by PYTHON.
STORED = sorted(Path(__file__).parent.glob("stored/setup-git-*"))


def board(rook=0, pawn=0):
    pieces = {"Rook": rook, "Pawn": pawn}
    return setup(objects=[{"id": name.lower(), "label": name, "position": at(x)} for name, x in pieces.items()])


@pytest.fixture
def plain_clone(tmp_path):
    clone = Clone(tmp_path)
    clone.commit({MANIFEST: pretty(manifest()), "setup.json": board()})
    return clone


@pytest.fixture
def clone(plain_clone):
    assert plain_clone.run("setup-git").returncode == 0
    return plain_clone


@pytest.fixture
def clone_with_diff(plain_clone):
    assert plain_clone.run("setup-git", "--diff").returncode == 0
    return plain_clone


def git_state(clone):
    files = (clone.root / ".git" / name for name in ("config", "info/attributes"))
    return [file.read_bytes() if file.exists() else None for file in files]


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_two_moved_pieces_merge_and_diff_names_both(clone, command):
    clone.git("tag", "start")
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(pawn=2)})
    clone.git(command, "wip")
    assert clone.text("setup.json") == minified(board(1, 2))
    assert clone.git("status", "--porcelain").stdout == ""
    report = clone.run("diff", "--rev", "start").stdout
    assert "Rook moved from (0, 0, 0) to (1, 0, 0)" in report
    assert "Pawn moved from (0, 0, 0) to (2, 0, 0)" in report


def test_a_stash_pops_over_a_publish(clone):
    clone.write({"setup.json": board(rook=1)})
    clone.git("stash")
    clone.commit({"setup.json": board(pawn=2)})
    clone.git("stash", "pop")
    assert clone.text("setup.json") == minified(board(1, 2))


def test_a_conflict_stops_the_merge_and_is_named(clone):
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(rook=3, pawn=2)})
    result = clone.git("merge", "wip", status=1)
    assert 'conflict in "setup.json": Rook: position is (1, 0, 0) in ours, and (3, 0, 0) in theirs.' in result.stderr
    assert clone.git("status", "--porcelain").stdout == "UU setup.json\n"
    assert [json.loads(text) for text in every_resolution(clone.text("setup.json"))] == [board(1, 2), board(3, 2)]


def test_both_manifests_stay_identical_and_sidecars_merge(clone):
    def version(*assets, **meta):
        text = pretty(manifest(assets=sorted(assets)))
        return {MANIFEST: text, LEGACY: text, "models/a b.meta.json": {"mass": 1, "friction": 1} | meta}

    clone.commit(version("m.png"))
    clone.diverge(version("m.png", "z.png", mass=2), version("m.png", "n.png", friction=3))
    clone.git("merge", "wip")
    assert clone.text(MANIFEST) == clone.text(LEGACY) == pretty(manifest(assets=["m.png", "n.png", "z.png"]))
    assert clone.text("models/a b.meta.json") == '{"mass":2,"friction":3}'


def test_a_setup_of_any_name_in_any_mod_is_covered_and_other_json_is_not(plain_clone):
    clone, path = plain_clone, "my mods/é/scenes/table [1] 100%.json"
    clone.commit({"my mods/é/" + MANIFEST: manifest(entry={"setup": "scenes/table [1] 100%.json"}), path: board()})
    assert path in clone.run("setup-git", folder="my mods").stdout
    clone.diverge({path: board(rook=1)}, {path: board(pawn=2)})
    clone.git("merge", "wip")
    assert clone.text(path) == minified(board(1, 2))
    assert clone.git("check-attr", "--all", "package.json").stdout == ""


def test_every_kind_of_file_that_has_a_schema_is_covered(clone):
    lines = clone.text(".git/info/attributes").splitlines()
    names = [line.split()[0].removeprefix("**/").replace("*", "a") for line in lines]
    assert set(map(kind_by_name, names)) >= {kind for kind in FileKind if kind.globs}


def test_git_diff_shows_the_changed_lines_and_a_broken_version_as_it_is(clone_with_diff):
    clone = clone_with_diff
    clone.commit({"setup.json": '{"objects":[,BROKEN'})
    clone.commit({"setup.json": board()})
    clone.write({"setup.json": board(rook=7)})
    changed = [line for line in clone.git("diff").stdout.splitlines()[4:] if line[0] in "+-"]
    assert changed == [POSITION_LINE.format("-", 0), POSITION_LINE.format("+", 7)]
    log = clone.git("log", "-p")
    assert '+{"objects":[,BROKEN' in log.stdout
    assert log.stderr == ""


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("number", ["7", "7,"], ids=["valid", "broken"])
def test_git_diff_shows_one_line_of_a_setup_that_was_expanded_on_windows(clone_with_diff, codec, number):
    clone = clone_with_diff
    text = pretty(board(rook=7)).replace('"x": 7', f'"x": {number}') + "\n"
    clone.write({"setup.json": text.replace("\n", "\r\n").encode(codec)})
    changed = [line for line in clone.git("diff").stdout.splitlines()[4:] if line[0] in "+-"]
    assert changed == [POSITION_LINE.format("-", 0), POSITION_LINE.format("+", number)]


def test_a_line_merge_of_what_git_is_shown_does_not_mix_two_positions(clone_with_diff):
    """VS Code's Merge Editor merges these texts again."""
    clone = clone_with_diff
    for name, position in {"base": at(0), "ours": at(1), "theirs": at(0, 0, 2)}.items():
        clone.commit({"setup.json": setup(objects=[{"id": "rook", "position": position}])})
        clone.write({f".git/{name}": clone.git("show", "--textconv", "HEAD:setup.json").stdout})
    merged = clone.git("merge-file", "--stdout", ".git/ours", ".git/base", ".git/theirs", status=1).stdout
    assert '{ "x": 1, "y": 0, "z": 0 }' in merged and '{ "x": 0, "y": 0, "z": 2 }' in merged


@pytest.mark.parametrize("own_lines", [None, b"*.glb binary\r\n", b"# \xe9\n*.json diff=json"])
def test_twice_is_once_and_undo_leaves_all_as_it_was(plain_clone, own_lines):
    clone = plain_clone
    clone.write({".git/info/attributes": own_lines})
    before = git_state(clone)
    clone.run("setup-git")
    once = git_state(clone)
    assert clone.git("check-attr", "merge", "setup.json").stdout == "setup.json: merge: diceytable-ls\n"
    assert clone.git("status", "--porcelain").stdout == ""
    clone.run("setup-git")
    assert git_state(clone) == once != before
    for _ in range(2):
        assert clone.run("setup-git", "--undo").returncode == 0
        assert git_state(clone) == before


def test_a_diff_driver_of_the_authors_own_outlives_undo(plain_clone):
    clone = plain_clone
    clone.commit({".gitattributes": "setup.json diff=diceytable\n"})
    command = shlex.join([sys.executable, "-m", "diceytable_ls", "format", "--expand", "--stdout"])
    clone.git("config", "diff.diceytable.textconv", command)
    clone.write({"setup.json": board(rook=7)})
    assert '\n+        "x": 7,\n' in clone.git("diff").stdout
    clone.run("setup-git")
    clone.run("setup-git", "--undo")
    assert '\n+        "x": 7,\n' in clone.git("diff").stdout


def test_once_the_program_is_gone_git_falls_back_on_lines(plain_clone):
    clone = plain_clone
    clone.write({".git/program": "exit 0"})
    assert clone.run("setup-git", "--diff", "--program", "sh .git/program").returncode == 0
    (clone.root / ".git/program").unlink()
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(pawn=2)})
    assert "+" + minified(board(rook=1)) in clone.git("log", "-p").stdout
    clone.git("merge", "wip", status=1)
    assert [json.loads(text) for text in every_resolution(clone.text("setup.json"))] == [board(rook=1), board(pawn=2)]


@pytest.mark.parametrize("mishap", ["exit 1", "exit 2", "kill -9 $$"])
def test_a_driver_that_fails_leaves_the_line_merge(plain_clone, mishap):
    clone = plain_clone
    clone.write({".git/program": f'test "$1" = --version && exit 0\n{mishap}'})
    assert clone.run("setup-git", "--program", "sh .git/program").returncode == 0
    clone.diverge(
        {"setup.json": board(rook=1), MANIFEST: pretty(manifest(id="ours"))},
        {"setup.json": board(pawn=2), MANIFEST: pretty(manifest(assets=["theirs.png"]))},
    )
    clone.git("merge", "wip", status=1)
    assert [json.loads(text) for text in every_resolution(clone.text("setup.json"))] == [board(rook=1), board(pawn=2)]
    assert clone.text(MANIFEST) == pretty(manifest(id="ours", assets=["theirs.png"]))
    assert clone.git("diff", "--name-only", "--diff-filter=U").stdout == "setup.json\n"


@pytest.fixture(params=STORED, ids=lambda folder: folder.name)
def older_clone(plain_clone, request):
    added = (request.param / "config").read_text().replace("PYTHON", sys.executable)
    attributes = (request.param / "attributes").read_bytes()
    plain_clone.write({".git/config": plain_clone.text(".git/config") + added, ".git/info/attributes": attributes})
    return plain_clone


def test_a_clone_that_an_older_release_set_up_keeps_working(older_clone):
    clone = older_clone
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(pawn=2)})
    clone.git("merge", "wip")
    assert clone.text("setup.json") == minified(board(1, 2))
    is_expanded = '\n       "label": "Pawn",\n' in clone.git("diff", "HEAD~").stdout
    assert is_expanded == ("textconv" in clone.text(".git/config"))


@pytest.mark.parametrize("flags", [[], ["--diff"], ["--undo"]])
def test_an_older_set_up_is_replaced_whole(older_clone, tmp_path_factory, flags):
    clones = older_clone, Clone(tmp_path_factory.mktemp("fresh"))
    assert [clone.run("setup-git", *flags).returncode for clone in clones] == [0, 0]
    older, fresh = ([sorted((text or b"").splitlines()) for text in git_state(clone)] for clone in clones)
    assert older == fresh


@pytest.mark.parametrize("flags", [[], ["--no-diff"]])
def test_only_the_merge_driver_is_on_unless_the_diff_driver_is_asked_for(plain_clone, flags):
    clone = plain_clone
    assert "VS Code" in clone.run("setup-git", "--diff").stdout
    assert "VS Code" not in clone.run("setup-git", *flags).stdout
    assert "textconv" not in clone.text(".git/config")
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(pawn=2)})
    clone.git("merge", "wip")
    assert "\n+" + minified(board(1, 2)) in clone.git("diff", "HEAD~").stdout


def test_choosing_a_side_on_the_command_line_does_not_reach_the_driver_as_we_say(clone):
    assert "-X theirs" in clone.run("setup-git").stdout
    clone.diverge({"setup.json": board(rook=1)}, {"setup.json": board(rook=2)})
    clone.git("merge", "-X", "theirs", "wip", status=1)
    assert [json.loads(text) for text in every_resolution(clone.text("setup.json"))] == [board(rook=1), board(rook=2)]


def test_a_program_that_git_cannot_start_is_refused(plain_clone):
    before = git_state(plain_clone)
    result = plain_clone.run("setup-git", "--program", "no-such-program")
    assert (result.returncode, git_state(plain_clone)) == (2, before)
    assert 'git cannot start "no-such-program"' in result.stderr


def test_git_does_not_make_python_import_the_mods_own_files(clone_with_diff):
    clone = clone_with_diff
    clone.write({"argparse.py": "open('imported', 'w')", "setup.json": board(rook=7)})
    assert '"x": 7,' in clone.git("diff").stdout
    assert not (clone.root / "imported").exists()


def test_a_second_working_tree_sets_up_the_whole_clone(plain_clone):
    plain_clone.git("worktree", "add", "--quiet", "second")
    assert plain_clone.run("setup-git", "second").returncode == 0
    assert plain_clone.git("check-attr", "merge", "setup.json").stdout == "setup.json: merge: diceytable-ls\n"


@pytest.mark.parametrize(
    "command", ["setup-git", "check --rev HEAD", "check --staged", "diff", "diff --rev a..b", "pre-commit"]
)
def test_outside_a_repository_each_command_says_so_in_plain_words(tmp_path, command):
    before = snapshot(write_mod(tmp_path))
    result = run(tmp_path, *command.split(), env={"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)})
    assert (result.returncode, snapshot(tmp_path)) == (2, before)
    assert result.stderr.endswith("not in a git repository. If the mod came as a ZIP, clone it from GitHub instead.\n")
