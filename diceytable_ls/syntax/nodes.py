"""What the parser produces."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from diceytable_ls.text.edits import Edit

# The way to a value: keys and indexes from the root.
Pointer = tuple[str | int, ...]


class Span(NamedTuple):
    """A stretch of a text, by offsets. The end is not part of it."""

    start: int
    end: int


@dataclass(slots=True, eq=False)
class Node:
    """A value and its place. A member of an object also holds its key; if it has no value yet, it is empty."""

    start: int
    end: int
    value: Any
    # False for a container or a string whose closing mark is missing.
    closed: bool = True
    key: "Node | None" = None
    # The offsets of the colon before the value and of the comma after it.
    colon: int | None = None
    comma: int | None = None
    # None until Document.children is asked: most containers are never looked into.
    children: "list[Node] | None" = None
    # How far an edit has moved the container since its children were parsed.
    shift: int = 0

    def parsed_children(self) -> "list[Node] | None":
        """The children at their present offsets. None if they have not been parsed yet."""
        if self.shift and self.children:
            self.children, self.shift = moved(self.children, self.shift), 0
        return self.children

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def token(self) -> Span:
        """What to underline: a scalar whole, and of a container its opening bracket."""
        return Span(self.start, self.start + 1) if self.is_container else self.span

    @property
    def head(self) -> "Node":
        """The first token: the key, if there is one."""
        return self.key or self

    @property
    def is_absent(self) -> bool:
        return self.start == self.end

    @property
    def is_container(self) -> bool:
        return isinstance(self.value, dict | list)


def moved(nodes: list[Node], shift: int) -> list[Node]:
    """Copies of faultless members or items, for a text in which they stand further on by `shift`."""
    # Thousands of items may move at each key press, and arguments by name would take a third longer.
    return [
        Node(
            node.start + shift,
            node.end + shift,
            node.value,
            True,
            node.key and Node(node.key.start + shift, node.key.end + shift, node.key.value),
            node.colon and node.colon + shift,
            node.comma and node.comma + shift,
            node.children,
            node.shift + shift if node.children else 0,
        )
        for node in nodes
    ]


class Damage(Enum):
    """How much a syntax fault takes away from what can be said about the rest."""

    NONE = auto()  # Punctuation and comments: every value is as the author meant it.
    TOKEN = auto()  # The value of this token is a guess.
    MEMBER = auto()  # Part of a member is missing, which may be the first sign of a lost bracket.
    STRUCTURE = auto()  # It is unknown what belongs to what.


class Repair(NamedTuple):
    """An edit that mends a syntax fault."""

    title: str
    edit: Edit
    safe: bool = False
    # Whether the text has another likely reading.
    is_guess: bool = False


class Fault(NamedTuple):
    """A place where a text is not JSON."""

    span: Span
    message: str
    damage: Damage = Damage.NONE
    repair: Repair | None = None

    @property
    def has_sure_repair(self) -> bool:
        return self.repair is not None and not self.repair.is_guess

    def with_guessed_repair(self) -> "Fault":
        return self._replace(repair=self.repair and self.repair._replace(is_guess=True))
