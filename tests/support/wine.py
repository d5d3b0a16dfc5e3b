"""Running Python and Node for Windows in Wine. .ci/install-wine installs all three.

Wine shows this computer's files as the drive Z:, and a folder of its own as C:. Both ignore letter case, and a file
that is open cannot be replaced.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.programs import REPOSITORY, TOOLS, leave_out, require

_PREFIX = TOOLS / "wine-prefix"
_DRIVE_C = _PREFIX / "drive_c"
_PYTHON = TOOLS / "windows-python" / "python.exe"
_NODE = TOOLS / "windows-node" / "node.exe"
_PATIENCE_SECONDS = 600

# Node cannot use a pipe that was opened outside Wine, so Windows Python stands between.
_RELAY = """
import subprocess, sys
result = subprocess.run(sys.argv[1:], input=sys.stdin.buffer.read(), capture_output=True)
sys.stdout.buffer.write(result.stdout)
sys.stderr.buffer.write(result.stderr)
sys.exit(result.returncode)
"""


def windows_path(path):
    """The name that a program in Wine has for this absolute path."""
    path = Path(path)
    if path.is_relative_to(_DRIVE_C):
        return str(PureWindowsPath("C:/", path.relative_to(_DRIVE_C)))
    return str(PureWindowsPath("Z:", path))


@contextmanager
def folder_on_drive_c():
    """A new folder, which is removed afterwards."""
    _require_wine()
    with tempfile.TemporaryDirectory(dir=_DRIVE_C) as folder:
        yield Path(folder)


def run_python(*arguments, cwd=REPOSITORY, stdin=b""):
    """Like `subprocess.run`, with the output decoded. The checkout's own code can be imported."""
    command = [_require_wine(), _PYTHON, *arguments]
    result = subprocess.run(
        command, cwd=cwd, env=_environment(), input=stdin, capture_output=True, timeout=_PATIENCE_SECONDS
    )
    result.stdout = result.stdout.decode(errors="backslashreplace")
    result.stderr = result.stderr.decode(errors="backslashreplace")
    return result


def run_node(*arguments, cwd=REPOSITORY, stdin=b""):
    """Like `run_python`."""
    return run_python("-c", _RELAY, windows_path(_NODE), *arguments, cwd=cwd, stdin=stdin)


def _require_wine():
    if sys.platform != "linux":
        pytest.skip("Wine is set up only on Linux")
    if not all(path.exists() for path in (_DRIVE_C, _PYTHON, _NODE)):
        leave_out("Wine is not set up; .ci/install-wine does that")
    return require("wine")


def _environment():
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))}
    return inherited | {
        "WINEPREFIX": str(_PREFIX),
        "WINEDEBUG": "-all",
        # Wine reads this computer's file names in the locale's encoding.
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": windows_path(REPOSITORY),
    }
