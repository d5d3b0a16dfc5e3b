"""Findings as text, as JSON and as GitHub annotations."""

import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from diceytable_ls.cli.terminal import colored, harmless, shown_path
from diceytable_ls.lint.problem import SEVERITIES, Finding, Severity
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import clip, printable
from diceytable_ls.text.wording import counted

_COLORS = {"error": "RED", "warning": "YELLOW", "info": "BLUE", "hint": "CYAN"}
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}
_CONTEXT, _LONGEST_TOKEN = 30, 80


class Row(NamedTuple):
    """A finding without its mod, which can then be let go. Lines and columns start at 1."""

    path: str
    start: tuple[int, int]
    end: tuple[int, int]
    severity: Severity
    code: str
    message: str
    fixable: bool
    # The text before the token, the token, and the text after it.
    excerpt: tuple[str, str, str]


def rows_of(mod: Mod, findings: Sequence[Finding]) -> Iterator[Row]:
    paths = {finding.problem.path for finding in findings}
    files = {path: (shown_path(mod.snapshot.host, mod.location(path)), LineIndex(mod.text(path))) for path in paths}
    for finding in findings:
        problem = finding.problem
        path, lines = files[problem.path]
        (line, column), (end_line, end_column) = map(lines.position, finding.span)
        start, end = (line + 1, column + 1), (end_line + 1, end_column + 1)
        excerpt = _excerpt(lines, line, *finding.span)
        yield Row(path, start, end, finding.severity, finding.code, problem.message, bool(finding.safe_fix), excerpt)


def _excerpt(lines: LineIndex, line: int, start: int, end: int) -> tuple[str, str, str]:
    line_start, line_end = lines.line_span(line)
    end = min(end, line_end)
    before = lines.text[max(line_start, start - _CONTEXT) : start]
    before = "…" + before if start - line_start > _CONTEXT else before.lstrip()
    after = clip(lines.text[end : min(line_end, end + _CONTEXT + 1)], _CONTEXT)
    return before, clip(lines.text[start:end], _LONGEST_TOKEN), after


def as_text(rows: Sequence[Row], mod_count: int) -> Iterator[str]:
    for row in rows:
        color = _COLORS[row.severity]
        # A CI runner takes a line that starts with two colons for a command.
        path = harmless(row.path if not row.path.lstrip().startswith("::") else "./" + row.path)
        line, column = row.start
        yield f"{path}:{line}:{column}: {colored(row.severity, color)} [{row.code}] {harmless(row.message)}"
        before, token, after = (part.replace("\t", " ") for part in row.excerpt)
        if before or token or after:
            yield f"    | {harmless(before + token + after)}"
            yield f"    | {' ' * _width(harmless(before))}{colored('^' * max(1, _width(harmless(token))), color)}"
        yield ""
    yield _summary(rows, mod_count)


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(mark) else 1 + (unicodedata.east_asian_width(mark) in "WF") for mark in text)


def _summary(rows: Sequence[Row], mod_count: int) -> str:
    counts = Counter(row.severity for row in rows)
    found = ", ".join(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])
    fixable = sum(row.fixable for row in rows)
    return f"Checked {counted(mod_count, 'mod')}: {found or 'no problems'}." + (
        f" --fix mends {fixable:,}." if fixable else ""
    )


def as_json(rows: Sequence[Row], _: int) -> Iterator[str]:
    findings = [
        {
            "path": row.path,
            "line": row.start[0],
            "column": row.start[1],
            "endLine": row.end[0],
            "endColumn": row.end[1],
            "severity": row.severity,
            "code": row.code,
            "message": row.message,
            "fixable": row.fixable,
        }
        for row in rows
    ]
    # A CI runner takes "##[" for a command, and the escape keeps the value.
    yield json.dumps({"version": 1, "findings": findings}).replace("##[", "#\\u0023[")


def as_github(rows: Sequence[Row], _: int) -> Iterator[str]:
    for row in rows:
        path = printable(_github_escaped(row.path)).replace(":", "%3A").replace(",", "%2C").replace("##[", "##\\[")
        # GitHub takes columns only within one line.
        columns = f",col={row.start[1]},endColumn={row.end[1]}" if row.start[0] == row.end[0] else ""
        place = f"file={path},line={row.start[0]},endLine={row.end[0]}{columns},title={row.code}"
        yield f"::{_GITHUB_LEVELS[row.severity]} {place}::{_github_escaped(harmless(row.message))}"


def _github_escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


FORMATS: dict[str, Callable[[Sequence[Row], int], Iterator[str]]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}
