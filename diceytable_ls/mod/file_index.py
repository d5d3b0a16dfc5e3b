"""The paths and ids in one JSON file, without its text or its other values."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from diceytable_ls.schemas.conventions import BUILT_IN, MATERIAL_SLOTS, PIECE_MODEL
from diceytable_ls.schemas.facts import BlindSpot, Fact, IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.field import IdReference
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.survey import Survey
from diceytable_ls.syntax.nodes import Pointer

# What a reference asks for: what sort of id, the object to look in (empty for the whole mod), and the id.
IdKey = tuple[IdReference, Pointer, str]


@dataclass(frozen=True)
class FileIndex:
    """One file's paths and ids. Most edits change none of them, and the file's next version then shares this object."""

    path: str
    kind: FileKind
    # Whether something that we do not find in the file is really absent.
    is_whole: bool
    has_lost_bracket: bool
    is_older_setup: bool
    # Where a value is still being typed.
    unfinished: frozenset[Pointer]
    facts: list[Fact]
    # The same facts, by their type.
    survey: Survey = field(compare=False)

    def hides(self, *pointer: str | int) -> bool:
        """Whether a slip, a wrong type or a half-typed value hides what the author meant to put there."""
        spots = (*(spot.pointer for spot in self.survey.all(BlindSpot)), *self.unfinished)
        return any(spot == pointer[: len(spot)] for spot in spots)

    def targets(self, role: Role) -> frozenset[str]:
        return self._targets[role]

    @cached_property
    def used_paths(self) -> frozenset[str]:
        """The paths that the file uses, and does not merely declare or record."""
        return frozenset().union(*(self.targets(role) for role in Role if role not in (Role.DECLARATION, Role.RECORD)))

    @cached_property
    def targets_by_kind(self) -> dict[str | None, set[str]]:
        """The paths that it names, by the kind of file that their field takes, such as "model"."""
        groups: dict[str | None, set[str]] = {}
        for kind, run in groupby(self.survey.all(PathUse), attrgetter("kind")):
            groups.setdefault(kind, set()).update([use.path.target for use in run])
        return groups

    @cached_property
    def flawed_paths(self) -> list[PathUse]:
        return [use for use in self.survey.all(PathUse) if use.path.flaw]

    @cached_property
    def loads(self) -> dict[str, list[PathUse]]:
        """The places at which the file has players load a path that is written without a flaw, by that path."""
        groups: dict[str, list[PathUse]] = {}
        for use in self.survey.paths(Role.LOADED):
            if not use.path.flaw:
                groups.setdefault(use.path.target, []).append(use)
        return groups

    @cached_property
    def definitions(self) -> dict[str, list[IdDefinition]]:
        """The ids that the file defines, by their kind."""
        groups: dict[str, list[IdDefinition]] = {}
        for kind, run in groupby(self.survey.all(IdDefinition), attrgetter("kind")):
            groups.setdefault(kind, []).extend(run)
        return groups

    @cached_property
    def id_uses(self) -> dict[IdKey, list[IdUse]]:
        """The references that are checked."""
        groups: dict[IdKey, list[IdUse]] = defaultdict(list)
        for use in self.survey.all(IdUse):
            pointer, reference, name, _ = use
            groups[reference, pointer[:-1] if reference.local else (), name].append(use)
        return {key: uses for key, uses in groups.items() if _is_checked(uses[0])}

    @cached_property
    def models_of_pieces(self) -> dict[Pointer, str]:
        """The path of each piece's model, by the piece's pointer."""
        split, uses = -len(PIECE_MODEL), self.survey.paths(Role.LOADED)
        return {use.pointer[:split]: use.path.target for use in uses if use.pointer[split:] == PIECE_MODEL}

    @cached_property
    def filled_slots(self) -> dict[tuple[str | None, str], list[Pointer]]:
        """The members of every `materialSlots`, by their piece's model, if it names one, and by their key."""
        groups: dict[tuple[str | None, str], list[Pointer]] = defaultdict(list)
        models = self.models_of_pieces
        for use in self.survey.all(IdUse):
            pointer = use.pointer
            if len(pointer) > 1 and pointer[-2] == MATERIAL_SLOTS:
                groups[models.get(pointer[:-2]), str(pointer[-1])].append(pointer)
        return dict(groups)

    @cached_property
    def repeated_ids(self) -> list[tuple[IdDefinition, IdDefinition]]:
        """Each definition that repeats an id of its own list, after the first one of that id."""
        definitions = self.survey.all(IdDefinition)
        if len({one.name for one in definitions}) == len(definitions):
            return []
        first_by_id: dict[tuple[str, Pointer], IdDefinition] = {}
        repeats = []
        for definition in definitions:
            its_list = definition.pointer[:-2]
            first = first_by_id.setdefault((definition.name, its_list), definition)
            if first is not definition:
                repeats.append((first, definition))
        return repeats

    @cached_property
    def obscured_kinds(self) -> frozenset[str]:
        """The kinds of id that this file may define without our seeing it."""
        if not self.is_whole or self.is_older_setup:
            return self.kind.field.kinds_defined
        return frozenset().union(*{spot.field.kinds_defined for spot in self.survey.all(BlindSpot)})

    @cached_property
    def _targets(self) -> dict[Role, frozenset[str]]:
        return {role: frozenset([use.path.target for use in self.survey.paths(role)]) for role in Role}


def _is_checked(use: IdUse) -> bool:
    return use.reference.checked and bool(use.name) and not use.name.startswith(BUILT_IN)
