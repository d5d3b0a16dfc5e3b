"""The report on one revision: each of its mods, and what could not be checked."""

from collections.abc import Sequence

from diceytable_ls.game.download import size_in_words
from diceytable_ls.mod.ids import human_name
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.figures import decks_of, download_chart
from diceytable_ls.page.findings import findings_of
from diceytable_ls.page.gallery import Gallery
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import ModReport, NotChecked, RevisionReport
from diceytable_ls.page.verdicts import no_mod_in, verdict_of
from diceytable_ls.text.quoting import clip, printable
from diceytable_ls.text.wording import counted

_LONGEST_NAME = 100
_SHORT_HASH = 7


class Reporter:
    """Makes the parts of one report, and keeps what their keys stand for: the mods and the pictures."""

    def __init__(self) -> None:
        self.mods: list[CheckedMod] = []
        self.gallery = Gallery()

    def version(
        self, revision: Revision, mods: Sequence[CheckedMod], risk: str | None, ref: str | None = None
    ) -> RevisionReport:
        """The report on a revision. `risk` is what to know before changing its files, and `ref` leads a link to it."""
        origin = (printable(revision.branch or ""), (revision.commit or "")[:_SHORT_HASH])
        return RevisionReport(
            revision.title,
            origin=" at ".join(filter(None, origin)),
            query=revision.address.query(ref) if revision.address else None,
            verdict=verdict_of(mods) if mods else no_mod_in(revision),
            mods=[self._mod_report(mod, risk) for mod in mods],
            not_checked=None if all(mod.is_complete for mod in mods) else _not_checked(revision, mods),
        )

    def _mod_report(self, checked: CheckedMod, risk: str | None) -> ModReport:
        self.mods.append(checked)
        name = clip(human_name(checked.mod.manifest.document.value) or checked.mod.name, _LONGEST_NAME)
        return ModReport(
            key=len(self.mods) - 1,
            name=printable(f"{name}, in {checked.folder}/" if checked.folder else name),
            verdict=verdict_of([checked]),
            findings=findings_of(checked, self.gallery),
            risk=risk,
            decks=decks_of(checked, self.gallery),
            download=download_chart(checked.mod),
        )


def _not_checked(revision: Revision, mods: Sequence[CheckedMod]) -> NotChecked:
    unread, failed = revision.contents.unread, revision.contents.failed
    paths = sorted(set(map(revision.contents.path, unread)))
    crashed = sorted({code for mod in mods for code in mod.crashed_rules})
    sentences = []
    if paths:
        why = "some downloads failed" if failed else "the page reads only so much unasked"
        sentences.append(f"What is inside {counted(len(paths), 'file')} was not checked, since {why}.")
    if crashed:
        sentences.append(f"{counted(len(crashed), 'rule')} could not run. That is a bug in this page, not in your mod.")
    return NotChecked(
        " ".join(sentences),
        items=[*map(printable, paths), *(f"The rule {code}" for code in crashed)],
        has_failed=bool(failed or crashed),
        offer=f"Read the rest ({size_in_words(sum(unread.values()))})" if paths else None,
    )
