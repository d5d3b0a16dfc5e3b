"""The kinds of JSON file in a mod."""

import fnmatch
import re
from enum import Enum, auto

from diceytable_ls.schemas.field import UNKNOWN, Field, root_field


class FileRole(Enum):
    """The part that a kind of JSON file plays in a mod."""

    MANIFEST = auto()
    # The manifest's `entry` names it, and it need not be declared.
    ENTRY = auto()
    # Players read it along with something else, so it needs no field to name it. It must be declared.
    SIDECAR = auto()
    # The author's own, or of a format that we do not know.
    DATA = auto()


class FileKind(Enum):
    """A kind of JSON file in a mod.

    Each has the globs that match its path in the mod, the name of its schema, and its role.
    """

    MANIFEST = ("diceytable.mod.json", "gametable.mod.json"), "manifest", FileRole.MANIFEST
    SETUP = (), "setup", FileRole.ENTRY
    META = ("*.meta.json",), "meta", FileRole.SIDECAR
    DECK = ("*.deck.json",), "deck", FileRole.SIDECAR
    ASSEMBLY = ("*.assembly.json",), "assembly", FileRole.SIDECAR
    PREFAB = ("*.prefab.json",), "prefab", FileRole.SIDECAR
    DIE = ("*.die.json",), "die", FileRole.SIDECAR
    CARD_SCHEMA = ("data/cardSchema.json",), "card-schema", FileRole.SIDECAR
    DATA = (), None, FileRole.DATA

    def __init__(self, globs: tuple[str, ...], schema: str | None, role: FileRole) -> None:
        self.globs, self.schema, self.role = globs, schema, role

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
    return kind_by_name(path).role is FileRole.SIDECAR
