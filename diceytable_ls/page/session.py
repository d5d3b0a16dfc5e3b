"""All that the page can ask for. Each command gives Steps, and can raise CannotCheck."""

from collections.abc import Sequence

from diceytable_ls.page.address import read_link
from diceytable_ls.page.checking import checked_mods
from diceytable_ls.page.commits import RemoteRepository
from diceytable_ls.page.draft import (
    RISK_ON_DRAFT,
    RISK_ON_PUBLISHED,
    RISK_UNKNOWN,
    blocked_notice,
    next_publish,
    way_back_files,
)
from diceytable_ls.page.mending import mend
from diceytable_ls.page.network import CannotCheck, Steps
from diceytable_ls.page.picked import PickedFile, check_picked
from diceytable_ls.page.remote_contents import Allowance
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import Mended, PictureData, Report, WayBackFiles
from diceytable_ls.page.verdicts import no_mod_in, verdict_on_both
from diceytable_ls.page.versions import Reporter
from diceytable_ls.page.workflow import workflow_url
from diceytable_ls.text.quoting import quote


class PageSession:
    """One open page. The commands that begin no check of their own are about the report that was begun last."""

    def __init__(self, workflow: str | None = None) -> None:
        """`workflow` is the text of a workflow that runs our Action, if the build knew where that is."""
        self._workflow = workflow
        self._reporter = Reporter()
        self._repository: RemoteRepository | None = None

    def check_link(self, typed: str, ref: str | None = None, reads_all: bool = False) -> Steps[Report]:
        """The report on a repository. Unless it `reads_all`, only so much of its large files is downloaded."""
        address, ref_in_link = read_link(typed)
        if self._repository is None or self._repository.address != address:
            self._repository = RemoteRepository(address)
        repository, reporter = self._repository, Reporter()
        self._reporter = reporter
        commits = yield from repository.commits(ref or ref_in_link)
        main, draft, last_publish = repository.revisions(commits, None if reads_all else Allowance())
        mods = yield from checked_mods(main)
        draft_mods = (yield from checked_mods(draft)) if draft else []
        if not mods and not draft_mods:
            raise _no_mod(str(address), draft or main)
        workflow = workflow_url(main, self._workflow)
        if not draft:
            only = reporter.version(main, mods, risk=None, ref=commits.ref)
            return Report(str(address), only.verdict, [only], workflow_url=workflow)

        # A link without a branch opens at the draft if nothing is published yet.
        opens_at_draft = commits.ref == draft.branch or not (commits.ref or mods)
        published_ref = commits.ref if not opens_at_draft else None if mods else main.branch
        published = reporter.version(main, mods, RISK_ON_PUBLISHED, published_ref)
        drafted = reporter.version(draft, draft_mods, RISK_ON_DRAFT, draft.branch)
        verdict = verdict_on_both(published.verdict, drafted.verdict)
        return Report(
            str(address),
            verdict._replace(tone="unsure") if commits.notes and verdict.tone == "clean" else verdict,
            [published, drafted],
            opens_at=int(opens_at_draft),
            notes=commits.notes,
            blocked=blocked_notice(mods),
            next_publish=(yield from next_publish(last_publish, mods, draft, draft_mods)),
            workflow_url=workflow,
        )

    def check_files(self, picked: Sequence[PickedFile]) -> Steps[Report]:
        reporter = self._reporter = Reporter()
        revision, mods = yield from check_picked(picked)
        if not mods:
            raise _no_mod(revision.title, revision)
        version = reporter.version(revision, mods, RISK_UNKNOWN)
        return Report(revision.title, version.verdict, [version])

    def picture(self, key: int) -> Steps[PictureData]:
        return self._reporter.gallery.read(key)

    def mend(self, key: int, chosen: Sequence[Sequence[str]]) -> Steps[Mended]:
        return mend(self._reporter.mods[key], chosen, self._reporter.gallery)

    def way_back_files(self) -> Steps[WayBackFiles]:
        return way_back_files(self._reporter.mods)


def _no_mod(name: str, revision: Revision) -> CannotCheck:
    return CannotCheck(f"No mod found in {quote(name)}.", no_mod_in(revision).detail)
