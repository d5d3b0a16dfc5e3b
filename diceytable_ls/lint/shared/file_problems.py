"""Problems about a file: where the manifest shows them, and what the author calls the file, such as "its model"."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.mod.declarations import REQUIRING_ROLES
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.conventions import ASSETS
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote

AT_ASSETS = At(ASSETS, on_key=True)
# By the `kind` of a path field. A field's own `x-noun` says more.
_NOUNS = {"image": "picture", "sky": "picture", "model": "model", "audio": "sound"}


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


class Purpose(NamedTuple):
    """The words for a file in a message such as: Players do not get {what}. {file} does not exist."""

    # "its back picture" or "the sky". For a file that nothing uses, its path.
    what: str
    # Its path, or "The file" if `what` has said that.
    file: str
    # The place that uses the file, whose thing is the "it" of "its".
    used_at: tuple[str, At] | None = None


def purpose_at(file: FileIndex, use: PathUse) -> Purpose:
    """What a file is for at this place."""
    root = file.kind.field
    noun = root.at(use.pointer).noun or kind_of_file(file, use)
    return Purpose(f"{its_or_the(root, use.pointer)} {noun}", quote(use.path.target), (file.path, At(use.pointer)))


def its_or_the(root: Field, pointer: Pointer) -> str:
    """The word before a noun: "its" at a place where a finding has a subject, and "the" elsewhere."""
    return "the" if root.thing_holding(pointer) is None else "its"


def purpose_of(index: Index, path: str) -> Purpose:
    """What a file is for, by its first use. A deck file comes before the scene, which holds only copies of it."""
    for file in sorted(index.files_using({path}), key=lambda file: file.kind is not FileKind.DECK):
        for role in (Role.LOADED, Role.ENTRY, Role.EXISTS):
            if path in file.targets(role):
                return purpose_at(file, next(use for use in file.survey.paths(role) if use.path.target == path))
    return Purpose(quote(path), "The file")


def about_files(
    index: Index, harm: str, faults: Mapping[str, str], severity: Severity | None = None
) -> Iterator[Problem]:
    """A problem for each faulty file. `harm` is a sentence with {} for what the file is. Its fault follows its path."""
    for path, place in places_for_files(index, faults.keys()).items():
        purpose = purpose_of(index, path)
        message = capitalized(f"{harm.format(purpose.what)} {purpose.file} {faults[path]}")
        yield Problem(index.manifest.path, place, message, (), severity, about=path, subject_at=purpose.used_at)


def capitalized(text: str) -> str:
    """The text with its first letter as a capital. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def kind_of_file(file: FileIndex, use: PathUse) -> str:
    """What to choose at this place: "picture", "model" or "file"."""
    path_field = file.kind.field.at(use.pointer).path
    return _NOUNS.get(path_field.kind or "", "file") if path_field else "file"
