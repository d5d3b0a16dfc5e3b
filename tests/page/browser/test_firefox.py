"""The page's main path in Firefox as it is released. Playwright needs a build of its own, so Marionette drives this."""

import json
import os
import subprocess
import time

import pytest

from tests.support.card_game import BACK, card_game
from tests.support.page import OUTCOME, PATIENCE_MS
from tests.support.page_session import NAME, zip_from_github
from tests.support.programs import require

pytestmark = [pytest.mark.bundle, pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated")]
PATIENCE_SECONDS = PATIENCE_MS // 1000


def port_in(file):
    """Firefox writes Marionette's port there once it listens."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (file.exists() and file.read_text()):
        assert time.monotonic() < deadline, "Firefox has not started"
        time.sleep(0.1)
    return int(file.read_text())


@pytest.fixture
def firefox(site, tmp_path):
    from marionette_driver.marionette import Marionette

    (profile := tmp_path / "profile").mkdir()
    preferences = site.stand_in.firefox_preferences | {"marionette.port": 0}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [require("firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            driver = Marionette("127.0.0.1", port_in(profile / "MarionetteActivePort"))
            driver.start_session({"acceptInsecureCerts": True}, timeout=PATIENCE_SECONDS)
            driver.timeout.implicit = PATIENCE_SECONDS
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_from_a_link_to_a_clean_draft_and_then_a_zip(firefox, site, platform, tmp_path):
    def find(selector):
        """Waits for it."""
        return firefox.find_element("css selector", selector)

    def codes():
        find(OUTCOME)
        return [one.get_attribute("data-code") for one in firefox.find_elements("css selector", "[data-code]")]

    def width_of_proposed_picture():
        firefox.execute_script("arguments[0].scrollIntoView()", [find(".fix")])
        script = "const [image, done] = arguments; image.decode().then(() => done(image.naturalWidth), done)"
        return firefox.execute_async_script(script, [find(".fix img")])

    firefox.navigate(f"{site.pages.url}?repo={NAME}&ref=wip")
    faulty = ["undeclared-asset", "undeclared-asset", "unused-asset"]
    assert (codes(), width_of_proposed_picture()) == (faulty, 50)

    # Of this picture, a range is asked for.
    platform.save(card_game(BACK) | {BACK: card_game()[BACK] + bytes(300_000)})
    find(".title .primary").click()
    assert (codes(), "Draft" in find(".switch.clean").text) == (["unused-asset"], True)

    (archive := tmp_path / "lanterns.zip").write_bytes(zip_from_github(platform.root))
    find("#zip").send_keys(str(archive))
    find(".report:not(:has(.switch))")
    assert (codes(), width_of_proposed_picture()) == (faulty, 50)
