"""The main job: a fault shows as it is typed, before saving."""

import pytest

from tests.support.mods import MANIFEST, piece, png, setup, write_mod
from tests.support.profiles import EDITORS


@pytest.mark.parametrize("profile", EDITORS)
def test_a_caret_range_is_flagged_before_saving(tmp_path, join, profile):
    write_mod(tmp_path)
    editor = join(profile)
    editor.open(MANIFEST)
    assert editor.findings(MANIFEST) == []
    editor.replace(MANIFEST, ">=0.1 <1.0", "^0.1")
    assert editor.findings(MANIFEST) == [("engine-unchecked", '"^0.1"')]
    assert editor.published[editor.uri(MANIFEST)]["version"] == 2


@pytest.mark.parametrize("profile", EDITORS)
def test_declaring_in_the_unsaved_manifest_clears_the_setup(tmp_path, join, profile, layout):
    scene = setup(name="🎲", objects=[piece(boardImageUrl="art/board.png")])
    write_mod(tmp_path, {"setup.json": scene, "art/board.png": png()}, layout)
    editor = join(profile)
    editor.open(MANIFEST)
    assert editor.findings("setup.json") == [("undeclared-asset", '"art/board.png"')]
    editor.replace(MANIFEST, "[]", '["art/board.png"]')
    assert editor.findings("setup.json") == []
