"""What a comparison of two files, or of two versions of a mod, has found."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from diceytable_ls.compare.diff import Change, Kind, changes_between
from diceytable_ls.compare.places import PIECES
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind


class EditedJson(NamedTuple):
    """A JSON file whose values have changed."""

    path: str
    changes: list[Change]
    # The changes that only give a moved file's new path. They are not among `changes`.
    path_updates: Sequence[Change] = ()
    # By its id, the name of each material, script or other item that a change may refer to.
    names: Mapping[str, str] = {}
    # Whether it is a scene that had pieces, and has none now.
    is_emptied: bool = False

    @classmethod
    def between(cls, path: str, old: Any, new: Any, field: Field) -> "EditedJson | None":
        """What differs between two versions of a file's value. None if nothing does."""
        changes = changes_between(old, new, field)
        had_pieces, has_pieces = (isinstance(one, dict) and bool(one.get(PIECES)) for one in (old, new))
        is_emptied = field is FileKind.SETUP.field and had_pieces and not has_pieces
        return cls(path, changes, names=_names_by_id(old, new), is_emptied=is_emptied) if changes else None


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
    """How each player's download has changed."""

    # The old and the new size in bytes.
    totals: tuple[int, int]
    # How many of the declared files are "added", "removed", "changed" and "moved".
    assets: Mapping[str, int]


class NotCompared(NamedTuple):
    """A file that could not be compared."""

    path: str
    # The rest of a sentence that starts with the path.
    cause: str


class Comparison(NamedTuple):
    """All that differs between two versions."""

    # The name of the mod, or of the new file.
    subject: str
    # The commit, or the file, on the old side.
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


def _names_by_id(*versions: Any) -> dict[str, str]:
    """The name of each item in a file's top-level lists, by its id. A name that several items have is left out."""
    lists = (value for one in versions if isinstance(one, dict) for value in one.values() if isinstance(value, list))
    items = (item for items in lists for item in items if isinstance(item, dict) and isinstance(item.get("id"), str))
    names = {item["id"]: name for item in items if (name := human_name(item))}
    counts = Counter(names.values())
    return {identity: name for identity, name in names.items() if counts[name] == 1}
