"""The web page in Chromium, against the stand-in for GitHub. It yields rows as those in cases.py do."""

from tests.benchmarks.cases import Row, build_if_outdated, start_to_first_finding
from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import BUNDLED
from tests.benchmarks.timing import KB, MB, interleaved
from tests.support.page import Tab, running_site
from tests.support.page_session import on_main

# It answers as soon as there is one, where a locator would wait up to half a second between looks.
_KIND_OF_OUTCOME = """new Promise(resolve => {
    const outcome = document.getElementById("outcome");
    const look = () => outcome.firstChild && resolve(outcome.firstChild.className);
    new MutationObserver(look).observe(outcome, { childList: true });
    look();
})"""


def page(scratch):
    build_if_outdated()
    faulty = write_scene_mod(scratch / "page-start", setup_bytes=25 * KB, declared=False)
    with running_site(scratch) as site:
        site.stand_in.github.repositories = {"owner/faulty": on_main(faulty)}
        tab = Tab(site.chromium_with_profile(scratch / "page-profile").new_page(), site)

        def link_to_verdict(_):
            tab.page.goto(f"{site.pages.url}?repo=owner/faulty")
            assert tab.page.evaluate(_KIND_OF_OUTCOME) == "report"

        link_to_verdict(0)
        yield Row("Page: A first visit's download", sum(site.pages.sent) / MB, 8, "MB", "Our limit", 1.0)

        times = interleaved([link_to_verdict, start_to_first_finding(BUNDLED, faulty)], 9)
        yield Row("Page: From a link to the verdict", *times, "ms", "The extension's start", 1.0)
