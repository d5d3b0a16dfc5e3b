"""Runs the rules on a mod, and applies the settings and "one cause, one finding" to what they report."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import Any, TypeVar

from diceytable_ls.files.snapshot import LFS_POINTER
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.problem import SEVERITIES, Finding, Problem, span_at
from diceytable_ls.lint.rule import AnyRule, FileRule, IndexRule, ModRule, Rule, TextRule
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.obstacles import obstacle_to_editing

Given = TypeVar("Given")
# Gets the code of the rule that failed.
CrashHandler = Callable[[str, Exception], None]
# Pairs of a rule's code and one of its problems.
_Reported = list[tuple[str, Problem]]

# The findings of these rules do not rest on how a text was parsed, so a syntax fault never hides them.
_ALWAYS_SHOWN = ("syntax", "encoding", "unreadable-file", "legacy-manifest-only")


@dataclass
class Results:
    """The problems of the last check, each under the object that its rule was given. Such an object never changes."""

    of_text_rules: dict[JsonFile, _Reported] = field(default_factory=dict)
    of_file_rules: dict[JsonFile, _Reported] = field(default_factory=dict)
    index: Index | None = None
    of_index_rules: _Reported = field(default_factory=list)


def reraise(_: str, error: Exception) -> None:
    raise error


def check(
    mod: Mod,
    on_crash: CrashHandler = reraise,
    results: Results | None = None,
    rules: Collection[AnyRule] = RULES.values(),
) -> list[Finding]:
    """The mod's findings, sorted by file and place. A rule that raises goes to `on_crash`, and the others still run.

    Pass the same `results` and `rules` for each version of a mod, and only those whose input has changed run again.
    """
    results = results or Results()
    of_kind: dict[type, list[Rule[Any]]] = {TextRule: [], FileRule: [], IndexRule: [], ModRule: []}
    for rule in rules:
        of_kind[type(rule)].append(rule)
    _bring_up_to_date(results.of_text_rules, of_kind[TextRule], set(mod.json_files), on_crash)
    _bring_up_to_date(results.of_file_rules, of_kind[FileRule], set(mod.checked_files), on_crash)
    if results.index is not mod.index:
        results.index, results.of_index_rules = mod.index, _run(of_kind[IndexRule], mod.index, on_crash)
    reported = _run(of_kind[ModRule], mod, on_crash) + results.of_index_rules
    reported += chain(*results.of_text_rules.values(), *results.of_file_rules.values())

    findings = list(_as_findings(mod, reported))
    damaged = {file.path: file for file in mod.flawed_files if not file.document.is_valid}
    findings = [one for one in findings if _is_trustworthy(mod, one, damaged.get(one.problem.path))]
    obstacle = cache(partial(obstacle_to_editing, mod))
    findings = [_without_impossible_fixes(mod, one, obstacle) if one.problem.fixes else one for one in findings]
    return sorted(findings, key=lambda finding: (finding.problem.path, finding.span, finding.code))


def _bring_up_to_date(
    known: dict[JsonFile, _Reported], rules: Sequence[Rule[JsonFile]], files: set[JsonFile], on_crash: CrashHandler
) -> None:
    for file in known.keys() - files:
        del known[file]
    for file in files.difference(known):
        known[file] = _run(rules, file, on_crash)


def _run(rules: Sequence[Rule[Given]], given: Given, on_crash: CrashHandler) -> _Reported:
    reported: _Reported = []
    for rule in rules:
        try:
            if problems := list(rule.check(given)):
                reported += [(rule.code, problem) for problem in problems]
        except Exception as error:
            on_crash(rule.code, error)
    return reported


def _as_findings(mod: Mod, reported: _Reported) -> Iterator[Finding]:
    ignores = mod.settings.ignores
    for code, problem in reported:
        level = mod.settings.levels.get(code)
        if level == "off" or ignores(problem.path) or (problem.about and ignores(problem.about)):
            continue
        severity = problem.severity or RULES[code].severity
        # A guess stays a hint, however loud its rule is made.
        if level in SEVERITIES and problem.severity != "hint":
            severity = level
        yield Finding(code, severity, span_at(mod, problem.path, problem.place), problem)


def _is_trustworthy(mod: Mod, finding: Finding, damaged_file: JsonFile | None) -> bool:
    """Whether a finding stands on its own, and does not merely follow from a syntax fault in its file."""
    if damaged_file is None:
        return True
    if finding.code == "syntax":
        is_in_lfs = damaged_file is not mod.manifest and damaged_file.text.startswith(LFS_POINTER)
        return not (is_in_lfs or damaged_file.path in mod.unreadable)
    if finding.code in _ALWAYS_SHOWN:
        return True
    document = damaged_file.document
    if finding.span in document.guessed_tokens:
        return False
    return document.lost_at is None or (RULES[finding.code].needs_no_structure and finding.span.end <= document.lost_at)


def _without_impossible_fixes(mod: Mod, finding: Finding, obstacle: Callable[[str], str | None]) -> Finding:
    """The finding less the fixes that cannot be made, so that a report does not promise what --fix leaves alone."""
    problem, safe_fix = finding.problem, finding.safe_fix
    file = mod.json_file(problem.path)
    # Beside the JSON files, only the script has findings with fixes.
    has_conflict = file.document.has_conflict if file else bool(mod.script and mod.script.has_conflict)
    if has_conflict:
        return finding._replace(problem=problem._replace(fixes=()))
    if safe_fix and obstacle(mod.manifest.path if safe_fix.only_declares else problem.path):
        return finding.without_safe_fix()
    return finding
