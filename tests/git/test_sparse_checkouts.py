"""A sparse checkout keeps some tracked files off the disk. Players get them all the same."""

import pytest

from tests.support.editor import RefusedError
from tests.support.findings import examine
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, codes, manifest, run, snapshot

FELT, PAWN, ITS_META = "textures/felt.png", "models/pawn.glb", "models/pawn.meta.json"


def leave_out(root, *patterns):
    git(root, "sparse-checkout", "set", "--no-cone", "/*", *(f"!{pattern}" for pattern in patterns))
    return root


def test_a_file_that_is_left_out_is_not_missing(committed):
    collider = {"collider": {"entries": [{"id": "a", "bakedPath": "baked.glb"}]}}
    root = committed(FELT, "a.glb", files={"a.meta.json": collider, "baked.glb": b"glTF"})
    check(root, "--fix")
    leave_out(commit_all(root), "/textures/", "*.meta.json")
    assert not (root / FELT).exists() and examine(root) == []


@pytest.mark.parametrize("left_out", [FELT, "setup.json", ITS_META])
def test_nothing_is_moved_in_a_mod_that_is_partly_left_out(committed, left_out):
    root = leave_out(committed(FELT, PAWN, files={ITS_META: {}}), f"/{left_out}")
    before = snapshot(root)
    result = run(root, "mv", PAWN, "models/rook.glb")
    assert result.returncode == 2 and f'This sparse checkout leaves out "{left_out}"' in result.stderr
    assert snapshot(root) == before


@pytest.mark.parametrize("definition", [("--cone", "models"), ("--no-cone", "/*", "!/*/", "/models/")])
@pytest.mark.parametrize("has_deleted_file", [False, True])
def test_a_move_out_of_the_sparse_checkout_is_refused(committed, definition, has_deleted_file):
    root = committed(PAWN, files={"models/notes.txt": "One"})
    git(root, "sparse-checkout", "set", *definition)
    if has_deleted_file:
        (root / "models/notes.txt").unlink()
    before = snapshot(root)
    result = run(root, "mv", "models", "pieces")
    assert result.returncode == 2 and "outside this sparse checkout" in result.stderr
    assert snapshot(root) == before

    git(root, "sparse-checkout", "add", "pieces")
    assert run(root, "mv", "models", "pieces").returncode == 0
    assert check(commit_all(root), "--rev", "HEAD") == []


def test_another_mod_that_is_left_out_does_not_hold_up_a_move(committed, tmp_path):
    root = committed(PAWN, folder="one")
    committed(FELT, folder="two")
    leave_out(tmp_path, "/two/")
    assert run(root, "mv", PAWN, "models/rook.glb").returncode == 0


def test_the_editor_refuses_such_a_rename_too(committed, join):
    leave_out(committed(FELT, PAWN), "/textures/")
    editor = join()
    editor.open("setup.json")
    with pytest.raises(RefusedError, match="sparse checkout"):
        editor.request("textDocument/rename", editor.at("setup.json", PAWN) | {"newName": FELT})


@pytest.mark.parametrize("command", ["check --staged", "pre-commit"])
def test_a_staged_fault_counts_in_a_mod_that_is_left_out(committed, tmp_path, command):
    committed(folder="one")
    committed(FELT, folder="two")
    leave_out(tmp_path, "/two/")
    # As a merge would.
    git(tmp_path, "rm", "--cached", "--sparse", f"two/{FELT}")
    result = run(tmp_path, *command.split())
    assert result.returncode == 1 and "missing-file" in result.stdout


def test_a_mod_is_not_left_out_with_only_the_old_copy_of_its_manifest(committed, tmp_path):
    faulty = manifest(version="one")
    committed(folder="one")
    committed(folder="two", files={MANIFEST: faulty, "gametable.mod.json": faulty})
    leave_out(tmp_path, "gametable.mod.json")
    assert codes(check(tmp_path, "--staged")) == [(f"two/{MANIFEST}", "version-not-semver")]


def test_diff_does_not_take_a_part_that_is_left_out_for_removed(committed):
    result = run(leave_out(committed(FELT, PAWN), "/textures/"), "diff")
    assert (result.returncode, result.stdout) == (2, "")
    assert f'"{FELT}" is left out of this sparse checkout' in result.stderr


def test_diff_passes_over_another_mod_and_other_files_that_are_left_out(committed, tmp_path):
    committed(FELT, folder="one", files={"README.md": "One"})
    committed(PAWN, folder="two")
    result = run(leave_out(tmp_path, "/two/", "README.md"), "diff")
    assert result.returncode == 0 and result.stdout.count("No changes") == 1 and "removed" not in result.stdout
