"""The command line and the server under Node. The runtime's node.ts drives them."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from diceytable_ls.bundled.node_disk import NodeDisk, call_node
from diceytable_ls.bundled.serving import start_server
from diceytable_ls.cli.main import main, parse_arguments
from diceytable_ls.files.system import GitResult, Host
from diceytable_ls.git.installed import GIT_SECONDS, InstalledGit
from diceytable_ls.server.framing import Unframer, framed


class Program:
    """One run of diceytable-ls.js: a command, or the server."""

    def __init__(self, process_as_json: str, disk_functions: Any, run_program: Any) -> None:
        process = json.loads(process_as_json)
        os.environ.clear()
        os.environ.update(process["environment"])
        node, script, *words = process["argv"]
        # setup-git tells git how to start this program. Python would name an interpreter that does not exist.
        if words[:1] == ["setup-git"]:
            words[1:1] = ["--program", shlex.join([node, script])]
        sys.argv = ["diceytable-ls", *words]
        self._run_in_node = run_program
        disk = NodeDisk(disk_functions)
        folder, is_mac = disk.location_of(process["folder"]), process["platform"] == "darwin"
        git = InstalledGit(disk, self._run_program, process["environment"], folder, is_mac=is_mac)
        self._host = Host(disk, git, folder)

    def run_command(self) -> int | None:
        """Runs the command, and gives its exit status. None if there is no command, so that the server is wanted."""
        return None if _is_server_wanted(sys.argv[1:]) else main(self._host)

    def serve(self, write: Callable[[Any], None]) -> "StreamServer":
        return StreamServer(self._host, write)

    def _run_program(self, command: Sequence[str], environment: Mapping[str, str], stdin: bytes) -> GitResult:
        request = {"program": command[0], "args": command[1:], "env": environment, "seconds": GIT_SECONDS}
        result = call_node(self._run_in_node, json.dumps(request), to_js(stdin))
        return GitResult(result.status, result.stdout.to_bytes(), result.stderr.to_bytes())


def _is_server_wanted(words: Sequence[str]) -> bool:
    # For --version, --help or a bad flag the parser prints and exits. That is left to `main`.
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()), suppress(SystemExit):
        return not parse_arguments(words).command
    return False


class StreamServer:
    """The server between Node's standard input and output."""

    def __init__(self, host: Host, write: Callable[[Any], None]) -> None:
        self._server = start_server(host, lambda body: write(to_js(framed(body))))
        self._input = Unframer()

    def receive(self, chunk: Any) -> int | None:
        """Handles a piece of the input. Gives the exit status once the editor has said `exit`."""
        for body in self._input.feed(chunk.to_bytes()):
            self._server.receive(body)
            if self._server.exit_status is not None:
                break
        return self._server.exit_status

    def idle(self) -> None:
        if not self._input.is_within_a_message:
            self._server.idle()

    def end_of_input(self) -> int:
        """The exit status for an input that has ended without `exit`."""
        return 0 if self._server.is_shutting_down else 1
