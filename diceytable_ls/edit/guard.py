"""The guard: it checks a mod as a change would leave it, and tells which errors and warnings the change causes."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.lint.subjects import worded
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import BlindSpot, UnknownKey
from diceytable_ls.text.edits import shared_ends
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

# Gives what a path is called after a change.
NewPath = Callable[[str], str]

# Each says that a path does not bring players its file. A path gets only one, so mending that can show the next.
_BROKEN_PATH_CODES = ("invalid-path", "path-case", "missing-file", "undeclared-asset")
_BROKEN_PATH = "broken path"


class Guard:
    """Judges changes to one mod. A finding is not caused if it only moved, was reworded, or was hidden until now."""

    def __init__(self, before: Mod) -> None:
        self._before, self._results = before, Results()
        self._check = lru_cache(maxsize=1)(self._findings_of)

    def caused(self, after: Mod, new_path: NewPath = lambda path: path) -> list[Finding]:
        """The errors and warnings of `after` that the change is to blame for."""
        loud = [finding for finding in self._check(after) if finding.severity in ("error", "warning")]
        if not loud:
            return []
        before = self._before
        ignored = {new_path(path) for path in before.tree.files if before.settings.ignores(path)}
        newly_read = _files_that_players_read(after) - set(map(new_path, _files_that_players_read(before)))
        suspects = [
            finding
            for finding in self._new_among(loud, new_path)
            if finding.problem.path not in newly_read
            and ignored.isdisjoint([finding.problem.path, finding.problem.about])
        ]
        if suspects and self._reads_more_of_a_file(after):
            # Anything may have lain behind the fault, so the change answers only for the text that it wrote.
            return [finding for finding in suspects if self._is_in_new_text(after, finding)]
        return suspects

    def is_mended(self, finding: Finding, after: Mod) -> bool:
        """Whether the finding is gone in `after`, and the text that was written in its place parses."""
        findings = self._check(after)
        if finding.code == "syntax":
            # A wrong repair often shows only further on, where it is no longer known what belongs to what.
            file = after.json_file(finding.problem.path)
            is_lost = file is not None and file.document.lost_at is not None
            return not is_lost and not any(
                one.code == "syntax" and self._is_in_new_text(after, one) for one in findings
            )
        return _count_like(finding, findings) < _count_like(finding, self._old_findings)

    def _new_among(self, findings: list[Finding], new_path: NewPath) -> list[Finding]:
        """The findings of a kind that their file did not have before, or not as often."""
        old = [finding for finding in self._old_findings if finding.severity in ("error", "warning")]
        faults_of_paths = {(path, _kind_of(one)) for one in old if (path := one.problem.about)}
        # Nothing is said of a file while its path is broken. A new name keeps the faults of the old one.
        were_broken = {path for path, kind in faults_of_paths if kind == _BROKEN_PATH}
        inherited = faults_of_paths | {(new_path(path), kind) for path, kind in faults_of_paths}

        # Places and words may change, so the other findings are counted. Their words only tell which one is new.
        old_counts = Counter((new_path(one.problem.path), one.code) for one in old if not one.problem.about)
        surplus = Counter((one.problem.path, one.code) for one in findings if not one.problem.about) - old_counts
        old_messages = {one.problem.message for one in old}
        new = []
        for finding in sorted(findings, key=lambda one: one.problem.message in old_messages):
            if path := finding.problem.about:
                if path not in were_broken and (path, _kind_of(finding)) not in inherited:
                    new.append(finding)
            elif surplus[finding.problem.path, finding.code] > 0:
                surplus[finding.problem.path, finding.code] -= 1
                new.append(finding)
        return new

    def _reads_more_of_a_file(self, after: Mod) -> bool:
        """Whether the change mends a fault that kept us from reading a part of a file."""
        pairs = ((file, after.json_file(file.path)) for file in self._before.json_files)
        return any(new and new.text != old.text and _unread_parts(new) < _unread_parts(old) for old, new in pairs)

    def _is_in_new_text(self, after: Mod, finding: Finding) -> bool:
        """Whether the finding touches the stretch of its file that the change rewrote."""
        old, new = self._before.text(finding.problem.path), after.text(finding.problem.path)
        head, tail = shared_ends(old, new)
        return old != new and finding.span.start <= len(new) - tail and head <= finding.span.end

    @cached_property
    def _old_findings(self) -> list[Finding]:
        return self._findings_of(self._before)

    def _findings_of(self, mod: Mod) -> list[Finding]:
        # A rule that fails is reported where the mod itself is checked, and must not stop every change.
        return check(mod, lambda code, error: None, self._results)


def objection_to(after: Mod, caused: Sequence[Finding]) -> str | None:
    """The sentences that name the errors among these findings. None if there is none.

    A rule that only the settings raise to an error stops no change.
    """
    errors = [one for one in caused if one.severity == RULES[one.code].severity == "error"]
    if not errors:
        return None
    how_many = "an error" if len(errors) == 1 else f"{counted(len(errors), 'error')}, the first"
    return f"That causes {how_many} in {quote(errors[0].problem.path)}. {worded(after, errors[0]).message}"


def _kind_of(finding: Finding) -> str:
    return _BROKEN_PATH if finding.code in _BROKEN_PATH_CODES else finding.code


def _count_like(finding: Finding, findings: list[Finding]) -> int:
    """How many of the findings are by the same rule, in the same file and about the same file."""
    like = finding.code, finding.problem.path, finding.problem.about
    return sum((one.code, one.problem.path, one.problem.about) == like for one in findings)


def _files_that_players_read(mod: Mod) -> set[str]:
    declarations = mod.declarations
    named = mod.manifest.path, declarations.setup_path, declarations.script_path, *declarations.declared_files
    return {path for path in named if path and path in mod.tree.files}


def _unread_parts(file: JsonFile) -> tuple[bool, int]:
    """Whether a file has lost a bracket, and how many of its places a slip or a wrong type keeps us from reading."""
    slips = sum(key.intended is not None for key in file.survey.all(UnknownKey))
    return file.document.lost_at is not None, len(file.survey.all(BlindSpot)) + slips
