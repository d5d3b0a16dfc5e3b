"""What goes wrong on the network or in the browser is told in an alert, and is never a finding."""

import pytest

from tests.support.card_game import BACK, SHEET, card_game
from tests.support.github import API, CUT, RAW, STALLED, Answer, rate_limit
from tests.support.mods import MANIFEST, png, write_files
from tests.support.page_session import NAME, on_main

pytestmark = pytest.mark.bundle


def assert_fails(tab, words):
    assert words in tab.alert()
    assert tab.page.locator("[data-code], [data-verdict]").count() == 0


def test_failures_of_github(tab, github, platform):
    platform.save(card_game(BACK))
    tab.open("?repo=owner/secret")
    assert_fails(tab, "players cannot load it either")

    github.faults = {API: rate_limit(minutes=40)}
    tab.paste(f"{NAME}/tree/wip")
    assert_fails(tab, "limit of 60 requests an hour")

    github.faults = {"setup.json": CUT}
    tab.press("Try again")
    assert_fails(tab, "could not be downloaded")

    github.faults = {BACK: CUT}
    tab.press("Try again")
    assert ("not fully checked in your draft" in tab.banner(), "some downloads failed" in tab.alert()) == (True, True)

    github.faults = {}
    tab.page.get_by_role("button", name="Read the rest").click()
    tab.outcome()
    assert (tab.shown_version(), tab.codes(), tab.page.get_by_role("alert").count()) == ("Draft", ["unused-asset"], 0)

    platform.save({"README.md": "More"})
    github.truncates_trees = True
    tab.press("Check again")
    assert_fails(tab, "more files than GitHub lists")


def test_it_stops_at_githubs_limit_on_files(tab, github, tmp_path):
    pictures = {f"{number}.png": png(number + 1, 1) for number in range(100)}
    files = card_game() | pictures
    # A check reads only the start of these two.
    files |= {path: files[path] + bytes(1000) for path in (BACK, SHEET)}
    files[MANIFEST]["assets"] += pictures
    github.repositories[NAME] = on_main(write_files(tmp_path / "mod", files))
    github.faults = {".png": Answer(429)}
    tab.open(f"?repo={NAME}")
    assert_fails(tab, "GitHub’s limit on downloads in a short time")
    # Those that were on their way at once.
    assert sum(url.endswith(".png") for url in github.requests_to(RAW)) <= 12

    # The refusals must not come back from the browser's cache.
    github.faults = {}
    tab.page.set_viewport_size({"width": 800, "height": 200})
    tab.press("Try again")
    assert (tab.verdict(), tab.page.get_by_role("alert").count()) == ("error", 0)

    # Once a picture to show is refused, the next waits for a click.
    github.faults = {".png": Answer(429)}
    tab.page.locator(".fix").first.scroll_into_view_if_needed()
    tab.page.locator(".fix").get_by_text("GitHub’s limit").wait_for()
    github.faults = {}
    tab.page.locator(".sheet").scroll_into_view_if_needed()
    tab.page.locator(".sheet").get_by_role("button", name="Show").click()
    assert tab.picture_in(".sheet")[0] == SHEET


def test_a_stalled_download_shows_progress_and_is_given_up(tab, github, platform):
    page = tab.page
    page.clock.install()
    tab.open()
    github.faults = {"setup.json": STALLED}
    page.get_by_label("The link to your mod").fill(NAME)
    with page.expect_response(lambda response: response.url.endswith("setup.json")):
        tab.button("Check").click()
    assert page.get_by_role("progressbar").is_visible()
    page.clock.fast_forward("00:21")
    assert_fails(tab, "was too slow")


def test_a_part_of_the_page_that_does_not_arrive_and_a_crashed_worker(tab):
    page = tab.page
    page.route("**/python_stdlib.zip", lambda route: route.abort())
    tab.open()
    tab.press("Try the example")
    assert_fails(tab, "A part of this page could not be downloaded")

    page.unroute_all()
    with page.expect_worker() as worker:
        tab.press("Try again")
    assert tab.verdict() == "error"

    worker.value.evaluate("JSON.parse = () => { throw new RangeError('Out of memory'); }; 0")
    tab.press("Check again")
    assert_fails(tab, "The checker stopped")
    tab.press("Try again")
    assert tab.verdict() == "error"


@pytest.mark.parametrize(
    "lack", ["delete self.WebAssembly", "WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8))"]
)
def test_a_browser_that_is_too_old(tab, lack):
    tab.page.add_init_script(lack)
    tab.open(f"?repo={NAME}")
    assert_fails(tab, "This browser is too old")
