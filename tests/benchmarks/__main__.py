"""Prints the table in docs/performance.md. Name cases to run only those."""

import compileall
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import cases
from tests.benchmarks.page import page
from tests.support.programs import REPOSITORY

CASES = {case.__name__: case for case in (cases.edits, cases.script, cases.command_line, cases.extension, page)}

if not set(sys.argv[1:]) <= CASES.keys():
    sys.exit(f"The cases are: {', '.join(CASES)}")
# An installed copy has its bytecode, as the other programs do.
compileall.compile_dir(REPOSITORY / "diceytable_ls", quiet=1)
print("| What | Ours | Compared with | Ratio | Target |\n|---|--:|---|--:|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for name in sys.argv[1:] or CASES:
        for title, ours, other, unit, other_name, target in CASES[name](Path(scratch)):
            ratio = round(ours / other, 2)
            cells = [title, f"{ours:,.1f} {unit}", f"{other_name}, {other:,.1f} {unit}", f"{ratio:.2f}", str(target)]
            print(f"| {' | '.join(cells)}{'' if ratio <= target else ' (missed)'} |", flush=True)
