"""Which files a mod's folder holds, and what git calls them."""

from collections import deque

from diceytable_ls.files.snapshot import Snapshot
from diceytable_ls.files.system import Host
from diceytable_ls.git.repository import Repository
from diceytable_ls.git.tree import LINK_MODE, SUBMODULE_MODE
from diceytable_ls.git.view import GitView
from diceytable_ls.mod.spellings import Spellings
from diceytable_ls.schemas.conventions import MANIFESTS, folder_of

MAX_FILES = 120_000


def is_walked(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name != "node_modules"


class Walk:
    """The files and folders below a mod's folder, spelt as on disk, and git's answers about them.

    Names come from folder listings, so letter case counts on every system.
    """

    def __init__(self, host: Host, snapshot: Snapshot) -> None:
        """`snapshot` is the walk's own. It holds only listings and git's state, so a save does not outdate it."""
        self.snapshot = snapshot
        self.files: set[str] = set()
        self.links: set[str] = set()
        self.folders: set[str] = set()
        # Folders that were not looked into, so nothing can be said to be missing from them.
        self.closed: set[str] = set()
        self.nested_mods: list[str] = []
        self._list_folders()
        self.is_truncated = len(self.files) + len(self.folders) > MAX_FILES

        self.git = GitView(host, snapshot, frozenset(self.files))
        self.submodules: set[str] = set()
        if repository := self.git.repository:
            self._leave_out_submodules(repository)
            if not repository.has_symlinks:
                self.links |= self.files & {path for path, one in repository.tracked.items() if one.mode == LINK_MODE}
        self.spellings = Spellings(self.files, self.folders, self.git.repository)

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
        """Drops the files of submodules, which GitHub does not serve. A folder with its own .git counts as one."""
        self.submodules = {path for path, entry in repository.tracked.items() if entry.mode == SUBMODULE_MODE}
        for path in self.closed | self.files:
            if path.endswith("/.git"):
                prefix = path.removesuffix(".git")
                if not any(tracked.startswith(prefix) for tracked in repository.tracked):
                    self.submodules.add(folder_of(path))
        prefixes = tuple(folder + "/" for folder in self.submodules)
        self.files = {path for path in self.files if not path.startswith(prefixes)}
