"""From a link to a clean draft."""

import pytest

from tests.support.card_game import BACK, DECK, SHEET, THUMBNAIL, card_game
from tests.support.github import API
from tests.support.mods import MANIFEST, write_mod
from tests.support.page import OUTCOME
from tests.support.page_session import NAME, on_main

pytestmark = pytest.mark.bundle


def test_an_author_sees_the_picture_to_use_and_then_a_clean_draft(tab, github, platform):
    page = tab.page
    tab.open()
    assert "Deck 'Lamps'" in tab.paste(f" https://github.com/{NAME}.git ")
    assert page.evaluate("location.search") == f"?repo={NAME}"
    assert (tab.verdict(), tab.codes()) == ("error", ["undeclared-asset", "undeclared-asset", "unused-asset"])
    assert len(github.requests_to(API)) <= 6
    assert tab.picture_in(".fix") == (BACK, 50, 70)
    assert tab.picture_in(".sheet") == (SHEET, 200, 140)
    assert page.locator(".grid").evaluate("grid => grid.style.backgroundSize") == "25% 50%"
    assert not page.locator("[data-code=unused-asset]").is_visible()
    page.get_by_text("Explain undeclared-asset").first.click()
    assert "Fix:" in page.locator(".explanation[open] .prose").inner_text()

    tab.switch_to("Draft")
    platform.save(card_game(BACK))
    changes = tab.press("Check again").partition("The next publish")[2]
    assert (f'back picture changed from "{THUMBNAIL}" to "{BACK}"' in changes, "texturePath" in changes) == (
        True,
        False,
    )
    assert tab.codes() == ["unused-asset"]
    assert tab.banner().startswith("1 error in the published mod, and no errors or warnings found in your draft")


def test_the_banner_counts_causes_in_both_versions_and_says_where_to_mend(tab, platform):
    platform.save(card_game(BACK))
    platform.publish()
    files = card_game()
    for number in (2, 3):
        deck = files[DECK] | {"id": f"deck-{number}", "back": {"kind": "single", "texturePath": f"lost-{number}.png"}}
        files[f"{number}.deck.json"] = deck
        files[MANIFEST]["assets"].append(f"{number}.deck.json")
    platform.save(files)
    tab.open(f"?repo={NAME}")
    assert (tab.shown_version(), tab.verdict()) == ("Published", "error")
    assert tab.banner().startswith("3 errors in your draft, and no errors or warnings found in the published mod")
    assert "Mend the findings in DiceyTable’s editor" in tab.banner()
    tab.switch_to("Draft")
    assert tab.codes().count("undeclared-asset") == 4


def test_the_address_follows_the_view(tab, github, platform, tmp_path):
    page = tab.page
    github.repositories["owner/other"] = on_main(write_mod(tmp_path / "other"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def copied_link():
        tab.button("Copy its link").click()
        tab.button("Link copied").wait_for()
        return page.evaluate("navigator.clipboard.readText()")

    tab.open()
    tab.paste(f"https://raw.githubusercontent.com/{NAME}/refs/heads/wip/setup.json")
    assert (tab.shown_version(), copied_link().endswith(f"/?repo={NAME}&ref=wip")) == ("Draft", True)
    tab.switch_to("Published")
    assert copied_link().endswith(f"/?repo={NAME}")
    tab.switch_to("Draft")
    assert tab.press("Try the example").startswith("example.zip")
    assert tab.paste("https://github.dev/owner/other").startswith("owner/other")

    assert tab.after(page.go_back).startswith("example.zip")
    assert (tab.after(page.go_back).startswith(NAME), tab.shown_version()) == (True, "Draft")
    page.go_back()
    page.locator("#steps").wait_for()
    assert (page.locator(OUTCOME).count(), page.get_by_label("The link to your mod").input_value()) == (0, "")
    page.go_forward()
    tab.outcome()

    # The browser has kept what was asked for by its hash, and only that.
    github.log.clear()
    page.reload()
    assert (tab.outcome().startswith(NAME), tab.shown_version()) == (True, "Draft")
    assert [url.rpartition("/")[2] for url, _ in github.log] == ["branches?per_page=100", "HEAD"]
