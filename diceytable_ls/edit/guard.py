"""The guard: it checks a mod as a change would leave it, and objects if the change adds an error."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.problem import Finding
from diceytable_ls.lint.subjects import worded
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import BlindSpot, UnknownKey
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

# Gives what a path is called after a change.
NewPath = Callable[[str], str]

# Only these run, which keeps the guard quick. A rule that the settings raise to an error stops no change.
_ERROR_RULES = [rule for rule in RULES.values() if rule.severity == "error"]
# Each says that a path does not bring players its file. A path gets only one, so mending that can show the next.
_BROKEN_PATH_CODES = ("invalid-path", "path-case", "missing-file", "undeclared-asset")


class Guard:
    """Judges changes to one mod. An error is not added if it only moved, was reworded, or was hidden until now."""

    def __init__(self, before: Mod) -> None:
        self._before, self._results = before, Results()

    def objection(self, after: Mod, new_path: NewPath) -> str | None:
        """What to tell an author of the errors that the change adds. None if it adds none."""
        errors = self._added_errors(after, new_path)
        if not errors:
            return None
        how_many = "an error" if len(errors) == 1 else f"{counted(len(errors), 'error')}, the first"
        return f"That causes {how_many} in {quote(errors[0].problem.path)}. {worded(after, errors[0]).message}"

    def _added_errors(self, after: Mod, new_path: NewPath) -> list[Finding]:
        """The errors of `after` that the change is to blame for."""
        errors = [finding for finding in self._check(after) if finding.severity == "error"]
        if not errors or self._reads_more_of_a_file(after):
            return []
        before = self._before
        ignored = {new_path(path) for path in before.tree.files if before.settings.ignores(path)}
        newly_read = _files_that_players_read(after) - set(map(new_path, _files_that_players_read(before)))
        errors = [
            error
            for error in errors
            if error.problem.path not in newly_read and ignored.isdisjoint([error.problem.path, error.problem.about])
        ]
        return [*self._about_sound_paths(errors, new_path), *self._surplus(errors, new_path)]

    def _about_sound_paths(self, errors: list[Finding], new_path: NewPath) -> list[Finding]:
        """Of the errors that are about a path, those whose path was not at fault before, wherever they show."""
        faults = [(finding.problem.about, _kind_of(finding)) for finding in self._old_faults if finding.problem.about]
        paths_at_fault = {path for path, _ in faults}
        # A new name keeps the faults of the old one, and is to blame for any other kind.
        inherited = {(new_path(path), kind) for path, kind in faults}
        return [
            error
            for error in errors
            if (path := error.problem.about) and path not in paths_at_fault and (path, _kind_of(error)) not in inherited
        ]

    def _surplus(self, errors: list[Finding], new_path: NewPath) -> list[Finding]:
        """Of the other errors, those of which a file now has more. Their places and words may have changed."""
        old = [finding for finding in self._old_faults if not finding.problem.about]
        new = [error for error in errors if not error.problem.about]
        old_counts = Counter((new_path(finding.problem.path), finding.code) for finding in old)
        surplus = Counter((error.problem.path, error.code) for error in new) - old_counts
        old_messages = {finding.problem.message for finding in old}
        suspects = [error for error in new if (error.problem.path, error.code) in surplus]
        return [error for error in suspects if error.problem.message not in old_messages] or suspects

    def _reads_more_of_a_file(self, after: Mod) -> bool:
        """Whether the change mends a syntax fault, a slip or a wrong type, behind which anything may have lain."""
        pairs = ((file, after.json_file(file.path)) for file in self._before.json_files)
        return any(new and new.text != old.text and _unread_parts(new) < _unread_parts(old) for old, new in pairs)

    @cached_property
    def _old_faults(self) -> list[Finding]:
        """With the warnings, since a leading "./" is one, and hides an error all the same."""
        return [finding for finding in self._check(self._before) if finding.severity in ("error", "warning")]

    def _check(self, mod: Mod) -> list[Finding]:
        # A rule that fails is reported where the mod itself is checked, and must not stop every change.
        return check(mod, lambda code, error: None, self._results, _ERROR_RULES)


def _kind_of(finding: Finding) -> str:
    return "broken path" if finding.code in _BROKEN_PATH_CODES else finding.code


def _files_that_players_read(mod: Mod) -> set[str]:
    declarations = mod.declarations
    named = mod.manifest.path, declarations.setup_path, declarations.script_path, *declarations.declared_files
    return {path for path in named if path and path in mod.tree.files}


def _unread_parts(file: JsonFile) -> tuple[int, int]:
    """How many syntax faults a file has, and how many places that a slip or a wrong type keeps us from reading."""
    slips = sum(key.intended is not None for key in file.survey.all(UnknownKey))
    return len(file.document.faults), len(file.survey.all(BlindSpot)) + slips
