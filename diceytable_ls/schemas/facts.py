"""What a walk through a document finds. Facts hold pointers; offsets are looked up only when one is shown."""

from typing import NamedTuple, Protocol

from diceytable_ls.schemas.field import Field, IdReference
from diceytable_ls.schemas.paths import PathText, Role
from diceytable_ls.syntax.nodes import Pointer


class Fact(Protocol):
    """Any of the classes below."""

    @property
    def pointer(self) -> Pointer: ...


class PathUse(NamedTuple):
    """A string that is a path."""

    pointer: Pointer
    role: Role
    path: PathText
    # The kind of file that the field takes, such as "model", where the schema says.
    kind: str | None = None


class BuiltInPath(NamedTuple):
    """A path that starts with a slash, and so names a file of the platform's own."""

    pointer: Pointer
    role: Role
    # The path without the slash, in case the author meant a file of the mod.
    rest: str


class IdDefinition(NamedTuple):
    """A string that gives something its id."""

    pointer: Pointer
    kind: str
    name: str


class IdUse(NamedTuple):
    """A string, or a key, that names something by its id."""

    pointer: Pointer
    reference: IdReference
    name: str
    is_key: bool = False


class ScriptMention(NamedTuple):
    """A quoted path inside script text that the document embeds."""

    pointer: Pointer
    text: str


class DeckPart(NamedTuple):
    """A member of a piece's `metadata` that makes the piece a deck."""

    pointer: Pointer


class Violation(NamedTuple):
    """An assertion of the schema that jsonschema found broken."""

    pointer: Pointer
    keyword: str
    # Holds the keyword among its `assertions`. For one from inside `allOf` or the like, it holds nothing else.
    field: Field


class Misordered(NamedTuple):
    """A lower limit that is above the upper limit beside it."""

    pointer: Pointer
    upper_key: str


class Gap(NamedTuple):
    """A place that published mods fill in, and that is absent, null, empty, or a scale of 0."""

    pointer: Pointer


class UnknownKey(NamedTuple):
    """A key that the schema does not know."""

    pointer: Pointer
    # The absent known key that this is a slip of.
    intended: str | None


class UnknownValue(NamedTuple):
    """A string that is none of the field's known values, where there may be others."""

    pointer: Pointer
    field: Field
    text: str
    intended: str | None


class UnusualColor(NamedTuple):
    """A colour that is not written #rrggbb."""

    pointer: Pointer
    text: str


class BlindSpot(NamedTuple):
    """A known field that a slip or a wrong type hides from us. No rule may report that what it holds is absent."""

    pointer: Pointer
    field: Field
