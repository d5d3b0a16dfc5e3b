"""The one guard in an editor: Rename is refused, the explorer's move is told of, and a quick fix is not preferred."""

import pytest

from tests.renaming.test_moving import move, rename
from tests.support.editor import RefusedError
from tests.support.models import TRIANGLE, gltf
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod

HARMFUL_MOVES = [
    ("setup.json", f"scenes/{MANIFEST}", "taken for a manifest"),
    ("main.js", "main.ts", "causes an error"),
    ("rook.gltf", "pieces/rook.gltf", "never rewrite a model"),
    ("a.png", "art/b", 'Call it "art/b.png"'),
    ("a.png", "con.png", "Windows reserves"),
]


@pytest.fixture
def mod(tmp_path):
    files = {"a.png": png(), "rook.bin": TRIANGLE, "rook.gltf": gltf("rook.bin")}
    head = manifest(entry={"setup": "setup.json", "script": "main.js"}, assets=list(files))
    return write_mod(tmp_path, files | {MANIFEST: head, "main.js": ""})


@pytest.mark.parametrize(("old", "new", "reason"), HARMFUL_MOVES)
def test_rename_refuses_a_harmful_move(mod, join, old, new, reason):
    with pytest.raises(RefusedError, match=reason):
        rename(join(), MANIFEST, old, new)


@pytest.mark.parametrize(("old", "new", "reason"), HARMFUL_MOVES)
def test_the_same_move_in_the_explorer_is_followed_and_told_of(mod, join, old, new, reason):
    editor = join()
    move(editor, {old: new})
    (popup,) = editor.popups()
    assert reason in popup and f'"{new}"' in editor.text(MANIFEST)


def test_a_move_is_judged_by_the_text_that_is_not_yet_saved(mod, join):
    editor = join()
    editor.open(MANIFEST)
    editor.replace(MANIFEST, '"script": "main.js"', '"script": null, "mine": "main.js"')
    assert rename(editor, MANIFEST, "main.js", "main.ts")


def preference(editor, path, where):
    """Whether the first quick fix at this text is the preferred one."""
    position = editor.at(path, where)["position"]
    asked = {"range": {"start": position, "end": position}, "context": {"diagnostics": [], "only": ["quickfix"]}}
    first, *_ = editor.request("textDocument/codeAction", editor.document(path) | asked)
    return first["title"], first.get("isPreferred", False)


@pytest.mark.parametrize("is_used", [True, False])
def test_a_quick_fix_that_adds_an_error_is_offered_and_not_preferred(tmp_path, join, is_used):
    scene = setup(objects=[piece(boardImageUrl="art/a.psd")] if is_used else [])
    write_mod(tmp_path, {MANIFEST: manifest(assets=["art/a.psd"]), "setup.json": scene, "art/a.psd": "layers"})
    assert preference(join(), MANIFEST, "art/a.psd") == ("Remove this entry from assets", not is_used)


@pytest.mark.parametrize(
    ("head", "where"),
    [
        (manifest(assets=..., asets=["gone.png"]), "asets"),
        (manifest(playres={"min": "two"}), "playres"),
        (manifest(players={"min": 5, "max": "2"}), '"2"'),
        (manifest(entry={}), "entry"),
    ],
)
def test_a_fix_that_only_uncovers_an_error_stays_preferred(tmp_path, join, head, where):
    write_mod(tmp_path, {MANIFEST: head, "setup.json": setup(name=3 if where == "entry" else "Lanterns")})
    assert preference(join(), MANIFEST, where)[1]
