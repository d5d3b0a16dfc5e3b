import pytest

from diceytable_ls.mod.discovery import advice_on_misnamed_manifest
from tests.support.findings import examine, in_memory
from tests.support.git import commit_all
from tests.support.mods import MANIFEST, check, codes, manifest, run, write_files, write_mod


def test_an_inert_game_pack_is_offered_each_entry_file(lint, layout):
    report = lint({MANIFEST: manifest(entry={}), "setup.json": None}, layout)
    assert [seen.code for seen in report] == ["inert-mod"]
    with_setup, with_script = report.fixes[0]
    assert with_setup.value(MANIFEST)["entry"] == {"setup": "setup.json"}
    assert with_setup.value("setup.json")["sceneId"] == "lanterns"
    assert with_script.value(MANIFEST)["entry"] == {"script": "scripts/main.js"}
    assert with_script.texts["scripts/main.js"].startswith("exports.setup = function (api)")
    assert not with_setup.safe and not with_script.safe


@pytest.mark.parametrize("flags", [[], ["--staged"], ["--rev", "HEAD"]])
def test_the_only_mod_of_a_repository_lies_in_a_folder(tmp_path, flags):
    write_mod(tmp_path / "tiles-main")
    commit_all(write_files(tmp_path, {"README.md": "Tiles"}))
    (finding,) = check(tmp_path, *flags)
    assert codes([finding]) == [(f"tiles-main/{MANIFEST}", "nested-mod")]
    assert 'the folder "tiles-main"' in finding["message"]


@pytest.mark.parametrize("folders", [["a", "b"], ["a", "."], ["a", "deep/b"], ["mods/a"]])
def test_a_repository_of_several_mods_or_of_other_things_is_laid_out_on_purpose(tmp_path, folders):
    roots = [write_mod(tmp_path / folder) for folder in folders]
    commit_all(tmp_path)
    assert examine(roots[0]) == []


@pytest.mark.parametrize(
    "path",
    [
        *("diceytable.mod.json.txt", "Diceytable.mod.json", "diceytable.mod (1).json", "diceytable.mod - Copy.json"),
        *("dicytable.mod.json", "diceytable-mod.json", "diceytable.json", "tiles/diceytable.mod.json.json"),
    ],
)
def test_a_misnamed_manifest_is_named(path):
    assert f'"{path}" is the manifest' in advice_on_misnamed_manifest(in_memory({path: b"{}"}), "/mod")


@pytest.mark.parametrize("path", ["diceytable.plugin.json", "diceytable.vsix", "diceytable-models.zip", "setup.json"])
def test_another_file_is_not_taken_for_the_manifest(path):
    assert advice_on_misnamed_manifest(in_memory({path: b"{}"}), "/mod") is None


def test_the_command_names_a_misnamed_manifest(tmp_path):
    result = run(write_files(tmp_path, {MANIFEST + ".txt": manifest()}), "check")
    assert result.returncode == 2
    assert f'If "{MANIFEST}.txt" is the manifest, rename it' in result.stderr
