"""A ZIP or a folder in place of a link."""

import json
import struct
from unicodedata import normalize

import pytest

from diceytable_ls.page.picked import MOST_ENTRIES
from tests.support.mods import MANIFEST, manifest, png, setup
from tests.support.page_session import codes_in, listed, refusal, zipped

FILES = {
    MANIFEST: json.dumps(manifest(assets=["art/é.png", "art/lost.png"])).encode(),
    "setup.json": json.dumps(setup()).encode(),
    "art/é.png": png(),
}


def below(folder):
    return {folder + path: data for path, data in FILES.items()}


def zip_from_a_mac():
    """Its names are in UTF-8, without the flag that says so, and each file has a twin for its attributes."""
    names = {path.replace("é", "@@"): data for path, data in (below("mod/") | below("__MACOSX/mod/")).items()}
    return zipped(names).replace(b"/@@.", "/é.".encode())


@pytest.mark.parametrize(
    "picked",
    [
        below("mod/") | {"mod/.git/HEAD": b""},
        below("mod-main/mod-main/"),
        FILES,
        {"mod.zip": zipped(below("mod-main/"))},
        {"mod.zip": zipped(below("mod-main/mod-main/"))},
        {"mod.zip": zipped(below("games/mod/") | {"games/notes.txt": b""})},
        {"mod.zip": zipped(FILES | {"../outside.png": b""})},
        {"mod.zip": zipped({path.replace("/", "\\"): data for path, data in below("mod/").items()})},
        {"mod.zip": zip_from_a_mac()},
    ],
    ids=["clone", "unpacked", "loose", "zipped", "zipped again", "beside notes", "no top", "backslashes", "from a Mac"],
)
def test_the_forms_that_a_mod_comes_in(visit, picked):
    report = visit.check_files(picked)
    (mod,) = report.versions[0].mods
    errors = [finding for finding in listed(mod.findings) if finding.severity != "hint"]
    assert [(one.code, one.url) for one in errors] == [("missing-file", None)]
    assert errors[0].place.removeprefix("mod/") == f"{MANIFEST}, line 1"
    assert (report.versions[0].query, visit.github.log) == (None, [])
    assert "can block your next publish" in mod.risk


@pytest.mark.parametrize("in_manifest", ["NFC", "NFD"])
@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
def test_how_accents_are_encoded_proves_nothing(visit, in_manifest, on_disk):
    path = "peões/peão.png"
    files = {
        f"mod/{MANIFEST}": json.dumps(manifest(assets=[normalize(in_manifest, path)])).encode(),
        "mod/setup.json": FILES["setup.json"],
        f"mod/{normalize(on_disk, path)}": png(),
    }
    assert codes_in(visit.check_files(files).versions[0]) == ["unused-asset"]


@pytest.mark.parametrize(("clone", "warnings"), [({}, ["unpublishable-file"]), ({"mod/.git/HEAD": b""}, [])])
def test_a_folders_gitignore_counts_as_for_the_command_without_git(visit, clone, warnings):
    """A clone may hold an ignored file all the same."""
    files = below("mod/") | below("mod/dist/") | clone
    files |= {"mod/.gitignore": b"dist/\n*.bak\nlost.png", "mod/art/lost.png": png(), "mod/assets/old.bak": b"Old"}
    (mod,) = visit.check_files(files).versions[0].mods
    assert [one.code for one in listed(mod.findings) if one.severity != "hint"] == warnings


def test_each_of_several_mods_is_reported(visit):
    clean = {"all/b/" + MANIFEST: json.dumps(manifest(name="Boats")).encode(), "all/b/setup.json": FILES["setup.json"]}
    version = visit.check_files(below("all/a/") | clean).versions[0]
    assert [(mod.name, mod.verdict.tone) for mod in version.mods] == [
        ("Lanterns, in a/", "error"),
        ("Boats, in b/", "clean"),
    ]
    assert (version.verdict.tone, codes_in(version).count("missing-file")) == ("error", 1)


def with_field(data, offset, form, value):
    """The ZIP with another value in the first entry of its list."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        FILES[MANIFEST],
        zipped(FILES)[:-30],
        zipped(FILES)[:60] + bytes(20) + zipped(FILES)[80:],
        with_field(zipped(FILES), 8, "<H", 1),
        with_field(zipped(FILES), 10, "<H", 9),
    ],
    ids=["empty", "no ZIP", "cut short", "damaged inside", "with a password", "unknown compression"],
)
def test_a_damaged_zip_is_no_finding(visit, data):
    assert "Download the ZIP again" in refusal(visit.check_files, {"mod.zip": data})


def test_the_limits(visit):
    assert "more than 2.0 GB" in refusal(visit.check_files, {"a.zip": with_field(zipped(FILES), 24, "<I", 2**31)})
    many = dict.fromkeys(map(str, range(MOST_ENTRIES + 1)), b"")
    assert "more than 50,000 files" in refusal(visit.check_files, many)


@pytest.mark.parametrize("picked", [{}, {"photos/a.png": png()}, {"a.zip": zipped({})}])
def test_no_mod(visit, picked):
    assert "No mod found" in refusal(visit.check_files, picked)
