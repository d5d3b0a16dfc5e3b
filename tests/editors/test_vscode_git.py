"""Merging and reading changes in a real VS Code that has its own git support on, and only the packaged extension."""

import json

import pytest

from tests.compare.repositories import Clone
from tests.compare.versions import at
from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, piece, pretty, setup, write_files

GIT_ON = {".vscode/settings.json": {"git.enabled": True}}


def board(**keys):
    """A setup of the usual size. Each key names one of its last pieces, and gives its x."""
    spots = {"rook": 0, "pawn": 0, "king": 0} | keys
    pieces = [{"id": name, "kind": "token", "label": name.title(), "position": at(x)} for name, x in spots.items()]
    return setup(objects=[*(piece(f"tile-{number}") for number in range(150)), *pieces])


@pytest.fixture
def clone(mod):
    clone = Clone(write_files(mod, GIT_ON))
    clone.commit({MANIFEST: pretty(manifest()), "setup.json": board()})
    return clone


@pytest.fixture
def open_clone(open_window, clone):
    def open_it():
        """Returns once VS Code's git support shows the branch."""
        window = open_window(clone.root)
        window.page.locator('.statusbar-item[id^="status.scm"]', has_text="main").first.wait_for()
        return window

    return open_it


def shows(window, text):
    from playwright.sync_api import Error

    try:
        return any(text in preview for preview in window.markdown_previews())
    except Error:  # A preview's frame was replaced while it was being read.
        return False


def test_the_merge_is_offered_on_opening_and_goes_to_a_true_clash_which_vs_code_can_resolve(open_clone, clone):
    clone.diverge({"setup.json": board(rook=1, king=3)}, {"setup.json": board(pawn=2, king=4)})
    clone.git("merge", "wip", status=1)
    window = open_clone()
    window.open("setup.json")
    window.press_button("Merge the changes of both sides, and mark 1 conflict for me to decide")
    # The clash is on the line after the king's label. The edit first leaves the cursor at the end of the file.
    line = pretty(board()).partition('"King"')[0].count("\n") + 2
    eventually(window.cursor, (line, 1))
    eventually(lambda: "<<<<<<< ours" in window.text())
    window.save_all("setup.json")
    assert clone.text("setup.json").splitlines()[line - 1] == "<<<<<<< ours"
    window.editor.locator(".codelens-decoration a", has_text="Accept Incoming Change").click()
    eventually(window.problems, [])
    window.save_all("setup.json")
    assert json.loads(clone.text("setup.json")) == board(rook=1, pawn=2, king=4)


def test_changes_show_in_vs_codes_diff_and_in_a_report_that_follows_a_save_a_commit_and_a_reload(open_clone, clone):
    clone.commit({"setup.json": pretty(board(), 4)})
    assert clone.run("setup-git").returncode == 0
    clone.write({"setup.json": pretty(board(rook=1), 4)})
    window = open_clone()
    window.open("setup.json")
    window.page.locator('.editor-actions [aria-label^="Open Changes"]').click()
    eventually(lambda: window.page.locator(".monaco-diff-editor .modified .line-insert").count(), 1)

    window.run("View: Close All Editors")
    window.open(MANIFEST)
    window.run("View: Split Editor")
    window.run("DiceyTable: Show Changes")
    eventually(lambda: shows(window, "Rook moved"))

    # The tab is closed, and VS Code still holds the document with the earlier report.
    window.page.locator(".tab", has_text="Changes.md").click(button="middle")
    window.wait_for_file(MANIFEST)
    eventually(lambda: not shows(window, "Rook moved"))
    clone.write({"setup.json": board(pawn=1)})
    window.run("DiceyTable: Show Changes")
    eventually(lambda: shows(window, "Pawn moved"))

    window.page.locator(".tab", has_text=MANIFEST).first.click()
    window.wait_for_file(MANIFEST)
    window.go_to(clone.root / MANIFEST, "Lanterns", offset=0)
    window.keyboard.type("Red ")
    window.save_all(MANIFEST)
    eventually(lambda: shows(window, "Red Lanterns"))
    clone.git("commit", "--all", "--message", "Rename")
    eventually(lambda: shows(window, "No changes"))

    clone.write({"setup.json": board(king=1)})
    with window.page.expect_navigation():
        window.run("Developer: Reload Window")
    eventually(lambda: shows(window, "King moved"))
