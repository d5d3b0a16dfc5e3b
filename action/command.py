"""Runs the diceytable-ls that the action has installed."""

import subprocess
import sys


def diceytable_ls(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-I", "-m", "diceytable_ls", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
