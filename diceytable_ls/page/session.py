"""All that the page can ask for. Each command gives Steps, and can raise CannotCheck."""

from collections.abc import Sequence

from diceytable_ls.page.address import read_link
from diceytable_ls.page.commits import find_commits
from diceytable_ls.page.github import Repository
from diceytable_ls.page.mending import mend
from diceytable_ls.page.network import Steps
from diceytable_ls.page.picked import PickedFile, check_picked
from diceytable_ls.page.reporter import Reporter
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import Mended, Report

_WORKFLOWS = ".github/workflows/"


class PageSession:
    """One open page. `attachment` and `mend` take the keys of the latest report."""

    _reporter: Reporter

    def __init__(self, workflow: str | None = None) -> None:
        """`workflow` is the text of a workflow that runs our Action, if the build knew where that is."""
        self._workflow = workflow
        self._repository: Repository | None = None

    def check_link(self, typed: str, ref: str | None = None, reads_all: bool = False) -> Steps[Report]:
        """The report on a repository. Unless it `reads_all`, only so much of its large files is downloaded."""
        address, ref_in_link = read_link(typed)
        if self._repository is None or self._repository.address != address:
            self._repository = Repository(address)
        commits = yield from find_commits(self._repository, ref or ref_in_link, reads_all=reads_all)
        self._reporter = Reporter(commits.main.contents)
        report = yield from self._reporter.on_commits(str(address), commits)
        return report._replace(workflow_url=self._workflow_url(commits.main))

    def check_files(self, picked: Sequence[PickedFile]) -> Steps[Report]:
        revision, mods = yield from check_picked(picked)
        self._reporter = Reporter(revision.contents)
        return self._reporter.on_files(revision, mods)

    def attachment(self, key: str) -> Steps[str]:
        return self._reporter.attachments.read(key)

    def mend(self, key: int, chosen: Sequence[Sequence[str]]) -> Steps[Mended]:
        return mend(self._reporter.mods[key], chosen, self._reporter.attachments)

    def _workflow_url(self, revision: Revision) -> str | None:
        """The link that adds our workflow. None without its text or a branch, or if the repository seems to have it."""
        origin = revision.origin
        has_one = any(path.startswith(_WORKFLOWS) and "diceytable" in path.lower() for path in revision.entries)
        if has_one or not (self._workflow and origin and origin.branch):
            return None
        return origin.address.new_file_url(origin.branch, f"{_WORKFLOWS}diceytable.yml", self._workflow)
