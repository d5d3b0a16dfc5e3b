"""A mod's JSON files beside the manifest and the setup, sorted by what is done with them."""

from dataclasses import dataclass
from functools import cached_property

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.sidecars import Sidecars
from diceytable_ls.schemas.kinds import FileKind


@dataclass(frozen=True)
class OtherFiles:
    """Typing in the manifest or the setup mostly leaves it equal. The next Mod then takes it over."""

    files: list[JsonFile]
    # The paths of the sidecars that assets[] holds, and of the .meta.json files without a model.
    declared_sidecars: frozenset[str]
    orphans: frozenset[str]

    @cached_property
    def checked(self) -> list[JsonFile]:
        return [file for file in self.files if file.path in self.declared_sidecars]

    @cached_property
    def flawed(self) -> list[JsonFile]:
        return [file for file in self.files if file.is_flawed]

    @cached_property
    def data(self) -> list[JsonFile]:
        return [file for file in self.files if file.kind is FileKind.DATA]

    @cached_property
    def sidecars(self) -> Sidecars:
        return Sidecars([file.index for file in self.files if file.kind is not FileKind.DATA])

    @cached_property
    def sidecars_in_play(self) -> Sidecars:
        return Sidecars([file.index for file in self.checked if file.path not in self.orphans])
