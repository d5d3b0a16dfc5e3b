"""Rename on a path, and files that the editor moves."""

import json

import pytest

from tests.support.editor import RefusedError
from tests.support.mods import MANIFEST, manifest, snapshot, write_files, write_mod
from tests.support.profiles import EDITORS

PAWN = "models/a/pawn.glb"


def announce(editor, moves):
    files = [{"oldUri": editor.uri(old), "newUri": editor.uri(new)} for old, new in moves.items()]
    return editor.request("workspace/willRenameFiles", {"files": files})


def move(editor, moves):
    editor.apply(announce(editor, moves) or {})
    for old, new in moves.items():
        editor.move_on_disk(old, new)


def rename(editor, path, where, name):
    return editor.request("textDocument/rename", editor.at(path, where) | {"newName": name})


def respelt(files, old, new, layout):
    """The files as they should be once `old` has become `new`, in their names and in all JSON."""
    files = {
        path.replace(old, new): data.replace(old.encode(), new.encode()) if path.endswith(".json") else data
        for path, data in files.items()
    }
    head = json.loads(files[MANIFEST])
    return files | {MANIFEST: layout(head | {"assets": sorted(head["assets"])}).encode()}


MOVES = [
    (PAWN, "pieces/the rook.glb", "models/a/pawn", "pieces/the rook"),
    ("art/board.png", "zz/é.png", "art/board", "zz/é"),
    ("art/icon.png", "art/Icon.png", "art/icon", "art/Icon"),
    ("setup.json", "scenes/main.json", "setup.json", "scenes/main.json"),
]
FOLDER_MOVES = [("models/a", "z/b", "models/a/", "z/b/"), ("art", "models/art", "art/", "models/art/")]


@pytest.mark.parametrize("profile", EDITORS[:2])
@pytest.mark.parametrize(("old", "new", "old_text", "new_text"), MOVES + FOLDER_MOVES)
def test_a_move_rewrites_every_path_and_nothing_else(furnished, join, layout, profile, old, new, old_text, new_text):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join(profile)
    move(editor, {old: new})
    assert snapshot(furnished) == expected
    assert editor.all_findings() == {}


@pytest.mark.parametrize("profile", EDITORS[:2])
@pytest.mark.parametrize(("old", "new", "old_text", "new_text"), MOVES)
def test_rename_moves_the_file_and_edits_once(furnished, join, layout, profile, old, new, old_text, new_text):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join(profile)
    prepared = editor.request("textDocument/prepareRename", editor.at(MANIFEST, old))
    assert editor.covered(MANIFEST, prepared["range"]) == prepared["placeholder"] == old
    edit = rename(editor, MANIFEST, old, new)
    renames = [change for change in edit["documentChanges"] if "kind" in change]
    editor.apply({"documentChanges": [change for change in edit["documentChanges"] if change not in renames]})
    # VS Code makes the text edits, and then announces the moves in our own edit back to us.
    assert announce(editor, {change["oldUri"]: change["newUri"] for change in renames}) is None
    editor.apply({"documentChanges": renames})
    assert snapshot(furnished) == expected


def test_a_renamed_file_can_be_moved_back_and_forth(furnished, join, layout):
    before, editor = snapshot(furnished), join("neovim")
    editor.apply(rename(editor, "setup.json", PAWN, "rook.glb"))
    move(editor, {"rook.glb": PAWN})
    assert snapshot(furnished) == before
    move(editor, {PAWN: "rook.glb"})
    assert snapshot(furnished) == respelt(before, "models/a/pawn", "rook", layout)


def test_a_model_and_its_sidecar_moved_together_move_once(furnished, join, layout):
    expected = respelt(snapshot(furnished), "models/a/pawn", "b/pawn", layout)
    move(join(), {PAWN: "b/pawn.glb", "models/a/pawn.meta.json": "b/pawn.meta.json"})
    assert snapshot(furnished) == expected


@pytest.mark.parametrize(("moved", "meta"), [(["a.glb"], "a.meta.json"), (["a.glb", "a.gltf"], "b/a.meta.json")])
def test_a_shared_sidecar_goes_with_the_last_of_its_models(tmp_path, join, moved, meta):
    write_mod(tmp_path, {"a.glb": b"glTF", "a.gltf": "model", "a.meta.json": {}})
    move(join(), {path: f"b/{path}" for path in moved})
    assert [path for path in snapshot(tmp_path) if path.endswith(".meta.json")] == [meta]


def test_unsaved_text_the_legacy_copy_and_an_unnamed_setup_are_rewritten(tmp_path, join):
    head = manifest(entry={}, assets=["a.png"])
    write_mod(tmp_path, {MANIFEST: head, "gametable.mod.json": head, "a.png": "picture"})
    editor = join()
    editor.open("setup.json", '{"sceneId":"a","environment":{"skyboxAssetId":"a.png"},"mine":["a.png"]}')
    move(editor, {"a.png": "b.png"})
    assert editor.text("setup.json") == '{"sceneId":"a","environment":{"skyboxAssetId":"b.png"},"mine":["b.png"]}'
    assert editor.text(MANIFEST) == editor.text("gametable.mod.json") and "b.png" in editor.text(MANIFEST)


def test_the_author_is_told_which_scripts_name_the_old_path(furnished, join):
    editor = join()
    move(editor, {"art": "pictures"})
    (popup,) = editor.popups()
    assert "main.js" in popup and "art/icon.png" in editor.text("main.js")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("models/ab/king.glb", "already exists"),
        ("models/ab/KING.glb", "already exists"),
        ("models/ab", "already exists"),
        ("taken.glb", '"taken.meta.json" already exists'),
        ("../pawn.glb", "outside the mod"),
        ("/pawn.glb", "outside the mod"),
        ("C:\\pawn.glb", "outside the mod"),
        ("inner/pawn.glb", "outside this mod"),
        (".git/pawn.glb", "hidden folder"),
        ("main.js/pawn.glb", "not a folder"),
        ("Models/rook.glb", "letter case"),
        ("pawn?.glb", "Windows"),
        ("models/", "in full"),
        ("", "in full"),
    ],
)
def test_a_bad_new_name_is_refused_with_the_reason(furnished, join, name, reason):
    write_files(furnished, {"taken.meta.json": {}, f"inner/{MANIFEST}": {}})
    editor = join()
    with pytest.raises(RefusedError, match=reason):
        rename(editor, "setup.json", PAWN, name)
    assert editor.popups() == []


def test_a_path_in_a_template_cannot_get_a_brace(furnished, join):
    with pytest.raises(RefusedError, match="has a brace"):
        rename(join(), MANIFEST, "art/icon.png", "art/a}b.png")


def test_only_the_path_of_a_file_can_be_renamed(furnished, join):
    editor = join()
    assert editor.request("textDocument/prepareRename", editor.at(MANIFEST, '"Lanterns"')) is None
    assert rename(editor, MANIFEST, PAWN, PAWN) is None
    with pytest.raises(RefusedError, match="does not exist"):
        rename(editor, MANIFEST, "models/a/gone.png", "a.png")
    editor.open("setup.json", "<<<<<<< ours\n" + editor.text("setup.json"))
    with pytest.raises(RefusedError, match="merge-conflict"):
        rename(editor, MANIFEST, PAWN, "a.glb")


@pytest.mark.parametrize(
    ("new", "said"), [("../pawn.glb", "outside the mod"), ("models/ab/king.glb", "already exists")]
)
def test_a_move_that_cannot_be_followed_is_explained(furnished, join, new, said):
    editor = join()
    assert announce(editor, {PAWN: (furnished / new).resolve().as_uri()}) is None
    (popup,) = editor.popups()
    assert said in popup


def test_moving_a_whole_mod_or_an_unused_file_changes_nothing(tmp_path, join):
    write_mod(tmp_path / "mod", {"notes.txt": ""})
    editor = join()
    assert announce(editor, {"mod": "other"}) is None
    assert announce(editor, {"mod/notes.txt": "notes.txt"}) is None
    assert editor.popups() == []


@pytest.mark.parametrize(("profile", "form"), [("emacs", "documentChanges"), ("bare", "changes")])
def test_a_client_that_cannot_move_files_gets_the_text_edits_and_a_note(furnished, join, profile, form):
    editor = join(profile)
    with pytest.raises(RefusedError, match="Move the file in the editor"):
        rename(editor, MANIFEST, PAWN, "rook.glb")
    assert announce(editor, {"models/ab": "b"}).keys() == {form}
    move(editor, {PAWN: "rook.glb"})
    assert "rook.glb" in editor.text("setup.json") and (furnished / "models/a/pawn.meta.json").exists()
    (popup,) = editor.popups()
    assert '"models/a/pawn.meta.json" to "rook.meta.json"' in popup
