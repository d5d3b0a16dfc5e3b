"""Quick fixes and fixing on save in a real VS Code, where both share the editor with much else."""

import json
import os
import shlex
import signal
import sys

from tests.editors.vscode_host import eventually, write_program
from tests.editors.vscode_window import EXAMPLE_FINDINGS
from tests.support.mods import MANIFEST, run, write_files

SETTINGS = ".vscode/settings.json"
# As the extension's page gives it.
FIX_ON_SAVE = {"[diceytable-json]": {"editor.codeActionsOnSave": {"source.fixAll": "explicit"}}}


def codes_on_disk(mod):
    return [finding["code"] for finding in json.loads(run(mod, "check", "--format", "json").stdout)["findings"]]


def type_at_the_end(window, path):
    window.open(path)
    window.keyboard.press("Control+End")
    window.keyboard.type(" ")
    window.page.locator(".tab.dirty", has_text=path).wait_for()


def test_fixing_on_save_also_saves_the_other_file_that_it_fixed(open_window, example):
    window = open_window(write_files(example, {SETTINGS: FIX_ON_SAVE}))
    eventually(window.problems, EXAMPLE_FINDINGS)
    type_at_the_end(window, "setup.json")
    window.fix_the_example_by("File: Save")
    eventually(lambda: codes_on_disk(example), ["missing-capability"])
    eventually(lambda: window.texts(".tab.dirty"), [])


def test_fixing_on_save_leaves_the_authors_own_edits_unsaved(open_window, example):
    window = open_window(write_files(example, {SETTINGS: FIX_ON_SAVE}))
    eventually(window.problems, EXAMPLE_FINDINGS)
    before = (example / MANIFEST).read_bytes()
    type_at_the_end(window, MANIFEST)
    type_at_the_end(window, "setup.json")
    window.fix_the_example_by("File: Save")
    eventually(window.problems, ["missing-capability"])
    eventually(lambda: window.texts(".tab.dirty .label-name"), [MANIFEST])
    assert (example / MANIFEST).read_bytes() == before


def test_findings_that_come_again_do_not_cancel_a_quick_fix(open_window, example, tmp_path):
    meddler = shlex.join([sys.executable, "-m", "tests.editors.meddling_server"])
    program = write_program(tmp_path / "server", wrapper=meddler)
    window = open_window(write_files(example, {SETTINGS: {"diceytable.server.path": str(program)}}), "installed server")
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.open(MANIFEST)
    window.go_to(example / MANIFEST, "^0.1")
    window.quick_fix(">=0.1 <1.0")
    eventually(lambda: "engine-unchecked" not in window.problems())


def test_a_quick_fix_in_a_script_waits_for_typescript_and_not_for_us(open_window, host, example, tmp_path):
    answers = tmp_path / "answers"
    copier = shlex.join(["sh", "-c", '"$@" | tee "$0"', str(answers)])
    program = write_program(tmp_path / "server", wrapper=copier)
    window = open_window(write_files(example, {SETTINGS: {"diceytable.server.path": str(program)}}), "installed server")
    window.open("scripts/main.js", "JavaScript")
    window.go_to(example / "scripts/main.js", "decks")
    window.hover("text=const decks")
    window.keyboard.press("Escape")

    typescript_servers = host.processes(rb"tsserver\.js")
    for process in typescript_servers:
        os.kill(process, signal.SIGSTOP)
    window.go_to(example / "scripts/main.js", "listDecks")
    window.keyboard.press("Control+.")
    eventually(lambda: b'"isPreferred"' in answers.read_bytes())
    assert window.texts(".action-widget .monaco-list-row") == []

    for process in typescript_servers:
        os.kill(process, signal.SIGCONT)
    window.quick_fix("read-decks")
    eventually(lambda: "missing-capability" not in window.problems())
