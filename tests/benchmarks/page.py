"""The web page in Chromium, against the stand-in for GitHub. It yields rows as those in cases.py do."""

from random import Random

from tests.benchmarks.bundle import BUNDLED, build_if_outdated, start_to_first_finding
from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.timing import KB, MB, interleaved
from tests.support.github import API
from tests.support.models import glb
from tests.support.mods import png
from tests.support.page import Tab, running_site
from tests.support.page_session import on_main
from tests.support.platform import Platform

# It answers as soon as there is one, where a locator would wait up to half a second between looks.
_KIND_OF_OUTCOME = """new Promise(resolve => {
    const outcome = document.getElementById("outcome");
    const look = () => outcome.firstChild && resolve(outcome.firstChild.className);
    new MutationObserver(look).observe(outcome, { childList: true });
    look();
})"""


def page(scratch):
    build_if_outdated()
    faulty = write_scene_mod(scratch / "page-start", setup_bytes=30 * KB, declared=False)
    with running_site(scratch) as site:
        github = site.stand_in.github
        github.repositories = {"owner/faulty": on_main(faulty), "owner/large": _large_mod(scratch / "page-large")}
        tab = Tab(site.chromium_with_profile(scratch / "page-profile").new_page(), site)

        def link_to_verdict(_):
            tab.page.goto(f"{site.pages.url}?repo=owner/faulty")
            assert tab.page.evaluate(_KIND_OF_OUTCOME) == "report"

        link_to_verdict(0)
        yield "Page: a first visit's download, against its limit", sum(site.pages.sent) / MB, 8, "MB", 1.0

        times = interleaved([link_to_verdict, start_to_first_finding(BUNDLED, faulty)], 9, warm_up=1)
        yield "Page: link to verdict, against the bundled server's start", *times, "ms", 1.0

        github.log.clear()
        tab.open("?repo=owner/large")
        assert "publish-conflict" in tab.codes()
        assert not tab.page.locator(".not-checked").count()
        calls = len(github.requests_to(API))
        yield "Page: API calls with a draft and a hand edit, against the limit", calls, 6, "calls", 1.0
        yield "Page: read of a 40 MB mod, against its limit", github.bytes_sent / MB, 5, "MB", 1.0


def _large_mod(root):
    """It has 40 MB of models and pictures, and three versions of a 300 KB scene: published, edited and drafted."""
    write_scene_mod(root, setup_bytes=300 * KB, assets=60)
    for number, (model, picture) in enumerate(zip(root.glob("models/*.glb"), root.glob("textures/*"), strict=True)):
        model.write_bytes(glb(materials=[model.stem], geometry_bytes=MB))
        picture.write_bytes(png() + Random(number).randbytes(MB))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.*")}
    platform = Platform(root.with_name("page-large-repository"), files)
    for change, word in ((platform.save, b"Draft "), (platform.upload, b"Edited ")):
        change({"setup.json": files["setup.json"].replace(b'"label":"', b'"label":"' + word, 1)})
    return platform.root
