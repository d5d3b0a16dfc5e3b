"""`check` on a disk that ignores letter case, with drives, backslashes and a legacy code page."""

import ctypes
import subprocess

import pytest

from tests.support.mods import COMMAND, MANIFEST, check, codes, manifest, piece, png, run, setup, write_mod

FELT = "textures/felt.png"
IS_WINE = hasattr(ctypes.cdll.ntdll, "wine_get_version")


def mod_that_uses(picture):
    scene = setup(objects=[piece(boardImageUrl=picture)])
    return {MANIFEST: manifest(assets=[picture]), "setup.json": scene}


def test_a_mod_with_files_in_folders_is_clean(tmp_path):
    write_mod(tmp_path, mod_that_uses(FELT) | {FELT: png()})
    assert check(tmp_path) == []


def test_a_wrong_letter_case_is_found_although_windows_would_open_the_file(tmp_path):
    write_mod(tmp_path, mod_that_uses(FELT) | {"Textures/Felt.png": png()})
    assert (tmp_path / FELT).exists()
    assert {finding["code"] for finding in check(tmp_path)} == {"path-case"}


def test_a_path_may_be_typed_in_any_way_that_windows_takes(tmp_path):
    mod = write_mod(tmp_path / "my games" / "dés", mod_that_uses(FELT))
    spellings = [r"my games\dés", ".\\my games\\dés\\", str(mod), str(mod)[0].lower() + str(mod / MANIFEST)[1:]]
    for spelling in spellings:
        assert codes(check(tmp_path, spelling)) == [(f"my games/dés/{MANIFEST}", "missing-file")], spelling


def test_one_mod_in_two_spellings_is_checked_once(tmp_path):
    write_mod(tmp_path / "game")
    assert run(tmp_path, "check", "game", "GAME").stdout == "Checked 1 mod: no problems.\n"


@pytest.mark.parametrize("report", ["text", "github"])
def test_accents_survive_a_pipe(tmp_path, report):
    write_mod(tmp_path / "Łódź é", mod_that_uses("textures/café 🎲.png"))
    result = run(tmp_path, "check", "--format", report)
    assert result.returncode == 1
    assert f"Łódź é/{MANIFEST}" in result.stdout
    assert "textures/café 🎲.png" in result.stdout


def test_accents_survive_in_a_complaint(tmp_path):
    assert '"Łódź" does not exist' in run(tmp_path, "check", "Łódź").stderr


def test_piped_json_keeps_its_accents_and_its_line_ends(tmp_path):
    result = run(tmp_path, "format", "--expand", "-", stdin='{"name":"Łódź 🎲"}\n'.encode())
    assert result.stdout == '{\n  "name": "Łódź 🎲"\n}\n'


def test_a_pipe_that_is_closed_early_ends_with_a_message(tmp_path):
    with subprocess.Popen([*COMMAND, "schema", "setup"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read().startswith(b"diceytable-ls: the output could not be written in full")
    assert process.returncode == 2


@pytest.mark.skipif(IS_WINE, reason="Wine cannot make a junction")
def test_a_junction_is_a_folder(tmp_path):
    mod = write_mod(tmp_path / "game", mod_that_uses(FELT))
    (tmp_path / "shared art").mkdir()
    (tmp_path / "shared art" / "felt.png").write_bytes(png())
    subprocess.run(["cmd", "/c", "mklink", "/J", mod / "textures", tmp_path / "shared art"], check=True)
    assert check(mod) == []
