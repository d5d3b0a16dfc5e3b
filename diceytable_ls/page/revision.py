"""One version of a repository's files, wherever the page got it from."""

from collections.abc import Hashable
from typing import NamedTuple

from diceytable_ls.git.tree import CommitFiles, GitEntry
from diceytable_ls.git.wip import WipBranch
from diceytable_ls.page.address import Address
from diceytable_ls.page.contents import Contents, File


class Origin(NamedTuple):
    """Where a revision is on GitHub."""

    address: Address
    commit: str
    # None for a tag or a bare commit.
    branch: str | None


class NextMerge(NamedTuple):
    """What GitHub merges into the published mod at the next publish."""

    draft: "Revision"
    # The latest commit that both come from.
    base: "Revision"
    base_commit: str
    # If not, the two have merely forked there, and nothing shows that the draft is what gets published.
    has_been_merged: bool


class Revision(CommitFiles):
    """A commit, a ZIP or a folder, as a file system whose content may arrive bit by bit."""

    def __init__(self, title: str, files: list[File], contents: Contents, origin: Origin | None = None) -> None:
        """`title` is a name for the author, such as "Published" or "Draft"."""
        entries = {file.path: GitEntry(file.mode, file.object_id) for file in files}
        super().__init__(f"/{origin.address.name if origin else 'mod'}", entries)
        self.title, self.contents, self.origin = title, contents, origin
        self.next_merge: NextMerge | None = None
        contents.add(files)

    @property
    def unread(self) -> dict[str, int]:
        """The files that a check wanted and did not get, by their paths, each with the number of bytes."""
        unread = self.contents.unread
        return {path: unread[entry.object_id] for path, entry in self.entries.items() if entry.object_id in unread}

    def path_of(self, location: str) -> str:
        """The path of a location, from the repository's top."""
        return location.removeprefix(self.top).removeprefix("/")

    def wip_branch(self, folder: str) -> WipBranch | None:
        """What the next publish would merge into the mod in this folder. See `KnowsWip`."""
        if not (merge := self.next_merge):
            return None
        base, draft, own = (revision.hashes_below(folder) for revision in (merge.base, merge.draft, self))
        return WipBranch(base, draft, own, merge.base_commit, merge.has_been_merged, self.contents.read)

    def stamp(self, location: str) -> Hashable | None:
        """There is none, so that `Mod.refreshed` reads every file anew and sees what has arrived."""
        return None

    def _size_of(self, object_id: str) -> int:
        return self.contents.files[object_id].size

    def _read_object(self, object_id: str, limit: int | None) -> bytes:
        return self.contents.read(object_id, limit)
