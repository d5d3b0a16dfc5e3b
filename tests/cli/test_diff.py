"""The diff command, on two files and on a mod in real git."""

import hashlib
import json
import os
import re
import shutil

import pytest

from tests.compare.repositories import Clone
from tests.compare.versions import at
from tests.support.mods import MANIFEST, manifest, minified, pretty, run, setup, write_files

LEGACY = "gametable.mod.json"


def board(x=0.5, label="White rook"):
    return setup(objects=[{"id": "r", "label": label, "position": at(x, 0, 1)}])


def test_two_files_as_json(tmp_path):
    write_files(tmp_path, {"old": minified(board()), "new/setup.json": board(0.75)})
    result = run(tmp_path, "diff", "--format", "json", "old", "./new/setup.json")
    change = {"kind": "changed", "name": "White rook", "pointer": "/objects/0/position/x", "old": 0.5, "new": 0.75}
    assert json.loads(result.stdout) == {"version": 1, "changes": [{"path": "new/setup.json"} | change]}
    assert result.returncode == 1


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_how_a_file_is_saved_is_no_change(tmp_path, codec):
    saved = pretty(board(label="Tour é"), "\t").replace("\n", "\r\n").replace("0.5", "5E-1").encode(codec)
    result = run(write_files(tmp_path, {"a": minified(board(label="Tour é")), "b": saved}), "diff", "a", "b")
    assert (result.returncode, result.stdout) == (0, "No changes in 'b' since a\n")


def test_json_output_is_json_whatever_the_values(tmp_path):
    write_files(tmp_path, {"a": '{"n":1,"s":""}', "b": r'{"n":1e999,"s":"\ud800 ##[x] Infinity"}'})
    output = run(tmp_path, "diff", "--format", "json", "a", "b").stdout
    changes = json.loads(output, parse_constant=pytest.fail)["changes"]
    assert [change["new"] for change in changes] == [None, "\ud800 ##[x] Infinity"]
    assert "##[" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["good", "comma"], '"comma" is not valid JSON. Line 1, column 7: JSON allows no trailing comma'),
        (["deep", "good"], '"deep" nests more than 256 levels deep.'),
        (["good", "gone"], '"gone" cannot be read'),
        (["good", "folder"], '"folder" cannot be read'),
        (["--rev", "HEAD", "good", "good"], "give two JSON files, or one path"),
        (["good"], "no mod found"),
        (["HEAD~1"], '"HEAD~1" does not exist'),
        (["old.json", "new.json"], '"old.json" cannot be read: it does not exist.'),
        (["folder"], '"folder" cannot be compared with "HEAD": the folder is not in a git repository'),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, message):
    write_files(tmp_path, {"good": "{}", "comma": '{"a":1,}', "deep": "[" * 999 + "]" * 999, f"folder/{MANIFEST}": {}})
    result = run(tmp_path, "diff", *arguments, env={"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)})
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def manifests(*assets, entry_setup="setup.json"):
    text = pretty(manifest(assets=list(assets), entry={"setup": entry_setup, "script": "main.js"}))
    return {MANIFEST: text, LEGACY: text}


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path)
    assets = {"old.png": bytes(500_000), "sky.hdr": bytes(3_000_000)}
    others = {"setup.json": board(), "main.js": "one();\ntwo();\n", ".gitignore": "ignored.png"}
    clone.commit(manifests(*assets) | assets | others)
    return clone


def test_a_whole_mod_against_the_last_commit(clone):
    (clone.root / "old.png").unlink()
    added = {"a.glb": bytes(700_000), "b.glb": bytes(700_000), "c é.glb": bytes(700_000)}
    edited = {"setup.json": board(0.75), "main.js": "one();\nthree();\n", "sky.hdr": bytes(2_999_999) + b"x"}
    noise = dict.fromkeys(["README.md", "ignored.png", "thumbnails/a.png", "a.glb.link.json"], "x")
    clone.write(manifests(*added, "sky.hdr") | added | edited | noise)
    result = clone.run("diff")
    assert result.stdout.splitlines() == [
        "Changes in 'Lanterns' since HEAD",
        "3 assets added, 1 removed, 1 changed, download 3.5 to 5.1 MB.",
        "",
        f"In {MANIFEST}",
        "  - 3 assets added: a.glb, b.glb, c é.glb",
        "  - 1 asset removed: old.png",
        "",
        "In setup.json",
        "  - White rook moved from (0.5, 0, 1) to (0.75, 0, 1)",
        "",
        "Files",
        "  - a.glb added (700.0 KB)",
        "  - b.glb added (700.0 KB)",
        "  - c é.glb added (700.0 KB)",
        "  - old.png removed (500.0 KB)",
        "  - main.js changed (14 to 16 bytes)",
        "    | @@ -1,2 +1,2 @@",
        "    |  one();",
        "    | -two();",
        "    | +three();",
        "  - sky.hdr changed (3.0 MB)",
    ]
    assert result.returncode == 1
    change = {"path": "old.png", "kind": "removed", "name": None, "pointer": "", "old": {"bytes": 500_000}, "new": None}
    assert change in json.loads(clone.run("diff", "--format", "json").stdout)["changes"]


def test_a_renamed_screenshot_is_neither_added_nor_removed(clone):
    def showing(path):
        return {MANIFEST: manifest(screenshots=[{"path": path, "caption": "The board"}])}

    clone.commit(showing("media/one.png") | {"media/one.png": "picture"})
    clone.git("mv", "media/one.png", "media/board.png")
    clone.write(showing("media/board.png"))
    assert [line for line in clone.run("diff").stdout.splitlines() if line.startswith("  - ")] == [
        "  - 1 path updated for moved files",
        "  - media/one.png moved to media/board.png",
    ]


def test_a_moved_file_is_told_once(clone):
    twins = {"a/one.png": "same", "a/two.png": "same"}
    clone.commit(manifests(*twins, "sky.hdr") | twins | {"setup.json": board() | {"sky": "sky.hdr"}})
    clone.git("mv", "a", "b")
    clone.git("mv", "sky.hdr", "night.hdr")
    clone.write(manifests("b/one.png", "b/two.png", "new.png", "night.hdr") | {"new.png": "else"})
    clone.write({"setup.json": board() | {"sky": "night.hdr"}})
    assert clone.run("diff").stdout.splitlines()[1:] == [
        "1 asset added, 3 moved.",
        "",
        f"In {MANIFEST}",
        "  - 1 asset added: new.png",
        "  - 3 paths updated for moved files",
        "",
        "In setup.json",
        "  - 1 path updated for moved files",
        "",
        "Files",
        "  - new.png added (4 bytes)",
        "  - a/one.png moved to b/one.png",
        "  - a/two.png moved to b/two.png",
        "  - sky.hdr moved to night.hdr",
    ]
    changes = json.loads(clone.run("diff", "--format", "json").stdout)["changes"]
    assert [
        (change["path"], change["kind"], change.get("movedTo"), change.get("movedFrom")) for change in changes[-2:]
    ] == [
        ("sky.hdr", "removed", "night.hdr", None),
        ("night.hdr", "added", None, "sky.hdr"),
    ]
    assert sum(change["pointer"].startswith(("/assets/", "/sky")) for change in changes) == 8


def test_against_any_commit_and_from_any_folder(clone):
    clone.commit({"setup.json": board(0.75), "models/a.glb": "glTF"})
    assert clone.changes() == []
    assert clone.changes("--rev", "HEAD~", folder="models") == [
        ("../setup.json", "changed", "/objects/0/position/x"),
        ("a.glb", "added", ""),
    ]
    result = clone.run("diff", "--rev=--output=x")
    assert (result.returncode, result.stdout) == (2, "")
    assert "there is no such commit" in result.stderr


def test_what_only_git_or_the_checkout_changed_is_no_change(clone):
    clone.git("config", "core.autocrlf", "true")
    (clone.root / "main.js").unlink()
    clone.git("checkout", "main.js")
    assert "\r\n" in clone.text("main.js")
    clone.git("rm", "--cached", "--quiet", "old.png")
    clone.write({"setup.json": pretty(board())})
    assert clone.changes() == []


def test_no_hook_and_no_filter_runs(clone):
    clone.write({".git/hooks/post-index-change": "#!/bin/sh\ntouch hooked", ".gitattributes": "* filter=mine"})
    (clone.root / ".git/hooks/post-index-change").chmod(0o755)
    clone.git("config", "filter.mine.clean", "touch filtered; cat")
    # Git now has to read the file to know that it is unchanged.
    os.utime(clone.root / "main.js", (1, 1))
    assert clone.changes() == []
    assert not (clone.root / "hooked").exists() and not (clone.root / "filtered").exists()


def test_a_file_in_git_lfs_is_compared_by_its_checksum(clone):
    digest = hashlib.sha256(b"picture").hexdigest()
    clone.commit({"old.png": f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 7\n"})
    clone.write({"old.png": b"picture"})
    assert clone.changes() == []
    clone.write({"old.png": b"another"})
    assert clone.changes() == [("old.png", "changed", "")]


def test_a_setup_is_followed_to_its_new_name(clone):
    clone.git("mv", "setup.json", "scene.json")
    clone.write(manifests("old.png", "sky.hdr", entry_setup="scene.json") | {"scene.json": board(2)})
    assert clone.changes() == [
        (MANIFEST, "changed", "/entry/setup"),
        ("scene.json", "changed", "/objects/0/position/x"),
        ("setup.json", "removed", ""),
        ("scene.json", "added", ""),
    ]
    assert "setup.json moved to scene.json" in clone.run("diff").stdout


def test_a_new_setup_is_compared_with_the_one_that_it_takes_over_from(clone):
    clone.write(manifests("old.png", "sky.hdr", entry_setup="scene.json") | {"scene.json": board(2)})
    assert clone.changes() == [
        (MANIFEST, "changed", "/entry/setup"),
        ("scene.json", "changed", "/objects/0/position/x"),
        ("scene.json", "added", ""),
    ]


def lines_of_data(first):
    return pretty([first, *range(1, 50)])


RENAMED_AND_EDITED = {
    "as git sees it": ("a.json", lines_of_data(0), "b.json", lines_of_data(99), "[0] changed from 0 to 99"),
    "by its id": ("a.deck.json", {"id": "d", "name": "A"}, "b.deck.json", {"id": "d", "name": "B"}, '"A" to "B"'),
    "by its name": ("a/data.json", {"n": 1}, "b/data.json", {"n": 2}, "n changed from 1 to 2"),
    "with its model": ("pawn.meta.json", {"mass": 1}, "king.meta.json", {"mass": 2}, "mass changed from 1 to 2"),
}


@pytest.mark.parametrize("case", RENAMED_AND_EDITED)
def test_a_json_file_that_was_renamed_and_edited_shows_its_changes(clone, case):
    old_path, old, new_path, new, change = RENAMED_AND_EDITED[case]
    clone.commit(manifests(old_path, "pawn.glb") | {old_path: old, "pawn.glb": "glTF"})
    (clone.root / old_path).unlink()
    (clone.root / "pawn.glb").rename(clone.root / "king.glb")
    clone.write(manifests(new_path, "king.glb") | {new_path: new})
    reports = [] if case == "as git sees it" else [clone.run("diff").stdout]
    clone.commit()
    reports += [clone.run("diff", "--rev", revision).stdout for revision in ("HEAD~", "HEAD~..HEAD")]
    for report in reports:
        assert change in report and f"{old_path} moved to {new_path}" in report
        assert "added" not in report and "removed" not in report


def test_a_picture_that_is_only_much_like_a_removed_one_is_new(clone):
    (clone.root / "old.png").unlink()
    clone.commit({"new.png": bytes(500_001)})
    assert clone.changes("--rev", "HEAD~..") == [("new.png", "added", ""), ("old.png", "removed", "")]


def test_a_script_that_cannot_be_read_is_not_shown_as_emptied(clone, tmp_path_factory):
    elsewhere = write_files(tmp_path_factory.mktemp("elsewhere"), {"main.js": "three();"})
    (clone.root / "main.js").unlink()
    (clone.root / "main.js").symlink_to(elsewhere / "main.js")
    result = clone.run("diff")
    assert result.returncode == 2 and '"main.js" cannot be read' in result.stderr
    assert "one();" not in result.stdout


def test_two_commits_are_compared_whatever_is_saved(clone):
    clone.diverge({"main.js": "ours();"}, {"setup.json": board(0.75), f"new/{MANIFEST}": manifest(entry={})})
    (clone.root / MANIFEST).unlink()
    (clone.root / LEGACY).unlink()
    published = [("setup.json", "changed", "/objects/0/position/x"), (f"new/{MANIFEST}", "added", "")]
    assert clone.changes("--rev", "main~..wip") == clone.changes("--rev", "...wip") == published
    assert clone.changes("--rev", "main..wip") == [published[0], ("main.js", "changed", ""), published[1]]
    assert clone.changes("--rev", "main..wip", "new") == published[1:]
    assert clone.changes("--rev", "wip..", "main.js")[1:] == [("main.js", "changed", "")]
    assert clone.run("diff", "--rev", "wip..wip", "main.js").stdout == "No changes in 'Lanterns' from wip to wip\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["main..nowhere"], "there is no such commit"),
        (["nowhere...main"], "there is no such commit"),
        (["main..main", "typo"], "neither commit has a mod there"),
    ],
)
def test_a_bad_range_is_named(clone, arguments, message):
    result = clone.run("diff", "--rev", *arguments)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_a_copy_of_the_manifest_that_goes_its_own_way_is_reported(clone):
    clone.write({LEGACY: clone.text(LEGACY).replace("Lanterns", "Lamps")})
    assert clone.changes() == [(LEGACY, "changed", "/name")]


def test_mods_that_are_new_or_gone(tmp_path):
    clone = Clone(tmp_path)
    clone.commit({f"{name}/{MANIFEST}": manifest(entry={}) for name in ("gone", "same")})
    shutil.rmtree(tmp_path / "gone")
    clone.write({f"new [1]/{MANIFEST}": manifest(), "new [1]/setup.json": board()})
    assert clone.changes() == [
        (f"gone/{MANIFEST}", "removed", ""),
        (f"new [1]/{MANIFEST}", "added", ""),
        ("new [1]/setup.json", "added", ""),
    ]
    assert clone.changes("same") == []


def test_a_mod_that_git_ignores_is_not_called_unchanged(clone):
    clone.write({".gitignore": "draft/", f"draft/{MANIFEST}": manifest()})
    result = clone.run("diff", "draft")
    assert (result.returncode, result.stdout) == (2, "")
    assert "git ignores the mod's folder" in result.stderr


def test_a_broken_version_is_named_and_the_rest_is_still_compared(clone):
    clone.commit({"setup.json": '{"objects":'})
    clone.write({"setup.json": board(), "new.png": "x"})
    result = clone.run("diff")
    assert result.returncode == 2
    assert '"setup.json" in HEAD is not valid JSON. Line 1' in result.stderr
    assert "new.png added" in result.stdout
    assert "setup.json changed" in result.stdout


def test_a_mods_text_stays_text(clone):
    hostile = "::error::` <img src=x> [a](b) @someone \x1b[2J ##[x]\n# heading"
    scripts = [{"id": "s", "name": hostile, "source": "::error::x\n```\n<img src=x>\n"}]
    clone.commit({"setup.json": board(label=hostile) | {"scripts": [scripts[0] | {"source": "::error::x\n"}]}})
    clone.write({"setup.json": board(1, hostile) | {"scripts": scripts, hostile: hostile}})
    text, markdown = (clone.run("diff", "--format", name).stdout for name in ("text", "markdown"))
    for output in (text, markdown):
        assert not re.search(r"^\s*::|\x1b|##\[", output, re.MULTILINE)
    assert "  ````diff\n" in markdown
    prose = re.sub(r"(`+).+?(?<!`)\1(?!`)", "", markdown, flags=re.DOTALL)
    assert "moved from (0.5, 0, 1) to (1, 0, 1)" in prose
    assert not re.search(r"<|\[|@|heading", prose)


def test_git_is_shown_a_file_as_it_is_if_expanding_would_make_it_huge(tmp_path):
    deep = "[" * 250 + "0," * 140_000 + "0" + "]" * 250
    result = run(write_files(tmp_path, {"deep": deep}), "diff", "--textconv", "deep")
    assert (result.returncode, len(result.stdout)) == (0, len(deep))
