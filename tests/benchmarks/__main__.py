"""Prints the table in docs/performance.md. Name cases to run only those."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.cases import CASES

if not set(sys.argv[1:]) <= CASES.keys():
    sys.exit(f"The cases are: {', '.join(CASES)}")
print("| Work | Ours | Other | Ratio | Target |\n|---|--:|--:|--:|--:|")
with tempfile.TemporaryDirectory() as scratch:
    for name in sys.argv[1:] or CASES:
        for title, ours, other, unit, target in CASES[name](Path(scratch)):
            verdict = "" if ours / other <= target else " (missed)"
            print(
                f"| {title} | {ours:,.1f} {unit} | {other:,.1f} {unit} | {ours / other:.2f} | {target}{verdict} |",
                flush=True,
            )
