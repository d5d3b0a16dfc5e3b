"""Which server runs in a real VS Code, and what the author is told when it fails."""

import os
import signal
from pathlib import Path

from tests.editors.vscode_host import Host, eventually, write_program
from tests.editors.vscode_window import EXAMPLE_FINDINGS, Window
from tests.support.mods import MANIFEST, write_files

PATH_SETTING = "diceytable.server.path"


def choose_program(mod, path, **settings):
    write_files(mod, {".vscode/settings.json": {PATH_SETTING: str(path)} | settings})


def test_a_server_comes_back_after_a_crash_but_not_after_five(open_window, example, tmp_path):
    starts = tmp_path / "starts"
    choose_program(example, write_program(tmp_path / "server", f"echo $$ >> '{starts}'"))
    window = open_window(example)
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")

    for number in range(5):
        eventually(lambda: len(starts.read_text().split()), number + 1)
        window.wait_for_status("installed server")
        # Each server is given the unsaved script.
        eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])
        os.kill(int(starts.read_text().split()[-1]), signal.SIGKILL)
    window.wait_for_status("not checking")
    assert "crashed 5 times" in eventually(window.notifications)[0]


def test_a_server_that_never_answers_holds_up_no_save_and_can_be_replaced(open_window, example, tmp_path):
    program = write_program(tmp_path / "server", f"echo $$ > '{tmp_path}/pid'; exec sleep 600")
    choose_program(example, program, **{"editor.codeActionsOnSave": {"source.fixAll": "explicit"}})
    text = (example / MANIFEST).read_text()
    window = open_window(example)
    window.explorer_row(MANIFEST).dblclick()
    window.editor.locator(".monaco-editor.focused").wait_for()
    window.keyboard.type(" ")
    window.keyboard.press("Control+S")
    eventually((example / MANIFEST).read_text, " " + text)
    eventually(
        lambda: any(one.startswith(f"{program} has not answered in 15 seconds.") for one in window.notifications())
    )

    window.press_button("Use Built-in Server")
    eventually(window.problems, EXAMPLE_FINDINGS)
    assert not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


def test_a_bad_path_setting_gives_one_message_and_a_good_one_applies_at_once(open_window, example):
    write_program(example / ".tools/broken", "exit 1")
    write_program(example / ".tools/working")
    choose_program(example, ".tools/broken")
    window = open_window(example)
    [message] = eventually(window.notifications)
    assert "broken did not start: it ended at once." in message
    # Without a server, the built-in support is better than none.
    window.open(MANIFEST, "JSON")

    choose_program(example, "absent")
    eventually(lambda: any("absent did not start: there is no such" in text for text in window.notifications()))
    window.press_button("Open Setting")
    eventually(window.page.locator(f'.settings-editor [data-key="{PATH_SETTING}"] input').input_value, "absent")

    choose_program(example, "${workspaceFolder}/.tools/working")
    window.wait_for_status("installed server")
    eventually(window.problem_counts, (2, 2))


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
