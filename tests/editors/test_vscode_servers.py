"""Which server runs in a real VS Code, and what the author is told when it fails."""

import os
import signal
from pathlib import Path

import pytest

from tests.editors.vscode_host import Host, eventually, write_program
from tests.editors.vscode_window import EXAMPLE_FINDINGS, Window
from tests.support.mods import MANIFEST, write_files

PATH_SETTING = "diceytable.server.path"


@pytest.fixture(autouse=True)
def clean_slate(host):
    host.program.unlink(missing_ok=True)
    eventually(host.servers, [])


def choose_program(mod, path):
    write_files(mod, {".vscode/settings.json": {PATH_SETTING: path}})


def the_server(host, *, other_than=None):
    """Waits until just one runs."""

    def only_one():
        servers = host.servers()
        return len(servers) == 1 and servers[0] != other_than and servers[0]

    return eventually(only_one)


def switch_to_the_built_in_server(window):
    window.press_button("Use Built-in Server")
    window.wait_for_status("built-in server")
    eventually(window.problems, EXAMPLE_FINDINGS)


def test_the_built_in_server_needs_no_python_and_gives_way_to_an_installed_one(open_window, host, example):
    window = open_window(example, "built-in server")
    eventually(window.problems, EXAMPLE_FINDINGS)
    built_in = the_server(host)
    assert Path(f"/proc/{built_in}/exe").resolve().name == "node"
    variables = dict(one.split("=", 1) for one in Path(f"/proc/{built_in}/environ").read_text().split("\0") if one)
    assert [python for folder in variables["PATH"].split(":") for python in Path(folder).glob("python*")] == []

    write_program(host.program)
    window.run("DiceyTable: Restart Server")
    window.wait_for_status("installed server")
    the_server(host, other_than=built_in)
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.run("DiceyTable: Show Log")
    eventually(lambda: any("Running version" in line for line in window.texts(".output-view .view-line")))


def test_a_server_comes_back_after_a_crash_but_not_after_five(open_window, host, example, tmp_path):
    write_program(host.program)
    window = open_window(example, "installed server")
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")

    def crash():
        starts = host.log().count("Running version")
        os.kill(the_server(host), signal.SIGKILL)
        return starts

    for _ in range(4):
        starts = crash()
        eventually(lambda: host.log().count("Running version"), starts + 1)
    # The new server was given the unsaved script.
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+Z")

    crash()
    window.wait_for_status("not checking")
    [message] = eventually(window.notifications)
    assert "crashed 5 times" in message
    assert "Restart Server" in message
    assert host.servers() == []
    switch_to_the_built_in_server(window)


def test_a_server_that_never_answers_is_named_and_can_be_replaced(open_window, host, example, tmp_path):
    write_program(host.program, f"echo $$ > '{tmp_path}/pid'; exec sleep 600")
    window = open_window(example, "starting")
    [message] = eventually(window.notifications)
    assert message == f"{host.program} has not answered in 15 seconds."
    switch_to_the_built_in_server(window)
    assert not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


def test_a_bad_path_setting_gives_one_message_and_a_good_one_applies_at_once(open_window, host, example):
    write_program(example / ".tools/broken", "exit 1")
    write_program(example / ".tools/working")
    choose_program(example, ".tools/broken")
    window = open_window(example, "not checking")
    # Without a server, the built-in support is better than none.
    window.open(MANIFEST, "JSON")
    [message] = eventually(window.notifications)
    assert message.endswith("broken did not start.")

    choose_program(example, ".tools/absent")
    eventually(lambda: any('".tools/absent", which is not a program' in text for text in window.notifications()))
    window.press_button("Open Setting")
    eventually(window.page.locator(f'.settings-editor [data-key="{PATH_SETTING}"] input').input_value, ".tools/absent")

    choose_program(example, "${workspaceFolder}/.tools/working")
    window.wait_for_status("installed server")
    eventually(window.problem_counts, (2, 2))


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(browser, example, tmp_path, tmp_path_factory):
    starts = tmp_path / "starts"
    choose_program(example, str(write_program(example / ".tools/server", f"echo $$ >> '{starts}'")))
    with Host(tmp_path_factory.mktemp("code")).install_for_desktop().running(asks_for_trust=True) as host:
        window = Window(browser, host, example)
        window.wait_for_status("built-in server")
        eventually(window.problems, EXAMPLE_FINDINGS)
        assert not starts.exists()

        window.run("Workspaces: Manage Workspace Trust")
        window.page.locator(".workspace-trust-editor .monaco-button", has_text="Trust").first.click()
        window.wait_for_status("installed server")
        eventually(window.problem_counts, (2, 2))
        assert host.servers() == [int(starts.read_text())]
        assert "[error]" not in host.log()
        window.close()
