"""Fixtures for the tests in VS Code."""

import shutil

import pytest

from tests.editors.vscode_host import Host, eventually
from tests.editors.vscode_window import Window, chromium
from tests.support.mods import write_files, write_mod
from tests.support.programs import REPOSITORY, require_vsix


@pytest.fixture(scope="module")
def browser():
    require_vsix()
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("code")).install_for_desktop().running() as running:
        yield running


@pytest.fixture
def open_window(browser, host, tmp_path):
    """Opens fresh windows. Leaves a picture of each in tmp_path, to look at after a failure."""
    windows = []

    def open_folder(folder, *, has_mod=True, kind=Window):
        """In a mod, returns once the extension shows in the status bar. Its server is still starting then."""
        windows.append(kind(browser, host, folder))
        if has_mod:
            eventually(windows[-1].status)
        return windows[-1]

    yield open_folder
    for number, window in enumerate(windows):
        window.page.screenshot(path=tmp_path / f"window-{number}.png")
        window.close()


@pytest.fixture(scope="module")
def shared_window(browser, host, tmp_path_factory):
    workspace = write_files(tmp_path_factory.mktemp("mods"), {".vscode/settings.json": {}})
    write_mod(workspace / "first")
    window = Window(browser, host, workspace)
    window.wait_for_status("built-in server")
    yield window
    window.close()


@pytest.fixture
def window(shared_window, tmp_path):
    """A window that the file's tests share, whose server has started. Its `folder` is each test's own."""
    workspace = shared_window.folder
    shared_window.folder = workspace / tmp_path.name
    yield shared_window
    shared_window.page.screenshot(path=tmp_path / "window.png")
    folder, shared_window.folder = shared_window.folder, workspace
    shared_window.clear()
    shutil.rmtree(folder)
    eventually(shared_window.problem_counts, (0, 0))


@pytest.fixture
def mod(tmp_path):
    return tmp_path / "my möd"


@pytest.fixture
def example(mod):
    return shutil.copytree(REPOSITORY / "examples/lantern-race", mod)
