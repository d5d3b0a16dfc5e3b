"""What a file is to its author, such as a deck's back picture, so that a message can lead with that and not a path."""

from typing import NamedTuple

from diceytable_ls.lint.problem import At
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote

# By the `kind` of a path field. A field's own `x-noun` says more.
_NOUNS = {"image": "picture", "sky": "picture", "model": "model", "audio": "sound"}


class Purpose(NamedTuple):
    """The words for a file in a message such as: Players do not get {what}. {file} does not exist."""

    # "its back picture" or "the sky". For a file that nothing uses, its path.
    what: str
    # Its path, or "The file" if `what` has said that.
    file: str
    # The place that uses the file, whose thing is the "it" of "its".
    used_at: tuple[str, At] | None = None

    @property
    def opening(self) -> str:
        """`what` at the start of a sentence."""
        return self.what[0].upper() + self.what[1:]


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
    for file in sorted(index.files_in_play, key=lambda file: file.kind is not FileKind.DECK):
        for role in (Role.LOADED, Role.ENTRY, Role.EXISTS):
            if path in file.targets(role):
                return purpose_at(file, next(use for use in file.survey.paths(role) if use.path.target == path))
    return Purpose(quote(path), "The file")


def kind_of_file(file: FileIndex, use: PathUse) -> str:
    """What to choose at this place: "picture", "model" or "file"."""
    path_field = file.kind.field.at(use.pointer).path
    return _NOUNS.get(path_field.kind or "", "file") if path_field else "file"
