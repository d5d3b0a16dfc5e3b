"""`mv`, on real files and with real git."""

import json
import os
import subprocess

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import (
    MANIFEST,
    check,
    manifest,
    minified,
    piece,
    png,
    run,
    setup,
    snapshot,
    upon,
    write_files,
    write_mod,
)
from tests.support.platform import Platform

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links or signals")
PAWN, META, FELT = "models/pawn.glb", "models/pawn.meta.json", "art/felt.png"


@pytest.fixture
def mod(tmp_path):
    """In a subfolder, since git names files from the top of the repository."""
    head = manifest(entry={"setup": "setup.json", "script": "main.js"}, assets=[FELT, PAWN, META])
    scene = setup(objects=[piece(customModelAssetId=PAWN, boardImageUrl=FELT)])
    files = {MANIFEST: head, "setup.json": scene, "main.js": f'const felt = "{FELT}";'}
    write_files(tmp_path / "repository", {".diceytable-ls.toml": '[rules]\nnested-mod = "off"'})
    return write_mod(tmp_path / "repository/mod", files | {PAWN: b"glTF", META: {}, FELT: png()})


@pytest.fixture
def tracked(mod):
    commit_all(mod.parent)
    return mod


def declared(mod):
    return json.loads((mod / MANIFEST).read_bytes())["assets"]


def staged(mod):
    return git(mod, "diff", "--cached", "--name-status", "--relative", "-M").splitlines()


def unstaged(mod):
    return [line for line in git(mod, "status", "--porcelain").splitlines() if line[1] != " "]


def moved(mod, *arguments, **options):
    result = run(mod, "mv", *arguments, **options)
    assert result.returncode == 0, result.stderr
    return result


def refused(mod, *arguments, **options):
    """The message. Nothing at all may have changed, in git's files either."""
    before = snapshot(mod.parent), sorted(mod.parent.rglob("*"))
    result = run(mod, "mv", *arguments, **options)
    assert result.returncode == 2 and "Traceback" not in result.stderr, result.stderr
    assert (snapshot(mod.parent), sorted(mod.parent.rglob("*"))) == before
    return result.stderr


@pytest.mark.parametrize(
    ("arguments", "assets"),
    [
        ([PAWN, "pieces/rook.glb"], [FELT, "pieces/rook.glb", "pieces/rook.meta.json"]),
        ([PAWN, "models/Pawn.glb"], [FELT, "models/Pawn.glb", "models/Pawn.meta.json"]),
        ([PAWN, "."], [FELT, "pawn.glb", "pawn.meta.json"]),
        (["models", "Models"], ["Models/pawn.glb", "Models/pawn.meta.json", FELT]),
        (["models/", "art"], [FELT, f"art/{PAWN}", f"art/{META}"]),
        ([FELT, PAWN, META, "all/"], ["all/felt.png", "all/pawn.glb", "all/pawn.meta.json"]),
        (["setup.json", "scenes/"], [FELT, PAWN, META]),
    ],
    ids=lambda words: " ".join(words),
)
def test_files_paths_and_the_index_move_together(tracked, arguments, assets):
    moved(tracked, *arguments)
    assert declared(tracked) == assets
    assert staged(tracked) and unstaged(tracked) == []
    assert check(tracked, "--staged") == []


def test_without_git_it_moves_plainly_and_names_the_scripts(mod):
    result = moved(mod / "art", "felt.png", "../cloth.png")
    assert result.stdout.splitlines() == [
        "Moved felt.png to ../cloth.png",
        f"Rewrote paths in ../{MANIFEST}",
        "Rewrote paths in ../setup.json",
    ]
    assert f'"{FELT}" in "main.js"' in result.stderr
    assert declared(mod) == ["cloth.png", PAWN, META] and (mod / "cloth.png").is_file()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([FELT, "art/felt.glb"], 'New warning in "setup.json":'),
        (["data/cardSchema.json", "schema.json"], 'may no longer find "schema.json"'),
        (["data", "lists"], 'may no longer find "lists/cardSchema.json"'),
        (["media", "store"], 'in "media/", so it may no longer find "store/cover.png"'),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_move_says_what_it_causes(mod, arguments, said, flags):
    write_files(mod, {"data/cardSchema.json": {}, "media/cover.png": png(512, 512)})
    assert said in moved(mod, *arguments, *flags).stderr


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
@pytest.mark.parametrize(
    ("draft", "said"),
    [
        ({}, "This change may block a later publish"),
        ({"setup.json": minified(setup())}, "This change blocks your next publish"),
        ({FELT: png(4, 4)}, "This change may block your next publish"),
    ],
)
def test_a_move_says_when_it_endangers_the_publish(tmp_path, draft, said, flags):
    scene = minified(setup(objects=[piece(boardImageUrl=FELT)]))
    platform = Platform(tmp_path, {MANIFEST: manifest(assets=[FELT]), "setup.json": scene, FELT: png(), "a.txt": ""})
    platform.save(draft)
    assert moved(tmp_path, "a.txt", "b.txt", "--dry-run").stderr == ""
    assert said in moved(tmp_path, FELT, "art/cloth.png", *flags).stderr


def test_the_manifest_takes_the_mod_along_and_no_path_changes(mod):
    before = snapshot(mod)
    assert "outside the mod" in refused(mod, MANIFEST, "setup.json", "game/")
    moved(mod, MANIFEST, "setup.json", "main.js", "art", "models", "game/")
    assert snapshot(mod / "game") == before


def test_the_index_keeps_what_was_staged_and_gains_nothing(tracked):
    write_files(tracked, {FELT: png(4, 4), "art/new.png": png(), "art/meant.png": png(2, 2)})
    git(tracked, "add", "--intent-to-add", "art/meant.png")
    moved(tracked, "art", "pictures")
    assert staged(tracked) == [f"M\t{MANIFEST}", f"R100\t{FELT}\tpictures/felt.png", "M\tsetup.json"]
    assert snapshot(tracked / "pictures") == {"felt.png": png(4, 4), "new.png": png(), "meant.png": png(2, 2)}


@pytest.mark.parametrize("pieces", [[piece("new", customModelAssetId=PAWN)], []], ids=["rewritten", "path removed"])
def test_other_unstaged_work_in_a_file_with_the_path_leaves_the_whole_move_unstaged(tracked, pieces):
    write_files(tracked, {"setup.json": setup(objects=pieces)})
    said = moved(tracked, PAWN, "rook.glb").stdout
    assert 'None of the move is staged, since you have other unstaged changes in "setup.json"' in said
    assert staged(tracked) == [] and declared(tracked) == [FELT, "rook.glb", "rook.meta.json"]


def test_work_that_is_staged_or_in_another_file_does_not_hold_up_the_staging(tracked):
    write_files(tracked, {"setup.json": setup(objects=[piece("new", customModelAssetId=PAWN)]), "main.js": "// Soon"})
    git(tracked, "add", "setup.json")
    assert "whole move is staged" in moved(tracked, PAWN, "rook.glb").stdout
    assert unstaged(tracked) == [" M mod/main.js"]


def test_a_rewritten_file_is_staged_with_the_line_ends_of_the_repository(tracked):
    git(tracked, "config", "core.autocrlf", "true")
    (tracked / MANIFEST).write_bytes((tracked / MANIFEST).read_bytes().replace(b"\n", b"\r\n"))
    moved(tracked, FELT, "art/cloth.png")
    assert f"M\t{MANIFEST}" in staged(tracked)
    assert git(tracked, "ls-files", "--eol", MANIFEST).split()[:2] == ["i/lf", "w/crlf"]


def test_a_change_of_case_that_git_would_overlook_is_made_only_if_it_can_be_staged(mod):
    commit_all(mod.parent, ignorecase=True)
    write_files(mod, {"setup.json": setup(objects=[piece("new", customModelAssetId=PAWN)])})
    assert "First stage or commit" in refused(mod, PAWN, "models/Pawn.glb")


def test_a_change_of_case_made_in_a_file_manager_is_completed(mod):
    commit_all(mod.parent, ignorecase=True)
    (mod / PAWN).rename(mod / "models/Pawn.glb")
    moved(mod, PAWN, "models/Pawn.glb")
    assert declared(mod) == [FELT, "models/Pawn.glb", "models/Pawn.meta.json"]
    assert check(mod) == check(mod, "--staged") == []


def test_a_dry_run_says_the_same_and_changes_nothing(tracked):
    before = snapshot(tracked.parent)
    said = moved(tracked, PAWN, "rook.glb", "--dry-run").stdout
    assert snapshot(tracked.parent) == before
    assert f"Would move {META} to rook.meta.json" in said
    done = moved(tracked, PAWN, "rook.glb").stdout
    assert done.startswith(said.replace("Would move", "Moved").replace("Would rewrite", "Rewrote"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["gone.png", "a.png"], "does not exist"),
        ([FELT, "main.js"], "already exists"),
        ([FELT, "MAIN.js"], "already exists"),
        ([PAWN, "taken.glb"], '"taken.meta.json" already exists'),
        ([FELT, "felt.png", "models"], "already exists"),
        (["other.glb", "models/pawn.gltf"], f'would get the sidecar of "{PAWN}"'),
        ([FELT, "art"], "is there already"),
        (["art", "art/inner"], "inside it"),
        ([FELT, PAWN, "nowhere"], "is no folder"),
        ([FELT, "main.js/felt.png"], "not a folder"),
        ([FELT, "../felt.png"], "outside the mod"),
        ([FELT, "inner/a.png", "models"], "outside the mod"),
        ([FELT, "inner/"], "outside this mod"),
        ([FELT, ".git/felt.png"], "hidden folder"),
        ([FELT, "art/con.png"], "Windows reserves"),
        ([MANIFEST, "mod.json"], "keep its name"),
        ([".", "../other"], "not inside a mod"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_bad_move_is_refused_with_the_reason(mod, arguments, reason):
    write_files(mod, {"taken.meta.json": {}, "felt.png": png(), "other.glb": b"glTF"})
    write_mod(mod / "inner", {"a.png": png()})
    assert reason in refused(mod, *arguments)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"<<<<<<< ours\n" + data, "merge-conflict markers"),
        (lambda data: data.replace(b"Pawn", "🎲 é".encode() + b"\xa9"), "stray byte (0xA9)"),
        (lambda data: data.replace(b'"environment": {}', b'"environment": {'), "syntax error"),
    ],
)
def test_nothing_moves_if_the_setup_could_not_follow(mod, spoil, reason):
    (mod / "setup.json").write_bytes(spoil((mod / "setup.json").read_bytes()))
    assert reason in refused(mod, FELT, "felt.png")


def test_a_file_with_an_unresolved_merge_is_not_moved(tracked):
    object_id = git(tracked, "rev-parse", f":./{FELT}").strip()
    stages = "".join(f"{mode} {object_id} {stage}\tmod/{FELT}\n" for stage, mode in enumerate([0, *[100644] * 3]))
    subprocess.run(["git", "update-index", "--index-info"], cwd=tracked, input=stages.encode(), check=True)
    assert "merge conflict" in refused(tracked, FELT, "felt.png")


def test_all_is_taken_back_if_git_or_a_later_move_fails(tracked):
    failing = upon("os.rename", "pawn.meta.json", "raise OSError(5, 'Input/output error')")
    assert "input/output error" in refused(tracked, PAWN, "new/deep/rook.glb", prelude=failing)
    (tracked.parent / ".git/index.lock").touch()
    assert "index.lock" in refused(tracked, PAWN, "new/deep/rook.glb")


@posix_only
def test_no_hook_and_no_filter_runs(tracked):
    proof = tracked.parent / "ran"
    hook = write_files(tracked.parent, {".git/hooks/post-index-change": f"#!/bin/sh\ntouch '{proof}'"})
    (hook / ".git/hooks/post-index-change").chmod(0o755)
    # Git doubts a file that is no older than the index, and reads it through its filter.
    os.utime(tracked.parent / ".git/index", (1, 1))
    write_files(tracked, {".gitattributes": "* filter=mine"})
    git(tracked, "config", "filter.mine.clean", f"touch '{proof}'; cat")
    git(tracked, "config", "filter.mine.required", "true")
    moved(tracked, PAWN, "rook.glb")
    assert not proof.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["real.json", "other.json"], 2), (["setup.json", "scenes/"], 2), (["setup.json", "real.json", "scenes/"], 0)],
)
def test_a_symbolic_link_is_not_parted_from_its_target(mod, arguments, status):
    (mod / "setup.json").rename(mod / "real.json")
    (mod / "setup.json").symlink_to("real.json")
    result = run(mod, "mv", *arguments)
    assert (result.returncode, "symbolic link" in result.stderr) == (status, bool(status))
    assert (mod / json.loads((mod / MANIFEST).read_bytes())["entry"]["setup"]).is_file()
