"""Choosing fixes beside their findings, and what comes of them."""

import json

import pytest

from tests.support.card_game import BACK, DECK, card_game
from tests.support.mods import MANIFEST, png
from tests.support.page_session import NAME

pytestmark = pytest.mark.bundle


def test_each_tick_makes_just_its_own_fix_and_outlasts_the_tabs(tab, platform):
    page, files = tab.page, card_game()
    files[MANIFEST]["assets"] += ["Cards/spere.png", "gone.glb", "lost.glb"]
    platform.save(files | {"Cards/sphere.png": png()})
    platform.publish()
    tab.open(f"?repo={NAME}")

    def finding(words):
        return page.locator("[data-code]", has_text=words)

    finding("Cards/spere.png").get_by_label("Remove this entry").check()
    finding("Cards/spere.png").get_by_label('Change to "Cards/sphere.png"').check()
    assert finding("Cards/spere.png").locator(":checked").count() == 1
    finding("lost.glb").get_by_label("Remove this entry").check()
    # The first fix adds an unused file to the folder, and so changes the title of this one.
    page.get_by_text("1 hint").click()
    page.get_by_label('Move "spare.png" to excludedAssets').check()

    tab.switch_to("Draft")
    assert page.locator(":checked:not([value='[]'])").count() == 0
    tab.switch_to("Published")
    tab.button("Apply the chosen fixes").click()
    mended = json.loads(tab.downloads_in(".mended")[MANIFEST])
    assert set(files[MANIFEST]["assets"]) - set(mended["assets"]) == {"Cards/spere.png", "lost.glb", "Cards/spare.png"}
    assert mended["excludedAssets"] == ["Cards/spare.png", "Cards/sphere.png"]
    assert 'this one became: Move "spare.png" and "sphere.png"' in page.locator(".mended").inner_text()


def test_a_result_that_would_block_the_publish_says_so_above_the_upload_links(tab, platform):
    platform.save(card_game(name="Torches"))
    tab.open(f"?repo={NAME}")
    tab.page.get_by_label(f'Change to "{BACK}"').check()
    tab.button("Apply the chosen fixes").click()
    assert tab.page.locator(".mending").inner_text().startswith("Uploading these fixes can block your next publish.")
    fixed = tab.downloads_in(".mended")
    assert (fixed.keys(), tab.page.locator(".mended [data-code=undeclared-asset]").count()) == ({"setup.json", DECK}, 0)
    platform.upload(fixed)
    assert "blocks your next publish" in tab.page.locator(".mended").inner_text().partition("Upload it on GitHub")[0]
    assert not platform.publish()
