"""`--fix`, `format` and `mv`, where a file that is open cannot be replaced or moved."""

import json
import stat

import pytest

from tests.support.mods import MANIFEST, check, manifest, piece, png, pretty, run, setup, snapshot, write_mod

FELT = "textures/café.png"
BOTH_FILES = [MANIFEST, "setup.json"]


def write_mod_that_names(root, picture):
    """The picture's real name is FELT. The JSON files have Windows line ends."""
    files = {MANIFEST: manifest(assets=[picture]), "setup.json": setup(objects=[piece(boardImageUrl=picture)])}
    return write_mod(root, files | {FELT: png()}, layout=lambda value: pretty(value).replace("\n", "\r\n"))


@pytest.fixture
def faulty(tmp_path):
    """A mod in which --fix has to rewrite both files."""
    return write_mod_that_names(tmp_path / "mes dés", "Textures\\Café.png")


@pytest.fixture
def sound(tmp_path):
    return write_mod_that_names(tmp_path / "sound", FELT)


def test_fix_corrects_the_path_and_keeps_every_other_byte(faulty, sound):
    assert run(faulty, "check", "--fix").returncode == 0
    assert snapshot(faulty) == snapshot(sound)


@pytest.mark.parametrize("held", BOTH_FILES)
def test_fix_changes_nothing_while_another_process_holds_a_file_open(faulty, held):
    before = snapshot(faulty)
    with open(faulty / held, "rb"):
        result = run(faulty, "check", "--fix")
    assert result.returncode == 2
    assert held in result.stderr
    assert "Traceback" not in result.stderr
    assert snapshot(faulty) == before


def test_fix_waits_for_a_file_that_is_open_for_a_moment(faulty, sound):
    # As a virus scanner would, this lets go of the file while the command waits.
    prelude = "import time\nheld = open('setup.json', 'rb')\ntime.sleep = lambda seconds: held.close()"
    assert run(faulty, "check", "--fix", prelude=prelude).returncode == 0
    assert snapshot(faulty) == snapshot(sound)


def test_format_leaves_a_read_only_file_as_it_is(sound):
    before = snapshot(sound)
    (sound / "setup.json").chmod(stat.S_IREAD)
    assert run(sound, "format", "--compact", "setup.json").returncode == 2
    assert snapshot(sound) == before


@pytest.mark.parametrize(
    ("source", "target", "moved"),
    [
        (r"textures\café.png", r"textures\Café.png", "textures/Café.png"),
        ("textures", "Textures", "Textures/café.png"),
    ],
)
def test_mv_changes_only_the_letter_case(sound, source, target, moved):
    result = run(sound, "mv", source, target)
    assert result.returncode == 0, result.stderr
    assert set(snapshot(sound)) == {*BOTH_FILES, moved}
    assert json.loads((sound / MANIFEST).read_bytes())["assets"] == [moved]
    assert check(sound) == []


def test_mv_does_not_overwrite_a_file_whose_name_differs_only_in_case(sound):
    (sound / "textures" / "wood.png").write_bytes(png(4, 4))
    before = snapshot(sound)
    assert run(sound, "mv", FELT, "textures/WOOD.png").returncode == 2
    assert snapshot(sound) == before


@pytest.mark.parametrize("held", ["setup.json", FELT])
def test_mv_changes_nothing_while_another_process_holds_a_file_open(sound, held):
    before = snapshot(sound)
    with open(sound / held, "rb"):
        result = run(sound, "mv", FELT, "art/felt.png")
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    assert snapshot(sound) == before
    assert not (sound / "art").exists()
