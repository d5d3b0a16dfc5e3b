"""Fixtures for the tests in VS Code."""

import shutil

import pytest

from tests.editors.vscode_host import Host
from tests.editors.vscode_window import Window, chromium
from tests.support.programs import REPOSITORY, require_vsix


@pytest.fixture(scope="module")
def browser():
    require_vsix()
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    with Host(tmp_path_factory.mktemp("code")).install_for_desktop().running() as running:
        yield running


@pytest.fixture
def open_window(browser, host, tmp_path):
    """Leaves a picture of each window in tmp_path, to look at after a failure."""
    windows = []

    def open_folder(folder, status="built-in server", kind=Window):
        """Returns once the extension's item in the status bar says `status`."""
        windows.append(kind(browser, host, folder))
        if status:
            windows[-1].wait_for_status(status)
        return windows[-1]

    yield open_folder
    for number, window in enumerate(windows):
        window.page.screenshot(path=tmp_path / f"window-{number}.png")
        window.close()


@pytest.fixture
def mod(tmp_path):
    return tmp_path / "my möd"


@pytest.fixture
def example(mod):
    return shutil.copytree(REPOSITORY / "examples/lantern-race", mod)
