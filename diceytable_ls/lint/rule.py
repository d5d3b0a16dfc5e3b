"""What a rule is, and what it reports."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from diceytable_ls.mod.changes import Changes
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import Edit

Severity = Literal["error", "warning", "info", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info", "hint")


class Fix(NamedTuple):
    """A repair. Declarations and new spellings are named, not written out, so that many can share one edit."""

    title: str
    # Worked out only when the fix is offered or applied.
    changes: Callable[[], Changes] | None = None
    declares: Sequence[str] = ()
    # A path, and how to write it everywhere instead.
    respells: tuple[str, str] | None = None
    # A file to save again as plain UTF-8.
    recodes: str | None = None
    # Whether --fix may apply it unasked.
    safe: bool = False
    # Never marked as the preferred one, even if it is the only one.
    is_last_resort: bool = False

    @property
    def only_declares(self) -> bool:
        return bool(self.declares) and not (self.changes or self.respells)


def edit_fix(title: str, file: JsonFile, edits: Callable[[], list[Edit]], *, safe: bool = False) -> Fix:
    return Fix(title, lambda: {file.path: edits()}, safe=safe)


class Related(NamedTuple):
    path: str
    span: Span
    message: str


class Problem(NamedTuple):
    path: str
    span: Span
    message: str
    # The best one first.
    fixes: Sequence[Fix] = ()
    # Only where it differs from the rule's.
    severity: Severity | None = None
    # The file that the problem is about, if it shows in another.
    about: str | None = None
    related: Sequence[Related] = ()


class Finding(NamedTuple):
    code: str
    severity: Severity
    problem: Problem

    @property
    def safe_fix(self) -> Fix | None:
        return next((fix for fix in self.problem.fixes if fix.safe), None)


class Stub(NamedTuple):
    """A file of an example that is described and not shown."""

    description: str
    data: bytes = b"stand-in"


@dataclass(frozen=True)
class Example:
    """How a mod differs from the smallest clean one: keys of its manifest (None removes one), and other files."""

    manifest: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str | Stub | Mapping[str, Any] | None] = field(default_factory=dict)


class Scope(Enum):
    MOD = auto()
    # Of the manifest these read only its facts, so one that was silent is skipped for as long as `Mod.kept` lasts.
    MOD_FACTS = auto()
    # These look at one file alone, so their problems are kept for as long as the file is unchanged.
    EVERY_JSON_FILE = auto()
    CHECKED_FILE = auto()


@dataclass(frozen=True, eq=False)
class Rule:
    code: str
    severity: Severity
    check: Callable[[Any], Iterable[Problem]]
    scope: Scope
    bad: Example
    good: Example
    # Whether it still holds in the part of a file before a lost bracket.
    needs_no_structure: bool

    @property
    def paragraphs(self) -> list[str]:
        """The explanation, which is the check's docstring: what it finds, why that matters, and the fix."""
        return [" ".join(paragraph.split()) for paragraph in inspect.cleandoc(self.check.__doc__ or "").split("\n\n")]


def rule(
    severity: Severity, bad: Example, good: Example, *, scope: Scope = Scope.MOD, needs_no_structure: bool = False
) -> Callable[[Callable[[Any], Iterable[Problem]]], Rule]:
    """Makes a rule of a check. The function's name is the rule's code."""
    return lambda check: Rule(check.__name__.replace("_", "-"), severity, check, scope, bad, good, needs_no_structure)
