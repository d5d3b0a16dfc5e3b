import json

import pytest

from tests.support.mods import MANIFEST, check, piece, png, run, setup, snapshot, write_files


@pytest.mark.parametrize("mod_type", ["game-pack", "component-pack", "table-pack", "room-pack"])
def test_a_new_mod_has_no_findings(tmp_path, mod_type):
    assert run(tmp_path, "init", "new/my-game", "--type", mod_type).returncode == 0
    assert check(tmp_path) == []
    assert run(tmp_path, "check", "--strict").returncode == 0
    assert json.loads((tmp_path / "new/my-game" / MANIFEST).read_bytes())["type"] == mod_type


@pytest.mark.parametrize(
    ("mod_type", "packs"), [("game-pack", []), ("table-pack", ["tablePack"]), ("room-pack", ["roomPack"])]
)
def test_the_setup_has_the_pack_that_the_type_needs(tmp_path, mod_type, packs):
    run(tmp_path, "init", "--type", mod_type)
    assert [key for key in json.loads((tmp_path / "setup.json").read_bytes()) if key.endswith("Pack")] == packs


def test_a_table_pack_takes_up_the_folders_only_model(tmp_path):
    write_files(tmp_path, {"models/oak.glb": b"glTF", "originals/oak.glb": b"glTF"})
    assert '"models/oak.glb"' in run(tmp_path, "init", "--type", "table-pack").stdout
    assert json.loads((tmp_path / "setup.json").read_bytes())["tablePack"]["model"]["modelPath"] == "models/oak.glb"
    assert json.loads((tmp_path / MANIFEST).read_bytes())["assets"] == ["models/oak.glb"]
    assert check(tmp_path) == []


@pytest.mark.parametrize("models", [[], ["oak.glb", "pine.glb"]])
def test_a_table_pack_without_a_certain_model_says_so(tmp_path, models):
    write_files(tmp_path, dict.fromkeys(models, b"glTF"))
    assert "no model yet" in run(tmp_path, "init", "--type", "table-pack").stdout
    assert "model" not in json.loads((tmp_path / "setup.json").read_bytes())["tablePack"]


def test_a_cover_and_screenshots_are_taken_up(tmp_path):
    screenshots = ["media/screenshot-2.png", "media/screenshot-10.png"]
    others = {"media/cover.png": png(512, 512), "media/cover.psd": "layers", "media/logo.png": png()}
    write_files(tmp_path, others | dict.fromkeys(screenshots, png(1280, 720)))
    run(tmp_path, "init")
    written = json.loads((tmp_path / MANIFEST).read_bytes())
    assert (written["coverImage"], written["assets"]) == ("media/cover.png", [])
    assert written["screenshots"] == [{"path": path} for path in screenshots]
    assert [finding["code"] for finding in check(tmp_path) if "cover.psd" not in finding["message"]] == []


@pytest.mark.parametrize(("folder", "mod_id"), [("My Café (2)", "my-cafe-2"), ("🎲", "my-mod")])
def test_the_id_comes_from_the_folder(tmp_path, folder, mod_id):
    run(tmp_path, "init", folder)
    assert json.loads((tmp_path / folder / MANIFEST).read_bytes())["id"] == mod_id


def test_files_that_are_there_become_part_of_the_mod(tmp_path):
    files = {
        "setup.json": setup(objects=[piece(boardImageUrl="art/board.png")]),
        "art/board.png": png(),
        "scripts/main.js": 'exports.setup = (api) => api.log("ready");',
    }
    before = snapshot(write_files(tmp_path, files))
    assert run(tmp_path, "init").returncode == 0
    after = snapshot(tmp_path)
    written = json.loads(after.pop(MANIFEST))
    assert after == before
    assert written["entry"] == {"setup": "setup.json", "script": "scripts/main.js"}
    assert written["assets"] == ["art/board.png"]
    assert written["capabilities"]["allowed"] == ["log"]
    assert check(tmp_path) == []


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({MANIFEST: "mine"}, [], "already exists"),
        ({"gametable.mod.json": "mine"}, [], "already exists"),
        ({"notes": "mine"}, ["notes"], "cannot start a mod"),
        ({}, ["--type", "game"], '"game-pack"'),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, files, arguments, cause):
    before = snapshot(write_files(tmp_path, files))
    result = run(tmp_path, "init", *arguments)
    assert (result.returncode, snapshot(tmp_path)) == (2, before)
    assert cause in result.stderr
