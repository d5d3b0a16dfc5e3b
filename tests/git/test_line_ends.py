"""Git for Windows checks out CRLF where the commit has LF. `size` and `diff` count what players get."""

import json

import pytest

from diceytable_ls.game.download import sizes_in_words
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, run, write_files


@pytest.fixture
def checkouts(committed, tmp_path_factory):
    """Two clones of one mod: with LF, and with CRLF."""
    meta = '{\n  "scale": {"x": 1, "y": 1, "z": 1}\n}\n'
    origin = committed("pawn.glb", "rules.md", files={"pawn.meta.json": meta, "rules.md": "# Rules\n\nNone.\n"})
    clones = tmp_path_factory.mktemp("lf"), tmp_path_factory.mktemp("crlf")
    for clone, converts in zip(clones, ("false", "true"), strict=True):
        git(origin, "-c", f"core.autocrlf={converts}", "clone", "-c", f"core.autocrlf={converts}", ".", clone)
    assert b"\r\n" in (clones[1] / MANIFEST).read_bytes()
    return clones


def sizes(root):
    (mod,) = json.loads(run(root, "size", "--format", "json").stdout)["mods"]
    return {file["path"]: file["bytes"] for file in mod["files"]}


@pytest.mark.parametrize("is_committed_with_crlf", [False, True])
@pytest.mark.parametrize("autocrlf", ["false", "true", "input"])
@pytest.mark.parametrize("attributes", ["", "* text=auto", "*.md text", "*.md eol=crlf", "*.md -text"])
def test_size_counts_the_bytes_that_git_would_store(committed, is_committed_with_crlf, autocrlf, attributes):
    with_crlf = b"# Rules\r\n\r\nNone.\r\n"
    root = committed("rules.md", files={"rules.md": with_crlf if is_committed_with_crlf else b"# Rules\n"})
    git(root, "config", "core.autocrlf", autocrlf)
    # Another time makes git look at the file again.
    (root / "rules.md").unlink()
    write_files(root, {"rules.md": with_crlf, ".gitattributes": attributes})
    counted = sizes(root)["rules.md"]
    git(root, "-c", f"core.autocrlf={autocrlf}", "add", "-A")
    assert counted == int(git(root, "cat-file", "-s", ":rules.md"))


def test_size_and_diff_agree_in_both_checkouts(checkouts):
    with_lf, with_crlf = map(sizes, checkouts)
    assert with_crlf == with_lf
    (checkouts[1] / "rules.md").write_bytes(b"# Rules\r\n\r\nSome more.\r\n")
    before, after = sum(with_lf.values()), sum(sizes(checkouts[1]).values())
    assert after == before + len(" more") and sizes_in_words(before, after) in run(checkouts[1], "diff").stdout


def test_an_edit_of_the_same_length_does_not_change_the_download(checkouts):
    for clone in checkouts:
        (clone / MANIFEST).write_bytes((clone / MANIFEST).read_bytes().replace(b"Lanterns", b"Lampions"))
    with_lf, with_crlf = (run(clone, "diff").stdout for clone in checkouts)
    assert "Lampions" in with_lf and with_crlf == with_lf


def test_a_text_file_that_moves_is_not_removed_and_added(checkouts):
    for clone in checkouts:
        assert run(clone, "mv", "pawn.glb", "rules.md", "box/").returncode == 0
    with_lf, with_crlf = (run(clone, "diff").stdout for clone in checkouts)
    assert "pawn.meta.json moved" in with_lf and "rules.md moved" in with_lf and with_crlf == with_lf


@pytest.mark.parametrize("mark", [b"\0", b"\r"])
def test_a_binary_file_is_compared_as_it_is(committed, mark):
    start = b"#?RADIANCE " * 100 + mark + b"."
    root = committed("sky.hdr", files={"sky.hdr": start + b"\n"})
    (root / "sky.hdr").write_bytes(start + b"\r\n")
    assert "sky.hdr changed" in run(root, "diff").stdout


def test_a_copy_of_the_manifest_with_other_line_ends_is_not_reported_too(committed):
    root = committed("pawn.glb")
    text = (root / MANIFEST).read_bytes()
    commit_all(write_files(root, {"gametable.mod.json": text}))
    edited = text.replace(b"Lanterns", b"Lampions")
    write_files(root, {MANIFEST: edited, "gametable.mod.json": edited.replace(b"\n", b"\r\n")})
    report = run(root, "diff").stdout
    assert f"In {MANIFEST}" in report and "gametable.mod.json" not in report
