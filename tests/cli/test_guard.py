"""The one guard, by each way in: no change adds an error, and an error that was there already stops none."""

import json
import os
import signal

import pytest

from tests.cli.test_mv import declared, moved, refused
from tests.support.git import commit_all, git
from tests.support.models import TRIANGLE, glb, gltf
from tests.support.mods import (
    MANIFEST,
    check,
    codes,
    manifest,
    piece,
    png,
    run,
    setup,
    snapshot,
    upon,
    write_files,
    write_mod,
)


def write_scene(root, picture="a.png", assets=("a.png",), **files):
    head = manifest(entry={"setup": "setup.json", "script": "m.js"}, assets=list(assets))
    scene = setup(objects=[piece(boardImageUrl=picture)])
    return write_mod(root / "mod", {MANIFEST: head, "setup.json": scene, "m.js": "", "a.png": png()} | files)


def errors(mod):
    return codes(finding for finding in check(mod) if finding["severity"] == "error")


@pytest.mark.parametrize("icon", ["{turn|a.png}", "a.png"])
def test_fix_does_not_follow_a_rename_to_a_name_that_the_field_cannot_hold(tmp_path, icon):
    scene = setup(uiLayouts=[{"id": "hud", "widgets": [{"id": "turn", "theme": {"iconImage": icon}}]}])
    mod = commit_all(write_scene(tmp_path, **{"setup.json": scene}))
    git(mod, "mv", "a.png", "a{1}.png")
    before = snapshot(mod)
    assert run(mod, "check", "--fix").returncode == 1
    assert snapshot(mod) == before


def test_fix_says_which_warning_is_new(tmp_path):
    mod = write_scene(tmp_path, "b.png", assets=["a.png"], **{"a.png": b"", "b.png": b""})
    (said,) = [line for line in run(mod, "check", "--fix").stderr.splitlines() if "New warning" in line]
    assert "b.png" in said and "empty" in said


def test_fix_reports_a_new_warning_that_another_file_has_already(tmp_path):
    sidecar = {"materialSlots": {"Body": "gone"}}
    files = {"a.glb": glb(), "a.meta.json": sidecar, "b.glb": glb(), "b.meta.json": sidecar}
    mod = write_scene(tmp_path, assets=["a.glb", "a.meta.json", "a.png", "b.glb"], **files)
    said = run(mod, "check", "--fix").stderr
    assert 'New warning in "b.meta.json"' in said and "a.meta.json" not in said


def test_fix_follows_one_rename_though_another_cannot_be_followed(tmp_path):
    mod = commit_all(write_scene(tmp_path, assets=["a.png", "rules.json"], **{"rules.json": "{}"}))
    git(mod, "mv", "a.png", "b.png")
    git(mod, "mv", "m.js", "m.ts")
    run(mod, "check", "--fix")
    assert (declared(mod), errors(mod)) == (["b.png", "rules.json"], [(MANIFEST, "missing-file")])


@pytest.mark.parametrize(
    ("picture", "files", "written"),
    [
        ("art\\b.png", {"art/b.png": png(), MANIFEST: manifest(excludedAssets=["art/b.png"])}, "art/b.png"),
        ("./thumbnails/b.png", {"thumbnails/b.png": png()}, "thumbnails/b.png"),
        ("Thumbnails/b.png", {"thumbnails/b.png": png()}, "thumbnails/b.png"),
    ],
)
def test_a_mended_path_may_show_that_its_file_is_undeclared(tmp_path, picture, files, written):
    mod = write_scene(tmp_path, picture, **files)
    run(mod, "check", "--fix")
    assert json.loads((mod / "setup.json").read_bytes())["objects"][0]["metadata"]["boardImageUrl"] == written
    assert errors(mod) == [("setup.json", "undeclared-asset")]


def test_a_declared_sidecar_may_show_the_errors_that_it_held(tmp_path):
    mod = write_scene(tmp_path, assets=["a.png", "p.glb"], **{"p.glb": glb(), "p.meta.json": {"materialSlots": 3}})
    assert errors(mod) == []
    run(mod, "check", "--fix")
    assert errors(mod) == [("p.meta.json", "wrong-type")]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["m.js", "scripts"], 'end it with a slash: "scripts/"'),
        (["a.png", "textures"], 'end it with a slash: "textures/"'),
        (["m.js", "m.ts"], f'an error in "{MANIFEST}"'),
        (["a.png", "a.json"], 'in "a.json"'),
        (["notes.txt", "media/"], "media/notes.txt"),
        (["notes.txt", "p.meta.json"], 'in "p.meta.json"'),
        (["setup.json", f"scenes/{MANIFEST}"], "taken for a manifest"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
@pytest.mark.parametrize("picture", ["a.png", "gone.png"], ids=["clean", "with another error"])
def test_a_move_that_adds_an_error_is_refused(tmp_path, picture, arguments, reason):
    assert reason in refused(write_scene(tmp_path, picture, **{"notes.txt": "Mine"}), *arguments)


def test_a_warning_about_a_path_does_not_excuse_an_error_under_its_new_name(tmp_path):
    mod = write_scene(tmp_path, **{MANIFEST: manifest(entry={"script": "./m.js"})})
    assert "an error" in refused(mod, "m.js", "m.ts")


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({MANIFEST: manifest()}, ["a.png", "art/b.png"]),
        ({MANIFEST: manifest(assets=["art/a.png", "art/gone.png"]), "art/a.png": png()}, ["art", "pictures"]),
        (
            {"setup.json": setup(objects=[piece(boardImageUrl="art\\b.png")]), "art/b.png": png()},
            ["art/b.png", "b.png"],
        ),
        ({"setup.json": setup(objects=[piece(boardImageUrl="gone.png")], name=3)}, ["setup.json", "scenes/"]),
        ({"media/a.mp4": "film"}, ["media/a.mp4", "media/b.mp4"]),
        ({"setup.json": None, "draft.json": setup(name=3)}, ["draft.json", "setup.json"]),
        ({"old/p.meta.json": "{,}", ".diceytable-ls.toml": 'ignore = ["old/"]'}, ["old", "new"]),
    ],
    ids=["undeclared", "missing", "uncovered", "in the file", "about the file", "now read", "no longer ignored"],
)
def test_an_error_that_was_there_does_not_stop_a_move(tmp_path, files, arguments):
    mod = write_scene(tmp_path, **files)
    moved(mod, *arguments)
    assert errors(mod)


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        ('unsupported-script-type = "off"', ["m.js", "m.mjs"]),
        ('undeclarable-asset = "error"', ["a.png", "thumbnails/"]),
    ],
)
def test_only_an_error_by_both_the_rule_and_the_settings_stops_a_move(tmp_path, rule, arguments):
    moved(write_scene(tmp_path, **{".diceytable-ls.toml": f"[rules]\n{rule}"}), *arguments)


def test_a_hidden_folder_moves_with_the_folder_that_holds_it(tmp_path):
    mod = write_scene(tmp_path, assets=["a.png", "art/.old/b.png"], **{"art/.old/b.png": png()})
    moved(mod, "art", "pictures")
    assert declared(mod) == ["a.png", "pictures/.old/b.png"]


@pytest.mark.parametrize("source", ["a.png", "decks/deep/a.deck.json"])
def test_nothing_moves_in_a_mod_past_the_limit_of_files(tmp_path, source):
    mod = write_scene(tmp_path, **{"decks/deep/a.deck.json": {"textureAssetId": "a.png"}})
    prelude = "from diceytable_ls.mod import walk\nwalk.MAX_FILES = 5"
    assert "more than 5 files" in refused(mod, source, "moved/", prelude=prelude)


@pytest.fixture
def kit(tmp_path):
    files = {
        "kit/pawn.glb": glb("Textures/a%20b.png", "absent.png"),
        "kit/Textures/a b.png": png(),
        "kit/rook.gltf": gltf("rook.bin"),
        "kit/rook.bin": TRIANGLE,
    }
    return write_scene(tmp_path, assets=["a.png", *files], **files)


@pytest.mark.parametrize(
    "arguments",
    [
        ["kit/Textures/a b.png", "kit/Textures/c.png"],
        ["kit/Textures", "kit/textures"],
        ["kit/pawn.glb", "pieces/"],
        ["kit/rook.gltf", "pieces/"],
        ["kit/rook.bin", "kit/tower.bin"],
    ],
    ids=" ".join,
)
def test_a_model_is_not_parted_from_a_file_that_it_names(kit, arguments):
    assert "never rewrite a model" in refused(kit, *arguments)


def test_the_models_that_share_a_picture_are_named_in_one_refusal(tmp_path):
    files = {f"kit/{name}.glb": glb("palette.png") for name in "abc"} | {"kit/palette.png": png()}
    said = refused(write_scene(tmp_path, assets=["a.png", *files], **files), "kit/palette.png", "art/")
    assert said.count("never rewrite a model") == 1
    assert '"kit/a.glb"' in said and "The same goes for 2 other models." in said


@pytest.mark.parametrize(
    "arguments",
    [
        ["kit", "pieces"],
        ["kit/rook.gltf", "kit/rook.bin", "pieces/"],
        ["kit/rook.gltf", "kit/tower.gltf"],
        ["a.png", "kit/absent.png"],
    ],
    ids=" ".join,
)
def test_a_move_after_which_a_model_finds_its_files_is_made(kit, arguments):
    moved(kit, *arguments)


@pytest.mark.parametrize("name", [MANIFEST, "setup.json", MANIFEST.upper()])
def test_init_writes_nothing_where_a_folder_has_the_name_of_one_of_its_files(tmp_path, name):
    (tmp_path / name).mkdir()
    result = run(tmp_path, "init")
    assert (result.returncode, os.listdir(tmp_path)) == (2, [name])
    assert "its name is taken" in result.stderr


@pytest.mark.parametrize("failing", ["/1", "/2"])
def test_init_takes_back_its_files_and_its_folder_if_one_cannot_be_written(tmp_path, failing):
    prelude = upon("os.rename", f".tmp{failing}", "raise OSError(5, 'Input/output error')")
    result = run(tmp_path, "init", "new/game", prelude=prelude)
    assert (result.returncode, os.listdir(tmp_path)) == (2, [])
    assert "input/output error" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
@pytest.mark.parametrize(
    "command", [["check", "--fix"], ["mv", "a.png", "A.png"], ["format", "--compact", "setup.json"], ["init", "new"]]
)
def test_a_killed_run_leaves_nothing_for_git_to_add(tmp_path, command):
    mod = commit_all(write_scene(tmp_path, assets=[]))
    result = run(mod, *command, prelude=upon("os.rename", "", "os.kill(os.getpid(), 9)"))
    assert result.returncode == -signal.SIGKILL and list(mod.rglob(".diceytable-*.tmp/1"))
    assert git(mod, "status", "--porcelain", "--untracked-files=all") == ""


def test_format_in_a_mod_is_held_to_the_planner(tmp_path):
    """Git would commit the new text of a link that it has checked out as a plain file, as the link's target."""
    mod = commit_all(write_files(write_scene(tmp_path), {"link.json": "[1,2]"}), symlinks=False)
    git(mod, "update-index", "--cacheinfo", f"120000,{git(mod, 'rev-parse', ':link.json').strip()},link.json")
    result = run(mod, "format", "--expand", "link.json")
    assert (result.returncode, (mod / "link.json").read_text()) == (2, "[1,2]")
    assert "symbolic link" in result.stderr
