"""Prints the table in docs/performance.md. Name cases to run only those."""

import compileall
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import cases
from tests.benchmarks.bundle import bundle
from tests.benchmarks.comparing import comparing
from tests.benchmarks.models import large_models
from tests.benchmarks.page import page
from tests.benchmarks.scaling import scaling
from tests.benchmarks.scripts import script_completion
from tests.support.programs import REPOSITORY

EVERYDAY = (cases.edits, cases.manifest_edits, cases.requests, cases.memory, cases.start_up, cases.command_line)
OTHERS = (large_models, script_completion, comparing, scaling, bundle, page)
CASES = {case.__name__: case for case in (*EVERYDAY, *OTHERS)}

if not set(sys.argv[1:]) <= CASES.keys():
    sys.exit(f"The cases are: {', '.join(CASES)}")
# An installed copy has its bytecode, as the other programs do.
compileall.compile_dir(REPOSITORY / "diceytable_ls", quiet=1)
print("| Work | Ours | Other | Ratio | Target |\n|---|--:|--:|--:|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for name in sys.argv[1:] or CASES:
        for title, ours, other, unit, target in CASES[name](Path(scratch)):
            verdict = "" if ours / other <= target else " (missed)"
            print(
                f"| {title} | {ours:,.1f} {unit} | {other:,.1f} {unit} | {ours / other:.2f} | {target}{verdict} |",
                flush=True,
            )
