"""One of the two versions of a mod that are compared."""

from collections.abc import Mapping
from typing import NamedTuple

from diceytable_ls.game.download import checksum_of, size_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import extension_of


class ModVersion(NamedTuple):
    """A mod as a commit has it, or as it is saved. Its folder may hold no mod at all."""

    mod: Mod
    # What a person calls the commit, such as "wip". None for the saved files.
    revision: str | None = None
    # Git's hash of each file, by its path in the mod. They spare us reading pictures and models. Give them for both
    # versions or for neither, since a hash never equals a checksum of ours.
    hashes: Mapping[str, str] = {}

    def has(self, path: str) -> bool:
        return path in self.mod.tree.files

    def size(self, path: str) -> int:
        return size_of(self.mod, path) or 0

    def checksum(self, path: str) -> str | None:
        """A text that is equal for two files with the same content. None if the file cannot be read."""
        return self.hashes.get(path) or checksum_of(self.mod, path)

    def is_json(self, path: str) -> bool:
        return extension_of(path) == "json" or path == self.mod.declarations.setup_path

    def is_text(self, path: str) -> bool:
        """Whether we can show what has changed inside this file."""
        return self.is_json(path) or path == self.mod.declarations.script_path

    def role_of(self, path: str) -> str | None:
        """Whether the file is the "manifest", the "setup" or the "script". None for any other."""
        entry = self.mod.declarations
        return {entry.script_path: "script", entry.setup_path: "setup", self.mod.manifest.path: "manifest"}.get(path)
