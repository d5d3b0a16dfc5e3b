"""publish-conflict as an author meets it in an editor."""

import pytest

from tests.support.git import git
from tests.support.mods import MANIFEST, manifest, minified, piece, setup
from tests.support.platform import Platform

UNDOES = "Putting it back undoes this: "


def scene(name):
    return {"setup.json": minified(setup(objects=[piece(name)]))}


@pytest.fixture
def platform(tmp_path):
    return Platform(tmp_path / "github", {MANIFEST: manifest()} | scene("pawn"))


def levels(editor):
    return [one["severity"] for one in editor.diagnostics("setup.json") if one["code"] == "publish-conflict"]


def test_typing_a_fetch_and_the_way_back(start, platform, tmp_path):
    clone = platform.clone(tmp_path / "clone")
    editor = start(root=clone)
    editor.open("setup.json")
    assert levels(editor) == []
    editor.replace("setup.json", "Pawn", "Runner")
    assert levels(editor) == [3]

    platform.save(scene("rook"))
    git(clone, "fetch")
    editor.file_event(".git/FETCH_HEAD")
    assert levels(editor) == [2]

    (finding,) = editor.diagnostics("setup.json")
    context = {"diagnostics": [finding], "only": ["quickfix"]}
    params = editor.document("setup.json") | {"range": finding["range"], "context": context}
    (action,) = editor.request("textDocument/codeAction", params)
    assert not action.get("isPreferred")
    with_git, undone = (one["message"].removeprefix(UNDOES) for one in finding["relatedInformation"])
    assert "git restore" in with_git
    assert ("Pawn" in undone, "Runner" in undone, action["title"].endswith(f"That undoes: {undone}")) == (True,) * 3
    editor.apply(action["edit"])
    assert editor.text("setup.json") == scene("pawn")["setup.json"]
    assert levels(editor) == []


def test_it_stays_while_the_edit_is_half_typed(start, platform):
    editor = start(root=platform.root)
    editor.open("setup.json")
    editor.replace("setup.json", '"objects":[', '"objects":[{"id":[')
    assert levels(editor) == [3]
