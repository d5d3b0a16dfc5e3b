"""What .ci/try-installs hands to pip. The pip here is a stand-in: the real one must never see a shallow repository."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import write_files
from tests.support.programs import REPOSITORY

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")

PYTHON = """#!/bin/sh
mkdir -p builder/bin && cp "$(dirname "$0")/pip" builder/bin/
"""
# It describes the repository in a git URL, and there stops the script.
PIP = """#!/bin/sh
for source; do :; done
case "$source" in
  git+file://*) cd "${source#git+file://}" && git rev-parse --is-shallow-repository && git ls-files && exit 9 ;;
  *.whl) mkdir -p installed/bin && cp "$(dirname "$(command -v python3)")/diceytable-ls" installed/bin/ ;;
esac
"""
PROGRAM = """#!/bin/sh
echo missing-capability engine-unchecked
[ $# = 0 ]
"""


def test_pip_gets_a_full_repository_though_the_checkout_is_shallow(tmp_path):
    stand_ins = write_files(tmp_path / "bin", {"python3": PYTHON, "pip": PIP, "diceytable-ls": PROGRAM})
    for program in stand_ins.iterdir():
        program.chmod(0o755)
    origin = commit_all(write_files(tmp_path / "origin", {"examples/lantern-race/a.json": ""}))
    (origin / ".ci").mkdir()
    shutil.copy(REPOSITORY / ".ci/try-installs", origin / ".ci")
    git(tmp_path, "clone", "--depth=1", commit_all(origin).as_uri(), "checkout")

    environment = os.environ | {"PATH": f"{stand_ins}:{os.environ['PATH']}"}
    result = subprocess.run([tmp_path / "checkout/.ci/try-installs"], env=environment, capture_output=True, text=True)
    assert result.returncode == 9, result.stderr
    assert result.stdout.splitlines()[-3:] == ["false", ".ci/try-installs", "examples/lantern-race/a.json"]
