"""Symbolic links that git has checked out as plain files, as it does on Windows."""

import os

import pytest

from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.text.edits import Edit
from tests.support.findings import examine, load
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, run, snapshot

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
LEGACY = "gametable.mod.json"


def with_plain_link(root, link, target):
    if (root / link).exists():
        (root / link).rename(root / target)
    (root / link).symlink_to(target)
    commit_all(root, symlinks=False)
    (root / link).unlink()
    git(root, "checkout", link)
    assert not (root / link).is_symlink()
    return root


@pytest.mark.parametrize("is_overwritten", [False, True])
def test_the_manifest_is_never_copied_over_a_legacy_link(committed, is_overwritten):
    root = with_plain_link(committed("a.png"), LEGACY, MANIFEST)
    if is_overwritten:
        (root / LEGACY).write_bytes((root / MANIFEST).read_bytes())
    assert examine(root) == []

    before = (root / LEGACY).read_bytes()
    assert run(root, "mv", "a.png", "b.png").returncode == 0
    assert (root / LEGACY).read_bytes() == before


def test_the_real_legacy_manifest_is_not_said_to_differ_from_its_link(committed):
    root = with_plain_link(committed(), MANIFEST, LEGACY)
    assert "legacy-manifest-differs" not in [finding["code"] for finding in check(root)]


def test_the_text_of_a_link_is_not_checked_as_json(committed):
    root = with_plain_link(committed(), "setup.json", "real.json")
    assert [finding["code"] for finding in check(root)] == ["unpublishable-file"]


def test_the_planner_refuses_any_edit(committed):
    root = with_plain_link(committed(), "setup.json", "real.json")
    with pytest.raises(PlanError, match="symbolic link"):
        Planner(load(root)).plan({"setup.json": [Edit(0, 0, " ")]})


def test_the_advice_for_a_link_is_to_remove_it_from_git_first(committed):
    root = with_plain_link(committed("a.png"), "a.png", "real.png")
    (message,) = (finding["message"] for finding in check(root) if finding["code"] == "unpublishable-file")
    assert "Remove it with git rm" in message


@pytest.mark.parametrize(
    ("link", "target", "move", "reason"),
    [
        ("setup.json", "real.json", ["a.png", "b.png"], "its paths cannot be rewritten"),
        (MANIFEST, LEGACY, ["a.png", "b.png"], "its paths cannot be rewritten"),
        ("a.png", "real.png", ["real.png", "b.png"], 'link to "real.png", and that move parts the two'),
        ("a.png", "real.png", ["a.png", "art/"], 'link to "real.png", and that move parts the two'),
    ],
)
def test_a_move_that_would_break_something_is_refused(committed, link, target, move, reason):
    root = with_plain_link(committed("a.png"), link, target)
    before = snapshot(root)
    result = run(root, "mv", *move)
    assert (result.returncode, snapshot(root)) == (2, before)
    assert reason in result.stderr


def test_a_link_that_is_renamed_in_its_folder_stays_a_link(committed):
    root = with_plain_link(committed("a.png"), "a.png", "real.png")
    assert run(root, "mv", "a.png", "b.png").returncode == 0
    assert git(root, "ls-files", "--stage", "b.png").startswith("120000")
