"""What differs between two versions of a mod. Git is not asked here, so the web page can use this too."""

from collections.abc import Set

from diceytable_ls.compare.comparable import why_not_json
from diceytable_ls.compare.comparison import Comparison, DownloadChange, EditedJson, MovedFile, NotCompared, OtherFile
from diceytable_ls.compare.diff import Kind
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.compare.moved_files import moves_among, with_path_updates_apart
from diceytable_ls.files.moving import Moves, reversed_moves
from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.download import downloaded_files
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import is_part_of
from diceytable_ls.schemas.conventions import LEGACY_MANIFEST
from diceytable_ls.schemas.field import UNKNOWN
from diceytable_ls.syntax.document import Document


def compare_versions(
    old: ModVersion, new: ModVersion, touched: Set[str] | None = None, renames: Moves | None = None
) -> Comparison:
    """All that differs in the files that make up the mod.

    `touched` holds the paths that may differ. Without it, the versions' hashes tell. `renames` holds the moves that git
    has seen.
    """
    if touched is None:
        touched = {path for path, _ in old.hashes.items() ^ new.hashes.items()}
    return _ModComparer(old, new, touched).comparison(renames or {})


class _ModComparer:
    """Goes through the files that may differ, and sorts them into the parts of a Comparison."""

    def __init__(self, old: ModVersion, new: ModVersion, touched: Set[str]) -> None:
        self._old, self._new = old, new
        self._touched = {path for path in touched if is_part_of(old.mod, path) or is_part_of(new.mod, path)}
        if _has_true_copy_of_manifest(old.mod) and _has_true_copy_of_manifest(new.mod):
            self._touched -= {LEGACY_MANIFEST}
        self._edited: list[EditedJson] = []
        self._others: list[OtherFile] = []
        self._not_compared: list[NotCompared] = []

    def comparison(self, renames: Moves) -> Comparison:
        old, new = self._old, self._new
        removed = {path for path in self._touched if old.has(path) and not new.has(path)}
        added = {path for path in self._touched if new.has(path) and not old.has(path)}
        moves = moves_among(removed, added, old, new, renames)
        old_paths = {path: path for path in self._touched if old.has(path) and new.has(path)} | reversed_moves(moves)
        old_paths |= self._former_entry_files()
        # The manifest and its entry files come first.
        for path in sorted(old_paths, key=lambda path: (new.role_of(path) is None, path)):
            self._compare_file(old_paths[path], path)
        for path in sorted(removed - moves.keys()):
            self._others.append(OtherFile(path, Kind.REMOVED, old.size(path), 0))
        for path in sorted(added - set(moves.values())):
            self._others.append(OtherFile(path, Kind.ADDED, 0, new.size(path)))
        names = (human_name(version.mod.manifest.document.value) for version in (new, old))
        return Comparison(
            subject=next(filter(None, names), new.mod.name),
            since=old.revision or "",
            until=new.revision,
            edited_json=[with_path_updates_apart(file, moves) for file in self._edited],
            other_files=sorted(self._others, key=lambda file: file.path),
            moved_files=[MovedFile(path, to, old.size(path), new.size(to)) for path, to in sorted(moves.items())],
            download=self._download(moves),
            not_compared=self._not_compared,
        )

    def _former_entry_files(self) -> dict[str, str]:
        """Where the manifest now names another setup or script, the one that it named before, by the new one's path."""
        old, new = self._old.mod, self._new.mod
        before, now = old.declarations, new.declarations
        pairs = (before.setup_path, now.setup_path), (before.script_path, now.script_path)
        return {to: path for path, to in pairs if path and to and path != to and old.text(path) and new.text(to)}

    def _compare_file(self, old_path: str, new_path: str) -> None:
        """Notes what has changed in a file that both versions have."""
        old, new = self._old, self._new
        sizes = old.size(old_path), new.size(new_path)
        # Git also lists a file whose mode has changed, or that it no longer tracks.
        if sizes[0] == sizes[1] and (checksum := old.checksum(old_path)) and checksum == new.checksum(new_path):
            return
        if new.is_json(new_path) and self._compare_json(old_path, new_path):
            return
        if not new.revision and _is_lfs_pointer_to(old.mod, old_path, new.mod, new_path):
            self._touched -= {new_path}
            return
        texts = None
        if new.role_of(new_path) == "script":
            before, after = self._source(old, old_path), self._source(new, new_path)
            texts = (before.text, after.text) if before and after else None
        self._others.append(OtherFile(new_path, Kind.CHANGED, *sizes, texts))

    def _compare_json(self, old_path: str, new_path: str) -> bool:
        """Notes the changes to the file's values. False if it cannot be compared as JSON."""
        values = []
        for version, path in ((self._old, old_path), (self._new, new_path)):
            source = self._source(version, path)
            if source is None:
                return False
            file = version.mod.json_file(path)
            document = file.document if file else Document(source.text)
            if cause := why_not_json(document, source.encoding):
                self._not_compared.append(NotCompared(path, _in_revision(version) + cause))
                return False
            values.append(document.value)
        file = self._new.mod.json_file(new_path) or self._old.mod.json_file(old_path)
        old_value, new_value = values
        if edited := EditedJson.between(new_path, old_value, new_value, file.kind.field if file else UNKNOWN):
            self._edited.append(edited)
        return True

    def _source(self, version: ModVersion, path: str) -> Source | None:
        """The file's text. If it cannot be read, the reason is noted."""
        source = version.mod.source(path)
        if isinstance(source, Source):
            return source
        reason = source.reason if source else "it is gone"
        self._not_compared.append(NotCompared(path, f"{_in_revision(version)}cannot be read: {reason}."))
        return None

    def _download(self, moves: Moves) -> DownloadChange | None:
        """How the download has changed. None if a fault in either manifest hides what it declares."""
        old, new = self._old, self._new
        if any(one.has(one.mod.manifest.path) and not one.mod.declarations.knows_declarations for one in (old, new)):
            return None
        old_assets, new_assets = old.mod.declarations.declared_files, new.mod.declarations.declared_files
        changed = {file.path for file in self._edited} | {file.path for file in self._others}
        added, removed = new_assets - old_assets, old_assets - new_assets
        moved = sum(moves.get(path) in added for path in removed)
        assets = {
            "added": len(added) - moved,
            "removed": len(removed) - moved,
            "changed": len(old_assets & new_assets & changed),
            "moved": moved,
        }
        old_sizes, new_sizes = downloaded_files(old.mod), downloaded_files(new.mod)
        # A checkout may hold other bytes than the commit, as with Git LFS, which is no change.
        old_sizes |= {path: new_sizes[path] for path in old_sizes.keys() & new_sizes.keys() - self._touched}
        return DownloadChange((sum(old_sizes.values()), sum(new_sizes.values())), assets)


def _in_revision(version: ModVersion) -> str:
    return f"in {version.revision} " if version.revision else ""


def _is_lfs_pointer_to(old: Mod, old_path: str, new: Mod, new_path: str) -> bool:
    """Whether the commit has a Git LFS pointer to this very saved file. With its filter off, git cannot tell."""
    content = old.saved.content(old_path)
    return bool(content and content.is_lfs_pointer) and f"sha256:{new.saved.sha256(new_path)}" in old.text(old_path)


def _has_true_copy_of_manifest(mod: Mod) -> bool:
    """Whether gametable.mod.json repeats the manifest, so that its changes would be told twice."""
    copy = mod.legacy_manifest
    return copy is not None and copy.text.splitlines() == mod.manifest.text.splitlines()
