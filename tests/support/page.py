"""The built web page in a browser, with the stand-in in GitHub's place."""

from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.github import GitHub
from tests.support.github_server import GitHubServer, serving
from tests.support.programs import require, require_page
from tools.page_server import PageServer

PATIENCE_MS = 120_000
# What a check ends with.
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

    def firefox(self):
        """This channel drives a Firefox as it is released, where the usual one needs Playwright's own build."""
        return self.playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=require("firefox-esr"),
            firefox_user_prefs=self.stand_in.firefox_preferences,
        )


@contextmanager
def running_site(scratch):
    with (
        serving(PageServer(require_page())) as pages,
        serving(GitHubServer(GitHub(), scratch)) as stand_in,
        sync_playwright() as playwright,
    ):
        yield Site(pages, stand_in, playwright)
