"""Findings as text, as JSON and as GitHub annotations."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from diceytable_ls.cli.json_report import json_report
from diceytable_ls.cli.terminal import colored, harmless, shown_path
from diceytable_ls.files.locations import join, way_to
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import top_above
from diceytable_ls.lint.not_checked import NotChecked
from diceytable_ls.lint.problem import SEVERITIES, Finding, Related, Severity, span_at
from diceytable_ls.lint.subjects import worded
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import clip
from diceytable_ls.text.wording import counted

_COLORS = {"error": "RED", "warning": "YELLOW", "info": "BLUE", "hint": "CYAN"}
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}
# How many characters an excerpt shows on each side of the token, and of the token itself.
_CONTEXT, _LONGEST_TOKEN = 30, 80
_MOST_NOTES = 20


class Row(NamedTuple):
    """A finding as a report shows it. Lines and columns start at 1. It holds no mod, so a mod's memory can be freed."""

    # From the working folder.
    path: str
    # From the top of the git repository, where GitHub looks for it. Outside one, the same as `path`.
    repository_path: str
    start: tuple[int, int]
    end: tuple[int, int]
    severity: Severity
    code: str
    subject: str | None
    # The message starts with the subject.
    message: str
    fixable: bool
    # The text before the token, the token, and the text after it.
    excerpt: tuple[str, str, str]
    # A line for each related place, such as "setup.json:3:5: The first one".
    notes: list[str]


class Report(NamedTuple):
    """All that one run of `check` has to say."""

    rows: Sequence[Row]
    mod_count: int
    not_checked: Sequence[NotChecked]


def rows_of(host: Host, mod: Mod, findings: Sequence[Finding]) -> Iterator[Row]:
    lines_of = cache(lambda path: LineIndex(mod.text(path)))
    shown = cache(lambda path: shown_path(host, mod.location(path)))
    # This looks for .git and does not ask git, which refuses a checkout that another user owns, as in a container.
    root, top = host.files.real_location(mod.root), top_above(host.files, mod.root)
    from_top = cache(lambda path: way_to(join(root, path), top, windows=host.files.is_windows) if top else shown(path))

    def note(related: Related) -> str:
        line, column = lines_of(related.path).position(span_at(mod, related.path, related.place).start)
        return f"{shown(related.path)}:{line + 1}:{column + 1}: {related.message}"

    for finding in findings:
        path = finding.problem.path
        lines = lines_of(path)
        (line, column), (end_line, end_column) = map(lines.position, finding.span)
        words = worded(mod, finding)
        yield Row(
            path=shown(path),
            repository_path=from_top(path),
            start=(line + 1, column + 1),
            end=(end_line + 1, end_column + 1),
            severity=finding.severity,
            code=finding.code,
            subject=words.subject,
            message=words.message,
            fixable=finding.safe_fix is not None,
            excerpt=_excerpt(lines, line, *finding.span),
            notes=list(map(note, finding.problem.related)),
        )


def _excerpt(lines: LineIndex, line: int, start: int, end: int) -> tuple[str, str, str]:
    line_start, line_end = lines.line_span(line)
    end = min(end, line_end)
    before = lines.text[max(line_start, start - _CONTEXT) : start]
    before = "…" + before if start - line_start > _CONTEXT else before.lstrip()
    after = clip(lines.text[end : min(line_end, end + _CONTEXT + 1)], _CONTEXT)
    return before, clip(lines.text[start:end], _LONGEST_TOKEN), after


def as_text(report: Report) -> Iterator[str]:
    for row in report.rows:
        color = _COLORS[row.severity]
        # A CI runner takes a line that starts with two colons for a command.
        path = harmless(row.path if not row.path.lstrip().startswith("::") else "./" + row.path)
        line, column = row.start
        yield f"{path}:{line}:{column}: {colored(row.severity, color)} [{row.code}] {harmless(row.message)}"
        before, token, after = (part.replace("\t", " ") for part in row.excerpt)
        if before or token or after:
            yield f"    | {harmless(before + token + after)}"
            yield f"    | {' ' * _width(harmless(before))}{colored('^' * max(1, _width(harmless(token))), color)}"
        yield from (f"    = {harmless(note)}" for note in row.notes[:_MOST_NOTES])
        if rest := row.notes[_MOST_NOTES:]:
            yield f"    = … and {len(rest):,} more"
        yield ""
    yield _total(report)


def _width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    letters = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)


def _total(report: Report) -> str:
    found = tally(row.severity for row in report.rows) or "no problems"
    sentences = [f"Checked {counted(report.mod_count, 'mod')}: {found}."]
    if fixable := sum(row.fixable for row in report.rows):
        sentences.append(f"--fix mends {fixable:,}.")
    return " ".join([*sentences, *dict.fromkeys(f"{gap.what}." for gap in report.not_checked)])


def tally(severities: Iterable[Severity]) -> str:
    """A count by level, such as "2 errors, 1 hint"."""
    counts = Counter(severities)
    return ", ".join(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])


def as_json(report: Report) -> Iterator[str]:
    findings = [
        {
            "path": row.path,
            "line": row.start[0],
            "column": row.start[1],
            "endLine": row.end[0],
            "endColumn": row.end[1],
            "severity": row.severity,
            "code": row.code,
            "subject": row.subject,
            "message": row.message,
            "fixable": row.fixable,
        }
        for row in report.rows
    ]
    not_checked = {"notChecked": list(map(str, report.not_checked))} if report.not_checked else {}
    yield json_report(findings=findings, **not_checked)


def as_github(report: Report) -> Iterator[str]:
    for row in report.rows:
        (line, column), (end_line, end_column) = row.start, row.end
        properties: dict[str, object] = {"file": row.repository_path, "line": line, "endLine": end_line}
        # GitHub takes columns only within one line.
        if line == end_line:
            properties |= {"col": column, "endColumn": end_column}
        # The log shows the message without the properties.
        message = harmless(f"{row.repository_path}:{line}:{column}: [{row.code}] {row.message}")
        yield annotation(_GITHUB_LEVELS[row.severity], message, properties | {"title": row.code})
    yield from (annotation("warning", str(gap), {"title": "Not checked"}) for gap in report.not_checked)
    # GitHub keeps only ten annotations of each level.
    yield _total(report)


def annotation(level: str, message: str, properties: Mapping[str, object]) -> str:
    """One command for a GitHub runner, whatever the message and the properties hold."""
    values = {name: _escaped(str(value)).replace(":", "%3A").replace(",", "%2C") for name, value in properties.items()}
    written = ",".join(f"{name}={value}" for name, value in values.items())
    return f"::{level} {written}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return harmless(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


FORMATS: dict[str, Callable[[Report], Iterator[str]]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}
