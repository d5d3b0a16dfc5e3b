"""The page's verdict on the next publish."""

import pytest

from tests.support.card_game import BACK, card_game
from tests.support.git import git
from tests.support.github import API, CUT, Answer, rate_limit
from tests.support.mods import MANIFEST, check, manifest, minified, piece, png, run, setup, write_files
from tests.support.page_session import NAME, codes_in, listed, on_main
from tests.support.platform import Platform, commit_files


def scene(x):
    pawn = piece(boardImageUrl="board.png") | {"position": {"x": x, "y": 0, "z": 0}}
    return {"setup.json": minified(setup(objects=[pawn]))}


def mod_with(picture):
    return {MANIFEST: manifest(assets=["board.png"]), "board.png": picture} | scene(0)


@pytest.fixture
def stuck(tmp_path):
    platform = Platform(tmp_path, mod_with(png()))
    platform.upload(scene(1))
    platform.save(scene(2))
    return platform


def way_back(report):
    return listed(report.versions[0].mods[0].findings)[0].way_back


def is_blocked(report):
    return report.verdict.headline == "GitHub cannot merge your draft to publish it"


def test_the_verdict_is_that_of_the_command_and_takes_six_calls(visit, stuck):
    published, draft = visit.check(stuck.root).versions
    (shown,) = listed(published.mods[0].findings)
    assert [shown.message] == [finding["message"] for finding in check(stuck.root)]
    assert (codes_in(draft), len(visit.github.requests_to(API))) == ([], 6)


@pytest.mark.parametrize("was_fast_forwarded", [False, True])
def test_it_speaks_before_the_first_merge(visit, tmp_path, was_fast_forwarded):
    root = on_main(write_files(tmp_path, mod_with(png())))
    git(root, "checkout", "-b", "wip")
    commit_files(root, {"README.md": "Soon"})
    git(root, "checkout", "main")
    if was_fast_forwarded:
        git(root, "merge", "--ff-only", "wip")
    commit_files(root, scene(1))
    report = visit.check(root)
    assert (is_blocked(report), codes_in(report.versions[0])) == (False, [])
    git(root, "checkout", "wip")
    commit_files(root, scene(2))
    git(root, "checkout", "main")
    report = visit.check(root)
    assert (report.verdict.tone, is_blocked(report)) == ("warning", True)


def test_only_the_default_branch_is_judged(visit, stuck):
    git(stuck.root, "branch", "try")
    other = visit.check(stuck.root, f"{NAME}/tree/try")
    assert (is_blocked(other), other.next_publish, [codes_in(one) for one in other.versions]) == (False, None, [[]])
    assert is_blocked(visit.check(stuck.root, f"{NAME}/tree/main"))


def test_a_blocked_publish_comes_before_an_error_unless_its_rule_is_off(visit, stuck):
    stuck.upload({"board.png": None})
    report = visit.check(stuck.root)
    assert (is_blocked(report), report.verdict.tone, "way back" in report.advice) == (True, "error", True)
    assert codes_in(report.versions[0]) == ["publish-conflict", "missing-file"]
    stuck.upload({".diceytable-ls.toml": '[rules]\npublish-conflict = "off"'})
    report = visit.check(stuck.root)
    assert (is_blocked(report), report.advice.startswith("Mend the findings")) == (False, True)


@pytest.mark.parametrize("answer", [Answer(503), Answer(404), CUT, rate_limit(minutes=9), Answer(200, b"<html>")])
def test_a_failed_compare_costs_only_the_verdict(visit, tmp_path, answer):
    Platform(tmp_path, card_game()).save(card_game(BACK))
    visit.github.faults["/compare/"] = answer
    report = visit.check(tmp_path)
    assert [version.verdict.tone for version in report.versions] == ["error", "clean"]
    assert ("to publish it was not checked" in report.note, BACK in report.next_publish) == (True, True)
    assert "/compare/" in visit.github.requests_to(API)[-1]
    visit.github.faults.clear()
    assert visit.check(tmp_path).note is None


def test_large_pictures_are_judged_unread_and_come_back_whole(visit, tmp_path):
    picture = png() + bytes(3_000_000)
    platform = Platform(tmp_path, mod_with(picture))
    assert run(tmp_path, "mv", "board.png", "table.png").returncode == 0
    platform.upload({"new.png": png(1, 1) + bytes(3_000_000)})
    platform.save(scene(2) | {"new.png": png(2, 2) + bytes(3_000_000)})
    report = visit.check(tmp_path)
    assert (report.versions[0].not_checked, visit.github.bytes_sent < 50_000) == (None, True)
    text, files = way_back(report).text, visit.downloads_in(way_back(report))
    assert ("`board.png` moved or deleted" in text, "Delete `new.png`" in text) == (True, True)
    assert files.keys() == {"setup.json", MANIFEST, "board.png"}
    platform.upload(files | {"new.png": None})
    assert (files["board.png"], run(tmp_path, "check").returncode, platform.publish()) == (picture, 0, True)


def test_a_deleted_file_may_block_and_a_changed_text_shows_its_lines(visit, tmp_path):
    platform = Platform(tmp_path, mod_with(png()) | {"rules.html": "<p>Roll</p>\n"})
    platform.upload({"rules.html": "<p>Roll twice</p>\n"})
    platform.save({"rules.html": None})
    report = visit.check(tmp_path)
    assert "may not be able to merge" in report.verdict.headline
    assert "+<p>Roll twice</p>" in way_back(report).text
