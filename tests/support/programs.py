"""Finding the editors that some tests drive."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
# Where .ci/install-editors puts them, each in a folder named after its conda-forge package.
TOOLS = Path(os.environ.get("DICEYTABLE_TOOLS") or REPOSITORY / ".tools")


def require(program, package=None):
    """The program's path. Without it the test is left out, except in CI, where it fails."""
    found = shutil.which(program, path=TOOLS / (package or program) / "bin") or shutil.which(program)
    if not found:
        leave_out(f"{program} is not installed")
    return found


def leave_out(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI leaves out no editor test")
    pytest.skip(f"editor test left out: {reason} (see .ci/install-editors)")
