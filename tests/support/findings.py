"""The harness for rule tests. Asking for a mod's findings also tries every fix that they offer."""

import json
from typing import NamedTuple

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.edit.fixing import apply_safe_fixes, plan_fixes
from diceytable_ls.edit.plan import DamageError, PlanError, Planner
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check, reraise
from diceytable_ls.mod.mod import Mod
from tests.support.memory import Memory


class Seen(NamedTuple):
    path: str
    code: str
    severity: str
    underlined: str


class Tried(NamedTuple):
    title: str
    safe: bool
    # The new text of each file that the fix changes or creates.
    texts: dict[str, str]

    def value(self, path):
        return json.loads(self.texts[path])


class Report(list):
    """A list of Seen. `messages` and `fixes` run parallel to it; `fixed` holds the texts after --fix."""

    def __init__(self, mod, without=()):
        findings = [finding for finding in check(mod) if finding.code not in without]
        super().__init__(_seen(mod, finding) for finding in findings)
        self.messages = [finding.problem.message for finding in findings]
        self.fixes = [list(_try_all(mod, findings, finding)) for finding in findings]
        self.fixed = _settle(mod)

    @property
    def loud(self):
        return [seen for seen in self if seen.severity in ("error", "warning")]


def load(root, engine_version=None):
    return Mod.load(this_computer(), root.as_posix(), RULES, engine_version)


def examine(root, engine_version=None, without=()):
    """`without` holds the codes of rules to leave out."""
    return Report(load(root, engine_version), without)


def in_memory(files, root="/mod", schemes=("file",)):
    """A host that has only these files, and fails the test if git is asked."""

    def no_git(arguments, _):
        raise AssertionError(f"git was run: {arguments}")

    return Host(Memory({f"{root}/{path}": data for path, data in files.items()}, schemes), no_git)


def _seen(mod, finding):
    path, (start, end) = finding.problem.path, finding.span
    assert 0 <= start <= end <= len(mod.text(path)), finding
    assert finding.problem.message.endswith((".", "?")), finding
    return Seen(path, finding.code, finding.severity, mod.text(path)[start:end])


def _plan(mod, fix):
    """None for a fix that is not offered, since its file may not be changed. One that does damage fails."""
    try:
        return plan_fixes(Planner(mod), [fix])
    except DamageError as error:
        raise AssertionError(f"{fix.title}: {error}") from None
    except PlanError:
        return None


def _try_all(mod, findings, finding):
    for fix in finding.problem.fixes:
        if plan := _plan(mod, fix):
            yield _try(mod, findings, finding, fix, plan)


def _try(mod, findings, finding, fix, plan):
    assert not (fix.creates and fix.safe), f"{fix.title} creates a file unasked"
    texts = {**plan.texts, **plan.creates}
    path = finding.problem.path
    mends_only_fault = finding.code == "syntax" and _count(findings, "syntax", path) == 1
    _assert_still_parse(mod, texts, also={path} if mends_only_fault else ())
    assert _count(check(plan.after), finding.code, path) < _count(findings, finding.code, path), (
        f"{fix.title} keeps {finding.code}: {texts}"
    )
    return Tried(fix.title, fix.safe, texts)


def _settle(mod):
    fixed = apply_safe_fixes(mod, reraise)
    left = [fix for finding in check(fixed.mod) if (fix := finding.safe_fix)]
    assert not [fix for fix in left if _plan(fixed.mod, fix)], "the safe fixes never settle"
    texts = {path: fixed.mod.text(path) for path in fixed.paths}
    _assert_still_parse(mod, texts)
    return texts


def _assert_still_parse(mod, texts, also=()):
    for path, text in texts.items():
        assert _parses(text) or not (path in also or _parses(mod.text(path))), f"a fix breaks {path}: {text}"


def _parses(text):
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _count(findings, code, path):
    return sum((finding.code, finding.problem.path) == (code, path) for finding in findings)
