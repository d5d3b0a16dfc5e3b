"""Fixtures for the built page in a real browser."""

import sys

import pytest

from tests.support.card_game import card_game
from tests.support.page import Tab, running_site
from tests.support.page_session import NAME
from tests.support.platform import Platform


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the browsers are installed only on Linux")
    with running_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="module")
def chromium(site):
    return site.chromium()


@pytest.fixture
def github(site):
    site.stand_in.github.reset()
    return site.stand_in.github


@pytest.fixture
def platform(github, tmp_path):
    """The card game with its faulty back, published, and served under NAME."""
    github.repositories[NAME] = tmp_path / "repository"
    return Platform(tmp_path / "repository", card_game())


@pytest.fixture
def tab(site, chromium, github, tmp_path):
    """Leaves a picture of the page in tmp_path, to look at after a failure."""
    opened = Tab(chromium.new_page(), site)
    yield opened
    opened.page.screenshot(path=tmp_path / "page.png")
    opened.page.context.close()
