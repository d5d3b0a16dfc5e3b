"""Finding and checking the mods in a revision, whose files arrive in rounds."""

from functools import cached_property

from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.discovery import roots_below
from diceytable_ls.mod.mod import Mod
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision, hashes_below


class CheckedMod:
    """A mod of a revision, with the findings of its latest check."""

    def __init__(self, revision: Revision, mod: Mod) -> None:
        self.revision, self.mod = revision, mod
        self.findings: list[Finding] = []
        # The codes of the rules that failed through a bug of ours.
        self.crashed_rules: set[str] = set()
        self._results = Results()

    @cached_property
    def folder(self) -> str:
        """The mod's folder, from the repository's top."""
        return self.revision.path_of(self.mod.root)

    @property
    def is_complete(self) -> bool:
        """Whether every rule has run, on all that it wanted to read."""
        return not self.crashed_rules and not self.revision.contents.unread

    def path_in_repository(self, path: str) -> str:
        return self.revision.path_of(self.mod.location(path))

    def object_id(self, path: str) -> str | None:
        entry = self.revision.entries.get(self.path_in_repository(path))
        return entry.object_id if entry else None

    def hashes(self) -> dict[str, str]:
        """Git's hash of each file, by its path in the mod."""
        return hashes_below(self.revision.files, self.mod.root)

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
    roots = yield from complete(lambda: roots_below(Host(revision.files, run_git=None), revision.files.top))
    mods = [mod_at(revision, root) for root in roots]
    yield from complete(lambda: list(map(CheckedMod.read_texts, mods)))
    yield from complete(lambda: list(map(CheckedMod.check, mods)))
    return mods


def mod_at(revision: Revision, root: str) -> CheckedMod:
    """The mod in a folder of the revision, not yet checked. The folder need not hold one."""
    return CheckedMod(revision, Mod.load(Host(revision.files, run_git=None), root, RULES))
