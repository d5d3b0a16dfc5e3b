"""What lasts from one snapshot of a mod to the next, so that an edit costs one file."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from diceytable_ls.mod.discovery import folders_upward
from diceytable_ls.mod.disk import Disk, Source, Unreadable
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.git import Git
from diceytable_ls.mod.settings import Settings, SettingsError, SettingsFile, parse_settings
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import SETTINGS
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.encoding import UTF8


class Store:
    def __init__(self, root: str, rule_codes: Collection[str], engine_version: str | None = None) -> None:
        """`engine_version` beats the settings file."""
        self.disk = Disk(root)
        self._rule_codes, self._engine_version = rule_codes, engine_version
        self._settings_paths = ["../" * level + SETTINGS for level, _ in enumerate(folders_upward(root))]
        self._settings: tuple[object, SettingsFile] | None = None
        self._on_disk: tuple[int, Tree, Git] | None = None
        self._with_unsaved: tuple[object, Tree] | None = None
        self._json_files: dict[str, JsonFile] = {}
        self._script: ScriptFile | None = None
        self._kept: tuple[object, dict[object, Any]] = None, {}

    def on_disk(self) -> tuple[Tree, Git]:
        if not self._on_disk or self._on_disk[0] != self.disk.generation:
            tree = Tree(self.disk)
            self._on_disk = self.disk.generation, tree, Git(self.disk, tree)
            self._json_files = {path: file for path, file in self._json_files.items() if path in tree.files}
        return self._on_disk[1:]

    def tree(self, open_paths: Collection[str]) -> Tree:
        """A file that is open counts as there, saved or not."""
        saved, _ = self.on_disk()
        unsaved = frozenset(path for path in open_paths if path not in saved.files and not path.startswith("../"))
        if not unsaved:
            return saved
        if not self._with_unsaved or self._with_unsaved[0] != (saved, unsaved):
            self._with_unsaved = (saved, unsaved), Tree(self.disk, unsaved)
        return self._with_unsaved[1]

    def json_file(self, path: str, source: Source, schema: str | None) -> JsonFile:
        file = self._json_files.get(path)
        if not file or (file.text, file.encoding, file.schema) != (*source, schema):
            if file:
                file.kept.clear()  # It refers back to the file, which would then wait for the cycle collector.
            file = self._json_files[path] = JsonFile(path, *source, schema, file)
        return file

    def script_file(self, path: str, source: Source) -> ScriptFile:
        script = self._script
        if not script or (script.path, script.text, script.encoding) != (path, *source):
            script = self._script = ScriptFile(path, *source)
        return script

    def kept_while(self, state: object) -> dict[object, Any]:
        """The same dictionary for as long as the state is equal."""
        self._kept = state, self._kept[1] if self._kept[0] == state else {}
        return self._kept[1]

    def settings(self, buffers: Mapping[str, str]) -> SettingsFile:
        found = None
        for path in self._settings_paths:
            if source := (Source(buffers[path], UTF8) if path in buffers else self.disk.source(path)):
                found = path, source
                break
        if not self._settings or self._settings[0] != found:
            file = self._parse_settings(*found) if found else SettingsFile(Settings())
            if self._engine_version:
                file = file._replace(settings=replace(file.settings, engine_version=self._engine_version))
            self._settings = found, file
        return self._settings[1]

    def _parse_settings(self, path: str, source: Source | Unreadable) -> SettingsFile:
        if isinstance(source, Unreadable):
            return SettingsFile(Settings(), path, "", SettingsError(f"It cannot be read: {source.reason}.", Span(0, 0)))
        way_down = os.path.relpath(self.disk.root, os.path.dirname(self.disk.absolute(path)))
        prefix = "" if way_down == "." else way_down.replace(os.sep, "/") + "/"
        try:
            return SettingsFile(parse_settings(source.text, self._rule_codes, prefix), path, source.text)
        except SettingsError as error:
            return SettingsFile(Settings(), path, source.text, error)
