"""The built web page in a browser, with the stand-in in GitHub's place."""

from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.github import GitHub
from tests.support.github_server import GitHubServer, serving
from tests.support.programs import require, require_page
from tools.page_server import PageServer

PATIENCE_MS = 120_000
# What a check ends with. The page removes it at once when the next one begins.
OUTCOME = "#outcome > *"


class Site(NamedTuple):
    pages: PageServer
    stand_in: GitHubServer
    playwright: object

    def chromium(self):
        return self.playwright.chromium.launch(
            executable_path=require("chromium"), args=self.stand_in.chromium_arguments
        )

    def chromium_with_profile(self, folder):
        """One that has a cache on disk, as a person's browser does."""
        return self.playwright.chromium.launch_persistent_context(
            folder, executable_path=require("chromium"), args=self.stand_in.chromium_arguments
        )


class Tab:
    """One visit to the page. Each method that starts a check returns when that has ended."""

    def __init__(self, page, site):
        self.page, self._url = page, site.pages.url
        page.set_default_timeout(PATIENCE_MS)

    def open(self, query=""):
        self.page.goto(self._url + query)
        return self.outcome() if query else None

    def outcome(self):
        return self.page.locator(OUTCOME).inner_text()

    def paste(self, link):
        self.page.get_by_label("The link to your mod").fill(link)
        return self.press("Check")

    def press(self, label):
        self.button(label).click()
        return self.outcome()

    def after(self, action):
        """For an action whose check begins a moment later, as it does when a file is picked."""
        self.page.locator(OUTCOME).evaluate_all("all => all.forEach(outcome => outcome.classList.add('earlier'))")
        action()
        return self.page.locator(f"{OUTCOME}:not(.earlier)").inner_text()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def codes(self):
        return self.page.eval_on_selector_all("[data-code]", "all => all.map(one => one.dataset.code)")

    def verdict(self):
        return self.page.locator("[data-verdict]").first.get_attribute("data-verdict")

    def banner(self):
        return self.page.locator("[data-verdict]").first.inner_text()

    def switch_to(self, title):
        self.page.locator(".switch", has=self.page.get_by_text(title, exact=True)).click()

    def shown_version(self):
        return self.page.locator(".switch[aria-pressed=true] strong").inner_text()

    def drop(self, path):
        """Drops a file or a folder on the page, and gives what its check ends with."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        events = [{"type": kind, "x": 300, "y": 100, "data": data} for kind in ("dragEnter", "dragOver", "drop")]
        return self.after(lambda: [session.send("Input.dispatchDragEvent", event) for event in events])

    def downloads_in(self, selector):
        """Downloads each file that this part of the page offers, and gives its bytes by its path."""
        files = {}
        self.page.locator(f"{selector} [data-path]").first.wait_for()
        for item in self.page.locator(f"{selector} [data-path]").all():
            with self.page.expect_download() as download:
                item.get_by_role("button").click()
            path = item.get_attribute("data-path")
            assert download.value.suggested_filename == path.rpartition("/")[2]
            files[path] = download.value.path().read_bytes()
        return files

    def alert(self):
        return self.page.get_by_role("alert").inner_text()

    def picture_in(self, selector):
        """Scrolls there, and gives the path and the true size of the picture that appears."""
        holder = self.page.locator(selector).first
        holder.evaluate("holder => holder.scrollIntoView()")
        script = "async image => { await image.decode(); return [image.alt, image.naturalWidth, image.naturalHeight]; }"
        return tuple(holder.locator("img").evaluate(script))


@contextmanager
def running_site(scratch):
    with (
        serving(PageServer(require_page())) as pages,
        serving(GitHubServer(GitHub(), scratch)) as stand_in,
        sync_playwright() as playwright,
    ):
        yield Site(pages, stand_in, playwright)
