"""What the manifest says is in the mod, held against the files that are there."""

from dataclasses import dataclass
from functools import cached_property

from diceytable_ls.git.globs import Globs
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.settings import Settings
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import (
    ASSETS,
    EXCLUDED_ASSETS,
    FOREIGN_EXTENSIONS,
    MANIFESTS,
    META,
    UNDECLARABLE_FOLDERS,
    extension_of,
    fold,
    has_wildcard,
    meta_of,
    stem_of,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote

# The roles in which the manifest says that a file is in the repository. A problem shows at the first that applies.
REQUIRING_ROLES = (Role.DECLARATION, Role.ENTRY, Role.EXISTS)
# The roles in which a path must be right.
CHECKED_ROLES = (*REQUIRING_ROLES, Role.LOADED)


@dataclass(frozen=True)
class Declarations:
    """The files that the manifest names, and those that it should name."""

    tree: Tree
    settings: Settings
    manifest: FileIndex

    @property
    def declared(self) -> frozenset[str]:
        """The paths in assets[]."""
        return self.manifest.targets(Role.DECLARATION)

    @cached_property
    def knows_declarations(self) -> bool:
        """Whether assets[] can be read. While a fault in the manifest hides it, every path would look undeclared."""
        return self.manifest.is_whole and not self.manifest.hides(*ASSETS)

    @cached_property
    def required(self) -> frozenset[str]:
        """The paths that the manifest says are in the repository."""
        return frozenset().union(*map(self.manifest.targets, REQUIRING_ROLES))

    @cached_property
    def absent(self) -> frozenset[str]:
        """The required paths that are no file, as they are written."""
        return self.required - self.tree.files

    @cached_property
    def excluded(self) -> frozenset[str]:
        records = self.manifest.survey.paths(Role.RECORD)
        return frozenset(use.path.target for use in records if use.pointer[:1] == EXCLUDED_ASSETS)

    @cached_property
    def declared_files(self) -> frozenset[str]:
        """The files that assets[] means, however it spells them."""
        astray = self.declared & self.absent
        if not astray:
            return self.declared
        paths = [use.path for use in self.manifest.survey.paths(Role.DECLARATION) if use.path.target in astray]
        in_bulk = (self.files_matching(path) for path in astray if self.names_many_files(path))
        return (self.declared - astray).union(filter(None, map(self.tree.file_meant_by, paths)), *in_bulk)

    def names_many_files(self, entry: str) -> bool:
        """Whether an entry has a wildcard, or is a folder. The platform takes neither."""
        return bool(entry) and (has_wildcard(entry) or entry.rstrip("/") in self.tree.folders)

    def files_matching(self, entry: str) -> list[str]:
        """The files that an author means by an entry with a wildcard, or by a folder."""
        globs = Globs([entry if has_wildcard(entry) else "/" + entry])
        candidates = self.tree.likely_assets | (self.tree.json_kinds.keys() - {self.setup_path})
        wanted = filter(globs.verdict, candidates - self.tree.ignored - self.excluded)
        return sorted(path for path in wanted if not self.obstacle_to_declaring(path))

    @cached_property
    def declared_sidecars(self) -> frozenset[str]:
        return self.tree.sidecars & self.declared_files

    @cached_property
    def orphans(self) -> frozenset[str]:
        """The .meta.json files without a model. If the manifest names the model, its absence is the one cause."""
        return self.tree.lone_metas - {stem_of(path) + META for path in self.absent}

    @cached_property
    def unaccounted_files(self) -> frozenset[str]:
        """The files that may be missed from assets[], and are neither there nor in excludedAssets."""
        return self.tree.likely_assets - self.declared_files - self.excluded

    @cached_property
    def setup_path(self) -> str | None:
        path = self._entry_file("setup")
        return None if path in MANIFESTS else path

    @cached_property
    def script_path(self) -> str | None:
        path = self._entry_file("script")
        return path if path and extension_of(path) == "js" else None

    @cached_property
    def other_json_paths(self) -> list[str]:
        """The JSON files beside the manifest and the setup: those declared, and sidecars that git does not ignore."""
        tree = self.tree
        undeclared = tree.json_files - self.declared_files
        spare_sidecars = undeclared & tree.sidecars
        # Git is asked only if that can change the answer.
        unwanted = undeclared - (spare_sidecars - tree.ignored) if spare_sidecars else undeclared
        return [path for path in tree.json_kinds if path not in unwanted and path != self.setup_path]

    @property
    def has_entry(self) -> bool:
        return bool(self.manifest.targets(Role.ENTRY))

    def entry(self, key: str) -> PathUse | None:
        return next((use for use in self.manifest.survey.paths(Role.ENTRY) if use.pointer[-1] == key), None)

    def is_unaccounted(self, path: str) -> bool:
        return path not in self.declared_files and path not in self.excluded

    def right_spellings(self, path: str) -> list[str]:
        """The files, or else the declaration, that differ from a dead path only in letter case or Unicode form."""
        if path in self.tree.files:
            return []
        declaration = self._absent_declarations_by_fold.get(fold(path))
        return self.tree.twins(path) or ([declaration] if declaration else [])

    def with_sidecar(self, path: str) -> list[str]:
        """What to declare for this file: itself, and a .meta.json that still lacks its entry."""
        meta, tree = meta_of(path), self.tree
        if not meta or meta not in tree.files or not self.is_unaccounted(meta) or self.settings.ignores(meta):
            return [path]
        would_stay_behind = meta in tree.ignored or (tree.is_untracked(meta) and not tree.is_untracked(path))
        return [path] if would_stay_behind else [path, meta]

    def obstacle_to_declaring(self, path: str) -> str | None:
        """Why the file may not be declared, and what to do instead."""
        if path.startswith(UNDECLARABLE_FOLDERS):
            folder = path.partition("/")[0]
            copy = ", or a copy of this one in another folder" if path in self.tree.files else ""
            return f"The folder {folder}/ is only for the platform's editor. Choose the real picture instead{copy}."
        extension, allowed = extension_of(path), self.settings.asset_extensions
        if not extension and path in self.tree.files:
            return "The platform takes assets by their extension, and this file has none. Rename it."
        if extension and allowed is not None:
            refusal = f"{quote('.' + extension)} is not in your asset-extensions setting. Save it in a format that is."
            return None if extension in allowed else refusal
        if extension in FOREIGN_EXTENSIONS:
            return f"A table cannot load a .{extension} file. Export any model in it as .glb, and any picture as .webp."
        return None

    @cached_property
    def _absent_declarations_by_fold(self) -> dict[str, str]:
        return {fold(path): path for path in sorted(self.declared & self.absent)}

    def _entry_file(self, key: str) -> str | None:
        entry = self.entry(key)
        return self.tree.resolve(entry.path.target) if entry else None
