"""Finding one's way: definitions, references, links, the outline, folds and colours."""

import pytest

from tests.support.mods import MANIFEST, pretty, setup, write_mod
from tests.support.profiles import EDITORS, PROFILES

META = "models/a/pawn.meta.json"


def places(editor, locations):
    paths = [editor.path(location["uri"]) for location in locations]
    return sorted(
        (path, editor.covered(path, location["range"]) if path.endswith((".json", ".js")) else "")
        for path, location in zip(paths, locations, strict=True)
    )


def test_the_furnished_mod_is_clean(furnished, join):
    editor = join()
    editor.open(MANIFEST)
    assert editor.all_findings() == {}


@pytest.mark.parametrize("profile", EDITORS)
def test_definitions(furnished, join, profile):
    editor = join(profile)
    for path, where, expected in [
        ("setup.json", '"art/board.png"', [("art/board.png", "")]),
        ("setup.json", '"{turn', [("art/icon.png", "")]),
        ("setup.json", '"quick"', [(MANIFEST, '"quick"')]),
        (META, '"mat-1"', [("setup.json", '"mat-1"')]),
        (MANIFEST, '"models/a/gone.png"', []),
        (MANIFEST, '"name"', []),
    ]:
        assert places(editor, editor.request("textDocument/definition", editor.at(path, where))) == expected


@pytest.mark.parametrize(
    ("path", "where", "uses", "declaration"),
    [
        (META, '"art/board.png"', [META, "setup.json", "setup.json"], MANIFEST),
        (MANIFEST, '"art/icon.png"', ["main.js", "setup.json"], MANIFEST),
        ("setup.json", '"mat-1"', [META, "setup.json"], "setup.json"),
        (MANIFEST, '"quick"', ["setup.json"], MANIFEST),
        (MANIFEST, '"models/a/pawn.glb"', [MANIFEST, "models/a/pawn.glb.link.json", "setup.json"], MANIFEST),
    ],
)
def test_references(furnished, join, path, where, uses, declaration):
    editor = join("neovim")
    for is_included, expected in [(False, uses), (True, sorted([*uses, declaration]))]:
        params = editor.at(path, where) | {"context": {"includeDeclaration": is_included}}
        found = places(editor, editor.request("textDocument/references", params))
        assert [path for path, _ in found] == expected
        assert all(where.strip('"') in text for _, text in found)


def test_each_path_to_a_file_is_a_link(furnished, join):
    editor = join()
    for path, count in [("setup.json", 5), (MANIFEST, 8)]:
        links = editor.request("textDocument/documentLink", editor.document(path))
        assert [editor.covered(path, link["range"]) for link in links] == [editor.path(one["target"]) for one in links]
        assert len(links) == count


def test_the_outline_goes_by_human_names(furnished, join):
    editor = join()

    def names(symbols):
        for symbol in symbols:
            whole, selected = (editor.covered("setup.json", symbol[key]) for key in ("range", "selectionRange"))
            assert selected and whole.startswith(selected)
        return {symbol["name"]: names(symbol.get("children", [])) for symbol in symbols}

    outline = names(editor.request("textDocument/documentSymbol", editor.document("setup.json")))
    assert outline["objects"] == {"Pawn": {}, "King": {}}
    assert outline["materials"] == {"Oak": {}}
    assert outline["room"] == {"lights": {"Sun": {}}}
    assert outline["seatZones"] == {"red": {}}
    assert outline["sceneScriptIds"] == {"Dealer": {}}


def test_namesakes_in_the_outline_are_told_apart(tmp_path, join):
    places = [{"x": 0.113, "y": 2, "z": -1}, {"x": 0.113, "y": 3, "z": -1}, None]
    checkers = [{"label": "Black Checker", "position": position} for position in places]
    write_mod(tmp_path, {"setup.json": setup(objects=[{"label": "Board"}, *checkers])})
    editor = join()
    objects = editor.request("textDocument/documentSymbol", editor.document("setup.json"))[-1]
    assert [child["name"] for child in objects["children"]] == [
        "Board",
        "Black Checker (1 of 3, at x 0.11, z -1)",
        "Black Checker (2 of 3, at x 0.11, z -1)",
        "Black Checker (3 of 3)",
    ]


def test_a_string_that_only_looks_like_an_id_keeps_its_text(tmp_path, join):
    scripts = [{"id": "deal", "name": "Dealer"}, {"id": "score", "name": "Scorer"}]
    write_mod(tmp_path, {"setup.json": setup(scripts=scripts, sceneScriptIds=["deal"], phases=["score"])})
    editor = join()
    symbols = editor.request("textDocument/documentSymbol", editor.document("setup.json"))
    assert [[child["name"] for child in one["children"]] for one in symbols[-2:]] == [["Dealer"], ["score"]]


def test_a_client_without_nesting_gets_a_flat_outline(furnished, join):
    editor = join("bare")
    symbols = editor.request("textDocument/documentSymbol", editor.document("setup.json"))
    assert [one["name"] for one in symbols if one.get("containerName") == "objects"] == ["Pawn", "King"]


def test_folds_spare_the_closing_bracket_and_keep_to_the_clients_limit(tmp_path, start):
    write_mod(tmp_path)
    editor = start(PROFILES["vscode"] | {"textDocument": {"foldingRange": {"rangeLimit": 2}}})
    for text, expected in [
        (pretty({"a": ["[{", 2], "b": [], "c": [1]}), [(0, 8), (1, 3)]),
        ('{"a":[1,2]}\n', []),
        ('{\r"a": [\r1\r]', [(1, 2)]),
    ]:
        editor.open("setup.json", text)
        folds = editor.request("textDocument/foldingRange", editor.document("setup.json"))
        assert [(fold["startLine"], fold["endLine"]) for fold in folds] == expected


@pytest.mark.parametrize("profile", EDITORS)
def test_colours_are_shown_and_picked(furnished, join, profile):
    editor = join(profile)
    document = editor.document("setup.json")
    editor.open("setup.json", editor.text("setup.json").replace("#ffffff", "#fff"))
    orange, white = editor.request("textDocument/documentColor", document)
    assert orange["color"] == {"red": 1, "green": 128 / 255, "blue": 0, "alpha": 1}
    assert white["color"] == {"red": 1, "green": 1, "blue": 1, "alpha": 1}
    expected = editor.text("setup.json").replace('"#fff"', '"#ff8000"')
    (picked,) = editor.request("textDocument/colorPresentation", document | white | {"color": orange["color"]})
    editor.apply_text_edits("setup.json", [picked["textEdit"]])
    assert editor.text("setup.json") == expected
