"""Which files a mod's folder holds, and what git calls them."""

import unicodedata
from collections import deque
from collections.abc import Set

from diceytable_ls.files.snapshot import Snapshot
from diceytable_ls.git.repository import Repository
from diceytable_ls.git.tree import LINK_MODE, SUBMODULE_MODE
from diceytable_ls.git.view import GitView
from diceytable_ls.schemas.conventions import MANIFESTS, fold, folder_of, folders_above

MAX_FILES = 120_000


def is_walked(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name != "node_modules"


class Walk:
    """Names come from folder listings, so letter case counts on every system. Here they are spelt as on disk."""

    def __init__(self, snapshot: Snapshot) -> None:
        """Its snapshot holds only listings and git's state, so that saving a file does not outdate the walk."""
        self.snapshot = snapshot
        self.files: set[str] = set()
        self.links: set[str] = set()
        self.folders: set[str] = set()
        # Folders that were not looked into, so nothing can be said to be missing from them.
        self.closed: set[str] = set()
        self.nested_mods: list[str] = []
        self._list_folders()
        self.is_truncated = len(self.files) + len(self.folders) > MAX_FILES

        self.git = GitView(snapshot, frozenset(self.files))
        self.submodules: set[str] = set()
        # What git calls a file, or will call it, where the disk says otherwise.
        self.git_spellings: dict[str, str] = {}
        if repository := self.git.repository:
            self._leave_out_submodules(repository)
            self.git_spellings = _git_spellings(self.files, repository)
            if not repository.has_symlinks:
                self.links |= self.files & {path for path, one in repository.tracked.items() if one.mode == LINK_MODE}

    def _list_folders(self) -> None:
        waiting = deque([""])
        while waiting:
            folder = waiting.popleft()
            listing = self.snapshot.listing(folder) if len(self.files) + len(self.folders) <= MAX_FILES else None
            if listing is None:
                self.closed.add(folder)
                continue
            prefix = folder and folder + "/"
            if folder and not listing.files.isdisjoint(MANIFESTS):
                self.nested_mods.append(prefix)
            self.files.update(prefix + name for name in listing.files | listing.links)
            self.links.update(prefix + name for name in listing.links)
            for name in sorted(listing.folders):
                self.folders.add(prefix + name)
                if is_walked(name):
                    waiting.append(prefix + name)
                else:
                    self.closed.add(prefix + name)

    def _leave_out_submodules(self, repository: Repository) -> None:
        """GitHub serves none of their files. A folder with its own .git becomes one at the next `git add`."""
        self.submodules = {path for path, entry in repository.tracked.items() if entry.mode == SUBMODULE_MODE}
        for path in self.closed | self.files:
            if path.endswith("/.git"):
                prefix = path.removesuffix(".git")
                if not any(tracked.startswith(prefix) for tracked in repository.tracked):
                    self.submodules.add(folder_of(path))
        prefixes = tuple(folder + "/" for folder in self.submodules)
        self.files = {path for path in self.files if not path.startswith(prefixes)}


def _git_spellings(files: Set[str], repository: Repository) -> dict[str, str]:
    """For each file on disk that git knows, or will know, under another spelling, that spelling."""
    untracked = sorted(files - repository.tracked.keys())
    if not untracked:
        return {}
    # A tracked file that the disk seems to lack is there under another case or Unicode form, if it has such a twin.
    absent = {fold(path): path for path in repository.tracked.keys() - files}
    folders = _known_folders(repository)
    spellings = {}
    for path in untracked:
        spelling = absent.pop(fold(path), None) or _in_known_folder(path, folders)
        if repository.composes_accents and spelling not in repository.tracked:
            spelling = unicodedata.normalize("NFC", spelling)
        if spelling not in files:
            spellings[path] = spelling
    return spellings


def _known_folders(repository: Repository) -> dict[str, str]:
    """By their folded paths. Where case is ignored, git puts a new file into these, however the disk spells them."""
    if not repository.ignores_case:
        return {}
    innermost = sorted(set(map(folder_of, repository.tracked)))
    return {fold(folder): folder for inner in innermost for folder in (inner, *folders_above(inner)) if folder}


def _in_known_folder(path: str, folders_by_fold: dict[str, str]) -> str:
    for folder in folders_above(path) if folders_by_fold else ():
        if known := folders_by_fold.get(fold(folder)):
            return known + path.removeprefix(folder)
    return path
