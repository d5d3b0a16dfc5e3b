"""Git's spelling of a path against the disk's. They differ after a change of letter case, and for accents on a Mac.

A mod's paths are spelt as git spells them, since that is what players fetch.
"""

import unicodedata
from collections.abc import Iterable, Set

from diceytable_ls.files.moving import moved
from diceytable_ls.git.repository import Repository
from diceytable_ls.schemas.conventions import fold, folder_of, folders_above


class Spellings:
    """Turns one spelling of a mod's paths into the other. Nearly always the two are the same."""

    def __init__(self, files: Set[str], folders: Set[str], repository: Repository | None) -> None:
        """`files` and `folders` are as the disk lists them."""
        self._files_on_disk = files
        self._in_git = _git_spellings(files, repository) if repository else {}
        # The disk's spelling of each file, and of each folder, that git spells otherwise. The keys are git's.
        self.files = {in_git: on_disk for on_disk, in_git in self._in_git.items()}
        self.folders = {
            in_git: on_disk
            for path, path_on_disk in self.files.items()
            for in_git, on_disk in zip(folders_above(path), folders_above(path_on_disk), strict=False)
            if in_git != on_disk and in_git not in folders
        }

    def on_disk(self, path: str) -> str:
        """What the disk calls a file of the mod."""
        return self.files.get(path, path)

    def place_on_disk(self, path: str) -> str:
        """What the disk calls any path, also that of a folder or of a file that does not exist yet."""
        is_file = path in self.files or path in self._files_on_disk
        return self.on_disk(path) if is_file else moved(path, self.folders)

    def in_git(self, file_on_disk: str) -> str:
        """What git calls a file, or will call it once it is added."""
        return self._in_git.get(file_on_disk, file_on_disk)

    def all_in_git(self, files_on_disk: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.in_git, files_on_disk) if self._in_git else files_on_disk)


def _git_spellings(files: Set[str], repository: Repository) -> dict[str, str]:
    """For each file on disk that git knows, or will know, under another spelling, that spelling."""
    untracked = sorted(files - repository.tracked.keys())
    if not untracked:
        return {}
    # A tracked file that the disk seems to lack is there under another case or Unicode form, if it has such a twin.
    absent = {fold(path): path for path in repository.tracked.keys() - files}
    folders = _known_folders(repository)
    spellings = {}
    for path in untracked:
        spelling = absent.pop(fold(path), None) or _in_known_folder(path, folders)
        if repository.composes_accents and spelling not in repository.tracked:
            spelling = unicodedata.normalize("NFC", spelling)
        if spelling not in files:
            spellings[path] = spelling
    return spellings


def _known_folders(repository: Repository) -> dict[str, str]:
    """Git's folders, by their folded paths. Where case is ignored, it puts a new file into these in any spelling."""
    if not repository.ignores_case:
        return {}
    innermost = sorted(set(map(folder_of, repository.tracked)))
    return {fold(folder): folder for inner in innermost for folder in (inner, *folders_above(inner)) if folder}


def _in_known_folder(path: str, folders_by_fold: dict[str, str]) -> str:
    for folder in folders_above(path) if folders_by_fold else ():
        if known := folders_by_fold.get(fold(folder)):
            return known + path.removeprefix(folder)
    return path
