"""The paths in a mod, spelt as players will fetch them: for a tracked file, git's spelling counts."""

from collections.abc import Callable, Iterable
from functools import cached_property

from diceytable_ls.mod.walk import Walk
from diceytable_ls.schemas.conventions import (
    MANIFESTS,
    MEDIA_FOLDER,
    META,
    UNDECLARABLE_FOLDERS,
    extension_of,
    fault_on_windows,
    fold,
    folders_above,
    is_asset_file,
    is_bookkeeping,
    is_clutter,
    is_exempt,
    name_of,
    stem_of,
)
from diceytable_ls.schemas.kinds import FileKind, kind_by_name
from diceytable_ls.schemas.paths import PathText

_DEEPEST_GUESS = 20


class Tree:
    """Which files a mod has, and what git says of each."""

    def __init__(self, walk: Walk, added: frozenset[str] = frozenset()) -> None:
        """`added` are files that are not on disk: open in the editor, or about to be created."""
        self.walk, self.added = walk, added
        self.repository, self.spellings = walk.git.repository, walk.spellings
        self.files = self.spellings.all_in_git(walk.files) | added
        self.links = self.spellings.all_in_git(walk.links)
        self.folders = walk.folders
        self.is_truncated = walk.is_truncated
        self._nested_mods = tuple(walk.nested_mods)

    def on_disk(self, path: str) -> str:
        return self.spellings.on_disk(path)

    def from_disk(self, path_on_disk: str) -> str:
        return self.spellings.in_git(path_on_disk)

    def is_surely_spelt(self, path: str) -> bool:
        """Whether git and the disk are known to spell this file alike."""
        return path not in self.spellings.files and not self.walk.git.failure

    def is_untracked(self, path: str) -> bool:
        """Whether git has not been told of the file. False before the first commit, when that holds for all."""
        repository = self.repository
        return repository is not None and repository.committed is not None and path not in repository.tracked

    @cached_property
    def listed(self) -> dict[str, str]:
        """The disk's spelling of each file that a folder listing holds, by its path."""
        return {self.from_disk(on_disk): on_disk for on_disk in self.walk.files}

    @cached_property
    def ignored(self) -> frozenset[str]:
        """The files that git ignores and, as far as we can tell, does not track."""
        ignored = self.spellings.all_in_git(self.walk.git.ignored)
        return ignored.difference(self.repository.tracked) if self.repository else ignored

    @cached_property
    def left_out(self) -> frozenset[str]:
        """The ignored files that are certain never to be pushed."""
        return self.ignored if self.walk.git.is_sure_of_ignored else frozenset()

    @cached_property
    def in_lfs(self) -> frozenset[str]:
        return self.spellings.all_in_git(self.walk.git.in_lfs)

    @cached_property
    def always_text(self) -> frozenset[str]:
        """The files whose CRLF git turns into LF whatever they hold, as under `* text`. That damages a picture."""
        return self.spellings.all_in_git(self.repository.always_text if self.repository else ())

    @cached_property
    def stored_with_lf(self) -> frozenset[str]:
        """The files whose CRLF git turns into LF, if they are text."""
        return self.always_text | self.spellings.all_in_git(self.repository.auto_text if self.repository else ())

    @cached_property
    def not_checked_out(self) -> frozenset[str]:
        """The files that players get, and that a sparse checkout keeps off the disk."""
        tracked = self.repository.tracked if self.repository else {}
        return frozenset(path for path, entry in tracked.items() if entry.is_skipped) - self.files

    @cached_property
    def own_files(self) -> frozenset[str]:
        """The files, without dotfiles and the like, and without those of a mod in a subfolder."""
        return frozenset(path for path in self.files if not is_clutter(path) and not self.is_in_nested_mod(path))

    @cached_property
    def likely_assets(self) -> frozenset[str]:
        """The files that look like assets, and so may be missed from assets[]."""
        likely = (path for path in self.own_files if path.startswith("assets/") or is_asset_file(path))
        return frozenset(path for path in likely if not is_exempt(path))

    @cached_property
    def json_files(self) -> frozenset[str]:
        return frozenset(path for path in self.own_files if path.lower().endswith(".json"))

    @cached_property
    def json_kinds(self) -> dict[str, FileKind]:
        """The JSON files that may be a part of the mod beside its manifest, in order, each with its kind."""
        paths = sorted(path for path in self.json_files if path not in MANIFESTS and not is_bookkeeping(path))
        return {path: kind_by_name(path) for path in paths}

    @cached_property
    def sidecars(self) -> frozenset[str]:
        return frozenset(path for path, kind in self.json_kinds.items() if kind.is_sidecar)

    @cached_property
    def media_files(self) -> frozenset[str]:
        return frozenset(path for path in self.own_files if path.startswith(MEDIA_FOLDER))

    @cached_property
    def undeclarable_files(self) -> frozenset[str]:
        return frozenset(path for path in self.own_files if path.startswith(UNDECLARABLE_FOLDERS))

    @cached_property
    def by_extension(self) -> dict[str, frozenset[str]]:
        groups = _grouped(self.own_files, extension_of)
        return {extension: frozenset(paths) for extension, paths in groups.items()}

    @cached_property
    def faults_on_windows(self) -> dict[str, str]:
        """The files that Windows cannot hold, each with the reason."""
        return {path: fault for path in self.own_files if (fault := fault_on_windows(path))}

    @cached_property
    def lone_metas(self) -> frozenset[str]:
        """The .meta.json files that no file beside them shares a name with."""
        stems = set(map(stem_of, self.files))
        return frozenset(path for path in self.sidecars if path.endswith(META) and path.removesuffix(META) not in stems)

    @cached_property
    def sets_of_twins(self) -> list[list[str]]:
        """Files that Windows and macOS would take for one."""
        return [twins for twins in self._by_fold.values() if len(twins) > 1]

    def with_extensions(self, extensions: Iterable[str]) -> frozenset[str]:
        """The mod's own files that have one of these extensions."""
        return frozenset().union(*[self.by_extension.get(extension, ()) for extension in extensions])

    def twins(self, path: str) -> list[str]:
        """The files whose paths differ from this one in letter case or Unicode form at most."""
        return self._by_fold.get(fold(path), [])

    def files_named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def resolve(self, path: str) -> str | None:
        """The file at this path, or else the only one whose path differs from it in letter case or Unicode form."""
        if path in self.files:
            return path
        twins = self.twins(path)
        return twins[0] if len(twins) == 1 else None

    def file_meant_by(self, path: PathText) -> str | None:
        """The file that `resolve` finds for a path. For one such as C:/mods/mine/a.png, it tries each of its ends."""
        if not path.leads_outside:
            return self.resolve(path.target)
        parts = path.target.replace("\\", "/").split("/")[-_DEEPEST_GUESS:]
        return next(filter(None, (self.resolve("/".join(parts[start:])) for start in range(len(parts)))), None)

    def is_in_nested_mod(self, path: str) -> bool:
        return path.startswith(self._nested_mods)

    def is_out_of_sight(self, path: str) -> bool:
        """Whether there may be such a file though we have not seen it."""
        entry = self.repository.tracked.get(path) if self.repository else None
        if entry and entry.is_skipped:
            return True
        unseen = self.walk.closed, self.links, self.walk.submodules
        return any(folder in folders for folder in folders_above(path) for folders in unseen)

    def link_on_the_way_to(self, path: str) -> str | None:
        return next((step for step in (path, *folders_above(path)) if step in self.links), None)

    def submodule_holding(self, path: str) -> str | None:
        return next((folder for folder in folders_above(path) if folder in self.walk.submodules), None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped(self.files, name_of)

    @cached_property
    def _by_fold(self) -> dict[str, list[str]]:
        return _grouped(self.files, fold)


def _grouped(paths: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in sorted(paths):
        groups.setdefault(key(path), []).append(path)
    return groups
