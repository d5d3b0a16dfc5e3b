"""All that the page can ask for. Each command gives Steps, and can raise CannotCheck."""

from collections.abc import Sequence

from diceytable_ls.page.address import read_link
from diceytable_ls.page.checking import CheckedMod, check_all, mods_in
from diceytable_ls.page.commits import Commits, RemoteRepository
from diceytable_ls.page.draft import (
    BLOCKED,
    RISK_ON_DRAFT,
    RISK_ON_PUBLISHED,
    RISK_UNKNOWN,
    is_blocked,
    last_published,
    next_publish,
)
from diceytable_ls.page.mending import mend
from diceytable_ls.page.network import CannotCheck, Steps
from diceytable_ls.page.picked import PickedFile, picked_revision
from diceytable_ls.page.remote_contents import Allowance
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import LastPublished, Mended, PictureData, Report
from diceytable_ls.page.versions import Reporter
from diceytable_ls.page.workflow import workflow_url
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.quoting import printable, quote

_MAY_MISS_DRAFT = "This repository has so many branches that a draft may be overlooked. Add /tree/wip to the link."


class PageSession:
    """One open page. The commands that begin no check of their own are about the report that was begun last."""

    def __init__(self, workflow: str | None = None) -> None:
        """`workflow` is the text of a workflow that runs our Action, if the build knew where that is."""
        self._workflow = workflow
        self._reporter = Reporter()
        self._repository: RemoteRepository | None = None
        self._commits: Commits | None = None

    def check_link(self, typed: str, ref: str | None = None) -> Steps[Report]:
        address, ref_in_link = read_link(typed)
        if self._repository is None or self._repository.address != address:
            self._repository = RemoteRepository(address)
        repository = self._repository
        commits = self._commits = yield from repository.commits(ref or ref_in_link)
        return (yield from self._report_on(repository, commits, Allowance()))

    def read_the_rest(self) -> Steps[Report]:
        """Checks the same commits again, and reads all that the rules want."""
        assert self._repository and self._commits, "only a report on a repository offers this"
        return self._report_on(self._repository, self._commits, allowance=None)

    def check_files(self, picked: Sequence[PickedFile]) -> Steps[Report]:
        reporter = self._reporter = Reporter()
        name, revision = picked_revision(picked)
        mods = yield from _checked(revision)
        if not mods:
            raise _no_mod_in(name)
        return Report(printable(name), query=None, versions=[reporter.version(revision, mods, RISK_UNKNOWN)])

    def picture(self, key: int) -> Steps[PictureData]:
        return self._reporter.gallery.read(key)

    def mend(self, key: int, chosen: Sequence[Sequence[str]]) -> Steps[Mended]:
        return mend(self._reporter.mods[key], chosen, self._reporter.gallery)

    def last_published(self) -> Steps[LastPublished]:
        return last_published(self._reporter.mods)

    def _report_on(self, repository: RemoteRepository, commits: Commits, allowance: Allowance | None) -> Steps[Report]:
        reporter = self._reporter = Reporter()
        address = repository.address
        main, draft, last_publish = repository.revisions(commits, allowance)
        mods = yield from _checked(main)
        draft_mods = (yield from _checked(draft)) if draft else []
        if not mods and not draft_mods:
            raise _no_mod_in(str(address))
        versions = [reporter.version(main, mods, RISK_ON_PUBLISHED if draft else None)]
        if draft:
            versions.append(reporter.version(draft, draft_mods, RISK_ON_DRAFT))
        return Report(
            str(address),
            address.query(commits.ref),
            versions,
            opens_at=1 if draft and (commits.ref == draft.branch or not mods) else 0,
            notes=[_MAY_MISS_DRAFT] if commits.may_miss_draft else [],
            blocked=BLOCKED if any(map(is_blocked, mods)) else None,
            next_publish=(yield from next_publish(last_publish, mods, draft, draft_mods)) if draft else None,
            workflow_url=workflow_url(main, self._workflow),
        )


def _checked(revision: Revision) -> Steps[list[CheckedMod]]:
    mods = yield from mods_in(revision)
    yield from check_all(revision, mods)
    return mods


def _no_mod_in(name: str) -> CannotCheck:
    return CannotCheck(
        f"{quote(name)} holds no mod: it has no {MANIFEST}.",
        "That file, the manifest, makes a folder a mod. See that this is the right place, and that the mod was saved.",
    )
