"""What each path of a mod will be once some files and folders have moved."""

import unicodedata

from diceytable_ls.files.locations import below, join, parent
from diceytable_ls.files.moving import Moves, is_within, moved, reversed_moves
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS, fold, name_of


class Destinations:
    """Where each file of a mod goes in a set of moves, and what the mod and git will call it there."""

    def __init__(self, mod: Mod, moves: Moves) -> None:
        """The moves are spelt as on disk, and start at the mod's folder. A new path may begin with "../"."""
        self.moves = moves
        self._mod, self._spellings = mod, mod.tree.spellings
        # Git's spelling of each folder that stays, and that the disk spells otherwise.
        self._git_folders = {
            on_disk: in_git
            for on_disk, in_git in reversed_moves(self._spellings.folders).items()
            if not is_within(on_disk, moves)
        }
        # Paths start at the manifest, so the mod's folder goes where that goes.
        manifest = self.place(mod.manifest.path)
        self._new_root = parent(join(mod.root, manifest)) if name_of(manifest) in MANIFESTS else mod.root

    def is_moved(self, path: str) -> bool:
        return is_within(self._spellings.place_on_disk(path), self.moves)

    def affects(self, path: str) -> bool:
        """Whether the way from the manifest to the file may change."""
        return self._new_root != self._mod.root or self.is_moved(path)

    def place(self, path: str) -> str:
        """The path that the file will have on disk, from the mod's present folder."""
        return moved(self._spellings.place_on_disk(path), self.moves)

    def tracked_path(self, path: str) -> str:
        """The path that git will have for the file, from the mod's present folder."""
        if not self.is_moved(path):
            return path
        new = moved(self.place(path), self._git_folders)
        repository = self._mod.tree.repository
        return unicodedata.normalize("NFC", new) if repository and repository.composes_accents else new

    def tracked_renames(self) -> dict[str, str]:
        """The new name of each file that git tracks and that gets one."""
        tracked = self._mod.tree.repository.tracked if self._mod.tree.repository else {}
        return {path: new for path in tracked if (new := self.tracked_path(path)) != path}

    def tracked_changes_of_case(self) -> list[str]:
        """The files that git tracks, and whose new name differs from git's only in letter case."""
        return [old for old, new in self.tracked_renames().items() if fold(old) == fold(new)]

    def new_path(self, path: str) -> str | None:
        """The path that the mod will have to write for the file. None if the file will be outside the mod."""
        if not self.affects(path):
            return path
        location = join(self._mod.root, self.tracked_path(path))
        return below(location, self._new_root, windows=self._mod.snapshot.is_windows)
