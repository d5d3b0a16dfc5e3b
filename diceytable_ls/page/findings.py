"""A mod's findings as the page lists them: worst first, and grouped by the thing that they are in."""

from collections.abc import Iterable
from functools import cache

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.problem import SEVERITIES, Finding, Fix
from diceytable_ls.lint.subjects import worded
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.gallery import Gallery
from diceytable_ls.page.shapes import Findings, Group, Picture, ShownFinding
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import printable
from diceytable_ls.text.wording import counted

_MOST_FINDINGS = 500


def listed_findings(checked: CheckedMod) -> list[Finding]:
    """Those that the page has room for, worst first."""
    return sorted(checked.findings, key=lambda finding: SEVERITIES.index(finding.severity))[:_MOST_FINDINGS]


def thing_of(checked: CheckedMod, finding: Finding) -> str:
    """What the finding is in: a piece, deck or the like, or else its file."""
    return worded(checked.mod, finding).subject or printable(finding.problem.path)


def findings_of(checked: CheckedMod, gallery: Gallery, *, with_links: bool = True) -> Findings:
    """Links lead to the files on GitHub, so they do not fit a mod that has been changed here."""
    address, commit = checked.revision.address, checked.revision.commit
    lines_of = cache(lambda path: LineIndex(checked.mod.text(path)))

    def shown(finding: Finding) -> ShownFinding:
        problem = finding.problem
        path, line = checked.path_in_repository(problem.path), lines_of(problem.path).line_of(finding.span.start) + 1
        fix = next((fix for fix in problem.fixes[:1] if fix.evident or fix.safe), None)
        picture = gallery.picture(checked, problem.about)
        proposed = _proposed_picture(checked, gallery, fix) if fix else None
        return ShownFinding(
            finding.code,
            finding.severity,
            worded(checked.mod, finding).without_subject,
            place=f"{printable(path)}, line {line}",
            url=f"{address.page_url('blob', commit, path)}#L{line}" if address and commit and with_links else None,
            picture=picture,
            fix=fix.title if fix else None,
            fix_picture=None if proposed == picture else proposed,
        )

    def grouped(findings: Iterable[Finding]) -> list[Group]:
        groups: dict[str, list[ShownFinding]] = {}
        for finding in findings:
            groups.setdefault(thing_of(checked, finding), []).append(shown(finding))
        return [Group(title, _with_repeats_together(members)) for title, members in groups.items()]

    listed = listed_findings(checked)
    hints = [finding for finding in listed if finding.severity == "hint"]
    rest = len(checked.findings) - len(listed)
    return Findings(
        groups=grouped(finding for finding in listed if finding.severity != "hint"),
        hints=grouped(hints),
        hints_title=counted(len(hints), "hint"),
        left_out=f"And {counted(rest, 'more finding')}. Mend these first, and check again." if rest else None,
        explanations={finding.code: "\n\n".join(RULES[finding.code].paragraphs) for finding in listed},
    )


def _with_repeats_together(findings: Iterable[ShownFinding]) -> list[ShownFinding]:
    alike: dict[tuple[str, str], list[ShownFinding]] = {}
    for finding in findings:
        earlier = alike.setdefault((finding.severity, finding.message), [])
        earlier.append(finding._replace(is_repeat=bool(earlier)))
    return [finding for run in alike.values() for finding in run]


def _proposed_picture(checked: CheckedMod, gallery: Gallery, fix: Fix) -> Picture | None:
    pictures = (gallery.picture(checked, path) for path in (*fix.respells.values(), *fix.declares))
    return next(filter(None, pictures), None)
