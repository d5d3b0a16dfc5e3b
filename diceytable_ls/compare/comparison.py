"""What a comparison of two files, or of two versions of a mod, has found."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.compare.diff import Change, Kind


class EditedJson(NamedTuple):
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
    """Its bytes are the same."""

    old_path: str
    new_path: str
    size: int


class DownloadChange(NamedTuple):
    old_bytes: int
    new_bytes: int
    # How many of the declared files are "added", "removed", "changed" and "moved".
    assets: Mapping[str, int]


class Problem(NamedTuple):
    """A JSON file that could not be compared."""

    path: str
    # The rest of a sentence that starts with the path.
    cause: str


class Comparison(NamedTuple):
    # The mod's name or the new file's, and the commit or the old file.
    subject: str
    since: str
    edited_json: Sequence[EditedJson] = ()
    other_files: Sequence[OtherFile] = ()
    download: DownloadChange | None = None
    problems: Sequence[Problem] = ()
    moved_files: Sequence[MovedFile] = ()

    @property
    def has_changes(self) -> bool:
        return bool(self.edited_json or self.other_files or self.moved_files)

    def with_paths(self, shown: Callable[[str], str]) -> "Comparison":
        """With each path in the mod as it is to be shown."""
        return self._replace(
            edited_json=[file._replace(path=shown(file.path)) for file in self.edited_json],
            other_files=[file._replace(path=shown(file.path)) for file in self.other_files],
            problems=[problem._replace(path=shown(problem.path)) for problem in self.problems],
            moved_files=[MovedFile(shown(old), shown(new), size) for old, new, size in self.moved_files],
        )
