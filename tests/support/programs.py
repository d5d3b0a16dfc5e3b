"""Finding the editors and the built extension, which some tests drive."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
# Where .ci/install-editors puts them, each in a folder named after its conda-forge package.
TOOLS = Path(os.environ.get("DICEYTABLE_TOOLS") or REPOSITORY / ".tools")
EXTENSION = REPOSITORY / "editors/vscode"
NODE_MODULES = REPOSITORY / "node_modules"
VSIX = REPOSITORY / "dist/diceytable.vsix"
PAGE = REPOSITORY / "dist/page"
BUNDLE = EXTENSION / "dist/diceytable-ls.js"


def require(program, package=None):
    """The program's path. Without it the test is left out, except in CI, where it fails."""
    found = shutil.which(program, path=TOOLS / (package or program) / "bin") or shutil.which(program)
    if not found:
        leave_out(f"{program} is not installed")
    return found


def require_vsix():
    if not is_package_current():
        leave_out("the extension is not built from these sources; run `python run.py package`")
    return VSIX


def require_page():
    """The folder of the built web page."""
    require_vsix()
    return PAGE


def require_bundle():
    """The command that runs the extension's own server."""
    require_vsix()
    return [require("node"), str(BUNDLE)]


@cache
def is_package_current():
    names = ("diceytable_ls", "web/page", "web/runtime/src", "web/runtime/build", "editors/vscode/src")
    folders = [EXTENSION / "language", *(REPOSITORY / name for name in names)]
    sources = [path for folder in folders for path in sources_in(folder)]
    newest = max(path.stat().st_mtime for path in [EXTENSION / "package.json", *sources])
    return VSIX.exists() and BUNDLE.exists() and VSIX.stat().st_mtime >= newest


def sources_in(folder):
    """Its files at any depth, less the bytecode, which another process may be writing under a temporary name."""
    return [path for path in folder.rglob("*.*") if "__pycache__" not in path.parts]


def leave_out(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI leaves out no test")
    pytest.skip(f"test left out: {reason} (see .ci/run)")
