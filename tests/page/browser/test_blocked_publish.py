"""A blocked publish, as a designer meets it in a browser."""

import pytest

from tests.support.git import git
from tests.support.github import Answer
from tests.support.mods import MANIFEST, manifest, minified, piece, setup, write_files
from tests.support.page_session import NAME, on_main
from tests.support.platform import Platform, commit_files


def scene(x):
    return {"setup.json": minified(setup(objects=[piece("rook") | {"position": {"x": x, "y": 0, "z": 0}}]))}


START = {MANIFEST: manifest(), "README.md": "Lanterns"} | scene(0)


@pytest.fixture
def root(github, tmp_path):
    github.repositories[NAME] = tmp_path / "repository"
    return tmp_path / "repository"


def test_the_way_back_is_shown_first_and_keeps_the_edits_that_merge(tab, root):
    platform = Platform(root, START)
    platform.upload({MANIFEST: manifest(summary="By hand"), "README.md": None} | scene(1))
    platform.save(scene(2))
    tab.open(f"?repo={NAME}")
    assert tab.banner().startswith("GitHub cannot merge your draft to publish it")
    assert ("way back" in tab.banner(), "Mend the findings" in tab.banner()) == (True, False)
    finding = tab.page.locator("[data-code=publish-conflict]").inner_text()
    assert "Rook moved from (0, 0, 0) to (1, 0, 0)" in finding
    assert ("summary" in finding, "git restore" in finding, tab.page.get_by_role("checkbox").count()) == (
        False,
        False,
        0,
    )

    files = tab.downloads_in(".way-back")
    assert files.keys() == {"setup.json"}
    platform.upload(files | {MANIFEST: manifest(summary="By hand", license="MIT-0")})
    tab.press("Check again")
    assert (tab.verdict(), tab.page.locator(".way-back[open]").count()) == ("clean", 0)
    # What is left is an info, whose way back is folded.
    tab.page.get_by_text("The way back", exact=True).click()
    undone = tab.page.locator(".way-back").inner_text()
    assert ("By hand" in undone, "MIT-0" in undone) == (True, True)
    assert (platform.publish(), "By hand" in (root / MANIFEST).read_text()) == (True, True)


def test_before_the_first_merge_on_another_branch_and_without_the_compare(tab, github, root):
    on_main(write_files(root, START))
    git(root, "checkout", "-b", "wip")
    commit_files(root, scene(2))
    git(root, "checkout", "main")
    commit_files(root, scene(1))
    git(root, "branch", "try")

    github.faults["/compare/"] = Answer(503)
    assert "can merge the draft to publish it was not checked" in tab.open(f"?repo={NAME}")
    assert (tab.verdict(), tab.shown_version()) == ("unsure", "Published")
    github.faults.clear()
    assert "GitHub cannot merge" in tab.press("Check again")
    assert (tab.verdict(), tab.codes()) == ("warning", ["publish-conflict"])
    assert "merge" not in tab.paste(f"https://github.com/{NAME}/tree/try")
    assert tab.verdict() == "clean"
