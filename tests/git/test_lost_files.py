"""Files that were moved behind our back, or whose entry is mistyped."""

import json
import shutil

import pytest

from tests.support.findings import examine
from tests.support.git import git
from tests.support.mods import MANIFEST, check, codes, manifest, png, snapshot, write_files

PATHS = ("art/a/1.png", "art/b/1.png", "art/pawn.glb")
SIDECAR = {"art/pawn.meta.json": {"friction": 1}}


def texts_with(root, old, new):
    return {path: (root / path).read_text().replace(old, new) for path in (MANIFEST, "setup.json")}


def test_fix_follows_git_mv(committed):
    root = committed(*PATHS, files=SIDECAR)
    expected = texts_with(root, "art/", "pictures/")
    git(root, "mv", "art", "pictures")
    assert codes(check(root)) == [(MANIFEST, "missing-file")] * 4
    assert check(root, "--fix") == []
    assert {path: (root / path).read_text() for path in expected} == expected


def test_fix_follows_the_setup_and_what_it_loads(committed):
    root = committed(*PATHS)
    git(root, "mv", "art", "pictures")
    git(root, "mv", "setup.json", "scene.json")
    assert check(root, "--fix") == []
    assert "pictures/pawn.glb" in (root / "scene.json").read_text()


@pytest.mark.parametrize("doubt", ["changed", "copied", "not staged", "not declarable"])
def test_fix_follows_no_rename_that_is_in_doubt(committed, doubt):
    root = committed("a.png")
    new = root / ("thumbnails/b.png" if doubt == "not declarable" else "b.png")
    new.parent.mkdir(exist_ok=True)
    (root / "a.png").rename(new)
    if doubt == "changed":
        new.write_bytes(new.read_bytes() + b"!")
    if doubt == "copied":
        shutil.copy(new, root / "c.png")
    if doubt != "not staged":
        git(root, "add", "-A")
    before = snapshot(root)
    assert (MANIFEST, "missing-file") in codes(check(root, "--fix"))
    assert snapshot(root) == before


@pytest.mark.parametrize("new", ["pictures", "pictures/art", "x/y"])
def test_one_quick_fix_follows_a_folder_that_a_file_manager_moved(committed, new):
    root = committed(*PATHS, files=SIDECAR)
    expected = texts_with(root, "art/", f"{new}/")
    (root / new).parent.mkdir(exist_ok=True)
    (root / "art").rename(root / new)
    report = examine(root)
    assert [seen.code for seen in report] == ["missing-file"] * 4 and report.fixed == {}
    for fix, *_ in report.fixes:
        assert (fix.title, fix.texts) == (f'Change all 4 paths in "art/" to "{new}/"', expected)


def test_the_fix_to_the_nearest_file_takes_the_sidecars_entry_along(committed):
    root = committed("pawn.glb", files={"pawn.meta.json": {}})
    for ending in ("glb", "meta.json"):
        (root / f"pawn.{ending}").rename(root / f"pawns.{ending}")
    assert examine(root).fixes[0][0].value(MANIFEST)["assets"] == ["pawns.glb", "pawns.meta.json"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("art/river-1.pn", ["missing-file"]),
        ("art/rivr-1.png", ["missing-file"]),
        ("ar/river-1.png", ["missing-file"]),
        ("art/river-2.png", ["missing-file", "undeclared-asset"]),
        ("art/table-1.png", ["missing-file", "undeclared-asset"]),
    ],
)
def test_a_typo_in_assets_is_one_finding(committed, entry, expected):
    root = committed("art/river-1.png")
    write_files(root, {MANIFEST: json.loads((root / MANIFEST).read_text()) | {"assets": [entry]}})
    report = examine(root)
    assert [seen.code for seen in report] == expected
    assert len(expected) == 2 or report.fixes[0][0].value(MANIFEST)["assets"] == ["art/river-1.png"]


def test_a_typo_in_the_only_use_is_one_finding(committed):
    root = committed("art/river.png")
    write_files(root, {"setup.json": (root / "setup.json").read_text().replace("river", "rivr")})
    assert [seen.code for seen in examine(root)] == ["undeclared-asset"]


@pytest.mark.parametrize(("key", "path"), [("setup", "scenes/main.json"), ("script", "code/main.js")])
def test_a_missing_entry_file_can_be_created(tmp_path, key, path):
    head = manifest(entry={key: path}, capabilities={"allowed": ["log"]})
    report = examine(write_files(tmp_path, {MANIFEST: head}))
    ((fix,),) = report.fixes
    assert (fix.title, fix.safe) == (f'Create "{path}"', False)
    assert examine(write_files(tmp_path, fix.texts)) == []


def test_a_credit_follows_a_rename_but_not_a_guess(committed):
    root = committed("a.png")
    credited = json.loads((root / MANIFEST).read_text()) | {"credits": [{"id": "art", "paths": ["a.png"]}]}
    write_files(root, {MANIFEST: credited})
    content = (root / "a.png").read_bytes()
    (root / "a.png").unlink()
    write_files(root, {"aa.png": content + b"!"})
    assert examine(root).fixes[0][0].value(MANIFEST)["credits"][0]["paths"] == ["a.png"]
    write_files(root, {"aa.png": content})
    assert examine(root).fixes[0][0].value(MANIFEST)["credits"][0]["paths"] == ["aa.png"]


def test_what_a_rename_leaves_behind_is_still_reported_after_the_fix(committed):
    root = committed("pawn.glb", files={"pawn.meta.json": {}, "main.js": 'const model = "pawn.glb";'})
    head = json.loads((root / MANIFEST).read_text())
    write_files(root, {MANIFEST: head | {"entry": {"setup": "setup.json", "script": "main.js"}}})
    git(root, "mv", "pawn.glb", "rook.glb")
    sidecar, script = check(root, "--fix")
    assert (sidecar["code"], sidecar["severity"]) == ("orphan-sidecar", "warning")
    assert 'to "rook.meta.json"' in sidecar["message"]
    assert (script["path"], script["code"], script["severity"]) == ("main.js", "missing-file", "hint")


def test_a_file_that_was_deleted_is_not_taken_for_its_old_twin(committed):
    root = committed("a.png", files={"twin.png": png() + b"a.png"})
    git(root, "rm", "-q", "a.png")
    assert [one["fixable"] for one in check(root) if one["code"] == "missing-file"] == [False]


def test_fix_does_not_guess_which_of_two_equal_files_was_renamed(committed):
    root = committed("a.png", "b.png", files=dict.fromkeys(["a.png", "b.png"], png()))
    git(root, "mv", "a.png", "c.png")
    git(root, "rm", "-q", "b.png")
    before = snapshot(root)
    assert (MANIFEST, "missing-file") in codes(check(root, "--fix"))
    assert snapshot(root) == before
