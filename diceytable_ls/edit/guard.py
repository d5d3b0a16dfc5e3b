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


class Guard:
    """Judges changes to one mod. A finding is not caused if it only moved, was reworded, or was hidden until now."""

    def __init__(self, before: Mod) -> None:
        self._before, results = before, Results()
        # A rule that fails is reported where the mod itself is checked, and must not stop every change.
        self._check = lru_cache(maxsize=1)(lambda mod: check(mod, lambda code, error: None, results))

    def caused(self, after: Mod, new_path: NewPath = lambda path: path) -> list[Finding]:
        """The errors and warnings of `after` that the change is to blame for."""
        before, found = self._before, _errors_and_warnings(self._check(after))
        if not found:
            return []
        # Nothing was said of a file that was ignored, or that players did not read.
        ignored = {new_path(path) for path in before.tree.files if before.settings.ignores(path)}
        unchecked = ignored | (_files_that_players_read(after) - set(map(new_path, _files_that_players_read(before))))
        old = _errors_and_warnings(self._old_findings)
        new = _new_about_files(old, found, new_path) + _new_in_files(old, found, new_path)
        new = [one for one in new if one.problem.path not in unchecked and one.problem.about not in ignored]
        if new and self._reads_more_of_a_file(after):
            # Anything may have lain behind the fault, so the change answers only for the text that it wrote.
            return [finding for finding in new if self._is_in_new_text(after, finding)]
        return new

    def is_mended(self, finding: Finding, after: Mod) -> bool:
        """Whether the finding is gone in `after`, and the text that was written in its place parses."""
        findings = self._check(after)
        if finding.code == "syntax":
            # A wrong repair often shows only further on, where it is no longer known what belongs to what.
            file = after.json_file(finding.problem.path)
            is_lost = file is not None and file.document.lost_at is not None
            if is_lost or any(one.code == "syntax" and self._is_in_new_text(after, one) for one in findings):
                return False
        return _count_like(finding, findings) < _count_like(finding, self._old_findings)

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
        return self._check(self._before)


def objection_to(after: Mod, caused: Sequence[Finding]) -> str | None:
    """The sentences that name the errors among these findings. None if there is none.

    A rule that only the settings raise to an error stops no change.
    """
    errors = [one for one in caused if one.severity == RULES[one.code].severity == "error"]
    if not errors:
        return None
    how_many = "an error" if len(errors) == 1 else f"{counted(len(errors), 'error')}, the first"
    return f"That causes {how_many} in {quote(errors[0].problem.path)}. {worded(after, errors[0]).message}"


def _errors_and_warnings(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity in ("error", "warning")]


def _new_about_files(old: list[Finding], found: list[Finding], new_path: NewPath) -> list[Finding]:
    """Of the findings about an asset or another named file, those that it did not have under its old name."""

    def fault(finding: Finding) -> str:
        return "broken path" if finding.code in _BROKEN_PATH_CODES else finding.code

    faults = {(path, fault(one)) for one in old if (path := one.problem.about)}
    known = faults | {(new_path(path), code) for path, code in faults}
    # Nothing more is said of a file while its path is broken.
    return [
        one
        for one in found
        if (path := one.problem.about) and (path, fault(one)) not in known and (path, "broken path") not in faults
    ]


def _new_in_files(old: list[Finding], found: list[Finding], new_path: NewPath) -> list[Finding]:
    """Of the other findings, as many as a rule now has more of in a file. Their places and words may have changed."""
    allowance = Counter((new_path(one.problem.path), one.code) for one in old if not one.problem.about)
    old_messages, new = {one.problem.message for one in old}, []
    # Those with the old words use up the allowance first, so that the ones left over are the new ones.
    for finding in sorted(found, key=lambda one: one.problem.message not in old_messages):
        if not finding.problem.about:
            allowance[finding.problem.path, finding.code] -= 1
            if allowance[finding.problem.path, finding.code] < 0:
                new.append(finding)
    return new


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
