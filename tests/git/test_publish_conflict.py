"""The rule publish-conflict, in repositories that are published as the platform does it."""

import re
import shlex

import pytest

from diceytable_ls.game.publish_risk import danger_to_publish
from diceytable_ls.lint.not_checked import not_checked
from tests.support.findings import examine, load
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
CANNOT_MERGE = "Git cannot merge your next publish into this version of the mod."


def scene(x, **metadata):
    pawn = piece(**{"customModelAssetId": "pawn.glb"} | metadata) | {"position": {"x": x, "y": 0, "z": 0}}
    return {"setup.json": minified(setup(objects=[pawn]))}


def head(**keys):
    return {MANIFEST: manifest(**{"assets": ["board.png", "pawn.glb", META]} | keys)}


PUBLISHED = head() | scene(0) | {"board.png": png(), "pawn.glb": b"glTF\2\0\0\0", META: {}, "README.md": "Lanterns\n"}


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


def message(root):
    (finding,) = (one for one in check(root) if one["code"] == "publish-conflict")
    return finding["message"]


def named_in(advice):
    """The files that a message says to put back or to delete."""
    return set(re.findall('"([^"]+)"', re.search(r", (?:put|delete) .*, and make the change", advice)[0]))


def errors(root, *options):
    return [one["message"] for one in check(root, *options) if one["severity"] == "error"]


def follow(platform):
    """Runs the command that `check` prints, and commits plainly. Gives the files that this has changed."""
    advice = message(platform.root)
    git(platform.root, *shlex.split(re.search("`git (restore .*)`", run(platform.root, "check").stdout)[1]))
    git(platform.root, "commit", "-qm", "Go back")
    changed = set(git(platform.root, "diff", "--name-only", "--no-renames", "-z", "HEAD~").split("\0")[:-1])
    assert changed == named_in(advice)
    return changed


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


def test_on_another_branch_it_speaks_of_that_version(platform):
    platform.save(scene(2))
    git(platform.root, "checkout", "-b", "try")
    commit_files(platform.root, scene(1))
    assert (message(platform.root).startswith(CANNOT_MERGE), found(platform.root, "--rev", "main")) == (True, [])


@pytest.mark.parametrize("was_fast_forwarded", [False, True])
def test_before_the_first_merge_it_speaks_of_a_conflict_only(tmp_path, was_fast_forwarded):
    root = commit_all(write_files(tmp_path, PUBLISHED))
    git(root, "checkout", "-b", "wip")
    commit_files(root, {"README.md": "More\n"})
    git(root, "checkout", "-")
    if was_fast_forwarded:
        git(root, "merge", "--ff-only", "wip")
    commit_files(root, scene(1))
    assert found(root) == []
    git(root, "checkout", "wip")
    commit_files(root, scene(2))
    git(root, "checkout", "-")
    assert found(root) == WARNING


def test_text_is_told_by_its_content(platform):
    def rules(first, last, start=""):
        return f"{start}{first}\n<p>One</p>\n<p>Two</p>\n{last}\n"

    platform.save({"rules.html": rules("a", "z"), "notes.txt": rules("a", "z", start="\0")})
    assert platform.publish()
    platform.save({"rules.html": rules("a", "Z"), "notes.txt": rules("a", "Z", start="\0")})
    platform.upload({"rules.html": rules("A", "z")})
    assert found(platform.root) == []
    platform.upload({"notes.txt": rules("A", "z", start="\0")})
    assert message(platform.root).startswith(f'{CANNOT_MERGE} "notes.txt" was')
    assert not platform.publish()


@pytest.mark.parametrize("change", [{}, {"RULES.md": "Lanterns\n"}], ids=["deleted", "moved"])
@pytest.mark.parametrize("is_by_hand", [True, False])
def test_a_file_that_one_side_removed_and_the_other_changed_may_block(platform, change, is_by_hand):
    remove, edit = (platform.upload, platform.save) if is_by_hand else (platform.save, platform.upload)
    remove({"README.md": None} | change)
    edit({"README.md": "Lanterns\nFor two\n"})
    assert found(platform.root) == [(MANIFEST, "warning")]
    assert message(platform.root).startswith('Your next publish may be blocked. "README.md" was')
    assert follow(platform) == {"README.md"}
    assert platform.publish()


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


def test_a_shallow_clone_says_that_the_publish_was_not_checked(stuck, tmp_path):
    clone = stuck.clone(tmp_path / "clone", "--depth=1", "--no-single-branch")
    assert found(clone) == []
    assert "was not checked: this clone lacks the older commits" in str(not_checked(load(clone)))
    assert not_checked(load(stuck.root)) is None


def test_what_a_partial_clone_lacks_is_not_fetched_and_proves_no_conflict(stuck, tmp_path):
    git(stuck.root, "config", "uploadpack.allowFilter", "true")
    clone = stuck.clone(tmp_path / "clone", "--filter=blob:none")
    before = snapshot(clone)
    assert message(clone).startswith("Your next publish may be blocked.")
    assert snapshot(clone) == before


def test_the_fix_puts_back_what_conflicts_and_keeps_what_merges(stuck):
    stuck.upload(head(summary="By hand") | {"README.md": None})
    assert named_in(message(stuck.root)) == {"setup.json"}
    (fix,) = fixes(stuck.root)
    assert (fix.safe, fix.texts) == (False, scene(0))
    assert fix.title == (
        """Put "setup.json" back to the platform editor's version."""
        " That undoes: Pawn moved from (0, 0, 0) to (1, 0, 0)"
    )
    stuck.upload(fix.texts)
    assert stuck.publish()
    assert "By hand" in (stuck.root / MANIFEST).read_text()
    assert not (stuck.root / "README.md").exists()


def test_check_lists_what_would_be_undone_and_the_message_has_no_command_beside_a_quick_fix(stuck):
    assert "Pawn moved from (0, 0, 0) to (1, 0, 0)" in run(stuck.root, "check").stdout
    assert ("git restore" in message(stuck.root), follow(stuck), stuck.publish()) == (False, {"setup.json"}, True)


def test_an_edit_that_has_gone_out_is_not_called_unpublished(platform):
    platform.upload(head(license="CC0-1.0"))
    platform.save(scene(2))
    assert platform.publish()
    (fix,) = fixes(platform.root)
    assert "CC0-1.0" in fix.title
    for words in (fix.title, message(platform.root)):
        assert ("back to the platform editor's version" in words, "published" in words) == (True, False)


@pytest.mark.parametrize("new_name", ["the runner.glb", "Pawn.glb"])
def test_after_a_move_the_command_brings_back_all_that_the_scene_needs(platform, new_name):
    platform.upload({"README.md": None})
    assert run(platform.root, "mv", "pawn.glb", new_name).returncode == 0
    platform.upload({})
    platform.save(scene(2))
    assert (fixes(platform.root), "git restore" in message(platform.root)) == ([], True)
    assert follow(platform) == {"setup.json", MANIFEST, "pawn.glb", META}
    assert errors(platform.root, "--rev", "HEAD") == []
    assert platform.publish()


def test_a_scene_that_needs_the_manifests_hand_edit_goes_back_with_it(platform):
    assets = ["board.png", "pawn.glb", META]
    platform.upload(head(assets=[*assets, "mine.png"]) | scene(0, boardImageUrl="mine.png") | {"mine.png": png()})
    platform.save(head(assets=[*assets, "theirs.png"]) | {"theirs.png": png()})
    (fix,) = fixes(platform.root)
    assert fix.texts == {MANIFEST: pretty(PUBLISHED[MANIFEST])} | scene(0)
    assert follow(platform) == fix.texts.keys()


def test_an_error_of_the_platform_editors_version_costs_no_further_file(platform):
    platform.save(scene(0, boardImageUrl="thumbnails/board.png"))
    assert platform.publish()
    platform.upload(scene(0, boardImageUrl="board.png") | head(summary="By hand"))
    platform.save(scene(2))
    assert named_in(message(platform.root)) == {"setup.json"}


def test_a_file_that_both_sides_added_goes_with_its_declaration(platform):
    declaring = head(assets=["board.png", "new $1.png", "pawn.glb", META])
    platform.upload(declaring | {"new $1.png": png(1, 1)})
    platform.save(declaring | {"new $1.png": png(2, 2)})
    assert 'delete "new $1.png", put' in message(platform.root)
    assert follow(platform) == {"new $1.png", MANIFEST}
    assert (errors(platform.root), platform.publish()) == ([], True)


def test_the_manifests_two_copies_go_back_together(platform):
    def both(**keys):
        return dict.fromkeys([MANIFEST, "gametable.mod.json"], head(**keys)[MANIFEST])

    platform.save(both())
    assert platform.publish()
    platform.upload(both(name="By hand"))
    platform.save(head(name="Drafted"))
    (fix,) = fixes(platform.root)
    assert fix.texts.keys() == named_in(message(platform.root)) == both().keys()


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


def test_a_change_is_told_what_it_does_to_the_publish(platform):
    def danger(texts, *moved_away):
        return danger_to_publish(load(platform.root).edited(texts), texts, moved_away) or ""

    assert danger({"README.md": "More\n"}, "board.png") == ""
    assert danger(scene(1)).startswith("This change may block a later publish: git stops if")
    platform.save(scene(2) | {"board.png": png(9, 9)})
    assert danger({}, "board.png").startswith("This change may block your next publish")
    assert danger(scene(1)).startswith("This change blocks your next publish")
    platform.upload(scene(1))
    assert danger({"README.md": "More\n"}) == ""


def test_fix_says_why_it_advises_putting_back_what_it_has_just_mended(platform):
    platform.save(head(compatibility={"engine": "^0.1"}))
    assert platform.publish()
    result = run(platform.root, "check", "--fix")
    mended, why = result.stderr.splitlines()
    assert ("mended 1 finding" in mended, "This change may block a later publish" in why) == (True, True)
    assert "which never gets such an edit" in result.stdout


def test_the_guides_way_out_with_only_githubs_site(stuck):
    stuck.upload({"new.png": png(1, 1), "board.png": png(2, 2)})
    stuck.save({"new.png": png(3, 3), "board.png": png(4, 4)})
    assert not stuck.publish()
    # The newest commit with two parents, and the second of them.
    published = git(stuck.root, "log", "--merges", "-1", "--format=%P").split()[1]
    git(stuck.root, "checkout", published, "--", "setup.json", "board.png")
    stuck.upload({"new.png": None})
    # Publishing may save the draft once more.
    stuck.save(scene(5))
    assert stuck.publish()
    assert git(stuck.root, "diff", "main", "wip") == ""
