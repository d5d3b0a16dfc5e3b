"""Which server runs in a real VS Code, and what the author is told when it fails."""

import os
import signal
from pathlib import Path

import pytest

from tests.editors.vscode_host import Host, eventually, write_program
from tests.editors.vscode_window import EXAMPLE_FINDINGS, Window
from tests.support.mods import MANIFEST, snapshot, write_files
from tests.support.programs import REPOSITORY

PATH_SETTING = "diceytable.server.path"


def choose_program(workspace, path, **settings):
    write_files(workspace, {".vscode/settings.json": {PATH_SETTING: str(path)} | settings})


@pytest.fixture
def workspace(window):
    """The shared window's folder, with the example mod in the test's own subfolder."""
    write_files(window.folder, snapshot(REPOSITORY / "examples/lantern-race"))
    return window.folder.parent


def test_a_server_comes_back_after_a_crash_but_not_after_five(window, workspace, tmp_path):
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")
    # Each server waits for the gate, so that the status is seen to change.
    pid, gate = tmp_path / "pid", tmp_path / "gate"
    script = f"until rm '{gate}' 2>/dev/null; do sleep 0.1; done; echo $$ > '{pid}'"
    choose_program(workspace, write_program(tmp_path / "server", script))

    for _ in range(5):
        window.wait_for_status("starting")
        gate.touch()
        window.wait_for_status("installed server")
        # Each server is given the unsaved script.
        eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])
        os.kill(int(pid.read_text()), signal.SIGKILL)
    window.wait_for_status("not checking")
    window.wait_for_message("crashed 5 times")


def test_a_server_that_never_answers_holds_up_no_save_and_can_be_replaced(window, workspace, tmp_path):
    program = write_program(tmp_path / "server", f"echo $$ > '{tmp_path}/pid'; exec sleep 600")
    choose_program(workspace, program, **{"editor.codeActionsOnSave": {"source.fixAll": "explicit"}})
    text = (window.folder / MANIFEST).read_text()
    window.wait_for_status("starting")
    window.open(MANIFEST)
    window.keyboard.type(" ")
    window.keyboard.press("Control+S")
    eventually((window.folder / MANIFEST).read_text, " " + text)
    window.wait_for_message(f"{program} has not answered in 15 seconds.")

    window.press_button("Use Built-in Server")
    eventually(window.problems, EXAMPLE_FINDINGS)
    assert not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


def test_a_bad_path_setting_gives_one_message_and_a_good_one_applies_at_once(window, workspace):
    write_program(workspace / ".tools/broken", "exit 1")
    write_program(workspace / ".tools/working")
    choose_program(workspace, ".tools/broken")
    [message] = eventually(window.notifications)
    assert "broken did not start: it ended at once." in message
    # Without a server, the built-in support is better than none.
    window.open(MANIFEST, "JSON")

    choose_program(workspace, "absent")
    window.wait_for_message("absent did not start: there is no such program.")
    window.press_button("Open Setting")
    eventually(window.page.locator(f'.settings-editor [data-key="{PATH_SETTING}"] input').input_value, "absent")

    choose_program(workspace, "${workspaceFolder}/.tools/working")
    window.wait_for_status("installed server")
    eventually(window.problem_counts, (2, 2))
    window.run("DiceyTable: Show Log")
    window.page.locator(".output-view .view-line", has_text="Running").first.wait_for()


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(browser, example, tmp_path, tmp_path_factory):
    starts = tmp_path / "starts"
    choose_program(example, write_program(example / ".tools/server", f"echo $$ >> '{starts}'"))
    with Host(tmp_path_factory.mktemp("code")).install_for_desktop().running(asks_for_trust=True) as host:
        # Where pipx puts it. Only the setting may choose a program.
        write_program(host.home / ".local/bin/diceytable-ls")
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
