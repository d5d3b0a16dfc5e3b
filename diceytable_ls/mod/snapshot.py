"""One mod at one moment. Rules and features read this and nothing else."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from diceytable_ls.mod.disk import MAX_TEXT_BYTES, TOO_LARGE, Source, Unreadable
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.store import Store
from diceytable_ls.schemas.conventions import (
    ASSETS,
    EXCLUDED_ASSETS,
    LEGACY_MANIFEST,
    LINK,
    MANIFEST,
    MANIFESTS,
    USUAL_ENTRY,
    extension_of,
    fold,
    is_bookkeeping,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.encoding import BOM, UTF8
from diceytable_ls.text.quoting import quote


class Mod:
    def __init__(
        self, store: Store, buffers: Mapping[str, str] | None = None, recoded: frozenset[str] = frozenset()
    ) -> None:
        """`buffers` holds unsaved text, which beats the disk. `recoded` files count as converted to UTF-8."""
        self._store, self._buffers, self.recoded = store, buffers or {}, recoded
        self.disk = store.disk
        self._saved, self.git = store.on_disk()
        self.tree = store.tree(self._buffers)
        self.settings_file = store.settings(self._buffers)
        self.settings = self.settings_file.settings
        has_legacy_only = MANIFEST not in self.tree.files and LEGACY_MANIFEST in self.tree.files
        path = LEGACY_MANIFEST if has_legacy_only else MANIFEST
        self.manifest = self._json(path, "manifest") or JsonFile(path, "", UTF8, "manifest")

    def edited(self, texts: Mapping[str, str], recoded: frozenset[str] = frozenset()) -> "Mod":
        return Mod(self._store, {**self._buffers, **texts}, self.recoded | recoded)

    def source(self, path: str) -> Source | Unreadable | None:
        source = self.disk.source(path) if path in self._saved.files else None
        # Only Windows and macOS take such a folder for a mod.
        if path == MANIFEST and path not in self.tree.files and (twins := self.tree.twins(path)):
            return Unreadable(f"it is named {quote(twins[0])}, and letter case counts on GitHub. Rename it")
        if path in self._buffers:
            text = self._buffers[path]
            # An editor does not pass the encoding on, so the saved file speaks for it.
            encoding = source.encoding if isinstance(source, Source) else UTF8
            source = Source(text, encoding) if len(text) <= MAX_TEXT_BYTES else TOO_LARGE
        return source._replace(encoding=UTF8) if path in self.recoded and isinstance(source, Source) else source

    def text(self, path: str) -> str:
        if path == self.settings_file.path:
            return self.settings_file.text
        source = self.source(path)
        return source.text if isinstance(source, Source) else ""

    def json_file(self, path: str) -> JsonFile | None:
        """Any JSON file that we have something to say about, declared or not."""
        if path in MANIFESTS:
            return self._json(path, "manifest")
        if path == (self._setup_path or USUAL_ENTRY["setup"]):
            return self._json(path, "setup")
        if path in self.tree.sidecars:
            return self._json(path, self.tree.sidecars[path])
        return self._json(path, None) if path in self._declared_json else None

    def link_files(self) -> list[JsonFile]:
        return list(
            filter(None, (self._json(path, None) for path in sorted(self.tree.json_files) if path.endswith(LINK)))
        )

    def entry(self, key: str) -> PathUse | None:
        return next((use for use in self.manifest.survey.paths(Role.ENTRY) if use.pointer[-1] == key), None)

    @cached_property
    def kept(self) -> dict[object, Any]:
        """Shared with the next snapshot if only the manifest's text differs, and no path, id or other fact in it."""
        manifest = self.manifest
        if not manifest.document.is_valid:
            return {}
        other_buffers = {path: text for path, text in self._buffers.items() if path != manifest.path}
        surroundings = self.tree, self.settings_file, self.recoded, other_buffers
        return self._store.kept_while((surroundings, manifest.text.startswith(BOM), manifest.survey.facts))

    @cached_property
    def setup(self) -> JsonFile | None:
        return self._json(self._setup_path, "setup") if self._setup_path else None

    @cached_property
    def script(self) -> ScriptFile | None:
        source = self.source(self._script_path) if self._script_path else None
        return self._store.script_file(self._script_path, source) if isinstance(source, Source) else None

    @cached_property
    def legacy_manifest(self) -> JsonFile | None:
        """The copy beside the manifest, if there are both."""
        return self._json(LEGACY_MANIFEST, "manifest") if self.manifest.path == MANIFEST else None

    @cached_property
    def checked_files(self) -> list[JsonFile]:
        """The files that every rule applies to: the manifest, the setup and the declared sidecars."""
        sidecars = (file for file in self._other_files if file.schema and file.path in self._declared_json)
        return [self.manifest, *filter(None, [self.setup]), *sidecars]

    @cached_property
    def json_files(self) -> list[JsonFile]:
        """The checked files, and those that get syntax checks only."""
        return [self.manifest, *filter(None, [self.setup]), *self._other_files]

    @cached_property
    def unreadable(self) -> dict[str, str]:
        """The files that we need and cannot read, each with the reason."""
        wanted = {self.manifest.path, self._setup_path, self._script_path, *self._other_paths} - {""}
        sources = ((path, self.source(path)) for path in wanted - {file.path for file in self.json_files[1:]})
        return {path: source.reason for path, source in sources if isinstance(source, Unreadable)}

    @property
    def declared(self) -> frozenset[str]:
        return self.manifest.targets(Role.DECLARATION)

    @cached_property
    def knows_declarations(self) -> bool:
        """False while a fault in the manifest hides assets[], when every path would look undeclared."""
        return self.manifest.is_whole and not self.manifest.hides(*ASSETS)

    @cached_property
    def excluded(self) -> frozenset[str]:
        records = self.manifest.survey.paths(Role.RECORD)
        return frozenset(use.path.target for use in records if use.pointer[:1] == EXCLUDED_ASSETS)

    @cached_property
    def declared_files(self) -> frozenset[str]:
        """The files on disk that assets[] means, however it spells them."""
        astray = self.declared - self.tree.files
        if not astray:
            return self.declared
        paths = (use.path for use in self.manifest.survey.paths(Role.DECLARATION) if use.path.target in astray)
        return (self.declared - astray).union(filter(None, map(self.tree.file_meant_by, paths)))

    @cached_property
    def unaccounted_files(self) -> frozenset[str]:
        """The files that may be missed from assets[], and are neither there nor in excludedAssets."""
        return self.tree.askable_files - self.declared_files - self.excluded

    @cached_property
    def loaded(self) -> frozenset[str]:
        """The paths that players load, declared or not."""
        return frozenset().union(*(file.targets(Role.LOADED) for file in self.checked_files))

    def declaration_like(self, path: str) -> str | None:
        """The entry of assets[] that differs from this path in letter case or Unicode form at most."""
        return self._declared_by_fold.get(fold(path))

    def uses_of(self, target: str) -> list[tuple[JsonFile, PathUse]]:
        return self._uses_by_target.get(target, [])

    @cached_property
    def _uses_by_target(self) -> dict[str, list[tuple[JsonFile, PathUse]]]:
        groups: dict[str, list[tuple[JsonFile, PathUse]]] = {}
        for file in self.json_files:
            for use in file.survey.all(PathUse):
                groups.setdefault(use.path.target, []).append((file, use))
        return groups

    @cached_property
    def _declared_by_fold(self) -> dict[str, str]:
        return {fold(path): path for path in sorted(self.declared)}

    @cached_property
    def _declared_json(self) -> frozenset[str]:
        return self.declared_files & self.tree.json_files

    @cached_property
    def _other_paths(self) -> list[str]:
        undeclared = (path for path in self.tree.sidecars.keys() - self._declared_json if not self.git.is_ignored(path))
        paths = self._declared_json.union(undeclared) - {*MANIFESTS, self._setup_path}
        return sorted(path for path in paths if not is_bookkeeping(path))

    @cached_property
    def _other_files(self) -> list[JsonFile]:
        return list(filter(None, (self._json(path, self.tree.sidecars.get(path)) for path in self._other_paths)))

    @cached_property
    def _setup_path(self) -> str:
        path = self._entry_path("setup")
        return "" if path in MANIFESTS else path

    @cached_property
    def _script_path(self) -> str:
        path = self._entry_path("script")
        return path if extension_of(path) == "js" else ""

    def _entry_path(self, key: str) -> str:
        entry = self.entry(key)
        return (self.tree.resolve(entry.path.target) or "") if entry else ""

    def _json(self, path: str, schema: str | None) -> JsonFile | None:
        source = self.source(path)
        return self._store.json_file(path, source, schema) if isinstance(source, Source) else None
