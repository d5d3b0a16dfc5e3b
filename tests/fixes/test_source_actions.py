"""What a save may fix, where Compact is offered, and why a layout stays as it is."""

import pytest

from tests.support.editor import RefusedError
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, write_mod

BY_HAND, AUTOMATIC = 1, 2


def actions(editor, path, trigger, **context):
    context |= {"diagnostics": [], "triggerKind": trigger}
    params = editor.document(path) | {"range": editor.range(path, 0, 0), "context": context}
    return editor.request("textDocument/codeAction", params)


def test_save_all_fixes_each_file_once_and_no_other(tmp_path, join, layout):
    def scene(path):
        return layout(setup(objects=[piece(boardImageUrl=path), piece("tile", boardImageUrl="tile.png")]))

    head = layout(manifest(compatibility={"engine": "^0.1"}, assets=["coin.png", "words.json"]))
    files = {MANIFEST: head, "setup.json": scene("./coin.png"), "words.json": '["a",]'}
    write_mod(tmp_path, files | {"coin.png": png(), "tile.png": png()})
    editor, saved = join(), ["setup.json", "words.json"]
    for path in saved:
        editor.open(path)
    for action in [one for path in saved for one in actions(editor, path, AUTOMATIC, only=["source.fixAll"])]:
        editor.apply(action["edit"])
    assert [editor.text(path) for path in files] == [head, scene("coin.png"), '["a"]']

    assert actions(editor, "setup.json", AUTOMATIC, only=["source.fixAll"]) == []
    (by_hand,) = actions(editor, "setup.json", BY_HAND, only=["source.fixAll"])
    editor.apply(by_hand["edit"])
    assert "tile.png" in editor.text(MANIFEST)
    assert "^0.1" not in editor.text(MANIFEST)


def test_a_save_of_the_manifest_does_not_edit_its_copy(tmp_path, join):
    head = pretty(manifest(compatibility={"engine": "^0.1"}))
    write_mod(tmp_path, {MANIFEST: head, "gametable.mod.json": head})
    editor = join()
    editor.open(MANIFEST)
    (action,) = actions(editor, MANIFEST, AUTOMATIC, only=["source.fixAll"])
    editor.apply(action["edit"])
    assert (editor.text(MANIFEST), editor.text("gametable.mod.json")) == (head.replace("^0.1", ">=0.1 <1.0"), head)


@pytest.mark.parametrize(
    ("path", "context", "is_offered"),
    [
        ("setup.json", {}, True),
        (MANIFEST, {}, False),
        (MANIFEST, {"only": ["source"]}, False),
        (MANIFEST, {"only": ["source.diceytable.compact"]}, True),
    ],
)
def test_compact_is_in_the_menu_of_the_setup_alone(tmp_path, join, path, context, is_offered):
    write_mod(tmp_path)
    editor = join()
    editor.open(path)
    assert [one["kind"] for one in actions(editor, path, BY_HAND, **context)] == [
        "source.diceytable.compact"
    ] * is_offered


def test_the_layout_request_compacts_any_file_of_the_mod(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    editor.open(MANIFEST)
    editor.apply(editor.request("diceytable/layout", {"uri": editor.uri(MANIFEST), "layout": "compact"}))
    assert editor.text(MANIFEST) == minified(manifest())


@pytest.mark.parametrize(
    ("path", "text", "wanted", "reason"),
    [
        ("setup.json", minified(setup()), "compact", "is already on one line"),
        ("setup.json", pretty(setup()), "expand", "already has one value a line"),
        ("setup.json", '{"a":1,}', "expand", "was left as it is. Line 1, column 7"),
        ("notes.txt", "Hello", "expand", "Open the setup"),
        ("setup.json", "{}", "fold", "must be expand or compact"),
    ],
)
def test_the_layout_request_gives_the_true_reason(tmp_path, join, path, text, wanted, reason):
    write_mod(tmp_path, {path: text})
    editor = join()
    with pytest.raises(RefusedError, match=reason):
        editor.request("diceytable/layout", {"uri": editor.uri(path), "layout": wanted})
