"""Models and pictures that git shortens, because .gitattributes has it take them for text."""

import pytest

from tests.rules.test_models import PAWN, game
from tests.support.git import commit_all, git
from tests.support.models import WITH_LINE_END, glb
from tests.support.mods import MANIFEST, check, codes, real_png, write_mod

WARNED = [(MANIFEST, "file-content")]


def committed(root, attributes, files):
    return commit_all(write_mod(root, files | {".gitattributes": attributes}))


@pytest.mark.parametrize("attributes", ["* text eol=lf\n", "* eol=lf\n", "* text\n"])
@pytest.mark.parametrize("files", [game(WITH_LINE_END), game(glb("a.png"), {"models/a.png": real_png(1, 1)})])
def test_the_author_is_warned_though_their_own_file_is_whole(tmp_path, attributes, files):
    root = committed(tmp_path / "mod", attributes, files)
    git(tmp_path, "clone", "-q", root, "clone")
    for folder, *options in [(root,), (root, "--staged"), (root, "--rev", "HEAD"), (tmp_path / "clone",)]:
        assert codes(check(folder, *options)) == WARNED


def test_the_advice_mends_it(tmp_path):
    root = committed(tmp_path, "* text eol=lf\n", game(WITH_LINE_END))
    (finding,) = check(root)
    assert "*.glb binary" in finding["message"] and "git add --renormalize ." in finding["message"]
    (root / ".gitattributes").write_bytes(b"* text eol=lf\n*.glb binary\n")
    git(root, "add", "--renormalize", ".")
    assert check(root) == check(root, "--staged") == []
    assert (root / PAWN).read_bytes() == WITH_LINE_END


@pytest.mark.parametrize(
    ("attributes", "model"),
    [("* text=auto eol=lf\n", WITH_LINE_END), ("* text eol=lf\n", glb())],
    ids=["auto", "no CRLF"],
)
def test_a_model_that_git_stores_as_it_is_is_no_fault(tmp_path, attributes, model):
    root = committed(tmp_path, attributes, game(model))
    assert check(root) == check(root, "--rev", "HEAD") == []
