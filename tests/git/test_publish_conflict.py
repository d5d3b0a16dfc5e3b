"""The rule publish-conflict, in repositories that are published as the platform does it."""

import pytest

from tests.support.findings import examine
from tests.support.git import commit_all, git
from tests.support.mods import (
    MANIFEST,
    check,
    manifest,
    minified,
    piece,
    png,
    pretty,
    run,
    setup,
    snapshot,
    write_files,
)
from tests.support.platform import Platform, commit_files

META = "pawn.meta.json"


def scene(x):
    return {"setup.json": minified(setup(objects=[piece() | {"position": {"x": x, "y": 0, "z": 0}}]))}


def head(**keys):
    return {MANIFEST: manifest(assets=["board.png", "pawn.glb", META], **keys)}


PUBLISHED = head() | scene(0) | {"board.png": png(), "pawn.glb": b"glTF", META: {}, "README.md": "Lanterns\n"}


@pytest.fixture
def platform(tmp_path):
    return Platform(tmp_path / "github", PUBLISHED)


@pytest.fixture
def stuck(platform):
    platform.upload(scene(1))
    platform.save(scene(2))
    return platform


def found(root, *options):
    """The file and the level of each publish-conflict."""
    return [(one["path"], one["severity"]) for one in check(root, *options) if one["code"] == "publish-conflict"]


def fixes(root):
    report = examine(root)
    return [
        fix for seen, its in zip(report, report.fixes, strict=True) if seen.code == "publish-conflict" for fix in its
    ]


WARNING, INFO = [("setup.json", "warning")], [("setup.json", "info")]


def test_an_info_while_git_can_merge_and_then_a_warning(platform):
    platform.save(head(name="Lantern Race"))
    assert found(platform.root) == []
    platform.upload(scene(1))
    assert found(platform.root) == INFO
    assert platform.publish()
    # The branch wip still lacks the edit.
    assert found(platform.root) == INFO
    platform.save(scene(2))
    assert found(platform.root) == WARNING
    assert not platform.publish()


def test_other_files_count_only_once_they_conflict(platform):
    platform.upload({"README.md": "By hand\n", "board.png": png(9, 9), ".github/workflows/check.yml": "on: push\n"})
    assert found(platform.root) == []
    platform.save({"README.md": "Drafted\n", "board.png": png(7, 7)})
    (finding,) = (one for one in check(platform.root) if one["code"] == "publish-conflict")
    assert (finding["path"], finding["severity"]) == (MANIFEST, "warning")
    assert '"README.md" and "board.png"' in finding["message"]
    assert fixes(platform.root) == []


def test_an_ignored_file_hides_no_other(stuck):
    write_files(stuck.root, {".diceytable-ls.toml": 'ignore = ["setup.json"]'})
    assert found(stuck.root) == []
    assert found(write_files(stuck.root, head(name="By hand"))) == [(MANIFEST, "info")]


def test_an_unstaged_picture_counts(platform):
    platform.save({"board.png": png(7, 7)})
    assert found(write_files(platform.root, {"board.png": png(9, 9)})) == [(MANIFEST, "warning")]
    assert found(write_files(platform.root, {"board.png": png(7, 7)})) == []


def test_nothing_on_wip(stuck):
    assert found(stuck.root, "--rev", "wip") == []
    with stuck.on_wip():
        commit_files(stuck.root, scene(3))
        assert found(write_files(stuck.root, scene(4))) == []
        assert found(stuck.root, "--rev", "main") == WARNING
        git(stuck.root, "checkout", ".")


def test_nothing_where_wip_was_never_merged(tmp_path):
    root = commit_all(write_files(tmp_path, PUBLISHED))
    git(root, "checkout", "-b", "feature")
    commit_files(root, {"README.md": "More\n"})
    git(root, "checkout", "-")
    git(root, "merge", "--no-ff", "--no-edit", "feature")
    git(root, "checkout", "-b", "wip")
    commit_files(root, scene(2))
    git(root, "checkout", "-")
    commit_files(root, scene(1))
    assert found(root) == []


def test_the_newer_of_a_local_and_a_fetched_wip_counts(platform, tmp_path):
    clone = write_files(platform.clone(tmp_path / "clone", "--origin=github"), scene(1))
    git(clone, "branch", "wip", "github/wip")
    platform.save(scene(2))
    assert found(clone) == INFO
    git(clone, "fetch")
    assert found(clone) == WARNING
    git(clone, "branch", "--force", "wip", "github/wip")
    git(clone, "update-ref", "refs/remotes/github/wip", "wip~")
    assert found(clone) == WARNING


def test_the_index_and_a_commit_are_judged_by_what_they_hold(stuck):
    root = write_files(stuck.root, scene(0))
    assert [found(root), found(root, "--staged"), found(root, "--rev", "HEAD~")] == [[], WARNING, []]
    git(root, "add", "-A")
    assert [found(root, "--staged"), found(root, "--rev", "HEAD")] == [[], WARNING]


def test_a_mod_in_a_folder_of_the_repository(tmp_path):
    def below(folder, files):
        return {f"{folder}/{path}": content for path, content in files.items()}

    platform = Platform(tmp_path, below("a", PUBLISHED) | below("b", PUBLISHED))
    platform.upload(below("b", scene(1)))
    platform.save(below("a", scene(2)) | below("b", scene(2)))
    assert found(tmp_path) == found(tmp_path, "--rev", "main") == [("b/setup.json", "warning")]


def test_a_merge_that_is_under_way_counts_as_made(stuck):
    git(stuck.root, "merge", "wip", check=False)
    git(write_files(stuck.root, scene(2)), "add", "-A")
    assert found(stuck.root) == found(stuck.root, "--staged") == []


def test_no_merge_driver_hides_the_conflict_or_runs_and_nothing_is_written(platform):
    platform.upload({".gitattributes": "*.json merge=mine\n"} | scene(1))
    platform.save(scene(2))
    git(platform.root, "config", "merge.mine.driver", "touch ran")
    before = snapshot(platform.root)
    assert found(platform.root) == WARNING
    assert snapshot(platform.root) == before
    assert run(platform.root, "setup-git").returncode == 0
    assert found(platform.root) == WARNING


def test_a_checkouts_line_ends_are_no_edit(platform, tmp_path):
    platform.save(head(name="Lantern Race") | {"README.md": "Drafted\n"})
    clone = platform.clone(tmp_path / "clone", "--no-checkout", "--config=core.autocrlf=true")
    git(clone, "-c", "core.autocrlf=true", "checkout", "main")
    checked_out = (clone / MANIFEST).read_bytes().decode()
    assert "\r\n" in checked_out
    assert found(clone) == []
    write_files(clone, {MANIFEST: checked_out.replace("<1.0", "<2.0")})
    assert found(clone) == [(MANIFEST, "info")]
    assert [fix.texts for fix in fixes(clone)] == [{MANIFEST: checked_out}]


@pytest.mark.parametrize("options", [["--depth=1"], ["--depth=1", "--no-single-branch"]])
def test_a_shallow_clone_is_silent(stuck, tmp_path, options):
    assert found(stuck.clone(tmp_path / "clone", *options)) == []


def test_what_a_partial_clone_lacks_is_not_fetched_and_proves_no_conflict(stuck, tmp_path):
    git(stuck.root, "config", "uploadpack.allowFilter", "true")
    clone = stuck.clone(tmp_path / "clone", "--filter=blob:none")
    before = snapshot(clone)
    assert found(clone) == INFO
    assert snapshot(clone) == before


def test_one_fix_puts_every_file_back_and_the_publish_goes_through(stuck):
    stuck.upload(head(name="By hand") | {META: None})
    assert found(stuck.root) == WARNING
    (fix,) = fixes(stuck.root)
    assert not fix.safe
    assert fix.texts == {MANIFEST: pretty(PUBLISHED[MANIFEST]), META: "{}"} | scene(0)
    stuck.upload(fix.texts)
    assert found(stuck.root) == []
    assert stuck.publish()


def test_no_fix_puts_back_a_manifest_whose_model_has_been_renamed(stuck):
    assert run(stuck.root, "mv", "pawn.glb", "runner.glb").returncode == 0
    (finding,) = (one for one in check(stuck.root) if one["code"] == "publish-conflict")
    assert finding["message"].endswith('renamed or deleted too: "pawn.glb".')
    assert fixes(stuck.root) == []


def test_the_fix_brings_back_a_renamed_script(platform):
    platform.save(head(entry={"setup": "setup.json", "script": "main.js"}) | {"main.js": "// Rules\n"})
    assert platform.publish()
    assert run(platform.root, "mv", "main.js", "rules.js").returncode == 0
    (fix,) = fixes(platform.root)
    assert fix.texts["main.js"] == "// Rules\n"


def test_it_names_no_subject_where_it_shows_in_a_decks_file(platform):
    platform.save({"lamps.deck.json": {"name": "Lamps"}, MANIFEST: manifest(assets=["lamps.deck.json"])})
    assert platform.publish()
    platform.upload({"lamps.deck.json": {"name": "Lights"}})
    (finding,) = (one for one in check(platform.root) if one["code"] == "publish-conflict")
    assert (finding["path"], finding.get("subject")) == ("lamps.deck.json", None)


def test_it_is_no_reason_to_refuse_a_fix(platform):
    platform.save(head(compatibility={"engine": "^0.1"}))
    platform.publish()
    platform.save(head(compatibility={"engine": "*"}))
    write_files(platform.root, {".diceytable-ls.toml": '[rules]\npublish-conflict = "error"'})
    assert found(platform.root, "--fix") == [(MANIFEST, "error")]
    assert ">=0.1 <1.0" in (platform.root / MANIFEST).read_text()


def test_the_guides_way_out_with_only_githubs_site(stuck):
    stuck.upload({"new.png": png(1, 1), "board.png": png(2, 2)})
    stuck.save({"new.png": png(3, 3), "board.png": png(4, 4)})
    assert not stuck.publish()
    # The newest merge in the list of commits, and the second of its two parents.
    published = git(stuck.root, "log", "--merges", "-1", "--format=%P").split()[1]
    git(stuck.root, "checkout", published, "--", "setup.json", "board.png")
    stuck.upload({"new.png": None})
    # Publishing may save the draft once more.
    stuck.save(scene(5))
    assert stuck.publish()
    assert git(stuck.root, "diff", "main", "wip") == ""
