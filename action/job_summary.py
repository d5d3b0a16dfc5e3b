"""The sections of the job summary, in Markdown. A mod's text stands only in code spans, where it stays text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypedDict

from diceytable_ls.cli.reports import tally
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.problem import SEVERITIES, Severity
from diceytable_ls.text.quoting import printable

# GitHub drops a summary of more than 1 MiB. These leave over 50 KB for the headings and the rules' explanations.
FINDINGS_BYTES = 860_000
CHANGES_BYTES = 130_000
REASON_BYTES = 5_000

NEEDS_HISTORY = (
    "## Changes\n\n"
    "The earlier commit is not in the checkout. To see here what changed in the mod, "
    "give the checkout step `fetch-depth: 0`.\n\n"
)
HISTORY_REPLACED = (
    "## Changes\n\n"
    "The earlier commit is on no branch any more, as after a force push, so there is nothing to compare with.\n\n"
)
NEXT_PUBLISH_NEEDS_HISTORY = (
    "## The next publish\n\n"
    "To see here what the next publish would change, and whether git can merge it, "
    "give the checkout step `fetch-depth: 0`.\n\n"
)


class Finding(TypedDict):
    """The members of a finding in `check --format json` that the summary shows."""

    path: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    fixable: bool


def findings_section(findings: Sequence[Finding], not_checked: Sequence[str]) -> str:
    """The section that names the rules that did not run, and then lists and explains the findings by level and rule."""
    ordered = sorted(findings, key=lambda finding: SEVERITIES.index(finding["severity"]))
    items = _first_that_fit(map(_list_item, ordered), FINDINGS_BYTES)
    groups: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for finding, item in zip(ordered, items, strict=False):
        groups[finding["severity"], finding["code"]].append(item)

    blocks = ["## Findings", _total(findings), *(f"**Not checked.** {_code_span(gap)}" for gap in not_checked)]
    if left_out := len(findings) - len(items):
        blocks.append(f"There is no room here for the last {left_out:,}. The job's log lists them all.")
    explained = set()
    for (severity, code), group in groups.items():
        blocks += [f"### {severity.capitalize()}: {code}", "\n".join(group)]
        if code not in explained:
            blocks += RULES[code].paragraphs
            explained.add(code)
    return _joined(blocks)


def next_publish_section(branch: str, conflicts: Sequence[Finding], changes: str) -> str:
    """The section on the next publish to `branch`: its publish-conflict findings, and then the section `changes`."""
    blocks = ["## The next publish"]
    for finding in conflicts:
        level = finding["severity"].capitalize()
        blocks += [f"### {level} on {_code_span(branch)}: {finding['code']}", _list_item(finding)]
    if conflicts:
        blocks += RULES["publish-conflict"].paragraphs
    return _joined([*blocks, "This is what the next publish would change:"]) + changes


def changes_section(report: str, byte_limit: int) -> str:
    """The output of `diff --format markdown`, which has its own headings, cut to fit."""
    heading, *lines = report.rstrip("\n").split("\n")
    shown = _first_that_fit(lines, byte_limit)
    blocks = [heading]
    # The note comes first, because a cut can leave a code block open to the end.
    if len(shown) < len(lines):
        blocks.append("There is room here only for the first part. `diceytable-ls diff` shows it all.")
    return _joined([*blocks, "\n".join(shown).strip("\n")])


def failure_section(heading: str, reason: str) -> str:
    items = (f"- {_code_span(line)}" for line in reason.strip().split("\n"))
    return _joined([f"## {heading}", "\n".join(_first_that_fit(items, REASON_BYTES))])


def _total(findings: Sequence[Finding]) -> str:
    if not findings:
        return "No problems."
    total = tally(finding["severity"] for finding in findings) + "."
    if fixable := sum(finding["fixable"] for finding in findings):
        total += f" `diceytable-ls check --fix` mends {fixable:,}."
    return total


def _list_item(finding: Finding) -> str:
    place = f"{_code_span(finding['path'])}, line {finding['line']}, column {finding['column']}"
    return f"- {place}: {_code_span(finding['message'])}"


def _code_span(text: str) -> str:
    """The text as a code span, whose fence is longer than any run of backticks in it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {printable(text)} {fence}"


def _first_that_fit(lines: Iterable[str], byte_limit: int) -> list[str]:
    kept = []
    for line in lines:
        byte_limit -= len(line.encode()) + 1
        if byte_limit < 0:
            break
        kept.append(line)
    return kept


def _joined(blocks: Iterable[str]) -> str:
    return "".join(f"{block}\n\n" for block in blocks)
