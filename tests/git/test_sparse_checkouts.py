"""A sparse checkout keeps some tracked files off the disk. Players get them all the same."""

import pytest

from tests.support.editor import RefusedError
from tests.support.findings import examine
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, codes, manifest, run, snapshot, write_files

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


@pytest.mark.parametrize(
    ("left_out", "old", "new", "cause"),
    [
        ("/textures/", PAWN, FELT, f'"{FELT}" already exists'),
        ("/textures/", PAWN, "textures/Felt.png", f'"{FELT}" already exists'),
        ("/textures/", PAWN, "textures", '"textures" already exists'),
        ("/textures/", PAWN, f"{FELT}/pawn.glb", "is a file, not a folder"),
        ("/textures/", PAWN, "Textures/pawn.glb", "differs only in letter case"),
        ("/setup.json", FELT, "felt.png", '"setup.json" is left out of this sparse checkout'),
        ("*.meta.json", FELT, "felt.png", f'"{ITS_META}" is left out of this sparse checkout'),
        ("*.glb", "models", "pieces", f'"{PAWN}" is left out of this sparse checkout, so it cannot move along'),
    ],
)
def test_a_move_that_would_harm_what_is_left_out_is_refused(committed, left_out, old, new, cause):
    root = leave_out(committed(FELT, PAWN, files={ITS_META: {}}), left_out)
    before = snapshot(root)
    result = run(root, "mv", old, new)
    assert result.returncode == 2 and cause in result.stderr
    assert snapshot(root) == before


@pytest.mark.parametrize(
    ("left_out", "cause"),
    [
        ("gametable.mod.json", "its paths cannot be rewritten"),
        ("data/rules.json", "its paths cannot be rewritten"),
        ("models/pawn.die.json", "it cannot move along"),
        ("models/pawn.glb.link.json", "it cannot move along"),
    ],
)
def test_a_move_is_refused_without_any_file_that_it_may_have_to_change(committed, left_out, cause):
    root = committed(PAWN, files={MANIFEST: manifest(assets=[PAWN, "data/rules.json"]), "data/rules.json": {}})
    leave_out(commit_all(write_files(root, {left_out: {"model": PAWN}})), left_out)
    result = run(root, "mv", PAWN, "rook.glb")
    assert result.returncode == 2 and f'"{left_out}" is left out of this sparse checkout, so {cause}' in result.stderr


def test_a_move_tells_of_link_files_that_it_could_not_rewrite(committed):
    root = leave_out(committed(FELT, files={"links/felt.link.json": {"path": FELT}}), "/links/")
    result = run(root, "mv", FELT, "felt.png")
    assert result.returncode == 0 and 'leaves out, such as "links/felt.link.json"' in result.stderr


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


@pytest.mark.parametrize("new", ["models/rook.glb", "textures/"])
def test_any_other_move_is_made(committed, new):
    root = leave_out(committed(FELT, PAWN, files={ITS_META: {}}), f"/{FELT}")
    assert run(root, "mv", PAWN, new).returncode == 0
    git(root, "commit", "-qam", "Move")
    assert check(root, "--rev", "HEAD") == []


def test_the_editor_refuses_such_a_rename_too(committed, join):
    leave_out(committed(FELT, PAWN), "/textures/")
    editor = join()
    editor.open("setup.json")
    with pytest.raises(RefusedError, match="already exists"):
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
