"""A mod's files as they are saved, whatever an editor has made of them since."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import cast

from diceytable_ls.files.locations import absolute, below, parent
from diceytable_ls.files.snapshot import Content, Snapshot, Source, Unreadable
from diceytable_ls.files.system import Status
from diceytable_ls.mod.tree import Tree


@dataclass(frozen=True)
class SavedFiles:
    """Reads a file by its path as git spells it. Each method gives None for a path that no folder listing holds."""

    _tree: Tree
    _snapshot: Snapshot

    def source(self, path: str) -> Source | Unreadable | None:
        """The file's text and encoding."""
        return self._snapshot.source(listed) if (listed := self._tree.listed.get(path)) else None

    def content(self, path: str) -> Content | None:
        """The file's size and first bytes."""
        return self._snapshot.content(listed) if (listed := self._tree.listed.get(path)) else None

    def contents(self, paths: Iterable[str]) -> dict[str, Content]:
        """The size and first bytes of each of the files that has them."""
        listed = self._tree.listed
        present = list(filter(listed.__contains__, paths))
        contents = self._snapshot.contents(map(listed.__getitem__, present))
        # No Python loop, since each key in a path asks this for every asset, in several rules.
        return cast("dict[str, Content]", dict(filter(itemgetter(1), zip(present, contents, strict=True))))

    def image_size(self, path: str) -> tuple[int, int] | None:
        return self._snapshot.image_size(listed) if (listed := self._tree.listed.get(path)) else None

    def status(self, path: str) -> Status | None:
        """The file's size and kind. Unlike `content`, it does not open the file."""
        return self._snapshot.status(listed) if (listed := self._tree.listed.get(path)) else None

    def sha256(self, path: str) -> str | None:
        return self._snapshot.sha256(listed) if (listed := self._tree.listed.get(path)) else None

    def holds_crlf(self, path: str) -> bool | None:
        """Whether the two bytes of a Windows line end are anywhere in the file. This reads all of it."""
        return self._snapshot.holds_crlf(listed) if (listed := self._tree.listed.get(path)) else None

    def object_id(self, path: str) -> str | None:
        """The hash that git gives the file, if it changes no line end."""
        return self._snapshot.object_id(listed) if (listed := self._tree.listed.get(path)) else None

    def are_hard_links(self, path: str, other_path: str) -> bool:
        one, other = self.status(path), self.status(other_path)
        return bool(one and other and not one.is_link and not other.is_link and one.inode == other.inode != 0)

    def is_link_in_git_only(self, path: str) -> bool:
        """Whether git has checked out a symbolic link as a plain file that holds its target, as is usual on Windows.

        Whatever is saved in such a file, git commits it as the link's new target.
        """
        status = self.status(path) if path in self._tree.links else None
        return status is not None and not status.is_link

    def link_target(self, link: str) -> str | None:
        """The path that a symbolic link leads to. None if that is outside the mod."""
        snapshot, windows = self._snapshot, self._snapshot.is_windows
        location = snapshot.real_location(self._tree.on_disk(link))
        if self.is_link_in_git_only(link):
            source = self.source(link)
            if not isinstance(source, Source):
                return None
            location = absolute(source.text, parent(location), windows=windows)
        target = below(location, snapshot.real_location(""), windows=windows)
        return self._tree.from_disk(target) if target else None
