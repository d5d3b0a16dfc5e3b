"""The page by keyboard, on a phone, under axe, and with a hostile mod."""

from itertools import product

import pytest

from tests.support.card_game import BACK, SHEET, card_game
from tests.support.github import Answer
from tests.support.mods import MANIFEST, manifest
from tests.support.page_session import NAME
from tests.support.programs import NODE_MODULES

pytestmark = pytest.mark.bundle
AXE = "async () => (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"
MARKUP = '<img src=x onerror="self.ran=1">[a](https://example.invalid) ![b](x) `<script>self.ran=1</script>'


def assert_good(page):
    """In light and dark, and wide and narrow."""
    backgrounds = set()
    for scheme, width in product(["light", "dark"], [1200, 320]):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(AXE) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_every_state_passes_axe_and_fits_a_phone(tab, github, platform):
    page = tab.page
    platform.upload(card_game(name="Long" * 30))
    platform.save(card_game(name="Torches"))
    github.faults["spare.png"] = Answer(500)
    tab.open()
    page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    assert_good(page)
    tab.paste("no link")
    assert_good(page)

    tab.paste(NAME)
    assert tab.picture_in(".fix")[0] == BACK
    assert tab.picture_in(".sheet")[0] == SHEET
    page.get_by_label(f'Change to "{BACK}"').check()
    tab.button("Apply the chosen fixes").click()
    page.locator(".mended [data-path]").first.wait_for()
    assert page.locator(".way-back [data-path]").first.is_visible()
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    assert_good(page)


def tab_to(page, words):
    for _ in range(40):
        page.keyboard.press("Tab")
        if words in page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).textContent"):
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
            return
    pytest.fail(f"The Tab key does not reach {words}")


def test_by_keyboard_alone(tab, platform):
    page, keyboard = tab.page, tab.page.keyboard
    tab.open()
    tab_to(page, "The link to your mod")
    keyboard.type(NAME + "\n")
    tab.outcome()
    assert page.locator(":focus").inner_text() == NAME
    for words, key, result in [
        ("Draft", "Space", ".switch[aria-pressed=true]:has-text('Draft')"),
        (BACK, "Space", "input:checked"),
        ("Explain", "Enter", ".explanation[open] .prose"),
        ("1 hint", "Enter", "[data-code=unused-asset]"),
        ("Apply the chosen fixes", "Enter", ".mended h4:focus"),
    ]:
        tab_to(page, words)
        keyboard.press(key)
        page.locator(result).wait_for()
    tab_to(page, "Download")
    with page.expect_download():
        keyboard.press("Enter")


def test_the_focus_stays_on_a_picture_that_takes_its_buttons_place(tab, platform):
    tab.open(f"?repo={NAME}")
    # In one step, as when the Tab key reaches the button before the picture has begun to load.
    tab.page.eval_on_selector(".hints", "hints => { hints.open = true; hints.querySelector('.frame button').focus() }")
    tab.page.locator(".hints img").wait_for()
    assert tab.page.locator(".frame:focus img").count() == 1
    tab.page.keyboard.press("Shift")
    assert tab.page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_a_fixs_picture_moves_nothing_as_it_arrives(tab, platform):
    tab.page.set_viewport_size({"width": 800, "height": 200})
    tab.open(f"?repo={NAME}")
    fix = tab.page.locator(".fix").first
    height = fix.evaluate("fix => fix.offsetHeight")
    assert fix.locator("img").count() == 0
    tab.picture_in(".fix")
    assert fix.evaluate("fix => fix.offsetHeight") == height


def test_a_mods_text_stays_text_and_the_policy_holds(tab, platform):
    page = tab.page
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" onload="self.ran=1"><image href="x"/></svg>'
    keys = {"name": MARKUP, "description": f"```\n{MARKUP}\n# Title", "assets": [MARKUP, SHEET, "a.svg"], MARKUP: 1}
    platform.save(card_game("a.svg", MARKUP) | {MANIFEST: manifest(**keys), SHEET: drawing, "a.svg": drawing})
    page.add_init_script(
        "self.refused = []; addEventListener('securitypolicyviolation', event => refused.push(event.violatedDirective))"
    )
    shown = tab.open(f"?repo={NAME}&ref=wip")
    assert all("<img src=x onerror=" in part for part in shown.split("The next publish"))
    page.locator(".sheet").scroll_into_view_if_needed()
    page.get_by_text("This browser cannot show the picture.").wait_for()
    assert page.locator("#outcome :is(script, svg, img[onerror], img:not([src^='blob:']))").count() == 0
    assert page.locator(f"#outcome a:not([href^='https://github.com/{NAME}/'])").count() == 0
    assert page.evaluate("[self.ran, refused]") == [None, []]

    # The page's own server under another name is another origin.
    elsewhere = page.url.replace("127.0.0.1", "localhost")
    page.evaluate(
        """url => {
            fetch(url).catch(() => {});
            new Image().src = url;
            document.body.append(Object.assign(document.createElement("script"), { text: "self.ran = 1" }));
            new Promise(resolve => addEventListener("securitypolicyviolation", () => refused.length == 3 && resolve()))
                .then(() => document.body.classList.add("all-refused"));
        }""",
        elsewhere,
    )
    page.locator("body.all-refused").wait_for()
    assert page.evaluate("[self.ran, refused.sort()]") == [None, ["connect-src", "img-src", "script-src-elem"]]
