"""Links, ZIPs, folders and the example, and the files that come back."""

import pytest

from tests.support.card_game import BACK, DECK, card_game
from tests.support.github import API
from tests.support.mods import MANIFEST, check, write_files
from tests.support.page_session import NAME, zip_from_github
from tests.support.programs import REPOSITORY
from tests.support.rule_examples import found_by_command, repository_of_examples

pytestmark = pytest.mark.bundle
# A finding that repeats the one before it has no message of its own.
SHOWN_FINDINGS = """all => {
    let message;
    return all.map(one => {
        const text = part => one.querySelector(part)?.textContent;
        message = text(".message") ?? message;
        return [one.dataset.code, text(".severity"), text(".place"), message];
    });
}"""


def test_it_agrees_with_the_command_on_the_rules_examples(tab, github, tmp_path):
    github.repositories[NAME] = repository_of_examples(tmp_path / "examples")
    tab.open(f"?repo={NAME}")
    shown = tab.page.eval_on_selector_all("[data-code]", SHOWN_FINDINGS)
    assert sorted(map(tuple, shown)) == found_by_command(tmp_path / "examples")


def test_an_address_with_a_branch_where_ranges_are_ignored(tab, github, platform):
    platform.save(card_game(BACK) | {BACK: card_game()[BACK] + bytes(300_000)})
    github.ignores_ranges = True
    tab.open(f"?repo={NAME}&ref=wip")
    assert tab.verdict() == "clean"
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.button("Copy its link").click()
    tab.button("Link copied").wait_for()
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith(f"/?repo={NAME}&ref=wip")


def test_files_that_are_picked_or_dropped_stay_in_the_browser(tab, github, platform, tmp_path):
    page = tab.page
    (archive := tmp_path / "lanterns.zip").write_bytes(zip_from_github(platform.root))
    folder = write_files(tmp_path / "my möd", card_game())
    session = page.context.new_cdp_session(page)

    def pick(label, path):
        with page.expect_file_chooser() as chooser:
            tab.button(label).click()
        chooser.value.set_files(path)

    def drop(path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 100, "data": data})

    # With a listener from the start, no chooser can open before Playwright is ready to catch it.
    page.on("filechooser", lambda _: None)
    tab.open()
    tab.press("Try the example")
    assert sorted(tab.codes()) == sorted(one["code"] for one in check(REPOSITORY / "examples/lantern-race"))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for name, action in [
        (archive.name, lambda: pick("Choose a ZIP", archive)),
        (folder.name, lambda: pick("Choose a folder", folder)),
        (archive.name, lambda: drop(archive)),
        (folder.name, lambda: drop(folder)),
    ]:
        assert tab.after(action).startswith(name)
        assert tab.picture_in(".fix") == (BACK, 50, 70)
    write_files(folder, card_game(BACK))
    tab.press("Check again")
    assert tab.verdict() == "clean"
    assert ([url for url in requests if not url.startswith("blob:")], github.log) == ([], [])

    tab.after(lambda: pick("Choose a ZIP", folder / MANIFEST))
    assert "is not a ZIP" in tab.alert()
    assert tab.after(lambda: pick("Try again", archive)).startswith(archive.name)


def downloads_in(tab, selector):
    files = {}
    tab.page.locator(f"{selector} [data-path]").first.wait_for()
    for item in tab.page.locator(f"{selector} [data-path]").all():
        with tab.page.expect_download() as download:
            item.get_by_role("button").click()
        path = item.get_attribute("data-path")
        assert download.value.suggested_filename == path.rpartition("/")[2]
        files[path] = download.value.path().read_bytes()
    return files


def test_fixes_are_downloaded_and_a_blocked_publish_is_undone(tab, github, platform):
    page = tab.page
    tab.open(f"?repo={NAME}")
    assert page.locator(".mending").inner_text().startswith("Uploading these fixes can block your next publish.")
    page.get_by_role("checkbox", name=BACK).first.check()
    tab.button("Apply the chosen fixes").click()
    fixed = downloads_in(tab, ".mended")
    assert fixed.keys() == {"setup.json", DECK}
    assert page.locator(".mended [data-code=undeclared-asset]").count() == 0
    assert page.locator(".mended [data-code=publish-conflict]").count() == 1

    platform.upload(fixed)
    platform.save(card_game(name="Torches"))
    github.log.clear()
    assert "GitHub cannot merge the draft" in tab.press("Check again")
    assert (tab.codes()[0], len(github.requests_to(API)) <= 6) == ("publish-conflict", True)
    tab.button("Get the last published files").click()
    platform.upload(downloads_in(tab, ".blocked"))
    assert platform.publish()
