"""code-server on loopback, with the packaged extension and a home folder of its own."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.mods import COMMAND
from tests.support.programs import REPOSITORY, leave_out, require

EXTENSION = REPOSITORY / "editors/vscode"
VSIX = EXTENSION / "diceytable.vsix"
PATIENCE_SECONDS = 60
# Nothing here touches what the extension sets: these keep pop-ups and the network out of the way.
SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "typescript.disableAutomaticTypeAcquisition": True,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def require_vsix():
    sources = [EXTENSION / "package.json", *EXTENSION.glob("src/*"), *EXTENSION.glob("language/*")]
    if not VSIX.exists() or VSIX.stat().st_mtime < max(source.stat().st_mtime for source in sources):
        leave_out("the .vsix is missing or out of date; run `npm ci && npm run package` in editors/vscode")
    return VSIX


def write_program(path, script=""):
    """A program that runs the shell `script`, then the server of this checkout."""
    path.parent.mkdir(parents=True, exist_ok=True)
    server = f"PYTHONPATH={shlex.quote(str(REPOSITORY))} exec {shlex.join(COMMAND)}"
    path.write_text(f'#!/bin/sh\n{script}\n{server} "$@"\n')
    path.chmod(0o755)
    return path


class Host:
    def __init__(self, home):
        self.home = home
        # Where pipx and uv put it, and not on PATH.
        self.program = home / ".local/bin/diceytable-ls"
        self.url = None

    @contextmanager
    def running(self, *, asks_for_trust=False, settings=None):
        prefix = Path(require("code-server")).resolve().parents[1]
        entry = prefix / "share/code-server/out/node/entry.js"
        if not entry.exists():
            leave_out("code-server is not conda-forge's build")
        data = self.home / "data"
        (data / "User").mkdir(parents=True)
        (data / "User/settings.json").write_text(json.dumps(SETTINGS | (settings or {})))
        # The wrapper script loses quoting, so Node is run directly.
        command = [prefix / "bin/node", entry, "--user-data-dir", data, "--extensions-dir", self.home / "extensions"]
        environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin", "EXTENSIONS_GALLERY": "{}", "LANG": "C.UTF-8"}
        install = [*command, "--install-extension", require_vsix()]
        installed = subprocess.run(install, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert installed.returncode == 0, installed.stdout + installed.stderr

        command += ["--bind-addr", "127.0.0.1:0", "--auth", "none"]
        command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        command += [] if asks_for_trust else ["--disable-workspace-trust"]
        log = self.home / "code-server.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )
        try:
            self.url = eventually(lambda: re.search(r"http://127\.0\.0\.1:[1-9]\d*", log.read_text()))[0]
            yield self
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def eventually(read, expected=...):
    """Waits until `read()` gives `expected`, or without one, anything true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        value = read()
        if value if expected is ... else value == expected:
            return value
        assert time.monotonic() < deadline, f"still {value!r}" + ("" if expected is ... else f", not {expected!r}")
        time.sleep(0.1)
