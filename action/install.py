"""The action's first step: installs this repository into an environment of its own, outside the mod's checkout."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
# What a job may have set for its own Python. The Pythons that pip starts are not isolated, and would obey it.
JOBS_OWN_VARIABLES = ("PYTHONHOME", "PYTHONPATH", "PIP_PREFIX", "PIP_TARGET", "PIP_USER", "PIP_CONSTRAINT")


def main() -> int:
    folder = Path(tempfile.mkdtemp(prefix="diceytable-ls-", dir=os.environ["RUNNER_TEMP"]))
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    environment = {name: value for name, value in os.environ.items() if name not in JOBS_OWN_VARIABLES}
    commands = [
        [sys.executable, "-I", "-m", "venv", str(folder)],
        [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", str(REPOSITORY)],
    ]
    for command in commands:
        if subprocess.run(command, cwd=folder, env=environment, check=False).returncode:
            print("::error::diceytable-ls could not be installed, so the mod was not checked. The log says why.")
            return 2
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
        print(f"python-path={python}", file=outputs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
