"""From a link to a clean draft."""

import pytest

from tests.support.card_game import BACK, SHEET, card_game
from tests.support.github import API
from tests.support.page_session import NAME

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
    assert "Fix:" in page.locator(".explanation .prose").inner_text()

    page.get_by_role("button", name="Draft").click()
    platform.save(card_game(BACK))
    assert BACK in tab.press("Check again").partition("The next publish")[2]
    assert (tab.verdict(), tab.codes()) == ("clean", ["unused-asset"])
    assert "2 errors" in page.get_by_role("button", name="Published").inner_text()
