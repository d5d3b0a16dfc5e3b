"""A mod's findings as the page lists them: worst first, and grouped by the thing that they are in."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cache

from diceytable_ls.edit.chosen import fixes_by_identity
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.problem import SEVERITIES, Finding
from diceytable_ls.lint.subjects import worded
from diceytable_ls.page.attachments import Attachments
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.draft import PUBLISH_CONFLICT, shown_way_back
from diceytable_ls.page.shapes import Choice, Findings, Group, ShownFinding
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import printable
from diceytable_ls.text.wording import counted

_MOST_FINDINGS = 500


def by_cause(checked: CheckedMod, findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings, in a list for each cause.

    Those that say the same share a cause if they are about one file, or are in a deck and in its copy in the scene.
    """
    causes: dict[Hashable, list[Finding]] = {}
    times_in_file: Counter[Hashable] = Counter()
    for finding in findings:
        problem = finding.problem
        said = finding.code, problem.message, problem.about or _thing_of(checked, finding)
        times_in_file[said, problem.path] += not problem.about
        causes.setdefault((said, times_in_file[said, problem.path]), []).append(finding)
    return list(causes.values())


def findings_of(checked: CheckedMod, attachments: Attachments, *, is_copy: bool = False) -> Findings:
    """The findings to draw. A copy that was changed here gets no further fixes, and no links to GitHub."""
    origin = None if is_copy else checked.revision.origin
    lines_of = cache(lambda path: LineIndex(checked.mod.text(path)))

    def shown(finding: Finding, cause: list[Finding]) -> ShownFinding:
        problem, thing = finding.problem, _thing_of(checked, finding)
        path, line = checked.path_in_repository(problem.path), lines_of(problem.path).line_of(finding.span.start) + 1
        is_first, is_elsewhere = finding is cause[0], thing not in (_thing_of(checked, cause[0]), problem.path)
        # The way back stands in for that rule's fix, since it can bring back pictures and models too.
        way_back = shown_way_back(checked) if finding.code == PUBLISH_CONFLICT and not is_copy else None
        return ShownFinding(
            finding.code,
            finding.severity,
            problem.message,
            place=f"{printable(path)}, line {line}",
            url=f"{origin.address.page_url('blob', origin.commit, path)}#L{line}" if origin else None,
            picture=attachments.picture(checked, problem.about),
            fixes=list(_choices(checked, attachments, cause)) if is_first and not (is_copy or way_back) else [],
            way_back=way_back,
            explanation="\n\n".join(RULES[finding.code].paragraphs),
            repeat=None if is_first else f"The same for {thing} in" if is_elsewhere else "The same in",
        )

    def grouped(findings: Iterable[Finding]) -> list[Group]:
        groups: dict[str, list[ShownFinding]] = {}
        for cause in by_cause(checked, findings):
            groups.setdefault(_thing_of(checked, cause[0]), []).extend(shown(finding, cause) for finding in cause)
        return [Group(*group) for group in groups.items()]

    listed = sorted(checked.findings, key=_rank)[:_MOST_FINDINGS]
    rest = len(checked.findings) - len(listed)
    return Findings(
        groups=grouped(finding for finding in listed if finding.severity != "hint"),
        hints=grouped(finding for finding in listed if finding.severity == "hint"),
        left_out=f"And {counted(rest, 'more finding')}. Mend these first, and check again." if rest else None,
    )


def _rank(finding: Finding) -> int:
    """Where a finding stands in the list. A blocked publish comes before all, since no fix reaches players past it."""
    is_blocking = finding.code == PUBLISH_CONFLICT and finding.severity in ("error", "warning")
    return -1 if is_blocking else SEVERITIES.index(finding.severity)


def _thing_of(checked: CheckedMod, finding: Finding) -> str:
    """What the finding is in: a piece, deck or the like, or else its file."""
    if finding.code == PUBLISH_CONFLICT:
        return "Publishing"
    return worded(checked.mod, finding).subject or printable(finding.problem.path)


def _choices(checked: CheckedMod, attachments: Attachments, cause: list[Finding]) -> Iterator[Choice]:
    """The fixes of a cause's first finding. Each also stands for the same fix in the other findings."""
    first, *others = (fixes_by_identity(checked.mod, [finding]) for finding in cause)
    for identity, (finding, fix) in first.items():
        alike = [one for fixes in others for one, (_, other) in fixes.items() if other.title == fix.title]
        proposed = (path for path in (*fix.respells.values(), *fix.declares) if path != finding.problem.about)
        picture = next(filter(None, (attachments.picture(checked, path) for path in proposed)), None)
        if fix.moves:
            yield Choice([], f"{fix.title} (this renames files, which the page cannot do)", False, picture)
        else:
            yield Choice([identity, *alike], fix.title, fix is finding.safe_fix, picture)
