"""Making a whole report: on a ZIP or a folder, or on a repository's published mod and its draft."""

from collections.abc import Sequence

from diceytable_ls.game.download import size_in_words
from diceytable_ls.mod.ids import human_name
from diceytable_ls.page.attachments import Attachments
from diceytable_ls.page.checking import CheckedMod, checked_mods
from diceytable_ls.page.commits import DRAFT_BRANCH, Commits
from diceytable_ls.page.contents import Contents
from diceytable_ls.page.draft import next_publish
from diceytable_ls.page.figures import decks_of, download_chart
from diceytable_ls.page.findings import findings_of
from diceytable_ls.page.network import CannotCheck, Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import ModReport, NotChecked, Report, RevisionReport
from diceytable_ls.page.verdicts import no_mod_in, verdict_if_blocked, verdict_of, verdict_on_both
from diceytable_ls.text.quoting import clip, printable, quote
from diceytable_ls.text.wording import counted

_LONGEST_NAME = 100
_SHORT_HASH = 7
_MEND = "Mend the findings in DiceyTable’s editor, and then check again."
_MEND_OR_PUBLISH = "Mend the findings in DiceyTable’s editor. If your draft has mended them already, publish it."
_GO_BACK = "First follow “The way back” under Published. Then make all your changes in DiceyTable’s editor."
_SAFE_WAY = "The safe way is to make the same change in DiceyTable’s editor, and to check the draft here."
_RISK_ON_PUBLISHED = (
    "Uploading these fixes can block your next publish. DiceyTable’s editor keeps its own draft, on the branch wip, "
    f"and GitHub cannot merge that once both have changed the same line. The scene is one line. {_SAFE_WAY}"
)
_RISK_ON_DRAFT = (
    "This draft belongs to DiceyTable’s editor, and we do not know what it does with a file that you upload there: "
    f"it may overwrite it. {_SAFE_WAY}"
)
_RISK_UNKNOWN = (
    "If you make this mod in DiceyTable’s editor, uploading these fixes can block your next publish. "
    "Make the same change in that editor instead. Paste the mod’s link here to see its draft too."
)


class Reporter:
    """Makes one report, and keeps what the keys in it stand for: the mods and the attachments."""

    def __init__(self, contents: Contents) -> None:
        self.mods: list[CheckedMod] = []
        self.attachments = Attachments(contents)

    def on_files(self, revision: Revision, mods: Sequence[CheckedMod]) -> Report:
        if not mods:
            raise _no_mod(revision.title, revision)
        version = self._version(revision, mods, _RISK_UNKNOWN)
        return Report(revision.title, version.verdict, [version], advice=self._advice())

    def on_commits(self, title: str, commits: Commits) -> Steps[Report]:
        ref, main, draft, note = commits
        mods = yield from checked_mods(main)
        draft_mods = (yield from checked_mods(draft)) if draft else []
        if not mods and not draft_mods:
            raise _no_mod(title, draft or main)
        if not draft:
            only = self._version(main, mods, None, ref)
            return Report(title, only.verdict, [only], advice=self._advice())

        # If nothing is published yet, a link without a branch opens at the draft. So the other link has to name one.
        published_ref = main.origin.branch if main.origin and not mods else None
        published = self._version(main, mods, _RISK_ON_PUBLISHED, published_ref)
        drafted = self._version(draft, draft_mods, _RISK_ON_DRAFT, DRAFT_BRANCH)
        verdict = verdict_on_both(published.verdict, drafted.verdict)
        if note and verdict.tone == "clean":
            verdict = verdict._replace(tone="unsure")
        blocked = verdict_if_blocked(verdict, mods)
        is_draft_better = drafted.verdict.tone == "clean" and published.verdict.tone in ("error", "warning")
        return Report(
            title,
            blocked or verdict,
            [published, drafted],
            opens_at=int(ref == DRAFT_BRANCH or not (ref or mods)),
            advice=_GO_BACK if blocked else _MEND_OR_PUBLISH if is_draft_better else self._advice(),
            note=note,
            next_publish=(yield from next_publish(main, draft, self.mods)),
        )

    def _advice(self) -> str | None:
        return _MEND if any(mod.findings for mod in self.mods) else None

    def _version(
        self, revision: Revision, mods: Sequence[CheckedMod], risk: str | None, ref: str | None = None
    ) -> RevisionReport:
        """The report on a revision. `risk` is what to know before changing its files, and `ref` leads a link to it."""
        origin = revision.origin
        whence = (printable(origin.branch or ""), origin.commit[:_SHORT_HASH]) if origin else ()
        return RevisionReport(
            revision.title,
            origin=" at ".join(filter(None, whence)),
            query=origin.address.query(ref) if origin else None,
            verdict=verdict_of(mods) if mods else no_mod_in(revision),
            mods=[self._mod_report(mod, risk) for mod in mods],
            not_checked=None if all(mod.is_complete for mod in mods) else _not_checked(revision, mods),
        )

    def _mod_report(self, checked: CheckedMod, risk: str | None) -> ModReport:
        self.mods.append(checked)
        name = clip(human_name(checked.mod.manifest.document.value) or checked.mod.name, _LONGEST_NAME)
        folder = checked.path_in_repository("")
        return ModReport(
            key=len(self.mods) - 1,
            name=printable(f"{name}, in {folder}/" if folder else name),
            verdict=verdict_of([checked]),
            findings=findings_of(checked, self.attachments),
            risk=risk,
            decks=decks_of(checked, self.attachments),
            download=download_chart(checked.mod),
        )


def _no_mod(name: str, revision: Revision) -> CannotCheck:
    return CannotCheck(f"No mod found in {quote(name)}.", no_mod_in(revision).detail)


def _not_checked(revision: Revision, mods: Sequence[CheckedMod]) -> NotChecked:
    unread, has_failed = revision.unread, bool(revision.contents.failed)
    crashed = sorted({code for mod in mods for code in mod.crashed_rules})
    sentences = []
    if unread:
        why = "some downloads failed" if has_failed else "the page reads only so much unasked"
        sentences.append(f"What is inside {counted(len(unread), 'file')} was not checked, since {why}.")
    if crashed:
        sentences.append(f"{counted(len(crashed), 'rule')} could not run. That is a bug in this page, not in your mod.")
    return NotChecked(
        " ".join(sentences),
        items=[*map(printable, sorted(unread)), *(f"The rule {code}" for code in crashed)],
        has_failed=has_failed or bool(crashed),
        offer=f"Read the rest ({size_in_words(sum(unread.values()))})" if unread else None,
    )
