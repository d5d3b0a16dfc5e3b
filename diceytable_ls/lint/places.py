"""Where in the manifest a problem shows when it is about another file, or about something absent."""

from collections.abc import Iterator, Sequence, Set

from diceytable_ls.lint.rule import Fix, Problem, Severity, edit_fix
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Pointer, Span
from diceytable_ls.syntax.rewrite import remove_child

# In the order in which they are preferred as the place of a problem.
REQUIRING_ROLES = (Role.DECLARATION, Role.ENTRY, Role.EXISTS)


def required_paths(mod: Mod) -> frozenset[str]:
    """What the manifest says is in the repository."""
    return frozenset().union(*map(mod.manifest.targets, REQUIRING_ROLES))


def first_mentions(mod: Mod, paths: Set[str], roles: Sequence[Role] = REQUIRING_ROLES) -> Iterator[PathUse]:
    """For each of the paths, the first place where the manifest names it without a flaw."""
    left = set(paths)
    for role in roles:
        for use in mod.manifest.survey.paths(role) if left else ():
            if use.path.target in left and not use.path.flaw:
                left.remove(use.path.target)
                yield use


def at_use(
    mod: Mod, use: PathUse, message: str, fixes: Sequence[Fix] = (), severity: Severity | None = None
) -> Problem:
    return Problem(mod.manifest.path, mod.manifest.span(use.pointer), message, fixes, severity, use.path.target)


def spans_for_files(mod: Mod, paths: Set[str]) -> dict[str, Span]:
    """The file's own entry if it has one, or else the assets key."""
    mentioned = {use.path.target: mod.manifest.span(use.pointer) for use in first_mentions(mod, paths)}
    return {path: mentioned.get(path) or nearest_span(mod, ASSETS) for path in sorted(paths)}


def nearest_span(mod: Mod, pointer: Pointer) -> Span:
    """The key at this pointer, or the closest one above it that exists."""
    while pointer and not mod.manifest.document.find(pointer):
        pointer = pointer[:-1]
    if pointer:
        return mod.manifest.key_span(pointer)
    return mod.manifest.span(()) if mod.manifest.document.root else Span(0, 0)


def removal_from_assets(mod: Mod, use: PathUse, *, safe: bool = False) -> Fix:
    document = mod.manifest.document
    return edit_fix(
        "Remove this entry from assets",
        mod.manifest,
        lambda: remove_child(document, document.node(ASSETS), document.node(use.pointer)),
        safe=safe,
    )
