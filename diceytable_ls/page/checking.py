"""Finding and checking the mods in a revision, whose files arrive in rounds."""

from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.discovery import roots_below
from diceytable_ls.mod.mod import Mod
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision


class CheckedMod:
    """A mod of a revision, with the findings of its latest check."""

    def __init__(self, revision: Revision, root: str) -> None:
        """The mod is not checked yet, and the folder `root` need not hold one."""
        self.revision = revision
        self.mod = Mod.load(Host(revision, run_git=None), root, RULES)
        self.findings: list[Finding] = []
        # The codes of the rules that failed through a bug of ours.
        self.crashed_rules: set[str] = set()
        self._results = Results()

    @property
    def is_complete(self) -> bool:
        """Whether every rule has run, on all that it wanted to read."""
        return not self.crashed_rules and not self.revision.unread

    def path_in_repository(self, path: str) -> str:
        return self.revision.path_of(self.mod.location(path))

    def object_id(self, path: str) -> str | None:
        entry = self.revision.entries.get(self.path_in_repository(path))
        return entry.object_id if entry else None

    def read_texts(self) -> None:
        """Reads the JSON files and the script. Until they are all at hand, running the rules would be wasted."""
        self.mod = self.mod.refreshed()
        _ = self.mod.json_files, self.mod.script, self.mod.legacy_manifest

    def check(self) -> None:
        """Runs the rules on what has arrived so far."""
        self.mod = self.mod.refreshed()
        findings = check(self.mod, self.note_crash, self._results)
        self.findings = [finding for finding in findings if not self._is_only_unread(finding)]

    def note_crash(self, code: str, _: Exception) -> None:
        self.crashed_rules.add(code)

    def _is_only_unread(self, finding: Finding) -> bool:
        """Whether the finding only says that a file cannot be read, and it is we who have not downloaded it."""
        path = finding.problem.about or finding.problem.path
        return finding.code == "unreadable-file" and self.object_id(path) in self.revision.contents.unread


def checked_mods(revision: Revision) -> Steps[list[CheckedMod]]:
    """Every mod in the revision, checked. They go through each round together, and so share its downloads."""
    complete = revision.contents.complete
    roots = yield from complete(lambda: roots_below(Host(revision, run_git=None), revision.top))
    mods = [CheckedMod(revision, root) for root in roots]
    yield from complete(lambda: list(map(CheckedMod.read_texts, mods)))
    yield from complete(lambda: list(map(CheckedMod.check, mods)))
    return mods
