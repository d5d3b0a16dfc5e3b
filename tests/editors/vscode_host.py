"""code-server on loopback, with the packaged extension, a home folder of its own, and no Python on its PATH."""

import base64
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from tests.support.mods import COMMAND
from tests.support.programs import REPOSITORY, leave_out, require, require_vsix

PATIENCE_SECONDS = 90
# Nothing here touches what the extension sets: these keep pop-ups, the network and costly drawing out of the way.
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "typescript.disableAutomaticTypeAcquisition": True,
    "workbench.editor.useModal": "off",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def write_program(path, script="", wrapper=""):
    """A program that runs the shell `script`, then the server of this checkout, as an argument of `wrapper`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    server = f"PYTHONPATH={shlex.quote(str(REPOSITORY))} exec {wrapper} {shlex.join(COMMAND)}"
    path.write_text(f'#!/bin/sh\nPATH={os.defpath}\n{script}\n{server} "$@"\n')
    path.chmod(0o755)
    return path


class Host:
    def __init__(self, home):
        self.home = home
        self.extensions = home / "extensions"
        self.url = None
        self._session = None

        prefix = Path(require("code-server")).resolve().parents[1]
        entry = prefix / "share/code-server/out/node/entry.js"
        if not entry.exists():
            leave_out("code-server is not conda-forge's build")
        # The wrapper script loses quoting, so Node is run directly.
        self._command = [prefix / "bin/node", entry, "--user-data-dir", home / "data"]
        self._command += ["--extensions-dir", self.extensions]
        (home / "bin").mkdir()
        (home / "bin/git").symlink_to(require("git"))
        self._environment = {
            "HOME": str(home),
            "PATH": str(home / "bin"),
            "EXTENSIONS_GALLERY": "{}",
            "LANG": "C.UTF-8",
        }
        # Otherwise it takes its PATH from a login shell.
        self._environment["VSCODE_CLI"] = "1"

    def install_for_desktop(self):
        install = [*self._command, "--install-extension", require_vsix()]
        done = subprocess.run(install, env=self._environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert done.returncode == 0, done.stdout + done.stderr
        return self

    def install_for_browser(self, files):
        """Also a virtual file system, which starts with `files`: by path, bytes or a number of bytes."""
        with zipfile.ZipFile(require_vsix()) as vsix:
            vsix.extractall(self.home / "unpacked")
        ours = shutil.copytree(self.home / "unpacked/extension", self.extensions / "diceytable")
        # code-server has a Node extension host too, which would be preferred.
        manifest = json.loads((ours / "package.json").read_bytes())
        del manifest["main"], manifest["extensionKind"]
        (ours / "package.json").write_text(json.dumps(manifest))

        memory = shutil.copytree(Path(__file__).with_name("memory_extension"), self.extensions / "memory")
        stored = {path: one if isinstance(one, int) else base64.b64encode(one).decode() for path, one in files.items()}
        (memory / "files.json").write_text(json.dumps(stored))
        return self

    @contextmanager
    def running(self, *, asks_for_trust=False):
        (self.home / "data/User").mkdir(parents=True, exist_ok=True)
        (self.home / "data/User/settings.json").write_text(json.dumps(SETTINGS))
        command = [*self._command, "--bind-addr", "127.0.0.1:0", "--auth", "none"]
        command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        command += [] if asks_for_trust else ["--disable-workspace-trust"]
        log = self.home / "code-server.log"
        with log.open("w") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = subprocess.Popen(command, env=self._environment, start_new_session=True, **streams)
        self._session = process.pid
        try:
            self.url = eventually(lambda: re.search(r"http://127\.0\.0\.1:[1-9]\d*", log.read_text()))[0]
            yield self
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def holding_up_the_next_server(self):
        """Freezes the next server as soon as it is launched, so that it is still starting throughout the block."""
        earlier, has_ended = set(self.servers()), Event()

        def freeze():
            while not (new := set(self.servers()) - earlier) and not has_ended.wait(0.05):
                pass
            for server in new:
                os.kill(server, signal.SIGSTOP)
            return new

        with ThreadPoolExecutor() as threads:
            frozen = threads.submit(freeze)
            try:
                yield
            finally:
                has_ended.set()
                for server in frozen.result():
                    os.kill(server, signal.SIGCONT)

    @contextmanager
    def holding_up_the_extensions(self):
        """Freezes them throughout the block, so that all that the window sends reaches them at once."""
        frozen = self.processes(rb"--type=extensionHost")
        assert frozen
        try:
            for process in frozen:
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGSTOP)
            yield
        finally:
            for process in frozen:
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGCONT)

    def servers(self):
        """The process ids of the language servers of ours that it runs."""
        return self.processes(rb"diceytable[-_]ls(\.js)?\0--stdio")

    def processes(self, pattern):
        """The ids of its own processes whose command line has this pattern."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                words = (process / "cmdline").read_bytes()
                if re.search(pattern, words) and os.getsid(int(process.name)) == self._session:
                    found.append(int(process.name))
        return found

    def log(self):
        """What the extension has logged, in all windows."""
        return "".join(path.read_text() for path in (self.home / "data/logs").rglob("DiceyTable.log"))


def eventually(read, expected=...):
    """Waits until `read()` gives `expected`, or without one, anything true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        value = read()
        if value if expected is ... else value == expected:
            return value
        assert time.monotonic() < deadline, f"still {value!r}" + ("" if expected is ... else f", not {expected!r}")
        time.sleep(0.1)
