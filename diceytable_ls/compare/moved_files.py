"""The files that have moved between two versions of a mod, and the changes to paths that only follow them."""

from collections.abc import Callable, Hashable, Set

from diceytable_ls.compare.comparison import EditedJson
from diceytable_ls.compare.diff import Kind
from diceytable_ls.compare.matching import canonical
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.files.moving import Moves
from diceytable_ls.git.renames import pairs_by_trait
from diceytable_ls.schemas.conventions import META, name_of, stem_of

# A trait is something about a file, such as its content, by which it can be recognised under another path.
_Trait = Callable[[ModVersion, str], Hashable]


def moves_among(
    removed: Set[str], added: Set[str], old: ModVersion, new: ModVersion, seen_by_git: Moves
) -> dict[str, str]:
    """The new path of each removed file that is one of the added.

    The renames that git has seen come first. But git misses a file that it has not been told of, and an edited file on
    one line, and the web page has no git. So the other files are paired by one trait after another.
    """
    # Only files of these sizes are read.
    shared_sizes = set(map(old.size, removed)) & set(map(new.size, added))

    def content(version: ModVersion, path: str) -> Hashable:
        return version.checksum(path) if version.size(path) in shared_sizes else None

    def content_and_name(version: ModVersion, path: str) -> Hashable:
        return (checksum, name_of(path)) if (checksum := content(version, path)) else None

    def model(version: ModVersion, path: str) -> Hashable:
        """For a .meta.json, the new path of its model without the extension. The two move together."""
        if not path.endswith(META):
            return None
        stem, new_stems = path.removesuffix(META), {stem_of(source): stem_of(moves[source]) for source in moves}
        return new_stems.get(stem) if version is old else stem

    moves = {
        source: target
        for source, target in seen_by_git.items()
        # A picture or a model with other bytes is another one, however much of it is alike.
        if source in removed and target in added
        if old.is_text(source) or old.checksum(source) == new.checksum(target)
    }
    traits: list[_Trait] = [ModVersion.role_of, content_and_name, content, model, _json_id, _json_name]
    for trait in traits:
        sources, targets = removed - moves.keys(), added - set(moves.values())
        if sources and targets:
            moves |= pairs_by_trait(
                {path: trait(old, path) for path in sources}, {path: trait(new, path) for path in targets}
            )
    return moves


def _json_id(version: ModVersion, path: str) -> Hashable:
    """The kind and the id of a deck, or of another file that has one."""
    file = version.mod.json_file(path)
    identity = file.document.get("id") if file else None
    return (file.kind, identity) if file and isinstance(identity, str) else None


def _json_name(version: ModVersion, path: str) -> Hashable:
    return name_of(path) if version.is_json(path) else None


def with_path_updates_apart(file: EditedJson, moves: Moves) -> EditedJson:
    """The file, with the changes that only give a moved file's new path taken out into `path_updates`.

    Where an item goes by its path, as in assets[] and screenshots[], that is two changes: a removal and an addition.
    """
    if not moves:
        return file
    additions = {
        (change.place.pointer[:-1], canonical(change.new)): index
        for index, change in enumerate(file.changes)
        if change.kind is Kind.ADDED
    }
    updates: set[int] = set()
    for index, change in enumerate(file.changes):
        followed = _with_new_paths(change.old, moves)
        if followed == change.old:
            continue
        if change.kind is Kind.CHANGED and change.new == followed:
            updates.add(index)
        elif change.kind is Kind.REMOVED and (wanted := (change.place.pointer[:-1], canonical(followed))) in additions:
            updates.update((index, additions[wanted]))
    return file._replace(
        changes=[change for index, change in enumerate(file.changes) if index not in updates],
        path_updates=[file.changes[index] for index in sorted(updates)],
    )


def _with_new_paths(value: object, moves: Moves) -> object:
    """A path, or an object that holds paths, as it reads once it has followed the moves."""
    if isinstance(value, dict):
        return {key: _with_new_paths(member, moves) for key, member in value.items()}
    return moves.get(value, value) if isinstance(value, str) else value
