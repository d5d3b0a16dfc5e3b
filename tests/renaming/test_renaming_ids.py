"""Rename on an id. In these mods OLD stands wherever the id is meant, and "same" where something else is called so."""

import json

import pytest

from tests.renaming.test_moving import rename
from tests.support.editor import RefusedError
from tests.support.mods import MANIFEST, manifest, piece, pretty, setup, snapshot, write_files, write_mod

OLD = "OLD"


def variants(**delta):
    return {"deltas": {"quick": delta}}


def deck(name, deck_id, cards, stack):
    copy = {"definitionId": deck_id, "cards": [{"cardId": card, "count": 3} for card in cards]}
    return piece(name, customDeck=copy, cards=[{"cardId": card} for card in stack]) | {"kind": "deck"}


def deck_file(deck_id, cards):
    return {"id": deck_id, "cards": [{"cardId": card, "count": 3} for card in cards]}


MODS = {
    "material": {
        "setup.json": setup(
            materials=[{"id": OLD, "name": "same"}],
            objects=[piece("same", materialId=OLD) | {"materialSlots": {"same": OLD}}],
            variants=variants(scene={"materials": [{"id": OLD}]}, objects=[piece("same", materialId=OLD)]),
        ),
        "undeclared.meta.json": {"materialSlots": {"body": OLD}},
    },
    "piece": {
        "setup.json": setup(
            materials=[{"id": "same"}],
            objects=[{"id": OLD}, piece(scriptVars={"home": {"t": "obj", "id": OLD}}) | {"parentId": OLD}],
            hierarchyFolders=[{"id": "same", "members": ["pawn", OLD]}],
            variants={"deltas": {"quick": {"objects": [{"id": OLD}]}, "long": {"removed": [OLD]}}},
        )
    },
    "snap point": {"setup.json": setup(snapPoints=[{"id": OLD}], hierarchyFolders=[{"id": "f", "members": [OLD]}])},
    "deck": {
        "a.deck.json": deck_file(OLD, ["same"]),
        "setup.json": setup(objects=[deck("one", OLD, ["same"], ["same"]), deck("same", OLD, [], [])]),
    },
    "card": {
        "a.deck.json": deck_file("a", [OLD, "same#3"]),
        "b.deck.json": deck_file("b", ["same"]),
        "setup.json": setup(
            objects=[
                deck("one", "a", [OLD], [OLD, f"{OLD}#2", "same#3"]),
                deck("two", "a", [OLD], [f"{OLD}#10"]),
                deck("other", "b", ["same"], ["same", "same#2"]),
            ],
            variants=variants(objects=[piece("one", cards=[{"cardId": f"{OLD}#2"}])]),
        ),
    },
    "card without a deck file": {
        "setup.json": setup(objects=[deck("one", None, [OLD], [f"{OLD}#2"]), deck("two", None, ["same"], ["same"])])
    },
    "script": {
        "setup.json": setup(
            scripts=[{"id": OLD}],
            sceneScriptIds=[OLD],
            objects=[piece(scriptId=OLD)],
            variants=variants(scene={"sceneScriptVars": {OLD: {}}}),
        )
    },
    "layout": {"setup.json": setup(uiLayouts=[{"id": OLD, "widgets": [{"id": "same"}]}], uiLayoutIds=[OLD])},
    "variant": {
        MANIFEST: manifest(variants=[{"id": OLD}]),
        "gametable.mod.json": manifest(variants=[{"id": OLD}]),
        "setup.json": setup(variants={"base": OLD, "deltas": {OLD: {"removed": ["same"]}}}),
    },
    "die": {
        MANIFEST: manifest(dice=[{"id": OLD}]),
        "setup.json": setup(seatZones=[{"diceOverrides": {OLD: {}}}], seatTemplate={"dice": [{"id": OLD}]}),
    },
    "difficulty": {
        MANIFEST: manifest(
            bots=[{"difficulties": [{"id": name}], "defaultDifficulty": name} for name in ("same", OLD, "neu é")]
        )
    },
}


def with_id(files, name, layout):
    return {path: layout(value).replace(OLD, name) for path, value in files.items()}


@pytest.mark.parametrize("kind", MODS)
def test_from_each_of_its_places_an_id_changes_in_all_and_nothing_else_does(tmp_path, join, layout, kind):
    files, editor = MODS[kind], join()
    write_mod(tmp_path, {}, layout)
    expected = snapshot(write_files(tmp_path, with_id(files, "neu é", layout)))
    for path in files.keys() - {"gametable.mod.json"}:
        before_each = layout(files[path]).split(OLD)[:-1]
        for count in range(1, len(before_each) + 1):
            write_files(tmp_path, with_id(files, "same", layout))
            offset = len("same".join(before_each[:count])) + 1
            prepared = editor.request("textDocument/prepareRename", editor.at(path, offset))
            assert editor.covered(path, prepared["range"]) == prepared["placeholder"] == "same"
            editor.apply(rename(editor, path, offset, " neu é "))
            assert snapshot(tmp_path) == expected
    assert editor.popups() == []


@pytest.mark.parametrize("profile", ["emacs", "bare"])
def test_an_editor_that_cannot_move_files_can_rename_an_id(tmp_path, join, profile):
    write_mod(tmp_path, MODS["layout"])
    editor = join(profile)
    editor.apply(rename(editor, "setup.json", OLD, 'a "b"'))
    assert json.loads(editor.text("setup.json"))["uiLayoutIds"] == ['a "b"']


@pytest.mark.parametrize(
    ("files", "name", "reason"),
    [
        (MODS["piece"], "pawn", "is taken"),
        (MODS["piece"], " ", "empty"),
        (MODS["material"], "builtin:wood", "belong to the platform"),
        ({"setup.json": setup(materials=[{"id": f"builtin:{OLD}"}])}, "new", "the platform's own id"),
        (MODS["card"], "same", "is taken"),
        (MODS["card"], "new#2", "copy of a card"),
        (MODS["card"] | {"copy.deck.json": deck_file("a", [OLD])}, "new", "Two things"),
        (MODS["deck"] | {"b.deck.json": deck_file("b", [])}, "b", "is taken"),
        (MODS["deck"] | {"b.deck.json": deck_file(OLD, [])}, "new", "Two things"),
        ({"setup.json": setup(objects=[{"id": OLD}], snapPoints=[{"id": "a"}])}, "a", "is taken"),
        ({"setup.json": setup(objects=[{"id": OLD}], variants=variants(objects=[{"id": "a"}]))}, "a", "is taken"),
        (MODS["variant"] | {"setup.json": setup(variants={"deltas": {OLD: {}, "stray": {}}})}, "stray", "is taken"),
        ({"setup.json": setup(objects=[{"id": OLD}, {"id": OLD}])}, "new", "Two things"),
        ({"setup.json": setup(objects=[piece(materialId=OLD)])}, "new", "none to rename"),
        ({"setup.json": setup(objects=[piece(cards=[{"cardId": OLD}])])}, "new", "none to rename"),
        ({"setup.json": setup(room={"lights": [{"id": OLD}]})}, "new", "do not know all that refers"),
        (MODS["layout"] | {MANIFEST: manifest(assets=["a.meta.json"]), "a.meta.json": '{"a":[{"b":1}'}, "n", "syntax"),
        (MODS["variant"] | {".diceytable-ls.toml": f'ignore = ["{MANIFEST}"]'}, "new", "under ignore"),
        (MODS["variant"] | {MANIFEST: pretty(manifest(variants=[{"id": OLD}])) + "\n=======\n<<<<<<< a"}, "n", "merge"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_rename_that_would_do_harm_is_refused_with_the_reason(tmp_path, join, files, name, reason):
    write_mod(tmp_path, files)
    with pytest.raises(RefusedError, match=reason):
        rename(join(), "setup.json", OLD, name)


def test_the_author_is_told_where_the_old_id_stays(tmp_path, join):
    scripts = [
        {"id": "a", "name": "Dealer", "source": f"world.get('{OLD}')"},
        {"id": "b", "name": "Scorer", "source": f"// {OLD}\nworld.get('{OLD}ER')"},
    ]
    head = manifest(entry={"setup": "setup.json", "script": "main.js"}, assets=["mine.json"])
    files = {
        MANIFEST: head,
        "setup.json": setup(objects=[{"id": OLD}], scripts=scripts),
        "main.js": f"api.getObject(`{OLD}`);",
        "mine.json": {"start": [OLD]},
        "old/a.meta.json": {"metadata": {"scriptVars": {"home": {"t": "obj", "id": OLD}}}},
        ".diceytable-ls.toml": 'ignore = ["old/"]',
    }
    before, editor = snapshot(write_mod(tmp_path, files)), join()
    editor.apply(rename(editor, "setup.json", OLD, "new"))
    assert [path for path, data in snapshot(tmp_path).items() if data != before[path]] == ["setup.json"]
    (popup,) = editor.popups()
    assert f'Update the old id "{OLD}" in "main.js" and "Dealer in setup.json".' in popup
    assert 'still stands in "mine.json"' in popup and '"old/a.meta.json" is under ignore' in popup


def linked_material(material_id, name):
    link = f"links/materials/{name}.link.json"
    return {
        MANIFEST: manifest(credits=[{"id": "link-1", "paths": [link]}]),
        "setup.json": setup(materials=[{"id": material_id}]),
        link: {"materialId": material_id},
        "chip.glb.link.json": {"base": {"materialSlots": {"body": material_id}}},
    }


@pytest.mark.parametrize(("new_id", "name"), [("oak", "oak"), ("wood:oak/2", "wood%3Aoak%2F2")])
def test_a_material_takes_its_link_file_and_its_credit_along(tmp_path, join, new_id, name):
    expected = snapshot(write_mod(tmp_path / "expected", linked_material(new_id, name)))
    write_mod(tmp_path / "mod", linked_material(OLD, OLD))
    editor = join()
    editor.apply(rename(editor, "mod/setup.json", OLD, new_id))
    assert snapshot(tmp_path / "mod") == expected and editor.popups() == []


def test_a_link_file_that_cannot_be_renamed_is_named_and_keeps_its_credit(tmp_path, join):
    before, editor = snapshot(write_mod(tmp_path, linked_material(OLD, OLD))), join("emacs")
    editor.apply(rename(editor, "setup.json", OLD, "oak"))
    assert editor.popups() == [
        '"links/materials/OLD.link.json" could not be renamed, and keeps the old id in its name.'
    ]
    assert snapshot(tmp_path)[MANIFEST] == before[MANIFEST]


def test_the_same_id_changes_nothing(tmp_path, join):
    write_mod(tmp_path, MODS["layout"])
    assert rename(join(), "setup.json", OLD, OLD) is None
