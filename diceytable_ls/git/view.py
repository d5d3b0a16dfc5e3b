"""What git will leave out of the published repository, or replace by a pointer."""

from collections.abc import Collection
from functools import cache, cached_property

from diceytable_ls.files.snapshot import Snapshot, Source
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import GitError
from diceytable_ls.git.globs import ExactGlobs
from diceytable_ls.git.repository import ATTRIBUTES_FILE, IGNORE_FILE, GitFailure, NoAnswer, Repository, read_repository
from diceytable_ls.git.wip import WipBranch, find_wip
from diceytable_ls.schemas.conventions import folder_of, name_of

# The folder of a .gitignore or .gitattributes, with a final slash, and the patterns in that file.
_Patterns = tuple[str, ExactGlobs]


class GitView:
    """Which files are ignored or in LFS: by git's own answers, or else by .gitignore and .gitattributes."""

    def __init__(self, host: Host, snapshot: Snapshot, paths: Collection[str]) -> None:
        """`paths` are the files to judge, as the disk spells them, with the pattern files among them."""
        self._host, self._snapshot, self._paths = host, snapshot, paths
        self._answer = read_repository(host, snapshot, paths)
        self.repository = self._answer if isinstance(self._answer, Repository) else None
        self.failure = self._answer.reason if isinstance(self._answer, GitFailure) else None

    @cached_property
    def wip(self) -> WipBranch | GitFailure | None:
        """What the next publish would merge, or why that cannot be judged. None if there is nothing to merge."""
        try:
            return find_wip(self._host, self._snapshot.root, self.repository.tracked if self.repository else None)
        except (GitError, OSError) as error:
            return GitFailure(str(error))

    @property
    def wip_failure(self) -> str | None:
        return self.wip.reason if isinstance(self.wip, GitFailure) else None

    @property
    def is_sure_of_ignored(self) -> bool:
        """Whether an ignored file is surely untracked. In a repository that we cannot ask, it may be tracked."""
        return not self.failure and self._answer is not NoAnswer.NO_PROCESSES

    @cached_property
    def ignored(self) -> frozenset[str]:
        if self.repository:
            return self.repository.ignored
        patterns = [(prefix, ExactGlobs(lines)) for prefix, lines in self._read_all(IGNORE_FILE)]
        if not patterns:
            return frozenset()

        @cache
        def is_folder_ignored(folder: str) -> bool:
            return bool(folder) and (is_folder_ignored(folder_of(folder)) or _matches(patterns, folder + "/"))

        # No pattern can take back a file in an ignored folder.
        return frozenset(path for path in self._paths if is_folder_ignored(folder_of(path)) or _matches(patterns, path))

    @cached_property
    def in_lfs(self) -> frozenset[str]:
        if self.repository:
            return self.repository.in_lfs
        found = [] if self._answer is NoAnswer.NO_PROCESSES else self._read_all(ATTRIBUTES_FILE)
        patterns = [(prefix, ExactGlobs(_lfs_patterns(lines))) for prefix, lines in found]
        return frozenset(path for path in self._paths if patterns and _matches(patterns, path))

    def _read_all(self, name: str) -> list[tuple[str, list[str]]]:
        """The folder and the lines of each file that has this name. The deepest comes first, since it decides."""
        found = []
        for path in sorted((path for path in self._paths if name_of(path) == name), key=len, reverse=True):
            source = self._snapshot.source(path)
            # Git cannot read UTF-16 either.
            if isinstance(source, Source) and not source.encoding.is_wide:
                found.append((path.removesuffix(name), source.text.splitlines()))
        return found


def _matches(patterns: list[_Patterns], path: str) -> bool:
    for prefix, globs in patterns:
        if path.startswith(prefix) and path != prefix:
            verdict = globs.verdict(path.removeprefix(prefix))
            if verdict is not None:
                return verdict
    return False


def _lfs_patterns(lines: list[str]) -> list[str]:
    """The lines of .gitattributes that set a filter, as patterns that take what goes to LFS."""
    patterns = []
    for line in lines:
        pattern, *attributes = line.split() or [""]
        filters = [attribute for attribute in attributes if attribute.lstrip("-!").partition("=")[0] == "filter"]
        if filters and not pattern.startswith("#"):
            pattern = pattern.replace("[[:space:]]", " ")
            patterns.append(pattern if filters[-1] == "filter=lfs" else "!" + pattern)
    return patterns
