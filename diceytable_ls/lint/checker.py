"""Runs the rules on a mod, and applies the settings and "one cause, one finding" to what they report."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, cast

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.rule import Finding, Problem, Rule, Scope, Severity
from diceytable_ls.lint.rules import reading
from diceytable_ls.lint.rules.entry import legacy_manifest_only
from diceytable_ls.mod.disk import LFS_POINTER
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.snapshot import Mod

CrashHandler = Callable[[Rule, Exception], None]
_Reported = list[tuple[Rule, Problem]]

_RULES_BY_SCOPE = {scope: [rule for rule in RULES.values() if rule.scope is scope] for scope in Scope}
# What these say does not rest on how the text was parsed.
_ALWAYS_SHOWN = (reading.syntax, reading.encoding, reading.unreadable_file, legacy_manifest_only)


class _Files(NamedTuple):
    """What the rules that look at one file alone say about some files."""

    reported: _Reported
    damaged: dict[str, JsonFile]


def reraise(_: Rule, error: Exception) -> None:
    raise error


def check(mod: Mod, on_crash: CrashHandler = reraise) -> list[Finding]:
    """Sorted by file and place. A rule that raises goes to `on_crash`, and the others still run."""
    reported = _run(_RULES_BY_SCOPE[Scope.MOD], mod, on_crash)
    from_facts = _run(mod.kept.get(Scope.MOD_FACTS, _RULES_BY_SCOPE[Scope.MOD_FACTS]), mod, on_crash)
    mod.kept[Scope.MOD_FACTS] = list(dict.fromkeys(rule for rule, _ in from_facts))
    if _Files not in mod.kept:
        mod.kept[_Files] = _check_files(mod.json_files[1:], mod.checked_files[1:], on_crash)
    manifest, others = _check_files([mod.manifest], [mod.manifest], on_crash), mod.kept[_Files]
    reported += from_facts + manifest.reported + others.reported
    damaged = manifest.damaged | others.damaged
    reported = list(_trustworthy(mod, reported, damaged)) if damaged else reported
    if conflicted := _conflicted(mod, damaged.values()):
        reported = [(rule, one._replace(fixes=()) if one.path in conflicted else one) for rule, one in reported]
    findings = _with_settings(mod, reported)
    return sorted(findings, key=lambda finding: (finding.problem.path, finding.problem.span, finding.code))


def _check_files(json_files: list[JsonFile], checked_files: list[JsonFile], on_crash: CrashHandler) -> _Files:
    reported: _Reported = []
    for scope, files in ((Scope.EVERY_JSON_FILE, json_files), (Scope.CHECKED_FILE, checked_files)):
        for file in files:
            if scope not in file.kept:
                file.kept[scope] = _run(_RULES_BY_SCOPE[scope], file, on_crash)
            reported += file.kept[scope]
    return _Files(reported, {file.path: file for file in json_files if not file.document.is_valid})


def _run(rules: list[Rule], subject: Any, on_crash: CrashHandler) -> _Reported:
    reported: _Reported = []
    for rule in rules:
        try:
            reported += [(rule, problem) for problem in rule.check(subject)]
        except Exception as error:
            on_crash(rule, error)
    return reported


def _trustworthy(mod: Mod, reported: _Reported, damaged: dict[str, JsonFile]) -> Iterator[tuple[Rule, Problem]]:
    """Drops what merely follows from a syntax fault."""
    for rule, problem in reported:
        if file := damaged.get(problem.path):
            document = file.document
            is_in_lfs = file is not mod.manifest and file.text.startswith(LFS_POINTER)
            if rule is reading.syntax and (is_in_lfs or file.path in mod.unreadable):
                continue
            if rule not in _ALWAYS_SHOWN:
                is_placed = document.lost_at is None or (
                    rule.needs_no_structure and problem.span.end <= document.lost_at
                )
                if not is_placed or problem.span in document.guessed_tokens:
                    continue
        yield rule, problem


def _conflicted(mod: Mod, damaged: Iterable[JsonFile]) -> set[str]:
    paths = {file.path for file in (*damaged, mod.legacy_manifest) if file and file.document.has_conflict}
    return paths | {mod.script.path} if mod.script and mod.script.has_conflict else paths


def _with_settings(mod: Mod, reported: Iterable[tuple[Rule, Problem]]) -> Iterator[Finding]:
    settings = mod.settings
    for rule, problem in reported:
        level = settings.levels.get(rule.code)
        if level == "off" or settings.ignores(problem.path) or (problem.about and settings.ignores(problem.about)):
            continue
        # A guess stays a hint, however loud its rule is made.
        severity = cast("Severity | None", level) if problem.severity != "hint" else None
        yield Finding(rule.code, severity or problem.severity or rule.severity, problem)
