"""Which files a mod holds. Names come from folder listings, so letter case counts on every system."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property

from diceytable_ls.mod.disk import Disk
from diceytable_ls.schemas.conventions import (
    MANIFESTS,
    MEDIA_FOLDER,
    META,
    fold,
    folder_of,
    is_asset_file,
    is_clutter,
    is_exempt,
    name_of,
    sidecar_schema,
    stem_of,
)
from diceytable_ls.schemas.paths import PathText

MAX_FILES = 120_000
_DEEPEST_GUESS = 20
_LONGEST_PATH = 4096


def is_walked(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name != "node_modules"


class Tree:
    def __init__(self, disk: Disk, unsaved: frozenset[str] = frozenset()) -> None:
        """`unsaved` are files that exist only in the editor so far."""
        files, self.links, self.folders = set(unsaved), set[str](), set[str]()
        # Folders that were not looked into, so nothing can be said to be missing from them.
        self._closed: set[str] = set()
        nested_mods = []
        waiting = deque([""])
        while waiting:
            folder = waiting.popleft()
            listing = disk.listing(folder) if len(files) + len(self.folders) <= MAX_FILES else None
            if listing is None:
                self._closed.add(folder)
                continue
            prefix = folder and folder + "/"
            if folder and not listing.files.isdisjoint(MANIFESTS):
                nested_mods.append(prefix)
            files.update(prefix + name for name in listing.files | listing.links)
            self.links.update(prefix + name for name in listing.links)
            for name in sorted(listing.folders):
                self.folders.add(prefix + name)
                if is_walked(name):
                    waiting.append(prefix + name)
                else:
                    self._closed.add(prefix + name)
        self.is_truncated = len(files) + len(self.folders) > MAX_FILES
        self.files = frozenset(files)
        self._nested_mods = tuple(nested_mods)

    @cached_property
    def own_files(self) -> frozenset[str]:
        """Without dotfiles and the like, and without the files of a mod in a subfolder."""
        return frozenset(path for path in self.files if not is_clutter(path) and not self.is_in_nested_mod(path))

    @cached_property
    def askable_files(self) -> frozenset[str]:
        """The files that may be missed from assets[]."""
        likely = (path for path in self.own_files if path.startswith("assets/") or is_asset_file(path))
        return frozenset(path for path in likely if not is_exempt(path))

    @cached_property
    def json_files(self) -> frozenset[str]:
        return frozenset(path for path in self.own_files if path.lower().endswith(".json"))

    @cached_property
    def sidecars(self) -> dict[str, str]:
        """Each sidecar with the name of its schema."""
        return {path: schema for path in sorted(self.json_files) if (schema := sidecar_schema(path))}

    @cached_property
    def media_files(self) -> frozenset[str]:
        return frozenset(path for path in self.own_files if path.startswith(MEDIA_FOLDER))

    @cached_property
    def lone_metas(self) -> list[str]:
        """The .meta.json files that no file beside them shares a name with."""
        stems = {fold(stem_of(path)) for path in self.files}
        return [path for path in self.sidecars if path.endswith(META) and fold(path.removesuffix(META)) not in stems]

    def twins(self, path: str) -> list[str]:
        """The files whose paths differ from this one in letter case or Unicode form at most."""
        return self._by_fold.get(fold(path), [])

    def files_named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def resolve(self, path: str) -> str | None:
        """The file that the author means by this path."""
        if path in self.files:
            return path
        twins = self.twins(path)
        return twins[0] if len(twins) == 1 else None

    def file_meant_by(self, path: PathText) -> str | None:
        """Like `resolve`. Of a path that leads outside, such as C:/mods/mine/a.png, the end counts."""
        if not path.leads_outside:
            return self.resolve(path.target)
        parts = path.target.replace("\\", "/").split("/")[-_DEEPEST_GUESS:]
        return next(filter(None, (self.resolve("/".join(parts[start:])) for start in range(len(parts)))), None)

    def is_in_nested_mod(self, path: str) -> bool:
        return path.startswith(self._nested_mods)

    def is_out_of_sight(self, path: str) -> bool:
        return any(folder in self._closed or folder in self.links for folder in _folders_above(path))

    def link_on_the_way_to(self, path: str) -> str | None:
        return next((step for step in (path, *_folders_above(path)) if step in self.links), None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return self._grouped(name_of)

    @cached_property
    def _by_fold(self) -> dict[str, list[str]]:
        return self._grouped(fold)

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for path in sorted(self.files):
            groups.setdefault(key(path), []).append(path)
        return groups


def _folders_above(path: str) -> Iterator[str]:
    path = path[:_LONGEST_PATH]
    while path:
        path = folder_of(path)
        yield path
