"""A mod's paths and ids, without the text and the other values of its JSON files."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.lost_files import FolderMove, folder_moves, renames_in_git, renames_on_disk
from diceytable_ls.mod.saved import SavedFiles
from diceytable_ls.mod.settings import Settings
from diceytable_ls.mod.tree import Tree
from diceytable_ls.mod.whereabouts import Past, Whereabouts
from diceytable_ls.schemas.conventions import META, fold, is_clutter, stem_of
from diceytable_ls.schemas.facts import IdDefinition, IdUse, PathUse
from diceytable_ls.schemas.field import IdReference
from diceytable_ls.schemas.kinds import FileKind, kind_by_name
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Pointer


class DanglingReferences(NamedTuple):
    """The references in one file that name the same undefined id."""

    path: str
    uses: list[IdUse]


@dataclass(frozen=True)
class Index:
    """What a rule about paths and ids is given.

    It knows nothing but its fields, so what follows from one Index follows from every equal one. An edit to a label or
    a position leaves it equal, and those rules then need not run again.
    """

    declarations: Declarations
    setup: FileIndex | None
    # Every sidecar, declared or not.
    sidecars: list[FileIndex]
    script: ScriptFile | None
    # The files that we need and cannot read, each with the reason.
    unreadable: Mapping[str, str]
    # Files that the editor has open and that are not on disk.
    unsaved_files: frozenset[str]
    saved: SavedFiles
    # The mod at its first check. It never changes afterwards, so comparing it would only cost time.
    past: Past | None = field(compare=False)
    # Declared JSON of no known kind. It can be megabytes, so it is surveyed only when `data_files` is asked.
    _data_files: list[JsonFile]

    @property
    def tree(self) -> Tree:
        return self.declarations.tree

    @property
    def settings(self) -> Settings:
        return self.declarations.settings

    @property
    def manifest(self) -> FileIndex:
        return self.declarations.manifest

    @cached_property
    def main_files(self) -> list[FileIndex]:
        return [self.manifest, self.setup] if self.setup else [self.manifest]

    @cached_property
    def described_files(self) -> list[FileIndex]:
        """The files that have a schema: the manifest, the setup, and the sidecars, declared or not."""
        return [*self.main_files, *self.sidecars]

    @cached_property
    def files_in_play(self) -> list[FileIndex]:
        """The described files that players read, whose paths and ids must therefore be right."""
        declared = self.declarations.declared_sidecars
        files = [*self.main_files, *(file for file in self.sidecars if file.path in declared)]
        left_behind = self._metas_left_behind(files)
        return [file for file in files if file.path not in left_behind]

    def _metas_left_behind(self, files: list[FileIndex]) -> set[str]:
        """The .meta.json files whose model is gone, or is neither declared nor used. Nothing loads them."""
        declarations = self.declarations
        # Nearly every model is a .glb, so most sidecars are cleared without the slower search below.
        metas = [file.path for file in files if file.kind is FileKind.META]
        doubtful = {path for path in metas if path.removesuffix(META) + ".glb" not in declarations.declared}
        if not doubtful:
            return doubtful
        named = declarations.declared_files.union(declarations.declared, *(file.targets(Role.LOADED) for file in files))
        orphans = doubtful & declarations.orphans
        doubtful = {path for path in doubtful - orphans if path.removesuffix(META) + ".glb" not in named}
        wanted = {fold(stem_of(path) + META) for path in named} if doubtful else set()
        return orphans | {path for path in doubtful if fold(path) not in wanted}

    def files_using(self, paths: Set[str]) -> list[FileIndex]:
        """The files in play that use one of the paths."""
        return [file for file in self.files_in_play if not file.used_paths.isdisjoint(paths)]

    @property
    def data_files(self) -> list[FileIndex]:
        return [file.index for file in self._data_files]

    @property
    def is_all_read(self) -> bool:
        """Whether a path or an id that we find nowhere is really named nowhere."""
        if self.unreadable or any(file.has_lost_bracket for file in self.described_files):
            return False
        if any(path.endswith(".json") and self.tree.is_out_of_sight(path) for path in self.declarations.absent):
            return False
        if self.script and not self.script.script.is_whole:
            return False
        return all(file.document.lost_at is None for file in self._data_files)

    @cached_property
    def loaded(self) -> frozenset[str]:
        """The paths that players load, declared or not."""
        return frozenset().union(*[file.targets(Role.LOADED) for file in self.files_in_play])

    @cached_property
    def missing(self) -> frozenset[str]:
        """The paths that the manifest requires and that are surely no file, in any spelling."""
        tree = self.tree
        absent = self.declarations.absent
        return frozenset(one for one in absent if not (tree.twins(one) or is_clutter(one) or tree.is_out_of_sight(one)))

    @cached_property
    def in_use(self) -> frozenset[str]:
        """The paths that players load, and those that the manifest needs beside its assets."""
        return self.loaded | self.manifest.targets(Role.ENTRY) | self.manifest.targets(Role.EXISTS)

    @cached_property
    def staged_renames(self) -> dict[str, str]:
        """The new path of each file whose rename is staged in git, by its old path."""
        return renames_in_git(self.tree)

    @cached_property
    def renames(self) -> dict[str, str]:
        """The new path of each file that was renamed since git's last commit, staged or not, by its old path."""
        return renames_on_disk(self.tree, self.saved) | self.staged_renames

    @cached_property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.declarations, self.saved, self.in_use, self.renames, self.past)

    @cached_property
    def folder_moves(self) -> list[FolderMove]:
        """The folders that seem to have moved, with every path in the mod that is dead for that reason."""
        if len(self.missing) < 2:
            return []
        named = {use.path.target for file in self.described_files for use in file.survey.all(PathUse)}
        moves = folder_moves(self.tree, named - self.tree.files, self.whereabouts.may_have_become)
        return [move for move in moves if not self.missing.isdisjoint(move)]

    @cached_property
    def found_files(self) -> dict[str, str]:
        """For a path that leads to no file, the file that it surely means: a moved one, or one that is mistyped."""
        tree, declarations = self.tree, self.declarations
        dead = self.missing.union(
            path for path in self.loaded - tree.files - declarations.declared if not tree.twins(path)
        )
        if not dead:
            return {}
        moved = {old: new for move in self.folder_moves for old, new in move.items()} | self.renames
        found = {path: moved[path] for path in dead & moved.keys()}
        return found | self.whereabouts.files_meant_by(dead - found.keys(), taken=set(found.values()))

    @cached_property
    def misdeclared(self) -> dict[str, str]:
        """For a missing path, the file that it surely means. That this file is undeclared is then no second fault."""
        return {path: self.found_files[path] for path in self.missing if path in self.found_files}

    def loads_of(self, paths: frozenset[str]) -> Iterator[tuple[FileIndex, PathUse]]:
        """Each place that has players load one of the paths, and writes it without a flaw."""
        for file in self.files_using(paths):
            for path in sorted(file.loads.keys() & paths):
                yield from ((file, use) for use in file.loads[path])

    def candidates(self, reference: IdReference, pointer: Pointer) -> Iterator[tuple[FileIndex, IdDefinition]]:
        """The definitions that a reference at this pointer can name."""
        scope = pointer[:-1] if reference.local else ()
        for kind in reference.kinds:
            for file in self.described_files:
                for definition in file.definitions.get(kind, ()):
                    if definition.pointer[: len(scope)] == scope:
                        yield file, definition

    def ids_in_use(self, kind: str) -> set[str]:
        """The ids of this kind that the files in play refer to."""
        return {name for file in self.files_in_play for reference, _, name in file.id_uses if reference.kind == kind}

    def knows_every(self, kind: str) -> bool:
        """Whether an id of this kind that we do not find is really undefined."""
        if kind in FileKind.SETUP.field.kinds_defined and not self.setup:
            return False
        unread = (self.declarations.declared & self.declarations.absent).union(self.unreadable)
        if any(kind in kind_by_name(path).field.kinds_defined for path in unread):
            return False
        return not any(kind in file.obscured_kinds for file in self.described_files)

    @cached_property
    def dangling_references(self) -> list[DanglingReferences]:
        """The references that surely name nothing."""
        ids: dict[tuple[IdReference, Pointer], set[str]] = {}
        dangling = []
        for file in self.files_in_play:
            for (reference, scope, name), uses in file.id_uses.items():
                names = ids.get((reference, scope))
                if names is None:
                    names = ids[reference, scope] = {one.name for _, one in self.candidates(reference, uses[0].pointer)}
                if name not in names:
                    dangling.append(DanglingReferences(file.path, uses))
        references = {one.uses[0].reference for one in dangling}
        checkable = {reference for reference in references if all(map(self.knows_every, reference.kinds))}
        return [one for one in dangling if one.uses[0].reference in checkable]
