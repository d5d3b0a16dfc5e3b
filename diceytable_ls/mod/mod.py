"""One mod at one moment. Rules and features read this and nothing else."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from diceytable_ls.files.locations import below, join
from diceytable_ls.files.moved_files import MovedFiles
from diceytable_ls.files.moving import Moves
from diceytable_ls.files.snapshot import Snapshot, Source, Unreadable
from diceytable_ls.files.system import Host
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.saved import SavedFiles
from diceytable_ls.mod.settings import SettingsFile, SettingsOptions, find_settings
from diceytable_ls.mod.texts import Texts, Unsaved
from diceytable_ls.mod.tree import Tree
from diceytable_ls.mod.walk import Walk
from diceytable_ls.mod.whereabouts import Past
from diceytable_ls.schemas.conventions import LEGACY_MANIFEST, LINK, MANIFEST, MANIFESTS, USUAL_ENTRY
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.encoding import UTF8

Part = TypeVar("Part")


class _Inputs(NamedTuple):
    """What a mod was loaded with. Only `refreshed` and `with_moves` use the host: all else uses a snapshot."""

    host: Host
    options: SettingsOptions


def _reused(new: Part, earlier: Part | None) -> Part:
    """The earlier object if it equals the new one, since it holds all that was worked out from it."""
    return earlier if earlier is not None and earlier == new else new


class Mod:
    """A mod's files, settings and references at one moment.

    It never changes. `refreshed`, `with_buffers` and `edited` give a new one that reuses what is the same.
    """

    def __init__(
        self, walk: Walk, snapshot: Snapshot, unsaved: Unsaved, inputs: _Inputs, previous: "Mod | None" = None
    ) -> None:
        self.snapshot, self.root = snapshot, snapshot.root
        self._unsaved, self._inputs = unsaved, inputs
        self._latest_index: Index | None = previous._latest_index if previous else None
        self._past: Past | None = previous._past if previous else None
        if not self._past and (first := self._latest_index):
            self._past = Past(first.tree.files, first.in_use, first.declarations.declared, first.saved)
        added = frozenset(path for path in unsaved.texts if path not in walk.files and not path.startswith("../"))
        # Each part comes from the previous Mod if it would be made from the same things, with all it has worked out.
        if previous and (previous.tree.walk, previous.tree.added) == (walk, added):
            self.tree: Tree = previous.tree
        else:
            self.tree = Tree(walk, added)
        self.saved = SavedFiles(self.tree, snapshot)
        self._texts: Texts = Texts(self.tree, self.saved, unsaved, previous._texts if previous else None)
        earlier_settings = previous.settings_file if previous else None
        self.settings_file: SettingsFile = find_settings(snapshot, unsaved.texts, inputs.options, earlier_settings)
        self.settings = self.settings_file.settings

        has_legacy_only = MANIFEST not in self.tree.files and LEGACY_MANIFEST in self.tree.files
        path = LEGACY_MANIFEST if has_legacy_only else MANIFEST
        self.manifest = self._texts.json_file(path, FileKind.MANIFEST) or JsonFile(path, "", UTF8, FileKind.MANIFEST)
        declarations = Declarations(self.tree, self.settings, self.manifest.index)
        self.declarations: Declarations = _reused(declarations, previous.declarations if previous else None)

    @classmethod
    def load(cls, host: Host, root: str, rule_codes: Collection[str], engine_version: str | None = None) -> "Mod":
        """The mod in this folder, as it is saved. `engine_version` beats the settings file."""
        inputs = _Inputs(host, SettingsOptions(rule_codes, engine_version))
        return cls(Walk(host, Snapshot(host, root)), Snapshot(host, root), Unsaved(), inputs)

    def refreshed(self) -> "Mod":
        """The mod as its files and git are now. Itself, if nothing that it has read has changed."""
        walk = self.tree.walk
        listings, snapshot = walk.snapshot.refreshed(), self.snapshot.refreshed()
        if listings is walk.snapshot and snapshot is self.snapshot:
            return self
        if listings is not walk.snapshot:
            walk = Walk(self._inputs.host, listings)
        return Mod(walk, snapshot, self._unsaved, self._inputs, self)

    def with_buffers(self, texts: Mapping[str, str]) -> "Mod":
        """The mod with these open files, by their paths on disk, in place of any that it had."""
        return Mod(self.tree.walk, self.snapshot, Unsaved(texts), self._inputs, self)

    def edited(self, texts: Mapping[str, str], recoded: frozenset[str] = frozenset()) -> "Mod":
        """The mod as it will be once these texts are saved, and the `recoded` files are converted to UTF-8."""
        on_disk, before = self.tree.on_disk, self._unsaved
        unsaved = Unsaved(
            {**before.texts, **{on_disk(path): text for path, text in texts.items()}},
            before.recoded.union(map(on_disk, recoded)),
            before.created.union(texts.keys() - self.tree.files),
        )
        return Mod(self.tree.walk, self.snapshot, unsaved, self._inputs, self)

    def with_moves(self, moves: Moves) -> "Mod":
        """The mod as it will be once these files are renamed. Their paths are spelt as on disk."""
        host = self._inputs.host._replace(files=MovedFiles(self._inputs.host.files, self.root, moves))
        texts = {moves.get(path, path): text for path, text in self._unsaved.texts.items()}
        walk, inputs = Walk(host, Snapshot(host, self.root)), self._inputs._replace(host=host)
        return Mod(walk, Snapshot(host, self.root), self._unsaved._replace(texts=texts), inputs, self)

    @property
    def name(self) -> str:
        """The name of its folder."""
        return self.root.rpartition("/")[2]

    @property
    def recoded(self) -> frozenset[str]:
        return frozenset(map(self.tree.from_disk, self._unsaved.recoded))

    def is_overlaid(self, path: str) -> bool:
        """Whether an editor's text or a planned change lies over the saved file."""
        on_disk = self.tree.on_disk(path)
        return on_disk in self._unsaved.texts or on_disk in self._unsaved.recoded

    def location(self, path: str) -> str:
        """Where the file with this path is, as the disk spells it."""
        return join(self.root, self.tree.on_disk(path))

    def path_at(self, location: str) -> str | None:
        """The path of the file at this location, as git spells it. None if it is outside the mod's folder."""
        on_disk = below(location, self.root, windows=self.snapshot.is_windows)
        return self.tree.from_disk(on_disk) if on_disk else None

    def source(self, path: str) -> Source | Unreadable | None:
        return self._texts.source(path)

    def text(self, path: str) -> str:
        if path == self.settings_file.path:
            return self.settings_file.text
        source = self.source(path)
        return source.text if isinstance(source, Source) else ""

    def image_size(self, path: str) -> tuple[int, int] | None:
        """A picture's width and height in pixels."""
        return self.saved.image_size(path)

    def json_file(self, path: str) -> JsonFile | None:
        """The manifest, the setup, the sidecar or the declared JSON file at this path. None for any other file."""
        if path in MANIFESTS:
            return self._texts.json_file(path, FileKind.MANIFEST)
        if path == (self.declarations.setup_path or USUAL_ENTRY["setup"]):
            return self._texts.json_file(path, FileKind.SETUP)
        if path in self.tree.sidecars:
            return self._texts.json_file(path, self.tree.json_kinds[path])
        is_declared_json = path in self.tree.json_files and path in self.declarations.declared_files
        return self._texts.json_file(path, FileKind.DATA) if is_declared_json else None

    def file(self, path: str) -> JsonFile:
        """The JSON file at a path that came from this mod's index, and that is therefore sure to exist."""
        file = self.manifest if path == self.manifest.path else self.json_file(path)
        if file is None:
            raise LookupError(path)
        return file

    def link_files(self) -> list[JsonFile]:
        paths = sorted(path for path in self.tree.json_files if path.endswith(LINK))
        return [file for path in paths if (file := self._texts.json_file(path, FileKind.DATA))]

    @cached_property
    def setup(self) -> JsonFile | None:
        path = self.declarations.setup_path
        return self._texts.json_file(path, FileKind.SETUP) if path else None

    @cached_property
    def script(self) -> ScriptFile | None:
        path = self.declarations.script_path
        return self._texts.script_file(path) if path else None

    @cached_property
    def legacy_manifest(self) -> JsonFile | None:
        """The manifest under its older name, if the mod has both."""
        return self.json_file(LEGACY_MANIFEST) if self.manifest.path == MANIFEST else None

    @cached_property
    def checked_files(self) -> list[JsonFile]:
        """The files that are held to their schemas: the manifest, the setup and the declared sidecars."""
        declared = self.declarations.declared_sidecars
        return [*self._main_files, *(file for file in self._other_files if file.path in declared)]

    @cached_property
    def json_files(self) -> list[JsonFile]:
        """The checked files, and those that get syntax checks only."""
        return [*self._main_files, *self._other_files]

    @cached_property
    def flawed_files(self) -> list[JsonFile]:
        """Those of `json_files` that are anything but valid JSON in plain UTF-8."""
        return [file for file in self.json_files if file.is_flawed]

    @cached_property
    def unreadable(self) -> dict[str, str]:
        """The files that we need and cannot read, each with the reason."""
        declarations = self.declarations
        doubtful = [self.manifest.path, declarations.setup_path, declarations.script_path]
        if len(self._other_files) < len(declarations.other_json_paths):
            doubtful += declarations.other_json_paths
        sources = {path: self.source(path) for path in doubtful if path}
        return {path: source.reason for path, source in sources.items() if isinstance(source, Unreadable)}

    @cached_property
    def index(self) -> Index:
        index = Index(
            declarations=self.declarations,
            setup=self.setup.index if self.setup else None,
            sidecars=[file.index for file in self._other_files if file.kind is not FileKind.DATA],
            script=self.script,
            unreadable=self.unreadable,
            unsaved_files=self._unsaved_files(),
            saved=self.saved,
            past=self._past,
            _data_files=[file for file in self._other_files if file.kind is FileKind.DATA],
        )
        self._latest_index = _reused(index, self._latest_index)
        return self._latest_index

    def _unsaved_files(self) -> frozenset[str]:
        """Files that exist only in an editor's tab. Empty while the manifest itself has never been saved."""
        repository, manifest = self.tree.repository, self.manifest.path
        was_committed = repository and repository.committed and manifest in repository.committed
        if manifest in self.tree.added and not was_committed:
            return frozenset()
        return self.tree.added - self._unsaved.created

    def uses_of(self, target: str) -> list[tuple[JsonFile, PathUse]]:
        return self._uses_by_target.get(target, [])

    @cached_property
    def _uses_by_target(self) -> dict[str, list[tuple[JsonFile, PathUse]]]:
        groups: dict[str, list[tuple[JsonFile, PathUse]]] = {}
        for file in self.json_files:
            for use in file.survey.all(PathUse):
                groups.setdefault(use.path.target, []).append((file, use))
        return groups

    @property
    def _main_files(self) -> list[JsonFile]:
        return [self.manifest, self.setup] if self.setup else [self.manifest]

    @cached_property
    def _other_files(self) -> list[JsonFile]:
        """The JSON files beside the manifest and the setup."""
        kinds, read = self.tree.json_kinds, self._texts.json_file
        return [file for path in self.declarations.other_json_paths if (file := read(path, kinds[path]))]
