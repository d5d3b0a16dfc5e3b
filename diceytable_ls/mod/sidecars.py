"""The paths and ids of many sidecars at once, so that a rule need not look into each for every key press."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.schemas.paths import Role

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Sidecars:
    """Each list that it gives is in the order of `files`."""

    files: list[FileIndex]

    @cached_property
    def loaded(self) -> frozenset[str]:
        return frozenset().union(*[file.targets(Role.LOADED) for file in self.files])

    @cached_property
    def with_paths(self) -> list[FileIndex]:
        return [file for file in self.files if file.used_paths or file.flawed_paths]

    @cached_property
    def with_repeated_ids(self) -> list[FileIndex]:
        return [file for file in self.files if file.repeated_ids]

    @cached_property
    def has_lost_bracket(self) -> bool:
        return any(file.has_lost_bracket for file in self.files)

    @cached_property
    def obscured_kinds(self) -> frozenset[str]:
        return frozenset().union(*[file.obscured_kinds for file in self.files])

    def using_paths(self, paths: Set[str]) -> list[FileIndex]:
        return self._files_with(self._by_used_path.keys() & paths, self._by_used_path)

    def defining(self, kind: str) -> list[FileIndex]:
        return self._files_with(self._by_defined_kind.keys() & {kind}, self._by_defined_kind)

    @cached_property
    def _by_used_path(self) -> dict[str, list[int]]:
        return self._positions_by(lambda file: file.used_paths)

    @cached_property
    def _by_defined_kind(self) -> dict[str, list[int]]:
        return self._positions_by(lambda file: file.definitions)

    def _positions_by(self, keys_of: Callable[[FileIndex], Iterable[Key]]) -> dict[Key, list[int]]:
        """For each key, where the files that have it stand in `files`."""
        positions: dict[Key, list[int]] = {}
        for position, file in enumerate(self.files):
            for key in keys_of(file):
                positions.setdefault(key, []).append(position)
        return positions

    def _files_with(self, keys: Set[Key], positions: Mapping[Key, list[int]]) -> list[FileIndex]:
        found = {position for key in keys for position in positions[key]}
        return [self.files[position] for position in sorted(found)]
