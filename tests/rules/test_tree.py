"""Rules about the files around the manifest."""

import hashlib
import os
import subprocess

import pytest

from diceytable_ls.lint.shared.examples import MODEL
from tests.support.mods import MANIFEST, manifest, piece, png, pretty, setup

GLB = MODEL.data
LEGACY = "gametable.mod.json"
PAWN, META = "models/pawn.glb", "models/pawn.meta.json"
EXEMPT = (
    *("assets/x/decks/main/cards/1.png", "assets/a.glb.link.json", "assets/.keep", "assets/Thumbs.db"),
    *("assets/desktop.ini", "originals/a.glb", "links/a.png", "screenshots/a.png", "thumbnails/a.png", "media/a.png"),
    *("models/notes.txt", "docs/a.png", "media/.DS_Store"),
)


def pawn_mod(*assets, **keys):
    scene = setup(objects=[piece(customModelAssetId=PAWN)])
    return {MANIFEST: manifest(assets=[PAWN, *assets], **keys), "setup.json": scene, PAWN: GLB}


def pack(**keys):
    return {MANIFEST: manifest(**{"entry": {}, "type": "component-pack"} | keys), "setup.json": None}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (pawn_mod() | {"assets/a.png": png()}, [("undeclared-file", "warning", '"assets"')]),
        (pawn_mod() | {"assets/a.blend": "x"}, [("undeclared-file", "warning", '"assets"')]),
        (pawn_mod() | {META: {}}, [("undeclared-file", "warning", '"assets"')]),
        (pawn_mod() | {"models/b.glb": GLB}, [("undeclared-file", "hint", '"assets"')]),
        (pawn_mod(excludedAssets=["assets/a.png", META]) | {"assets/a.png": png(), META: {}}, []),
        (pawn_mod() | {"assets/a.png": png(), ".gitignore": "*.png"}, []),
        (pawn_mod() | dict.fromkeys(EXEMPT, "x"), []),
        (
            pawn_mod(entry={"setup": "assets/a.json"})
            | {"assets/a.json": pawn_mod()["setup.json"], "setup.json": None},
            [],
        ),
        (
            pawn_mod("a/1.png", "a/2.png", "b/1.png") | dict.fromkeys(["a/1.png", "a/2.png", "b/1.png"], png()),
            [("unused-asset", "hint", '"a/1.png"'), ("unused-asset", "hint", '"b/1.png"')],
        ),
        (
            pawn_mod("media/a.png", "a.json", "d.glb")
            | {"media/a.png": png(), "a.json": {}, "d.glb": GLB, "d.die.json": {}},
            [("undeclared-file", "hint", '"assets"')],
        ),
        (pawn_mod("a.png", "a.json") | {"a.png": png(), "a.json": {"art": "a.png"}}, []),
        (pawn_mod() | {"setup.json": setup(scripts=[{"id": "s", "source": f"spawn('{PAWN}')"}])}, []),
        (pawn_mod("b.meta.json") | {"b.meta.json": {}}, [("orphan-sidecar", "hint", '"b.meta.json"')]),
        (pawn_mod(META) | {META: {}, PAWN: None}, [("missing-file", "error", f'"{PAWN}"')]),
        (pack(assets=["a.png", "b.meta.json"]) | {"a.png": png(), "b.meta.json": {}}, []),
        ({"media/a.mp4": "x"}, [("media-format", "error", '"assets"')]),
        (pawn_mod("media/a.txt") | {"media/a.txt": "x"}, [("media-format", "error", '"media/a.txt"')]),
        ({"media/a.gif": "x"}, [("media-format", "warning", '"assets"')]),
        ({"media/a.JPG": "x", "media/a.psd": "x", ".gitignore": "*.psd"}, []),
        (pack(coverImage="media/c.png") | {"media/c.png": png(512, 500)}, [("media-size", "info", '"media/c.png"')]),
        (pack(coverImage="media/c.png") | {"media/c.png": png(512, 512), "media/cover-thumb.png": png(256, 256)}, []),
        ({"media/cover-thumb.png": png(512, 512)}, [("media-size", "info", '"assets"')]),
        (
            pack(screenshots=[{"path": "media/s.png"}]) | {"media/s.png": png()},
            [("media-size", "info", '"media/s.png"')],
        ),
        (pack(screenshots=[{"path": "media/s.png", "crop": {"w": 0.5}}]) | {"media/s.png": png()}, []),
        (pack(entry=...), []),
        (pack(type="game-pack"), [("inert-mod", "info", '"entry"')]),
        ({MANIFEST: manifest(entry={})}, [("inert-mod", "info", '"entry"')]),
        ({"scripts/main.js": ""}, [("inert-mod", "info", '"entry"')]),
        ({LEGACY: manifest()}, []),
        (pawn_mod() | {".gitignore": "models/\r\n"}, [("unpublishable-file", "warning", f'"{PAWN}"')]),
        (pawn_mod() | {".gitignore": "models/\n!*.glb"}, [("unpublishable-file", "warning", f'"{PAWN}"')]),
        (pawn_mod() | {".gitignore": "*\n!*/\n!*.json\n!*.glb"}, []),
        (
            pawn_mod("a.json") | {"a.json": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"},
            [("unpublishable-file", "warning", '"a.json"')],
        ),
        (pawn_mod() | {".gitignore": "*.glb", "models/.gitignore": "!pawn.glb"}, []),
        (
            pawn_mod() | {PAWN: "version https://git-lfs.github.com/spec/v1\n"},
            [("unpublishable-file", "warning", f'"{PAWN}"')],
        ),
    ],
)
def test_findings_in_the_manifest(lint, layout, files, expected):
    assert lint(files, layout) == [(MANIFEST, *rest) for rest in expected]


@pytest.mark.parametrize(("path", "is_safe"), [(META, True), ("assets/a.png", False), ("models/b.glb", False)])
def test_only_a_sidecar_is_declared_unasked(lint, path, is_safe):
    assert bool(lint(pawn_mod() | {path: "{}"}).fixed) == is_safe


@pytest.mark.parametrize(
    ("assets", "files"),
    [
        (["models/pwan.glb"], {}),
        (["models/pwan.glb", "models/board.glb"], {META: {}, "models/board.glb": GLB}),
        ([PAWN, "models/pwan.meta.json"], {META: {}}),
        ([PAWN, "assets/flet.png"], {"assets/felt.png": png()}),
    ],
)
def test_a_typo_in_assets_is_one_fault(lint, assets, files):
    report = lint(pawn_mod() | {MANIFEST: manifest(assets=assets)} | files)
    assert [seen.code for seen in report if seen.code != "unused-asset"] == ["missing-file"]


def test_an_entry_for_another_file_does_not_hide_an_undeclared_one(lint):
    report = lint(pawn_mod() | {MANIFEST: manifest(assets=["models/board.glb"])})
    assert [seen.code for seen in report] == ["missing-file", "undeclared-asset"]


def loading(path):
    return {"setup.json": setup(objects=[piece(customModelAssetId=PAWN), piece("mat", boardImageUrl=path)])}


ONLY_MODELS = {".diceytable-ls.toml": 'asset-extensions = ["glb"]'}


@pytest.mark.parametrize(
    ("files", "advice", "impossible"),
    [
        (loading("thumbnails/mat.png"), "Choose the real picture", "copy"),
        (loading("thumbnails/mat.png") | {"art/mat.png": png()}, 'Did you mean "art/mat.png"?', "Copy"),
        (loading("models"), "is a folder", "Add the file"),
        ({"models/b.png": png()} | ONLY_MODELS, "exclude it from the download", "assets/"),
        ({META: {}} | ONLY_MODELS, "asset-extensions", "Declare it"),
        (
            {"a.png": png(), "setup.json": setup(objects=[piece(a=PAWN, b="a.png")])} | ONLY_MODELS,
            "asset-extensions",
            "declare it",
        ),
    ],
)
def test_advice_can_be_followed(lint, files, advice, impossible):
    (message,) = lint(pawn_mod() | files).messages
    assert advice in message
    assert impossible not in message


@pytest.mark.parametrize(
    "data",
    [
        *(png()[:length] for length in (0, 9, 20)),
        *(b"\xff\xd8\xff\xe0\0\0", b"RIFF\0\0\0\0WEBPVP8X", b"GIF89a", b"II*\0\xff\xff\xff\xff", b"<?xml <svg", b"P1 "),
    ],
)
def test_a_damaged_picture_has_no_size(lint, data):
    assert lint(pack(coverImage="media/c.png") | {"media/c.png": data}) == []


@pytest.mark.parametrize(
    ("legacy", "severity", "token"),
    [
        (pretty(manifest(version="0.0.9")), "warning", '"version": "0.0.9",'),
        (pretty(manifest()).replace("\n", "\r\n"), "info", "{"),
        (pretty(manifest()).encode("utf-8-sig"), "warning", "{"),
    ],
    ids=["older", "CRLF", "BOM"],
)
def test_a_legacy_manifest_that_differs(lint, legacy, severity, token):
    report = lint({LEGACY: legacy})
    assert report == [(LEGACY, "legacy-manifest-differs", severity, token)]
    assert (len(report.fixes[0]), report.fixed) == (1, {})


def test_a_mod_is_checked_through_a_lone_legacy_manifest(lint):
    report = lint({MANIFEST: None, LEGACY: manifest(assets=["gone.png"])})
    assert [seen[:2] for seen in report] == [(LEGACY, "legacy-manifest-only"), (LEGACY, "missing-file")]


@pytest.mark.parametrize(
    ("attributes", "is_in_lfs"),
    [
        ("*.glb filter=lfs diff=lfs merge=lfs -text", True),
        ("models/** filter=lfs", True),
        ("models/* filter=lfs", True),
        ("*.glb filter=lfs\nmodels/pawn.glb -filter", False),
        ("# *.glb filter=lfs\n*.glb binary", False),
        # Unlike in .gitignore, a pattern for a folder says nothing about its files.
        ("models/ filter=lfs", False),
        ("models filter=lfs", False),
        ("*.glb filter=lfs\nmodels -filter", True),
    ],
)
def test_lfs_patterns(lint, attributes, is_in_lfs):
    assert [seen.code for seen in lint(pawn_mod() | {".gitattributes": attributes})] == [
        "unpublishable-file"
    ] * is_in_lfs


def test_an_ignored_file_is_fine_once_it_is_tracked(lint, tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    files = pawn_mod() | {".gitignore": "*.glb"}
    assert [seen.code for seen in lint(files)] == ["unpublishable-file"]
    subprocess.run(["git", "add", "-f", PAWN], cwd=tmp_path, check=True)
    assert lint(files) == []


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize(("link", "target"), [(PAWN, "../real/pawn.glb"), (PAWN, "nothing"), ("models", "real")])
def test_a_link_is_unpublishable_and_not_missing(lint, tmp_path, link, target):
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(target)
    report = lint(pawn_mod() | {PAWN: None, "real/pawn.glb": GLB})
    assert report == [(MANIFEST, "unpublishable-file", "warning", f'"{PAWN}"')]


@pytest.mark.parametrize("excess", [0, 1])
def test_githubs_size_limit(lint, tmp_path, excess):
    lint(pawn_mod())
    os.truncate(tmp_path / PAWN, 100 * 2**20 + excess)
    assert [seen.code for seen in lint(pawn_mod() | {PAWN: None})] == ["unpublishable-file"] * excess


@pytest.mark.parametrize(
    ("keys", "token"),
    [
        ({"sha256": hashlib.sha256(b"bot").hexdigest().upper(), "sizeBytes": 3}, None),
        ({"sha256": None, "sizeBytes": None}, None),
        ({"sizeBytes": 4}, "4"),
        ({"sha256": "00", "sizeBytes": 4}, '"00"'),
    ],
)
def test_checksums(lint, keys, token):
    files = pack(assets=["bot.onnx"], aiModels=[{"id": "bot", "path": "bot.onnx"} | keys]) | {"bot.onnx": "bot"}
    assert lint(files) == ([(MANIFEST, "asset-checksum", "warning", token)] if token else [])


@pytest.mark.parametrize("is_used", [False, True])
def test_a_collider_is_needed_only_with_its_model(lint, is_used):
    collider = "models/pawn.collider.glb"
    files = {MANIFEST: manifest(assets=[META]), PAWN: GLB, collider: GLB}
    files[META] = {"collider": {"entries": [{"id": "hull", "bakedPath": collider}]}}
    report = lint(files | {"setup.json": setup(objects=[piece(customModelAssetId=PAWN)] * is_used)})
    assert [seen.underlined for seen in report.loud] == [f'"{collider}"', f'"{PAWN}"'] * is_used
    assert (collider in report.fixed.get(MANIFEST, "")) == is_used
