"""Files that have only moved, and the changes to paths that only follow them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from diceytable_ls.compare.comparison import EditedJson, OtherFile
from diceytable_ls.compare.diff import Kind
from diceytable_ls.compare.line_ends import checksum_with_lf
from diceytable_ls.files.moving import Moves
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import name_of


def moves_among(files: Sequence[OtherFile], old: Mod, new: Mod) -> dict[str, str]:
    """Pairs a removed file with the added one that has its bytes. Among several such, the file's name must decide."""
    removed = {file.path: file.old_bytes for file in files if file.kind is Kind.REMOVED}
    added = {file.path: file.new_bytes for file in files if file.kind is Kind.ADDED}
    # Only these files are read.
    shared_sizes = set(removed.values()) & set(added.values())
    old_paths = _grouped(
        (path for path, size in removed.items() if size in shared_sizes), partial(checksum_with_lf, old)
    )
    new_paths = _grouped((path for path, size in added.items() if size in shared_sizes), partial(checksum_with_lf, new))
    moves = {}
    for checksum, sources in old_paths.items():
        targets = new_paths.get(checksum, [])
        if len(sources) == len(targets) == 1:
            moves[sources[0]] = targets[0]
            continue
        targets_by_name = _grouped(targets, name_of)
        for name, namesakes in _grouped(sources, name_of).items():
            if len(namesakes) == len(targets_by_name.get(name, [])) == 1:
                moves[namesakes[0]] = targets_by_name[name][0]
    return moves


def with_moves_set_apart(file: EditedJson, moves: Moves) -> EditedJson:
    """In a set such as assets[], a path that follows a move is two changes: one removal and one addition."""
    additions = {
        (change.place.pointer[:-1], change.new): index
        for index, change in enumerate(file.changes)
        if change.kind is Kind.ADDED and change.is_string_in_set
    }
    following: set[int] = set()
    for index, change in enumerate(file.changes):
        if not isinstance(change.old, str) or change.old not in moves:
            continue
        new_path = moves[change.old]
        if change.kind is Kind.CHANGED and change.new == new_path:
            following.add(index)
        elif change.is_string_in_set and (wanted := (change.place.pointer[:-1], new_path)) in additions:
            following.update((index, additions[wanted]))
    return file._replace(
        changes=[change for index, change in enumerate(file.changes) if index not in following],
        following_moves=[file.changes[index] for index in sorted(following)],
    )


def _grouped(paths: Iterable[str], key_of: Callable[[str], str | None]) -> dict[str, list[str]]:
    """Leaves out a path that has no key."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        if key := key_of(path):
            groups.setdefault(key, []).append(path)
    return groups
