"""One version of one text file of a mod. It is parsed when first asked, and never changes."""

from dataclasses import dataclass, replace
from functools import cached_property

from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.field import UNKNOWN, Field, root_field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.survey import Survey
from diceytable_ls.script.analysis import Script
from diceytable_ls.syntax.document import Document, holds_conflict_marker
from diceytable_ls.syntax.nodes import Node, Pointer, Span
from diceytable_ls.text.encoding import BOM, UTF8, Encoding


@dataclass
class _Latest:
    """The newest result of each step, from this version of the file or an earlier one. The next step starts from it."""

    document: Document | None = None
    survey: Survey | None = None
    index: FileIndex | None = None


class JsonFile:
    """One version of a JSON file: its text, its values, and the facts that its schema finds in them."""

    def __init__(
        self, path: str, text: str, encoding: Encoding, kind: FileKind, previous: "JsonFile | None" = None
    ) -> None:
        self.path, self.text, self.encoding, self.kind = path, text, encoding, kind
        self._latest: _Latest = replace(previous._latest) if previous else _Latest()

    @cached_property
    def document(self) -> Document:
        self._latest.document = Document(self.text, self._latest.document)
        return self._latest.document

    @cached_property
    def survey(self) -> Survey:
        field = root_field("older-setup") if self.is_older_setup else self.field
        self._latest.survey = Survey(self.document.value, field if self.document.root else UNKNOWN, self._latest.survey)
        return self._latest.survey

    @cached_property
    def index(self) -> FileIndex:
        index = FileIndex(
            self.path,
            self.kind,
            self.is_whole,
            self.document.lost_at is not None,
            self.is_older_setup,
            self._unfinished(),
            self.survey.facts,
            self.survey,
        )
        if self._latest.index is None or self._latest.index != index:
            self._latest.index = index
        return self._latest.index

    @property
    def field(self) -> Field:
        return self.kind.field

    @property
    def is_older_setup(self) -> bool:
        """Whether it is a setup in the platform's older format. One with only a version and a name is just begun."""
        value = self.document.value if self.kind is FileKind.SETUP else None
        if isinstance(value, dict):
            return value.keys().isdisjoint(["sceneId", "environment"]) and not value.keys() <= {"schemaVersion", "name"}
        return isinstance(value, list)

    @property
    def is_whole(self) -> bool:
        """Whether something that we do not find in it is really absent."""
        return self.document.lost_at is None and isinstance(self.document.value, dict)

    @cached_property
    def is_flawed(self) -> bool:
        """Whether it is anything but valid JSON in plain UTF-8."""
        return not self.document.is_valid or self.encoding != UTF8 or self.text.startswith(BOM)

    def is_guessed(self, node: Node) -> bool:
        """Whether a syntax fault makes this value, or its key, only the parser's guess."""
        return not self.document.guessed_tokens.isdisjoint([node.span, node.head.span])

    def span(self, pointer: Pointer) -> Span:
        """The token that stands for a value: itself, or for a container its key or its opening bracket."""
        node = self.document.node(pointer)
        if node.key and (node.is_container or node.is_absent):
            return node.key.span
        return node.token

    def key_span(self, pointer: Pointer) -> Span:
        """The key at this pointer, or else the closest one above it that exists."""
        while pointer and not self.document.find(pointer):
            pointer = pointer[:-1]
        if pointer:
            return self.document.node(pointer).head.span
        return self.span(()) if self.document.root else Span(0, 0)

    def span_of(self, fact: PathUse | IdDefinition | IdUse) -> Span:
        return self.key_span(fact.pointer) if isinstance(fact, IdUse) and fact.is_key else self.span(fact.pointer)

    def _unfinished(self) -> frozenset[Pointer]:
        """The places whose value is still being typed."""
        trails = (self.document.trail(token.start) for token in self.document.guessed_tokens)
        places = (trail[-1] for trail in trails if len(trail) > 1)
        return frozenset(pointer for pointer, node in places if node.value is None and self.is_guessed(node))


class ScriptFile:
    """One version of the entry script."""

    def __init__(self, path: str, text: str, encoding: Encoding, previous: "ScriptFile | None" = None) -> None:
        self.path, self.text, self.encoding = path, text, encoding
        self.script: Script = Script(text, previous.script if previous else None)

    @cached_property
    def has_conflict(self) -> bool:
        return holds_conflict_marker(self.text)
