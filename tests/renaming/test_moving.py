"""Rename on a path, and files that the editor moves."""

import json
import os

import pytest

from tests.support.editor import RefusedError
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, manifest, piece, png, setup, snapshot, write_files, write_mod
from tests.support.platform import Platform
from tests.support.profiles import EDITORS

PAWN = "models/a/pawn.glb"


def announce(editor, moves):
    files = [{"oldUri": editor.uri(old), "newUri": editor.uri(new)} for old, new in moves.items()]
    return editor.request("workspace/willRenameFiles", {"files": files})


def move(editor, moves):
    editor.apply(announce(editor, moves) or {})
    for old, new in moves.items():
        editor.move_on_disk(old, new)


def later_edits(editor):
    editor.settle()
    return [message["params"]["edit"] for message in editor.received if message["method"] == "workspace/applyEdit"]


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
@pytest.mark.parametrize("edits_first", [True, False])
def test_rename_moves_the_file_and_edits_once(
    furnished, join, layout, profile, old, new, old_text, new_text, edits_first
):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join(profile)
    prepared = editor.request("textDocument/prepareRename", editor.at(MANIFEST, old))
    assert editor.covered(MANIFEST, prepared["range"]) == prepared["placeholder"] == old
    edit = rename(editor, MANIFEST, old, new)
    renames = [change for change in edit["documentChanges"] if "kind" in change]
    # An editor announces the moves in our own edit back to us. VS Code makes the text edits before that.
    if edits_first:
        editor.apply({"documentChanges": [change for change in edit["documentChanges"] if change not in renames]})
    assert announce(editor, {change["oldUri"]: change["newUri"] for change in renames}) is None
    editor.apply({"documentChanges": renames} if edits_first else edit)
    assert snapshot(furnished) == expected
    assert later_edits(editor) == [] and not any("already exists" in popup for popup in editor.popups())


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
        ("models/con.glb", "Windows reserves"),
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


def test_a_path_is_renamed_only_if_it_has_a_file(furnished, join):
    editor = join()
    assert editor.request("textDocument/prepareRename", editor.at(MANIFEST, '"Lanterns"')) is None
    assert rename(editor, MANIFEST, PAWN, PAWN) is None
    with pytest.raises(RefusedError, match="does not exist"):
        rename(editor, MANIFEST, "models/a/gone.png", "a.png")
    editor.open("setup.json", "<<<<<<< ours\n" + editor.text("setup.json"))
    with pytest.raises(RefusedError, match="merge-conflict"):
        rename(editor, MANIFEST, PAWN, "a.glb")


def test_a_move_that_cannot_be_followed_is_explained(furnished, join):
    editor = join()
    assert announce(editor, {PAWN: (furnished / "../pawn.glb").resolve().as_uri()}) is None
    (popup,) = editor.popups()
    assert "outside the mod" in popup


@pytest.mark.parametrize("has_sidecar", [False, True])
def test_a_model_that_is_dropped_on_another_is_followed_once_it_has_replaced_it(tmp_path, join, has_sidecar):
    files = {"new/a.glb": b"glTF", "new/a.meta.json": {}, "a.glb": b"glTF"}
    files |= {"a.meta.json": {}} if has_sidecar else {}
    scene = setup(objects=[piece(customModelAssetId="new/a.glb")])
    write_mod(tmp_path, files | {MANIFEST: manifest(assets=sorted(files)), "setup.json": scene})
    editor = join()
    # The author may still decline.
    assert announce(editor, {"new/a.glb": "a.glb"}) is None and editor.popups() == []
    (tmp_path / "a.glb").unlink()
    editor.move_on_disk("new/a.glb", "a.glb")
    editor.apply(*later_edits(editor))
    left = ["new/a.meta.json"] * has_sidecar
    assert json.loads(editor.text(MANIFEST))["assets"] == ["a.glb", "a.meta.json", *left]
    assert "new/" not in editor.text("setup.json")
    assert editor.popups() == [f'"a.meta.json" already exists, so "{path}" does not go along.' for path in left]


def test_a_document_that_stays_open_after_its_file_is_renamed_is_no_file(furnished, join):
    editor = join()
    editor.open("models/a/pawn.meta.json")
    move(editor, {PAWN: "models/a/Pawn.glb"})
    assert editor.all_findings() == {}


def test_a_tab_that_lingers_under_the_new_name_is_not_in_the_way(furnished, join, layout):
    expected = respelt(snapshot(furnished), "models/a/pawn", "rook", layout)
    editor = join()
    editor.open("rook.meta.json", editor.text("models/a/pawn.meta.json"))
    move(editor, {PAWN: "rook.glb"})
    assert snapshot(furnished) == expected and editor.popups() == []


@pytest.mark.parametrize(
    ("old", "new", "old_text", "new_text"), [(PAWN, "models/a/rook.glb", "a/pawn", "a/rook"), FOLDER_MOVES[1]]
)
def test_a_move_in_a_file_manager_is_told_of_and_finished(furnished, join, layout, old, new, old_text, new_text):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join()
    editor.open(MANIFEST)
    gone = {"uris": [editor.uri(old)]}
    assert editor.request("diceytable/halfDoneMove", gone) is None
    (furnished / old).rename(furnished / new)
    message = editor.request("diceytable/halfDoneMove", gone)
    assert new in message
    editor.apply(editor.request("diceytable/finishMove", gone | {"message": message}))
    editor.save(MANIFEST)
    assert snapshot(furnished) == expected
    assert editor.request("diceytable/halfDoneMove", gone) is None
    assert editor.request("diceytable/finishMove", gone | {"message": message}) is None


def test_the_button_of_an_outdated_message_does_not_finish_another_move(furnished, join):
    editor = join()
    editor.open(MANIFEST)
    model, sidecar = furnished / PAWN, furnished / "models/a/pawn.meta.json"
    gone = {"uris": [model.as_uri(), sidecar.as_uri()]}
    moved = model.rename(model.with_name("rook.glb"))
    outdated = editor.request("diceytable/halfDoneMove", gone)
    moved.rename(model)
    sidecar.rename(sidecar.with_name("king.meta.json"))
    assert "rook.glb" in outdated and "king.meta.json" in editor.request("diceytable/halfDoneMove", gone)
    assert editor.request("diceytable/finishMove", gone | {"message": outdated}) is None


def test_a_mistyped_path_is_not_taken_for_a_move_when_another_file_goes(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: manifest(assets=["Felt.png"]), "felt.png": png()})
    editor = join()
    editor.open(MANIFEST)
    assert "path-case" in editor.codes(MANIFEST)
    assert editor.request("diceytable/halfDoneMove", {"uris": [editor.uri("notes.txt")]}) is None


def test_rename_says_which_warning_it_causes(furnished, join):
    editor = join()
    rename(editor, MANIFEST, "art/board.png", "art/board.glb")
    (popup,) = editor.popups()
    assert 'New warning in "setup.json":' in popup and "picture" in popup


@pytest.mark.parametrize(("old", "new"), [("art/board.png", "art/table.png"), ("mat-1", "oak")])
def test_rename_says_when_it_endangers_the_publish(furnished, join, old, new):
    platform = Platform(furnished, {})
    platform.save({"setup.json": (furnished / "setup.json").read_text("utf-8").replace(old, "drafted")})
    editor = join()
    rename(editor, "setup.json", old, new)
    (popup,) = editor.popups()
    assert "This change blocks your next publish" in popup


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
    assert 'without its sidecar, which is at "models/a/pawn.meta.json"' in popup


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize(("link", "real"), [("gametable.mod.json", MANIFEST), (MANIFEST, "gametable.mod.json")])
@pytest.mark.parametrize("opened", ["setup.json", MANIFEST, "gametable.mod.json"])
@pytest.mark.parametrize("make_link", [os.symlink, os.link])
def test_a_file_with_two_names_is_edited_once(furnished, join, link, real, opened, make_link):
    (furnished / MANIFEST).rename(furnished / real)
    make_link(furnished / real, furnished / link)
    editor = join()
    editor.open(opened)
    editor.apply(rename(editor, "setup.json", "art/board.png", "art/a longer name.png"))
    editor.save(opened)
    assert json.loads((furnished / real).read_bytes())["assets"][0] == "art/a longer name.png"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"setup.json": '{"sceneId":"🎲 é'.encode() + b'\xa9","mine":"art/icon.png"}'}, "stray byte"),
        ({"setup.json": b'{"sceneId":"caf\xe9","mine":"art/icon.png"}'}, "not saved as UTF-8"),
        ({".diceytable-ls.toml": 'ignore = ["setup.json"]'}, "under ignore"),
    ],
)
def test_a_file_that_may_not_be_edited_stops_a_rename_and_is_named_after_a_move(furnished, join, files, reason):
    before, editor = snapshot(write_files(furnished, files)), join()
    with pytest.raises(RefusedError, match=reason):
        rename(editor, MANIFEST, "art/icon.png", "icon.png")
    move(editor, {"art/icon.png": "icon.png"})
    assert snapshot(furnished)["setup.json"] == before["setup.json"]
    assert '"icon.png"' in editor.text(MANIFEST) and reason in editor.popups()[0]


@pytest.mark.parametrize("folder", ["game", "../beside"])
def test_no_path_changes_when_the_manifest_moves_with_its_files(furnished, join, folder):
    editor = join()
    names = [path.name for path in furnished.iterdir()]
    assert announce(editor, {name: (furnished / folder / name).resolve().as_uri() for name in names}) is None
    assert editor.popups() == []


@pytest.mark.parametrize(("old", "new", "old_text", "new_text"), MOVES[:2])
@pytest.mark.parametrize("announces_first", [True, False])
def test_paths_follow_a_move_after_the_same_rename_was_cancelled(
    furnished, join, layout, old, new, old_text, new_text, announces_first
):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join()
    rename(editor, MANIFEST, old, new)
    if announces_first:
        move(editor, {old: new})
        editor.apply(*later_edits(editor))
    else:
        editor.move_on_disk(old, new)
        editor.apply(announce(editor, {old: new}))
    assert snapshot(furnished) == expected


@pytest.mark.parametrize(("old", "new", "old_text", "new_text"), MOVES + FOLDER_MOVES)
def test_paths_follow_a_move_that_is_announced_afterwards(furnished, join, layout, old, new, old_text, new_text):
    expected = respelt(snapshot(furnished), old_text, new_text, layout)
    editor = join("neovim")
    editor.open(MANIFEST)
    editor.move_on_disk(old, new)
    editor.apply(announce(editor, {old: new}))
    editor.save(MANIFEST)
    assert snapshot(furnished) == expected


def test_the_moves_of_sidecars_in_a_chain_are_not_followed_twice(tmp_path, join):
    files = {"a.glb": b"glTF a", "a.meta.json": {"of": "a"}, "b.glb": b"glTF b", "b.meta.json": {"of": "b"}}
    write_mod(tmp_path, files | {MANIFEST: manifest(assets=list(files))})
    editor = join()
    move(editor, {"b.glb": "c.glb", "a.glb": "b.glb"})
    (edit,) = later_edits(editor)
    for change in edit["documentChanges"]:
        if "kind" in change:
            assert announce(editor, {change["oldUri"]: change["newUri"]}) is None
        editor.apply({"documentChanges": [change]})
    assert json.loads(editor.text(MANIFEST))["assets"] == ["b.glb", "b.meta.json", "c.glb", "c.meta.json"]
    assert [json.loads(editor.text(f"{name}.meta.json"))["of"] for name in "bc"] == ["a", "b"]
    assert later_edits(editor) == [edit] and editor.popups() == []


@pytest.mark.parametrize(
    "moves",
    [{"a.glb": "b/a.glb"}, {"a.meta.json": "b/a.meta.json"}, {"a.glb": "a.glb.old", "a.gltf": "a.gltf.old"}],
)
def test_the_author_is_told_of_a_sidecar_that_is_parted_from_its_model(tmp_path, join, moves):
    write_mod(tmp_path, {"a.glb": b"glTF", "a.gltf": "{}", "a.meta.json": {}})
    editor = join()
    move(editor, moves)
    assert "without its sidecar" in editor.popups()[0]


@pytest.mark.parametrize(("old", "new"), [(PAWN, "models/a/Pawn.glb"), ("models", "Models")])
@pytest.mark.parametrize("ignores_case", [True, False])
def test_a_change_of_case_keeps_the_clone_working_and_says_what_to_do(furnished, join, old, new, ignores_case):
    before = snapshot(commit_all(furnished, ignorecase=ignores_case))
    editor = join()
    move(editor, {old: new})
    (popup,) = editor.popups()
    assert ("Choose a name that differs by more" if ignores_case else "Stage all your changes") in popup
    if ignores_case:
        assert snapshot(furnished)[MANIFEST] == before[MANIFEST]
    else:
        git(furnished, "add", "--all")
    assert check(furnished, "--staged") == []


def test_rename_refuses_a_change_of_case_that_git_would_overlook(furnished, join):
    commit_all(furnished, ignorecase=True)
    editor = join()
    with pytest.raises(RefusedError, match="Choose a name that differs by more"):
        rename(editor, MANIFEST, PAWN, "models/a/Pawn.glb")
    editor.apply(rename(editor, MANIFEST, PAWN, "models/a/rook.glb"))
    assert (furnished / "models/a/rook.meta.json").is_file()
