"""Git for Windows checks out CRLF where the commit has LF. To `diff` that is no change."""

import pytest

from tests.support.git import git
from tests.support.mods import MANIFEST, run


@pytest.fixture
def checkouts(committed, tmp_path_factory):
    """Two clones of one mod: with LF, and with CRLF."""
    origin = committed("pawn.glb", files={"pawn.meta.json": '{\n  "scale": {"x": 1, "y": 1, "z": 1}\n}\n'})
    clones = tmp_path_factory.mktemp("lf"), tmp_path_factory.mktemp("crlf")
    for clone, converts in zip(clones, ("false", "true"), strict=True):
        git(origin, "-c", f"core.autocrlf={converts}", "clone", "-c", f"core.autocrlf={converts}", ".", clone)
    assert b"\r\n" in (clones[1] / MANIFEST).read_bytes()
    return clones


def test_an_edit_of_the_same_length_does_not_change_the_download(checkouts):
    for clone in checkouts:
        (clone / MANIFEST).write_bytes((clone / MANIFEST).read_bytes().replace(b"Lanterns", b"Lampions"))
    with_lf, with_crlf = (run(clone, "diff").stdout for clone in checkouts)
    assert "Lampions" in with_lf and with_crlf == with_lf


def test_a_sidecar_that_moves_is_not_removed_and_added(checkouts):
    for clone in checkouts:
        assert run(clone, "mv", "pawn.glb", "rook.glb").returncode == 0
    with_lf, with_crlf = (run(clone, "diff").stdout for clone in checkouts)
    assert "pawn.meta.json moved" in with_lf and with_crlf == with_lf
