"""The verdict on a mod. It never says that the platform will accept one, since we know only some of its rules."""

from collections import Counter
from collections.abc import Iterable

from diceytable_ls.lint.problem import Finding
from diceytable_ls.page.shapes import Verdict
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.wording import counted

NO_MOD = Verdict("unsure", "No mod found", f"There is no {MANIFEST} here, the file that makes a folder a mod.")


def verdict_of(findings: Iterable[Finding], *, is_complete: bool) -> Verdict:
    """`is_complete` says whether all that the rules wanted could be read."""
    counts = Counter(finding.severity for finding in findings)
    errors, warnings = counted(counts["error"], "error"), counted(counts["warning"], "warning")
    if counts["error"]:
        return Verdict(
            "error",
            f"{errors} and {warnings} to mend" if counts["warning"] else f"{errors} to mend",
            "An error means that something will not work for players, or breaks a rule of DiceyTable.",
        )
    if counts["warning"]:
        return Verdict(
            "warning",
            f"{warnings} to mend",
            "A warning is almost surely a mistake, and can spoil a game though DiceyTable lets it pass.",
        )
    if not is_complete:
        return Verdict("unsure", "Not fully checked", "There is no error or warning in the part that was checked.")
    advice = " What is listed below is only advice." if counts else ""
    return Verdict(
        "clean",
        "No errors or warnings found",
        f"We know only some of DiceyTable’s rules, so try the mod at a table too.{advice}",
    )
