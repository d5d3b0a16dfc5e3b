"""What a comparison of two files, or of two versions of a mod, has found."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.compare.diff import Change, Kind


class EditedJson(NamedTuple):
    """A JSON file whose values have changed."""

    path: str
    changes: list[Change]
    # Further changes, which only give a moved file's new path.
    following_moves: Sequence[Change] = ()


class OtherFile(NamedTuple):
    """A file that is new, gone, or changed and not compared as JSON."""

    path: str
    kind: Kind
    old_bytes: int
    new_bytes: int
    # Both versions of a changed entry script.
    texts: tuple[str, str] | None = None


class MovedFile(NamedTuple):
    """A file that has another path now. If it was edited too, its changes are listed under the new path."""

    old_path: str
    new_path: str
    old_bytes: int
    new_bytes: int


class DownloadChange(NamedTuple):
    """How that which each player downloads has changed."""

    # The old and the new size in bytes. None if a partial clone lacks one of the files.
    totals: tuple[int, int] | None
    # How many of the declared files are "added", "removed", "changed" and "moved".
    assets: Mapping[str, int]


class NotCompared(NamedTuple):
    """A file that could not be compared."""

    path: str
    # The rest of a sentence that starts with the path.
    cause: str


class Comparison(NamedTuple):
    """All that differs between two versions."""

    # The mod's name or the new file's, and the commit or the old file.
    subject: str
    since: str
    edited_json: Sequence[EditedJson] = ()
    other_files: Sequence[OtherFile] = ()
    download: DownloadChange | None = None
    not_compared: Sequence[NotCompared] = ()
    moved_files: Sequence[MovedFile] = ()
    # The commit on the new side. None for the saved files.
    until: str | None = None

    @property
    def has_changes(self) -> bool:
        return bool(self.edited_json or self.other_files or self.moved_files)

    def with_paths(self, shown: Callable[[str], str]) -> "Comparison":
        """A copy in which each path in the mod is as it is to be shown."""
        return self._replace(
            edited_json=[file._replace(path=shown(file.path)) for file in self.edited_json],
            other_files=[file._replace(path=shown(file.path)) for file in self.other_files],
            not_compared=[file._replace(path=shown(file.path)) for file in self.not_compared],
            moved_files=[MovedFile(shown(old), shown(new), *sizes) for old, new, *sizes in self.moved_files],
        )
