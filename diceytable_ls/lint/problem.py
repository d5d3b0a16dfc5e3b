"""What a rule reports, and the repairs that it offers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.text.edits import Changes

Severity = Literal["error", "warning", "info", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info", "hint")


class Fix(NamedTuple):
    """A repair. It lists the paths to declare or respell, in place of edits, so that many fixes can share one edit."""

    title: str
    # Worked out only when the fix is offered or applied, from the mod as it is then.
    changes: Callable[[Mod], Changes] | None = None
    declares: Sequence[str] = ()
    # Paths, each with how to write it everywhere instead.
    respells: Mapping[str, str] = {}
    # A file to save again as plain UTF-8.
    recodes: str | None = None
    # Whether --fix may apply it unasked.
    safe: bool = False
    # Whether the mod shows that this is what the author meant, and it discards nothing but the fault itself.
    # Only such a fix, or a safe one, can be preferred, and only as the first of its problem.
    evident: bool = False
    # New files, each with its text. The fix is not offered while anything has such a name, and is never safe.
    creates: Mapping[str, str] = {}
    # Whether `respells` follows files or folders that have moved. It then reaches what a move does, such as credits.
    follows_move: bool = False
    # Files to rename, each with its new path, spelt as on disk. Such a fix is never safe.
    moves: Mapping[str, str] = {}

    @property
    def only_declares(self) -> bool:
        return bool(self.declares) and not (self.changes or self.respells or self.creates)


class At(NamedTuple):
    """A place in a JSON file that stays right while the text around it changes."""

    pointer: Pointer
    # The key in place of the value; if that is absent, the closest key above it.
    on_key: bool = False


class Related(NamedTuple):
    """A second place that helps to understand a problem, such as the first of two equal ids."""

    path: str
    place: Span | At
    message: str


class Problem(NamedTuple):
    """A fault as a rule reports it."""

    path: str
    place: Span | At
    # Without its subject, which `subjects.worded` puts in front.
    message: str
    # The best one first.
    fixes: Sequence[Fix] = ()
    # Only where it differs from the rule's.
    severity: Severity | None = None
    # The file that the problem is about, if it shows in another.
    about: str | None = None
    related: Sequence[Related] = ()
    # A file and a place whose thing is the subject, in place of the thing that the problem stands in.
    subject_at: tuple[str, At] | None = None
    # A name that tells it from its rule's other problems. It needs one if other fixes can move its place.
    identity: str | None = None


class Finding(NamedTuple):
    """A problem as the author gets it: with the settings applied, and at its place in the present text."""

    code: str
    severity: Severity
    span: Span
    problem: Problem

    @property
    def safe_fix(self) -> Fix | None:
        return next((fix for fix in self.problem.fixes if fix.safe and not fix.creates), None)

    def without_safe_fix(self) -> "Finding":
        """The same finding, with its fixes left for the author to pick."""
        fixes = [fix._replace(safe=False) for fix in self.problem.fixes]
        return self._replace(problem=self.problem._replace(fixes=fixes))


def span_at(mod: Mod, path: str, place: Span | At) -> Span:
    """Where a place is in the file's present text."""
    if not isinstance(place, At):
        return place
    file = mod.file(path)
    return file.key_span(place.pointer) if place.on_key else file.span(place.pointer)
