"""A mod's text files as the author has them: unsaved text over the disk."""

from collections.abc import Mapping
from typing import NamedTuple

from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE, Source, Unreadable
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.saved import SavedFiles
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.encoding import UTF8
from diceytable_ls.text.quoting import quote


class Unsaved(NamedTuple):
    """What lies over the disk. Paths are spelt as the disk spells them."""

    texts: Mapping[str, str] = {}
    # Files that count as converted to UTF-8.
    recoded: frozenset[str] = frozenset()
    # Those of the texts that a fix is about to save as new files.
    created: frozenset[str] = frozenset()


class Texts:
    """Reads and parses a mod's texts. A parsed file goes on to the next Texts until its text changes."""

    def __init__(self, tree: Tree, saved: SavedFiles, unsaved: Unsaved, previous: "Texts | None") -> None:
        self.tree, self.saved, self.unsaved = tree, saved, unsaved
        # The latest version of each file, and the paths for which that is known to be the current one.
        self._json_files: dict[str, JsonFile] = {}
        self._current: set[str] = set()
        self._script: ScriptFile | None = previous._script if previous else None
        if previous and previous.saved == saved:
            self._json_files = previous._json_files.copy()
            self._current = previous._current - previous._overlaid() - self._overlaid()
        elif previous:
            self._json_files = {path: file for path, file in previous._json_files.items() if path in tree.files}

    def source(self, path: str) -> Source | Unreadable | None:
        tree, on_disk = self.tree, self.tree.on_disk(path)
        # On Windows and macOS, a manifest in the wrong letter case is found all the same.
        if path == MANIFEST and path not in tree.files and (twins := tree.twins(path)):
            return Unreadable(f"it is named {quote(twins[0])}, and letter case counts on GitHub. Rename it")
        if path in tree.links and tree.repository and not tree.repository.has_symlinks:
            return Unreadable("it is a symbolic link, which git has checked out as a plain file")
        source = self.saved.source(path)
        if source is None and path in tree.links:
            source = Unreadable("it is a symbolic link to nothing")
        if on_disk in self.unsaved.texts:
            text = self.unsaved.texts[on_disk]
            # An editor does not pass the encoding on, so the saved file speaks for it.
            encoding = source.encoding if isinstance(source, Source) else UTF8
            source = Source(text, encoding) if len(text) <= MAX_TEXT_BYTES else TOO_LARGE
        if on_disk in self.unsaved.recoded and isinstance(source, Source):
            return Source(source.text, UTF8)
        return source

    def json_file(self, path: str, kind: FileKind) -> JsonFile | None:
        file = self._json_files.get(path)
        if file and file.kind is kind and path in self._current:
            return file
        source = self.source(path)
        if not isinstance(source, Source):
            return None
        if not file or (file.text, file.encoding, file.kind) != (*source, kind):
            file = self._json_files[path] = JsonFile(path, *source, kind, file)
        self._current.add(path)
        return file

    def script_file(self, path: str) -> ScriptFile | None:
        source, script = self.source(path), self._script
        if not isinstance(source, Source):
            return None
        if not script or (script.path, script.text, script.encoding) != (path, *source):
            script = self._script = ScriptFile(path, *source, script)
        return script

    def _overlaid(self) -> set[str]:
        return set(map(self.tree.from_disk, (*self.unsaved.texts, *self.unsaved.recoded)))
