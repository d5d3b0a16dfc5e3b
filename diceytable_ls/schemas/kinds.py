"""The kinds of JSON file in a mod."""

import fnmatch
import re
from enum import Enum

from diceytable_ls.schemas.field import UNKNOWN, Field, root_field


class FileKind(Enum):
    """A kind of JSON file in a mod, with the globs that match its path and the name of its schema."""

    MANIFEST = ("diceytable.mod.json", "gametable.mod.json"), "manifest"
    SETUP = (), "setup"
    META = ("*.meta.json",), "meta"
    DECK = ("*.deck.json",), "deck"
    ASSEMBLY = ("*.assembly.json",), "assembly"
    PREFAB = ("*.prefab.json",), "prefab"
    DIE = ("*.die.json",), "die"
    CARD_SCHEMA = ("data/cardSchema.json",), "card-schema"
    # The author's own, or of a format that we do not know.
    DATA = (), None

    def __init__(self, globs: tuple[str, ...], schema: str | None) -> None:
        self.globs, self.schema = globs, schema
        # Players read a sidecar along with something else, so no field names it. It must still be declared.
        self.is_sidecar = schema not in ("manifest", "setup", None)

    @property
    def field(self) -> Field:
        """The root of its schema."""
        return root_field(self.schema) if self.schema else UNKNOWN


_PATTERNS = re.compile(
    "|".join(f"(?P<{kind.name}>{'|'.join(map(fnmatch.translate, kind.globs))})" for kind in FileKind if kind.globs)
)


def kind_by_name(path: str) -> FileKind:
    """The kind of JSON file that a path suggests. It is never the setup, which only the manifest can tell."""
    match = _PATTERNS.fullmatch(path)
    return FileKind[match.lastgroup] if match and match.lastgroup else FileKind.DATA


def is_sidecar(path: str) -> bool:
    return kind_by_name(path).is_sidecar
