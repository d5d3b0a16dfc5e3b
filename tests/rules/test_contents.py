"""Rules about a file that is not what its name, or its use, says."""

from unittest.mock import Mock

import pytest

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.files.snapshot import Content
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.shared.examples import MODEL, model
from diceytable_ls.mod.mod import Mod
from tests.support.findings import examine, in_memory
from tests.support.git import commit_all
from tests.support.memory import Memory
from tests.support.models import EMBEDDED_SHAPE, glb, gltf
from tests.support.mods import MANIFEST, manifest, piece, png, pretty, setup, write_mod

GLB = MODEL.data
JPEG, WEBP = b"\xff\xd8\xff\xe0\0\x10JFIF\0", b"RIFF\x08\0\0\0WEBPVP8L"


def pack(*paths):
    return manifest(type="component-pack", entry={}, assets=list(paths))


def declaring(path, content):
    return {MANIFEST: pack(path), "setup.json": None, path: content}


@pytest.mark.parametrize(
    ("path", "content", "words"),
    [
        ("pawn.glb", b"", "is empty"),
        ("sky.hdr", b"", "is empty"),
        ("felt.webp", b"", "is empty"),
        ("felt.PNG", "Put the picture here.", "is text"),
        ("felt.jpg", "\n\n<!DOCTYPE html>\n<html><svg>", "web page"),
        ("felt.png", GLB, "is a model"),
        ("felt.png", png().replace(b"\r\n", b"\n"), "does not begin as a picture"),
        ("felt.webp", b"RIFF\0\0\0\0WAVEfmt ", "does not begin as a picture"),
        ("felt.webp", b"\0\0\0\x20ftypisom", "does not begin as a picture"),
        ("felt.webp", WEBP[:-1], "is cut short"),
        ("felt.png", WEBP[:-1], "it has 15 of its 16 bytes"),
        ("pawn.glb", model("").data[:-1], "is cut short"),
        ("pawn.glb", model("").data[:14], "is cut short"),
        ("felt.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a HEIC picture"),
        ("felt.JPG", b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "is a HEIC picture"),
        ("felt.jpg", b"II*\0\x08\0\0\0", "is a TIFF picture"),
        ("felt.png", b"MM\0*\0\0\0\x08", "is a TIFF picture"),
        ("felt.png", b"8BPS\0\1", "is a Photoshop picture"),
        ("felt.png", b"\0\0\2" + bytes(9), "is a TGA picture"),
        ("pawn.glb", png(), "is a picture"),
        ("pawn.glb", '{"asset": {"version": "2.0"}}', "is text"),
        ("pawn.glb", b"PK\x03\x04", "does not begin as a .glb model"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(lint, path, content, words):
    report = lint(declaring(path, content))
    assert report == [(MANIFEST, "file-content", "warning", f'"{path}"')]
    assert words in report.messages[0]


@pytest.mark.parametrize(
    "content",
    [
        JPEG,
        WEBP,
        WEBP + bytes(7),
        b"GIF89a",
        b"\0\0\0\x1cftypavif",
        b"\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf",
        b"BM6\0\0\0",
        b"\0\0\1\0\1\0",
        b"\xabKTX 20",
        "<svg xmlns=",
    ],
)
def test_a_picture_in_another_format_is_no_fault(lint, content):
    assert lint(declaring("felt.png", content)) == []


@pytest.mark.parametrize(
    ("path", "content", "codes"),
    [
        ("pawn.glb", "version https://git-lfs.github.com/spec/v1\n", ["unpublishable-file"]),
        ("cards.json", b"", ["syntax"]),
        ("pawn.meta.json", b"", ["syntax"]),
        ("pawn.blend", b"", ["asset-extension"]),
        ("scan.tiff", b"II*\0", ["asset-extension"]),
        ("pawn.glb", model("").data + bytes(5), []),
        ("bot.onnx", "anything", []),
        ("art/.keep", b"", []),
    ],
)
def test_files_that_are_for_another_rule_or_none(lint, path, content, codes):
    assert [seen.code for seen in lint(declaring(path, content))] == codes


def test_a_file_that_no_player_gets_is_not_judged(lint):
    assert lint({MANIFEST: manifest(excludedAssets=["a.glb"]), "a.glb": b"", "originals/a.png": b""}) == []


def test_nothing_is_said_where_the_first_bytes_cannot_be_had(monkeypatch):
    read = Memory.read

    def refusing(self, location, limit=None):
        if limit and location.endswith(".glb"):
            raise OSError("not downloaded")
        return read(self, location, limit)

    host = in_memory({MANIFEST: pretty(pack("a.glb")).encode(), "a.glb": b"text"})
    monkeypatch.setattr(Memory, "read", refusing)
    mod = Mod.load(host, "/mod", RULES)
    assert (mod.saved.content("a.glb"), check(mod)) == (Content(4, None), [])


def test_only_the_first_bytes_are_read_and_only_once(tmp_path):
    root = write_mod(tmp_path, declaring("a.glb", bytes(100_000)))
    host = this_computer()
    files = Mock(wraps=host.files)
    mod, results = Mod.load(host._replace(files=files), root.as_posix(), RULES), Results()
    for typed in ("b", "bo", "boa"):
        mod = mod.with_buffers({MANIFEST: pretty(pack("a.glb", typed))})
        assert "file-content" in [finding.code for finding in check(mod, results=results)]
    assert [call.args[1:] for call in files.read.call_args_list if call.args[0].endswith("a.glb")] == [(512,)]


def using(path, in_setup=None, **keys):
    content = GLB if path.endswith(".glb") else png()
    return {MANIFEST: manifest(assets=[path], **keys), "setup.json": setup(**in_setup or {}), path: content}


@pytest.mark.parametrize(
    ("files", "home", "path"),
    [
        (using("a.png", {"objects": [piece(customModelAssetId="a.png")]}), "setup.json", "a.png"),
        (using("a.HDR", {"prefabs": [piece(customModelAssetId="a.HDR")]}), "setup.json", "a.HDR"),
        (using("a.glb", {"objects": [piece(boardImageUrl="a.glb")]}), "setup.json", "a.glb"),
        (using("a.glb", {"environment": {"skyboxAssetId": "a.glb"}}), "setup.json", "a.glb"),
        (using("a.png", dice=[{"model": "a.png"}]), MANIFEST, "a.png"),
        (using("a.glb", coverImage="a.glb"), MANIFEST, "a.glb"),
    ],
)
def test_a_picture_for_a_model_or_the_reverse(lint, layout, files, home, path):
    assert lint(files, layout) == [(home, "wrong-file-kind", "warning", f'"{path}"')]


@pytest.mark.parametrize(
    "files",
    [
        using("a.stl", {"objects": [piece(customModelAssetId="a.stl")]}),
        using("a.mp4", {"objects": [piece(boardImageUrl="a.mp4")]}),
        using("a.hdr", {"objects": [piece(boardImageUrl="a.hdr")]}),
        using("a.glb", {"objects": [piece(myOwnPicture="a.glb")]}),
        using("a.png", {"objects": [piece(customModelAssetId="a.png")]}) | {"a.png": None},
        using("media/a.glb", coverImage="media/a.glb"),
    ],
)
def test_other_kinds_and_other_faults_are_let_pass(lint, files):
    assert "wrong-file-kind" not in [seen.code for seen in lint(files)]


def test_the_wrong_kind_is_told_before_the_file_is_declared(lint):
    files = using("a.png", {"objects": [piece(customModelAssetId="a.png")]}) | {MANIFEST: manifest()}
    assert sorted(seen.code for seen in lint(files)) == ["undeclared-asset", "wrong-file-kind"]


def test_the_kind_is_judged_again_when_the_path_is_typed():
    def scene(path):
        return pretty(setup(objects=[piece(customModelAssetId=path)]))

    files = {MANIFEST: pretty(manifest(assets=["a.glb", "a.png"])).encode(), "a.glb": GLB, "a.png": png()}
    mod, results = Mod.load(in_memory(files | {"setup.json": b"{}"}), "/mod", RULES), Results()
    for path, is_wrong in [("a.glb", False), ("a.png", True), ("a.glb", False)]:
        mod = mod.with_buffers({"setup.json": scene(path)})
        assert ("wrong-file-kind" in [finding.code for finding in check(mod, results=results)]) == is_wrong


_SOUND = glb()


@pytest.mark.parametrize(
    ("path", "data", "severity", "says"),
    [
        ("a.gltf", b"<!DOCTYPE html><html>", "warning", "is a saved web page"),
        ("a.gltf", gltf(EMBEDDED_SHAPE)[:-40], "warning", "is damaged or cut short"),
        ("a.gltf", gltf(EMBEDDED_SHAPE)[:-1] + b', "extras": "' + b"A" * 9 * 2**20, "warning", "cut short"),
        ("a.gltf", b"# Blender OBJ\nv 0 0 0\n", "warning", "is text and not a .gltf model"),
        ("a.gltf", b'{"asset": {"version": "1.0"}, "meshes": {}}', "warning", "not a model in glTF 2.0"),
        ("a.bin", b"", "warning", "is empty"),
        ("a.glb", _SOUND[:24] + b"\xff" * 20 + _SOUND[44:], "warning", "is damaged"),
        ("a.glb", _SOUND.replace(b"JSON", b"json"), "warning", "is damaged"),
        ("a.glb", _SOUND[:4] + b"\x01" + _SOUND[5:], "warning", "not a model in glTF 2.0"),
        ("a.glb", glb(meshes=None), "info", "holds no mesh"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_model_that_cannot_show(lint, path, data, severity, says):
    report = lint({MANIFEST: manifest(assets=[path], entry={}, type="component-pack"), "setup.json": None, path: data})
    assert [seen for seen in report if seen.code != "asset-extension"] == [
        (MANIFEST, "file-content", severity, f'"{path}"')
    ]
    assert says in report.messages[-1]


@pytest.mark.parametrize(("size", "advice"), [((7500, 9450), "6501×8192"), ((8192, 8192), None)])
def test_a_picture_that_is_too_large_to_draw(lint, size, advice):
    deck = {"id": "a", "face": {"texturePath": "a.png"}}
    report = lint({MANIFEST: manifest(assets=["a.deck.json", "a.png"]), "a.deck.json": deck, "a.png": png(*size)})
    assert report == ([(MANIFEST, "large-picture", "info", '"a.png"')] if advice else [])
    assert all(f"Scale it down to {advice}" in message for message in report.messages)


@pytest.mark.parametrize("name", ["Thumbs.db", ".DS_Store"])
def test_a_hidden_file_among_the_media_counts_once_git_holds_it(tmp_path, name):
    commit_all(write_mod(tmp_path, {name: b"x"}))
    assert examine(write_mod(tmp_path, {f"media/{name}": b"x"})) == []
    commit_all(tmp_path)
    assert examine(tmp_path) == [(MANIFEST, "media-format", "warning", '"assets"')]
