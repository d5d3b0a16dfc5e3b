"""What a rule is."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from diceytable_ls.lint.problem import Problem, Severity
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod

Given = TypeVar("Given")
Check = Callable[[Given], Iterable[Problem]]


class Stub(NamedTuple):
    """A file of an example that is described and not shown."""

    description: str
    data: bytes = b"stand-in"
    is_tracked: bool = True


@dataclass(frozen=True)
class Example:
    """How a mod differs from the smallest clean one: keys of its manifest (None removes one), and other files."""

    manifest: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str | Stub | Mapping[str, Any] | None] = field(default_factory=dict)
    # Whether the mod is in a git repository that has a commit.
    in_git: bool = False
    # For a mod in git: the mod as it was last published, and as the branch `wip` has it.
    published: "Example | None" = None
    draft: "Example | None" = None


@dataclass(frozen=True, eq=False)
class Rule(Generic[Given]):
    """A check with its level and examples. It reads only what it is given, and runs again when that changes."""

    check: Check[Given]
    severity: Severity
    bad: Example
    good: Example
    # Whether it still holds in the part of a file before a lost bracket.
    needs_no_structure: bool = False

    @cached_property
    def code(self) -> str:
        return self.check.__name__.replace("_", "-")

    @property
    def paragraphs(self) -> list[str]:
        """The explanation, which is the check's docstring: what it finds, why that matters, and the fix."""
        return [" ".join(paragraph.split()) for paragraph in inspect.cleandoc(self.check.__doc__ or "").split("\n\n")]


class TextRule(Rule[JsonFile]):
    """A rule that reads one JSON file of any kind. Runs again when that file changes."""


class FileRule(Rule[JsonFile]):
    """A rule that reads one file that is held to a schema. Runs again when that file changes."""


class IndexRule(Rule[Index]):
    """A rule that reads only paths, ids and which files there are. Runs again when those change."""


class ModRule(Rule[Mod]):
    """A rule that may read anything. It runs after every edit, so it must be quick when it has nothing to say."""


AnyRule = TextRule | FileRule | IndexRule | ModRule


def rule(
    kind: type[Rule[Given]], severity: Severity, bad: Example, good: Example, *, needs_no_structure: bool = False
) -> Callable[[Check[Given]], Rule[Given]]:
    """Makes a rule of a check. The function's name is the rule's code."""
    return lambda check: kind(check, severity, bad, good, needs_no_structure)
