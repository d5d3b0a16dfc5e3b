"""The quick fix on a file that plain git has left in conflict."""

import json

import pytest

from tests.compare.repositories import Clone
from tests.compare.versions import CONFLICT, at, every_resolution
from tests.support.mods import MANIFEST, manifest, minified, pretty, setup
from tests.support.profiles import PROFILES

LEGACY = "gametable.mod.json"
SETUP = "my game/setup.json"
SHOWS_DOCUMENTS = PROFILES["vscode"] | {"window": {"showDocument": {"support": True}}}


def board(**spots):
    spots = {"rook": at(0), "pawn": at(0), "king": at(0)} | spots
    return setup(name="🎲", objects=[{"id": name, "kind": "token", "position": spot} for name, spot in spots.items()])


@pytest.fixture
def conflicted(tmp_path):
    """Merges wip into main with plain git, and gives the clone."""

    def merge(base, ours, theirs, *, paths=(SETUP,), settings=()):
        clone = Clone(tmp_path)
        for setting in settings:
            clone.git("config", *setting.split("="))
        clone.commit({f"my game/{MANIFEST}": pretty(manifest()), SETUP: board()} | dict.fromkeys(paths, base))
        clone.diverge(dict.fromkeys(paths, ours), dict.fromkeys(paths, theirs))
        clone.git("merge", "wip", status=1)
        return clone

    return merge


def fixes(editor, path=SETUP):
    (finding,) = [one for one in editor.diagnostics(path) if one["code"] == "syntax"]
    params = editor.document(path) | {"range": finding["range"], "context": {"diagnostics": [finding]}}
    return [one for one in editor.request("textDocument/codeAction", params) if one["kind"] == "quickfix"]


def merge_in(editor, path=SETUP):
    (fix,) = fixes(editor, path)
    assert fix.get("isPreferred", False) == ("for me to decide" not in fix["title"])
    editor.apply(fix["edit"])
    return fix


@pytest.fixture
def editor(start):
    return start(SHOWS_DOCUMENTS)


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("settings", [(), ("merge.conflictStyle=diff3", "core.autocrlf=true")])
def test_two_moved_pieces_merge_with_no_set_up(conflicted, editor, settings, is_edited):
    clone = conflicted(board(), board(rook=at(1)), board(pawn=at(2)), settings=settings)
    editor.open(SETUP)
    if is_edited:
        editor.replace(SETUP, "<<<<<<< HEAD", "<<<<<<< mine")
    assert "command" not in merge_in(editor)
    assert editor.text(SETUP) == minified(board(rook=at(1), pawn=at(2)))
    assert editor.codes(SETUP) == []
    assert clone.git("status", "--porcelain").stdout == f'UU "{SETUP}"\n'


@pytest.mark.parametrize("settings", [(), ("core.autocrlf=true",)])
def test_a_true_clash_stays_as_small_markers_and_the_editor_goes_there(conflicted, editor, settings):
    ours, theirs = board(rook=at(1), king=at(3)), board(pawn=at(2), king=at(4))
    conflicted(board(), minified(ours) + "\n", minified(theirs) + "\n", settings=settings)
    editor.open(SETUP)
    fix = merge_in(editor)
    assert "1 conflict" in fix["title"]
    text = editor.text(SETUP)
    assert text.count("\r\n") == (text.count("\n") if settings else 0)
    expected = [board(rook=at(1), pawn=at(2), king=at(x)) for x in (3, 4)]
    assert list(map(json.loads, every_resolution(text))) == expected
    assert CONFLICT.search(text)[0].count("\n") == 13

    editor.request("workspace/executeCommand", {key: fix["command"][key] for key in ("command", "arguments")})
    (shown,) = [one["params"] for one in editor.received if one["method"] == "window/showDocument"]
    assert shown["uri"] == editor.uri(SETUP)
    assert text.splitlines()[shown["selection"]["start"]["line"]] == "<<<<<<< ours"
    assert fixes(editor) == []


def test_what_was_resolved_by_hand_stays(conflicted, editor):
    def version(name, scene_id, **keys):
        return pretty(board() | {"name": name, "objects": [*board()["objects"], *keys.values()], "last": scene_id})

    conflicted(version("Base", 0), version("Ours", 0, a={"id": "a"}), version("Theirs", 0, b={"id": "b"}))
    editor.open(SETUP)
    text = editor.text(SETUP)
    assert text.count("<<<<<<<") == 2
    editor.edit(SETUP, text.index("<<<<<<<"), text.index(">>>>>>> wip") + len(">>>>>>> wip"), '  "name": "By hand",')
    editor.replace(SETUP, '"last": 0', '"last": 7')
    merge_in(editor)
    assert editor.text(SETUP) == version("By hand", 7, a={"id": "a"}, b={"id": "b"})


def test_an_edit_inside_one_side_stays(conflicted, editor):
    conflicted(board(), board(rook=at(1)), board(pawn=at(2)))
    editor.open(SETUP)
    editor.replace(SETUP, '"x":2', '"x":9')
    merge_in(editor)
    assert editor.text(SETUP) == minified(board(rook=at(1), pawn=at(9)))


def test_a_position_that_git_mixed_from_both_sides_is_a_conflict(conflicted, editor):
    ours, theirs = board(king=at(1)) | {"name": "Ours"}, board(king=at(0, 0, 2)) | {"name": "Theirs"}
    clone = conflicted(*map(pretty, (board(), ours, theirs)))
    assert clone.text(SETUP).count("<<<<<<<") == 1
    editor.open(SETUP)
    merge_in(editor)
    choices = list(map(json.loads, every_resolution(editor.text(SETUP))))
    assert (choices[0], choices[-1]) == (ours, theirs)


def test_the_manifests_copy_is_merged_with_it(conflicted, editor):
    paths = f"my game/{MANIFEST}", f"my game/{LEGACY}"
    conflicted(*(pretty(manifest(tags=tags)) for tags in (["a"], ["a", "b"], ["a", "c"])), paths=paths)
    editor.open(paths[0])
    merge_in(editor, paths[0])
    assert [editor.text(path) for path in paths] == [pretty(manifest(tags=["a", "b", "c"]))] * 2


@pytest.mark.parametrize("edit", [("=======\n", ""), ('"x":2', '"x":')], ids=["half resolved", "broken side"])
def test_there_is_no_fix_where_it_would_have_to_guess(conflicted, editor, edit):
    conflicted(board(), board(rook=at(1)), board(pawn=at(2)))
    editor.open(SETUP)
    editor.replace(SETUP, *edit)
    assert fixes(editor) == []


def test_there_is_no_fix_once_git_has_forgotten_the_three_versions(conflicted, editor):
    conflicted(board(), board(rook=at(1)), board(pawn=at(2))).commit()
    editor.open(SETUP)
    assert fixes(editor) == []
