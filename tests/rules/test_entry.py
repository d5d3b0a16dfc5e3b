from tests.support.mods import MANIFEST, manifest


def test_an_inert_game_pack_is_offered_each_entry_file(lint, layout):
    report = lint({MANIFEST: manifest(entry={}), "setup.json": None}, layout)
    assert [seen.code for seen in report] == ["inert-mod"]
    with_setup, with_script = report.fixes[0]
    assert with_setup.value(MANIFEST)["entry"] == {"setup": "setup.json"}
    assert with_setup.value("setup.json")["sceneId"] == "lanterns"
    assert with_script.value(MANIFEST)["entry"] == {"script": "scripts/main.js"}
    assert with_script.texts["scripts/main.js"].startswith("exports.setup = function (api)")
    assert not with_setup.safe and not with_script.safe
