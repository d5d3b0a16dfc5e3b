import pytest

from diceytable_ls.lint.checker import check
from diceytable_ls.lint.shared.examples import MODEL
from tests.support.findings import load
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, write_mod

BOARD = "textures/board.png"
PAWN, META = "models/pawn.glb", "models/pawn.meta.json"


def board_mod(declared=(BOARD,), used=BOARD, on_disk=(BOARD,), **keys):
    files = {
        MANIFEST: manifest(assets=list(declared), **keys),
        "setup.json": setup(objects=[piece(boardImageUrl=used)]),
    }
    return files | dict.fromkeys(on_disk, png())


def nested(dotted, value):
    for step in reversed(dotted.split(".")):
        value = [{"id": "x"} | value] if step == "0" else {step: value}
    return value


LOADED = {
    "setup.json": "environment.skyboxAssetId environment.tableSurfaceTextureAssetId environment.railTextureAssetId"
    " room.floor.textureAssetId room.walls.0.material.textureAssetId materials.0.props.diffuseMap"
    " materials.0.props.sheenMap objects.0.metadata.customModelAssetId objects.0.metadata.boardImageUrl"
    " objects.0.metadata.customDeck.back.texturePath objects.0.container.source.definition.metadata.boardImageUrl"
    " prefabs.0.metadata.customModelAssetId roomPack.decor.0.modelPath tablePack.model.modelPath"
    " seatTemplate.dice.0.model uiLayouts.0.widgets.0.theme.iconImage"
    " variants.deltas.quick.objects.0.metadata.boardImageUrl variants.deltas.quick.scene.environment.skyboxAssetId",
    MANIFEST: "aiModels.0.path dice.0.model lobbyRequirements.0.deckIcon.image lobbyRequirements.0.deckIcon.map.red",
    "a.meta.json": "collider.entries.0.bakedPath",
    "a.deck.json": "face.texturePath extraFaceSheets.0.texturePath back.texturePath",
    "a.assembly.json": "source parts.0.model",
    "a.prefab.json": "body.model",
    "data/cardSchema.json": "source.cardsPath counters.0.art.path",
}
MODEL_KEYS = ("customModelAssetId", "modelPath", "model", "bakedPath", "source")


@pytest.mark.parametrize(("path", "field"), [(path, field) for path in LOADED for field in LOADED[path].split()])
def test_every_field_that_players_load(lint, path, field):
    sidecars = [] if path in (MANIFEST, "setup.json") else ["a.glb", path] if path == "a.meta.json" else [path]
    used, content = (PAWN, MODEL.data) if field.endswith(MODEL_KEYS) else (BOARD, png())
    files = {MANIFEST: manifest(assets=sidecars, variants=[{"id": "quick"}]), "setup.json": setup(), used: content}
    files["a.deck.json"] = {"id": "a", "face": {"texturePath": "/builtin.png"}}
    files["a.glb"] = MODEL.data if path == "a.meta.json" else None
    files[path] = files.get(path, {}) | nested(field, used)
    report = lint(files)
    assert report.loud == [(path, "undeclared-asset", "error", f'"{used}"')]
    assert report.fixed == {MANIFEST: pretty(files[MANIFEST] | {"assets": [*sidecars, used]})}


@pytest.mark.parametrize("removed", ["Zebra.png", "a b/é%3A.png", "models/pawn.png", BOARD])
def test_a_removed_declaration_shows_at_each_use_and_comes_back_the_same(lint, layout, removed):
    paths = ["Zebra.png", "a b/é%3A.png", "models/pawn.png", BOARD]
    scene = setup(objects=[piece(f"p{index}", boardImageUrl=path) for index, path in enumerate(paths * 2)])
    files = {MANIFEST: manifest(assets=[path for path in paths if path != removed]), "setup.json": scene}
    report = lint(files | dict.fromkeys(paths, png()), layout)
    assert report == [("setup.json", "undeclared-asset", "error", f'"{removed}"')] * 2
    assert report.fixed == {MANIFEST: layout(manifest(assets=paths))}


@pytest.mark.parametrize(
    ("files", "says", "fix_count"),
    [
        (board_mod([], on_disk=[]), "does not exist", 0),
        (board_mod([BOARD], "textures/borad.png"), f'Did you mean "{BOARD}"?', 1),
        (board_mod([], "board.png"), f'Did you mean "{BOARD}"?', 1),
        (board_mod([], excludedAssets=[BOARD]), "is excluded from the download", 1),
        (board_mod([], "thumbnails/a.png", ["thumbnails/a.png"]), "cannot be declared", 0),
        (board_mod([], "a.psd", ["a.psd"]), "Export any model", 0),
    ],
)
def test_what_cannot_safely_be_declared(lint, files, says, fix_count):
    report = lint(files)
    assert [seen[:2] for seen in report.loud] == [("setup.json", "undeclared-asset")]
    assert says in report.messages[-1]
    assert (len(report.fixes[-1]), report.fixed) == (fix_count, {})


def test_a_model_is_declared_with_its_sidecar(lint):
    scene = setup(objects=[piece(customModelAssetId=PAWN)])
    report = lint({MANIFEST: manifest(assets=[]), "setup.json": scene, PAWN: b"glTF", META: {}})
    assert [seen.code for seen in report] == ["undeclared-asset"]
    assert report.fixed == {MANIFEST: pretty(manifest(assets=[PAWN, META]))}


@pytest.mark.parametrize(
    "used",
    [
        "/textures/back.png",
        "builtin:felt",
        "preset:felt",
        "https://example.com/a.png",
        "https://localhost.example.com/a.png",
        "/textures/home/a/b.png",
        None,
    ],
)
def test_what_is_no_file_of_the_mod(lint, used):
    assert lint(board_mod([], used, [])) == []


def test_labels_and_records_are_no_paths(lint):
    scene = setup(objects=[piece() | {"label": BOARD}], textures=[{"assetId": "gone.png", "name": BOARD}])
    assert lint({MANIFEST: manifest(excludedAssets=["gone.png"]), "setup.json": scene, BOARD: png()}) == []


def test_a_template_keeps_its_state(lint):
    def scene(icon):
        return setup(**nested("uiLayouts.0.widgets.0.theme.iconImage", icon))

    report = lint(board_mod() | {"setup.json": scene("{icon|textures/Board.png}")})
    assert report == [("setup.json", "path-case", "error", '"{icon|textures/Board.png}"')]
    assert report.fixed == {"setup.json": pretty(scene(f"{{icon|{BOARD}}}"))}
    assert lint({"setup.json": scene("{icon}")}) == []


def test_a_file_under_an_unknown_key_is_a_hint(lint):
    report = lint({"setup.json": setup(objects=[piece(decal=BOARD, other="gone.png")]), BOARD: png()})
    assert (report, report.fixed) == ([("setup.json", "undeclared-asset", "hint", f'"{BOARD}"')], {})


@pytest.mark.parametrize("keys", [{"assets": BOARD}, {"assets": ..., "asset": [BOARD]}])
def test_a_hidden_list_is_the_one_cause(lint, keys):
    assert [seen.path for seen in lint(board_mod() | {MANIFEST: manifest(**keys)})] == [MANIFEST]


@pytest.mark.parametrize(
    ("written", "code", "severity", "is_safe"),
    [
        ("textures/Board.png", "path-case", "error", True),
        ("Textures/board.PNG", "path-case", "error", True),
        ("textures\\board.png", "invalid-path", "error", True),
        ("textures\board.png", "invalid-path", "error", True),  # As JSON reads a single backslash.
        (".\\Textures\\Board.png", "invalid-path", "error", True),
        ("./textures/board.png", "invalid-path", "warning", True),
        ("../mod/textures/board.png", "invalid-path", "error", False),
        ("C:\\mod\\textures\\board.png", "invalid-path", "error", False),
        ("/Users/ann/Desktop/mod/textures/board.png", "invalid-path", "error", False),
        ("/home/ann/textures/board.png", "invalid-path", "error", False),
        ("/Volumes/Stick/textures/board.png", "invalid-path", "error", False),
        ("~/mod/textures/board.png", "invalid-path", "error", False),
        ("http://localhost:5173/textures/board.png", "invalid-path", "error", False),
        ("https://127.0.0.1/textures/board.png", "invalid-path", "error", False),
        ("http://[::1]:8000/textures/board.png", "invalid-path", "error", False),
    ],
)
@pytest.mark.parametrize("place", [MANIFEST, "setup.json"])
def test_a_misspelt_path_has_one_finding(lint, layout, place, written, code, severity, is_safe):
    report = lint(board_mod([written]) if place == MANIFEST else board_mod(used=written), layout)
    assert report.loud == [(place, code, severity, minified(written))]
    right = {place: layout(board_mod()[place])}
    assert report.fixes[report.index(report.loud[0])][0].texts == right
    assert report.fixed == (right if is_safe else {})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (board_mod(["/" + BOARD]), [("invalid-path", f'"/{BOARD}"')]),
        (board_mod([BOARD, "https://example.com/a.png"]), [("invalid-path", '"https://example.com/a.png"')]),
        (board_mod([BOARD, ""]), [("invalid-path", '""')]),
        (board_mod(entry={"setup": "/setup.json"}), [("invalid-path", '"/setup.json"')]),
        (board_mod(entry={"setup": "Setup.json"}), [("path-case", '"Setup.json"')]),
        (board_mod(["B.png"], "B.png", ["b.png"]), [("path-case", '"B.png"')]),
        (board_mod(["é.png"], "é.png", ["e\u0301.png"]), [("path-case", '"é.png"')]),
        (board_mod(on_disk=[], coverImage=BOARD), [("missing-file", f'"{BOARD}"')]),
        (board_mod([BOARD, "textures"]), [("missing-file", '"textures"')]),
        (board_mod(entry={"setup": "setpu.json"}), [("missing-file", '"setpu.json"')]),
        (board_mod(rules=[{"path": "RULES.md"}]), [("missing-file", '"RULES.md"')]),
        (board_mod(screenshots=[{"path": "media/a.png"}]), [("missing-file", '"media/a.png"')]),
        (board_mod([BOARD] * 3), [("duplicate-asset", f'"{BOARD}"')] * 2),
        (
            board_mod([BOARD, "screenshots/a.png"]) | {"screenshots/a.png": png()},
            [("undeclarable-asset", '"screenshots/a.png"')],
        ),
        (board_mod([BOARD, "a.ZIP"], on_disk=[BOARD, "a.ZIP"]), [("asset-extension", '"a.ZIP"')]),
        (board_mod([BOARD, "v1.0/LICENSE"], on_disk=[BOARD, "v1.0/LICENSE"]), [("asset-extension", '"v1.0/LICENSE"')]),
        (board_mod(entry={"setup": "setup.json", "script": "gone.ts"}), [("unsupported-script-type", '"gone.ts"')]),
        (board_mod([BOARD, "Thumbs.db", "a/.DS_Store"]), []),
    ],
)
def test_findings_in_the_manifest(lint, layout, files, expected):
    assert [(seen.path, *seen[1::2]) for seen in lint(files, layout)] == [(MANIFEST, *rest) for rest in expected]


def test_two_files_that_match_make_the_fix_a_choice(lint, tmp_path):
    report = lint(board_mod(["AB.png"], "AB.png", ["Ab.png", "aB.png"]))
    if len(list(tmp_path.glob("*.png"))) < 2:
        pytest.skip("this file system ignores letter case")
    assert (len(report.fixes[report.index((MANIFEST, "path-case", "error", '"AB.png"'))]), report.fixed) == (2, {})


def test_a_moved_file_is_followed_everywhere(lint):
    report = lint(board_mod(["old/board.png"], "old/board.png"))
    assert report.fixes[0][0].texts == {path: pretty(board_mod()[path]) for path in (MANIFEST, "setup.json")}


def test_an_unconfirmed_extension_is_one_hint(lint):
    report = lint(
        {
            MANIFEST: manifest(assets=["a.ogg", "b.ogg"], entry={}, type="component-pack"),
            "setup.json": None,
            "a.ogg": "x",
            "b.ogg": "x",
        }
    )
    assert report == [(MANIFEST, "asset-extension", "hint", '"a.ogg"')]


def test_safe_fixes_that_uncover_each_other(lint, layout):
    files = board_mod(["./a.png", "A.png", "a.png", "a.png"], "Textures\\board.png", [BOARD, "a.png"])
    assert lint(files, layout).fixed == {
        path: layout(board_mod(["a.png", BOARD])[path]) for path in (MANIFEST, "setup.json")
    }


@pytest.mark.parametrize("home", ["main.js", "setup.json"])
def test_an_undeclared_file_that_a_script_names_is_a_hint(lint, home):
    source, is_embedded = "spawn('assets/pawn.glb')", home == "setup.json"
    files = {
        MANIFEST: manifest(entry={"setup": "setup.json", "script": "main.js"}),
        "setup.json": setup(scripts=[{"id": "s", "source": source * is_embedded}]),
        "main.js": source * (not is_embedded),
        "assets/pawn.glb": "model",
    }
    report = lint(files)
    assert [seen[:3] for seen in report] == [(home, "undeclared-asset", "hint")]
    assert report.fixes[0][0].value(MANIFEST)["assets"] == ["assets/pawn.glb"]
    assert report.fixed == {}


@pytest.mark.parametrize("declared", [["assets/board.png"], []])
def test_a_slash_before_the_mods_own_file(lint, layout, declared):
    report = lint(board_mod(declared, "/assets/board.png", ["assets/board.png"]), layout)
    assert report == [("setup.json", "invalid-path", "warning", '"/assets/board.png"')]
    assert report.fixed == {}
    (fix,) = report.fixes[0]
    assert fix.value("setup.json")["objects"] == [piece(boardImageUrl="assets/board.png")]
    assert lint(board_mod(declared, on_disk=["assets/board.png"]) | fix.texts) == []


@pytest.mark.parametrize("written", ["/assets\\board.png", "//assets/board.png", "/./assets/board.png"])
def test_a_slash_before_the_mods_own_file_hides_no_other_flaw(lint, written):
    report = lint(board_mod(["assets/board.png"], written, ["assets/board.png"]))
    assert [seen.code for seen in report] == ["invalid-path"]
    assert report.fixes[0][0].value("setup.json")["objects"] == [piece(boardImageUrl="assets/board.png")]


@pytest.mark.parametrize("entry", ["assets/*", "assets/**/*.png", "*.png", "assets", "assets/"])
def test_a_wildcard_or_a_folder_is_replaced_by_its_files(lint, layout, entry):
    files = ["assets/a.png", "assets/deep/b.png"]
    others = ["assets/spare.png", "thumbnails/a.png", "README.md"]
    mod = board_mod([entry], files[0], files + others, excludedAssets=["assets/spare.png"])
    report = lint(mod, layout)
    assert report.loud == [(MANIFEST, "missing-file", "error", f'"{entry}"')]
    assert ("wildcards do not work" if "*" in entry else "is a folder") in report.messages[0]
    assert report.fixes[0][0].texts == {MANIFEST: layout(mod[MANIFEST] | {"assets": files})}


@pytest.mark.parametrize(("path", "is_evident"), [("data/cards.json", True), ("package.json", False)])
def test_listing_what_may_be_a_tools_file_is_not_preferred(tmp_path, path, is_evident):
    (finding,) = check(load(write_mod(tmp_path, {MANIFEST: manifest(assets=["*"]), path: {}})))
    assert finding.problem.fixes[0].evident == is_evident
