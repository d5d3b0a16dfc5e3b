"""One text file of a mod. It is parsed when first asked, and never changes."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from diceytable_ls.schemas.conventions import BUILT_IN, fold
from diceytable_ls.schemas.facts import BlindSpot, IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.field import UNKNOWN, Field, root_field
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.survey import Survey
from diceytable_ls.syntax.document import Document, holds_conflict_marker
from diceytable_ls.syntax.nodes import Node, Pointer, Span
from diceytable_ls.text.encoding import Encoding

if TYPE_CHECKING:
    from diceytable_ls.script.analysis import Script


class JsonFile:
    def __init__(
        self, path: str, text: str, encoding: Encoding, schema: str | None, previous: "JsonFile | None" = None
    ) -> None:
        self.path, self.text, self.encoding, self.schema = path, text, encoding, schema
        # For later steps to keep what they work out from this file alone.
        self.kept: dict[object, Any] = {}
        # Only what was already worked out is kept, so that versions do not chain up in memory.
        self._earlier_document: Document | None = previous._latest("document") if previous else None
        self._earlier_survey: Survey | None = previous._latest("survey") if previous else None

    @cached_property
    def document(self) -> Document:
        earlier, self._earlier_document = self._earlier_document, None
        return Document(self.text, earlier)

    @cached_property
    def survey(self) -> Survey:
        earlier, self._earlier_survey = self._earlier_survey, None
        field = root_field("older-setup") if self.is_older_setup else self.field
        return Survey(self.document.value, field if self.document.root else UNKNOWN, earlier)

    @property
    def field(self) -> Field:
        return root_field(self.schema) if self.schema else UNKNOWN

    @property
    def is_older_setup(self) -> bool:
        value = self.document.value if self.schema == "setup" else None
        return isinstance(value, dict | list) and "sceneId" not in value and "environment" not in value

    @property
    def is_whole(self) -> bool:
        """Whether something that we do not find in it is really absent."""
        return self.document.lost_at is None and isinstance(self.document.value, dict)

    def hides(self, *pointer: str | int) -> bool:
        """Whether a slip, a wrong type or a half-typed value hides what the author meant to put there."""
        if any(spot.pointer == pointer[: len(spot.pointer)] for spot in self.survey.all(BlindSpot)):
            return True
        if not self.document.guessed_tokens:
            return False
        nodes = (self.document.find(pointer[:length]) for length in range(1, len(pointer) + 1))
        return any(node and node.value is None and self.is_guessed(node) for node in nodes)

    def is_guessed(self, node: Node) -> bool:
        return not self.document.guessed_tokens.isdisjoint([node.span, node.head.span])

    def span(self, pointer: Pointer) -> Span:
        """The token that stands for a value: itself, or for a container its key or its opening bracket."""
        node = self.document.node(pointer)
        if node.key and (node.is_container or node.is_absent):
            return node.key.span
        return node.token

    def key_span(self, pointer: Pointer) -> Span:
        return self.document.node(pointer).head.span

    def span_of(self, fact: PathUse | IdDefinition | IdUse) -> Span:
        return self.key_span(fact.pointer) if isinstance(fact, IdUse) and fact.is_key else self.span(fact.pointer)

    def targets(self, role: Role) -> frozenset[str]:
        return self._targets.get(role, frozenset())

    @cached_property
    def used_paths(self) -> frozenset[str]:
        return frozenset().union(*(self.targets(role) for role in Role if role not in (Role.DECLARATION, Role.RECORD)))

    @cached_property
    def folded_used_paths(self) -> frozenset[str]:
        return frozenset(map(fold, self.used_paths))

    @cached_property
    def flawed_paths(self) -> list[PathUse]:
        return [use for use in self.survey.all(PathUse) if use.path.flaw]

    @cached_property
    def definitions(self) -> dict[str, list[IdDefinition]]:
        """By kind."""
        groups: dict[str, list[IdDefinition]] = {}
        for definition in self.survey.all(IdDefinition):
            groups.setdefault(definition.kind, []).append(definition)
        return groups

    @cached_property
    def id_uses(self) -> dict[tuple[str, Pointer, str], list[IdUse]]:
        """The references that are checked, by their kind, the object that they look in, and the id."""
        groups: dict[tuple[str, Pointer, str], list[IdUse]] = {}
        for use in self.survey.all(IdUse):
            kind, local, checked = use.reference
            if checked and use.name and not use.name.startswith(BUILT_IN):
                groups.setdefault((kind, use.pointer[:-1] if local else (), use.name), []).append(use)
        return groups

    @cached_property
    def repeated_ids(self) -> list[tuple[IdDefinition, IdDefinition]]:
        """Each definition that repeats an id of its own list, after the first one of that id."""
        first: dict[tuple[str, Pointer], IdDefinition] = {}
        pairs = ((first.setdefault((one.name, one.pointer[:-2]), one), one) for one in self.survey.all(IdDefinition))
        return [(earlier, later) for earlier, later in pairs if earlier is not later]

    @cached_property
    def obscured_kinds(self) -> frozenset[str]:
        """The kinds of id that this file may define without our seeing it."""
        if not self.is_whole or self.is_older_setup:
            return self.field.kinds_defined
        return frozenset().union(*{spot.field.kinds_defined for spot in self.survey.all(BlindSpot)})

    @cached_property
    def _targets(self) -> dict[Role, frozenset[str]]:
        return {role: frozenset([use.path.target for use in self.survey.paths(role)]) for role in Role}

    def _latest(self, name: str) -> Any:
        return vars(self).get(name) or vars(self)[f"_earlier_{name}"]


class ScriptFile:
    def __init__(self, path: str, text: str, encoding: Encoding) -> None:
        self.path, self.text, self.encoding = path, text, encoding

    @cached_property
    def script(self) -> "Script":
        from diceytable_ls.script.analysis import Script

        return Script(self.text)

    @cached_property
    def has_conflict(self) -> bool:
        return holds_conflict_marker(self.text)
