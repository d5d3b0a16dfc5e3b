"""Where in the manifest a problem shows when it is about another file."""

from collections.abc import Iterator, Sequence, Set

from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.mod.declarations import REQUIRING_ROLES
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role

AT_ASSETS = At(ASSETS, on_key=True)


def first_mentions(index: Index, paths: Set[str], roles: Sequence[Role] = REQUIRING_ROLES) -> Iterator[PathUse]:
    """The first place where the manifest names each of the paths without a flaw."""
    left = set(paths)
    for role in roles:
        for use in index.manifest.survey.paths(role):
            if not left:
                return
            if use.path.target in left and not use.path.flaw:
                left.remove(use.path.target)
                yield use


def at_use(
    index: Index, use: PathUse, message: str, fixes: Sequence[Fix] = (), severity: Severity | None = None
) -> Problem:
    """A problem about a file, shown where the manifest names it."""
    return Problem(index.manifest.path, At(use.pointer), message, fixes, severity, about=use.path.target)


def places_for_files(index: Index, paths: Set[str]) -> dict[str, At]:
    """The place for a problem about each file: its entry if it has one, or else the assets key."""
    mentioned = {use.path.target: At(use.pointer) for use in first_mentions(index, paths)}
    return {path: mentioned.get(path, AT_ASSETS) for path in sorted(paths)}
