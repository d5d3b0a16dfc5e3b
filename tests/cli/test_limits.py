"""Files past the stated limits, and files that are not what they seem. The rest of the mod is still checked."""

import json
import os
import sys

import pytest

from tests.support.mods import MANIFEST, check, codes, manifest, piece, setup, upon, write_mod

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits, links and pipes")
DATA = "data/a.json"
THE_REST = (MANIFEST, "version-not-semver")
# Processor time, so that a busy machine cannot fail a test. It only stops a run that would never end.
CAPPED = """import resource
resource.setrlimit(resource.RLIMIT_AS, [600 * 2**20] * 2)
resource.setrlimit(resource.RLIMIT_CPU, [60] * 2)
"""


def mod_with(root, files=None, assets=(DATA,)):
    (root / "data").mkdir(parents=True)
    return write_mod(root, {MANIFEST: manifest(version="one", assets=list(assets))} | (files or {}))


def others(root, prelude=""):
    """The findings besides the one that shows that checking went on."""
    findings = check(root, prelude=CAPPED + prelude)
    assert THE_REST in codes(findings)
    return [finding for finding in findings if finding["code"] != THE_REST[1]]


def assert_unreadable(findings, path, cause):
    assert codes(findings) == [(path, "unreadable-file")]
    assert cause in findings[0]["message"]


def test_a_file_of_64_mib_is_read(tmp_path):
    mod_with(tmp_path, {DATA: b'["' + b"x" * (64 * 2**20 - 5) + b'",]'})
    assert codes(others(tmp_path)) == [(DATA, "syntax")]


@pytest.mark.parametrize("path", [DATA, "setup.json"])
def test_a_larger_one_is_not(tmp_path, path):
    mod_with(tmp_path, {DATA: "{}"})
    os.truncate(tmp_path / path, 64 * 2**20 + 1)
    assert_unreadable(others(tmp_path), path, "64 MiB")


@pytest.mark.parametrize(("opener", "closer"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("depth", [256, 257, 1_000_000])
def test_nesting(tmp_path, opener, closer, depth):
    nest = opener * (depth - 1) + "0" + closer * (depth - 1)
    mod_with(tmp_path, {"setup.json": f'{{"sceneId": "a", "$schema": {nest}}}'}, assets=[])
    if depth > 256:
        assert_unreadable(others(tmp_path), "setup.json", "256 levels")
    else:
        assert others(tmp_path) == []


def test_too_many_files(tmp_path):
    mod_with(tmp_path, {"many/deeper/a.json": "{}"}, assets=["many/deeper/a.json"])
    for index in range(120_001):
        # A link costs far less than a file, and a file can take only so many.
        if index % 1000 == 0:
            (original := tmp_path / f"many/{index}").touch()
        else:
            os.link(original, f"{tmp_path}/many/{index}")
    assert_unreadable(others(tmp_path), MANIFEST, "120,000 files")


@pytest.mark.parametrize(
    "text", ["," * 2**21, '"' * 2**21, "{]" * 2**20, "[" + "a " * 2**20], ids=lambda text: text[:3]
)
def test_megabytes_of_faults(tmp_path, text):
    mod_with(tmp_path, {DATA: text})
    assert {code for _, code in codes(others(tmp_path))} in ({"syntax"}, {"unreadable-file"})


@pytest.mark.parametrize("path", [DATA, "setup.json"])
def test_a_named_pipe_is_not_waited_for(tmp_path, path):
    mod_with(tmp_path, {DATA: "{}", path: None})
    for pipe in (path, ".gitignore", "cover.png"):
        os.mkfifo(tmp_path / pipe)
    assert_unreadable(others(tmp_path), path, "not a regular file")


def test_link_loops(tmp_path):
    mod_with(tmp_path, assets=[DATA, "data/up/data/up/b.png"])
    (tmp_path / DATA).symlink_to("a.json")
    (tmp_path / "data/up").symlink_to("..")
    assert codes(others(tmp_path)) == [(MANIFEST, "unpublishable-file")] * 2


def test_no_permission(tmp_path):
    # Simulated, since no mode keeps root out.
    mod_with(tmp_path, {DATA: "{}"})
    refusal = "raise PermissionError(13, 'Permission denied')"
    assert_unreadable(others(tmp_path, upon("open", DATA, refusal)), DATA, "permission denied")
    assert others(tmp_path, upon("os.scandir", f"{tmp_path}/data", refusal)) == []


def test_a_file_that_vanishes_as_it_is_opened(tmp_path):
    mod_with(tmp_path, {DATA: "{}"})
    assert others(tmp_path, upon("open", DATA, "os.unlink(path)")) == []
    assert not (tmp_path / DATA).exists()


@pytest.mark.parametrize(
    "path",
    ["a\0.json", "\ud800.json", "\udc80.json", "x" * 5000 + ".json", "a/" * 3000 + "a.json"],
    ids=lambda path: ascii(path[:6]),
)
def test_a_path_that_no_file_can_have(tmp_path, path):
    keys = {"version": "one", "assets": [path], "coverImage": path, "entry": {"setup": path}}
    write_mod(tmp_path, {MANIFEST: json.dumps(manifest(**keys)), "setup.json": None})
    assert codes(others(tmp_path)) == [(MANIFEST, "missing-file")]


def test_a_file_whose_name_is_not_utf8(tmp_path):
    mod_with(tmp_path, {os.fsdecode(b"assets/caf\xe9.png"): b""}, assets=[])
    assert codes(others(tmp_path)) == [(MANIFEST, "undeclared-file")]


@pytest.mark.parametrize(
    "way_out", ["../secret/a.json", "{outside}/a.json", "door/a.json", "link.json", "..\\secret\\a.json"]
)
def test_nothing_outside_the_mod_is_read(tmp_path, way_out):
    path = way_out.format(outside=tmp_path / "secret")
    keys = {"assets": [path], "coverImage": path, "aiModels": [{"id": "a", "path": path, "sha256": "0"}]}
    files = {
        MANIFEST: manifest(version="one", **keys),
        "setup.json": setup(objects=[piece(boardImageUrl=path)]),
        "../secret/a.json": "{,",
    }
    root = write_mod(tmp_path / "mod", files)
    (root / "door").symlink_to("../secret")
    (root / "link.json").symlink_to("../secret/a.json")
    alarm = "'/secret' in os.path.realpath(path) and os._exit(9)"
    findings = others(root, upon("open", "", alarm) + upon("os.scandir", "", alarm))
    assert {code for _, code in codes(findings)} in ({"invalid-path"}, {"unpublishable-file"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({DATA: f"[{'1' * 300_000}x]"}, ["syntax"]),
        ({DATA: "{}", ".gitignore": "*a" * 8 + "b", "assets/" + "a" * 200: ""}, ["undeclared-file"]),
        ({DATA: "{}", "main.js": " else ".join(["if (k) { let k; api.getDeck(); }"] * 3000)}, ["missing-capability"]),
        (
            {DATA: "{}", "media/cover-thumb.svg": f'<?xml version="1.0"?><svg width="{"9" * 400}" height="1"/>'},
            ["media-format"],
        ),
    ],
    ids=["digits", "wildcards", "branches", "width"],
)
def test_input_that_a_naive_reader_chokes_on(tmp_path, files, expected):
    head = manifest(version="one", assets=[DATA], entry={"setup": "setup.json", "script": "main.js"})
    write_mod(tmp_path, {MANIFEST: head, "main.js": ""} | files)
    assert [code for _, code in codes(others(tmp_path))] == expected


def test_the_last_syntax_error_says_that_reading_stopped(tmp_path):
    mod_with(tmp_path, {DATA: "[" + "[0,]," * 12_000 + "0]"})
    *commas, last = (finding["message"] for finding in others(tmp_path))
    assert len(commas) == 10_000 and all("trailing comma" in message for message in commas)
    assert "the rest was not read" in last
