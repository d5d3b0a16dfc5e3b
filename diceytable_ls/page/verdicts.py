"""The verdicts. None says that the platform will accept a mod, since we know only some of its rules."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from diceytable_ls.files.system import Host
from diceytable_ls.mod.discovery import advice_on_misnamed_manifest
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.draft import reported_risk
from diceytable_ls.page.findings import by_cause
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import Verdict
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.wording import counted

_WORST_FIRST = ("error", "warning", "unsure", "clean")


def verdict_of(mods: Sequence[CheckedMod]) -> Verdict:
    """The verdict on these mods together. It counts causes, so a fault in a deck and in its copy is one."""
    counts = Counter(cause[0].severity for mod in mods for cause in by_cause(mod, mod.findings))
    headline = " and ".join(counted(counts[level], level) for level in ("error", "warning") if counts[level])
    if counts["error"]:
        return Verdict(
            "error", headline, "An error means that something will not work, or breaks a rule of DiceyTable."
        )
    if counts["warning"]:
        return Verdict("warning", headline, "A warning is almost surely a mistake, though DiceyTable may let it pass.")
    if not all(mod.is_complete for mod in mods):
        return Verdict("unsure", "Not fully checked", "There is no error or warning in the part that was checked.")
    detail = "We know only some of DiceyTable’s rules, so try the mod at a table too."
    return Verdict("clean", "No errors or warnings found", detail)


def no_mod_in(revision: Revision) -> Verdict:
    near_miss = advice_on_misnamed_manifest(Host(revision, run_git=None), revision.top)
    advice = near_miss or "See that this is the right place, and that the mod was saved."
    return Verdict("unsure", "No mod found", f"There is no {MANIFEST}, the file that makes a folder a mod. {advice}")


def verdict_on_both(published: Verdict, draft: Verdict) -> Verdict:
    """One verdict for the two versions. The worse one comes first, and sets the tone."""
    if published.headline == draft.headline:
        where = "the published mod or" if published.tone == "clean" else "both the published mod and"
        return published._replace(headline=f"{published.headline} in {where} your draft")
    versions = [(published, "the published mod"), (draft, "your draft")]
    (worse, where), (better, elsewhere) = sorted(versions, key=lambda pair: _WORST_FIRST.index(pair[0].tone))
    return worse._replace(headline=f"{worse.headline} in {where}, and {better.headline.lower()} in {elsewhere}")


def verdict_if_blocked(verdict: Verdict, published: Sequence[CheckedMod]) -> Verdict | None:
    """The verdict that takes this one's place if a hand edit blocks the next publish, or may."""
    risks = [risk for risk in map(reported_risk, published) if risk and risk.blocking]
    if not risks:
        return None
    can = "cannot" if any(risk.conflicts for risk in risks) else "may not be able to"
    tone: Final = "error" if verdict.tone == "error" else "warning"
    detail = "Some of the mod was changed both in your draft and by hand."
    return Verdict(tone, f"GitHub {can} merge your draft to publish it", detail)
