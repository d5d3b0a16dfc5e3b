"""What git will leave out of the published repository, or replace by a pointer."""

import os
import shlex
from collections.abc import Set
from contextlib import suppress
from functools import cached_property

from diceytable_ls.mod.discovery import folders_upward
from diceytable_ls.mod.disk import Disk, Source
from diceytable_ls.mod.globs import ExactGlobs
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import folder_of, is_clutter
from diceytable_ls.text.quoting import quote

_GIT_SECONDS = 10
_GITHUB_LIMIT = 100 * 2**20
_LOCAL_EXCLUDES = ".git/info/exclude"
_Patterns = list[tuple[str, ExactGlobs]]


class Git:
    """Good for one tree and one generation of the disk."""

    def __init__(self, disk: Disk, tree: Tree) -> None:
        self._disk, self._tree = disk, tree
        self._ignored: dict[str, bool] = {"/": False}
        self._judged: set[str] = set()
        self._obstacles: dict[str, str] = {}

    def is_ignored(self, path: str) -> bool:
        """A folder's path ends with a slash."""
        if not self._ignore_files:
            return False
        if path not in self._ignored:
            parent = folder_of(path.rstrip("/")) + "/"
            self._ignored[path] = self.is_ignored(parent) or _matches(self._ignore_files, path)
        return self._ignored[path]

    def is_left_out(self, path: str) -> bool:
        return self.is_ignored(path) and self._tracked is not None and path not in self._tracked

    def obstacles(self, paths: Set[str]) -> dict[str, str]:
        """Those of the paths that players will not get from GitHub, each with the reason and what to do."""
        for path in paths - self._judged:
            if obstacle := self._obstacle(path):
                self._obstacles[path] = obstacle
            self._judged.add(path)
        return {path: self._obstacles[path] for path in paths & self._obstacles.keys()}

    def _obstacle(self, path: str) -> str | None:
        if is_clutter(path):
            return None
        if link := self._tree.link_on_the_way_to(path):
            return f"{'it' if link == path else quote(link)} is a symbolic link. Put a copy in its place."
        if path not in self._tree.files:
            return None
        if self.is_left_out(path):
            return "git ignores it, so it is never pushed. Change the pattern in .gitignore."
        content = self._disk.content(path)
        if _matches(self._lfs_files, path) or (content and content.is_lfs_pointer):
            return "it is in Git LFS, so they download a short pointer instead. Commit it as a plain file."
        if content and content.size > _GITHUB_LIMIT:
            return "it is over GitHub's limit of 100 MiB. Make it smaller."
        return None

    @cached_property
    def _ignore_files(self) -> _Patterns:
        found = self._read_all(".gitignore")
        if ".git" in self._tree.folders:
            found.append(("", self._lines(_LOCAL_EXCLUDES)))
        return [(prefix, ExactGlobs(lines)) for prefix, lines in found if lines]

    @cached_property
    def _lfs_files(self) -> _Patterns:
        found = ((prefix, _lfs_patterns(lines)) for prefix, lines in self._read_all(".gitattributes"))
        return [(prefix, ExactGlobs(patterns)) for prefix, patterns in found if patterns]

    def _read_all(self, name: str) -> list[tuple[str, list[str]]]:
        """The lines of each file of this name, after its folder's prefix, the deepest first."""
        paths = sorted(self._tree.files_named(name), key=len, reverse=True)
        return [(path.removesuffix(name), self._lines(path)) for path in paths]

    def _lines(self, path: str) -> list[str]:
        source = self._disk.source(path)
        # Git cannot read UTF-16 either.
        return source.text.splitlines() if isinstance(source, Source) and not source.encoding.is_wide else []

    @cached_property
    def _tracked(self) -> frozenset[str] | None:
        """Empty outside a repository. None if git cannot say, which keeps us from a false alarm."""
        for folder in folders_upward(self._disk.root):
            dot_git = os.path.join(folder, ".git")
            if os.path.isfile(dot_git) or os.path.isfile(os.path.join(dot_git, "HEAD")):
                # In a worktree or a submodule the index is elsewhere.
                index = (_ask_git(self._disk.root, "rev-parse", "--git-path", "index") or "").rstrip("\r\n")
                with suppress(ValueError):  # On another drive.
                    self._disk.stamp(os.path.relpath(self._disk.absolute(index), self._disk.root))
                listing = _ask_git(self._disk.root, "ls-files", "-z")
                return None if listing is None else frozenset(listing.split("\0"))
        return frozenset()


def _matches(patterns: _Patterns, path: str) -> bool:
    for prefix, globs in patterns:
        if path.startswith(prefix) and path != prefix:
            verdict = globs.verdict(path.removeprefix(prefix))
            if verdict is not None:
                return verdict
    return False


def _lfs_patterns(lines: list[str]) -> list[str]:
    patterns = []
    for line in lines:
        with suppress(ValueError):
            pattern, *attributes = shlex.split(line, comments=True)
            filters = [attribute for attribute in attributes if attribute.lstrip("-!").partition("=")[0] == "filter"]
            if filters:
                pattern = pattern.replace("[[:space:]]", " ")
                patterns.append(pattern if filters[-1] == "filter=lfs" else "!" + pattern)
    return patterns


def _ask_git(root: str, *arguments: str) -> str | None:
    import shutil
    import subprocess

    # Nothing of the mod's may run: not a git.exe in the current folder, nor the repository's fsmonitor hook.
    searched = (
        shutil.which(os.path.join(folder, "git.exe" if os.name == "nt" else "git"))
        for folder in os.get_exec_path()
        if os.path.isabs(folder)
    )
    git = next(filter(None, searched), None)
    if git is None:
        return None
    command = [git, "-c", "core.fsmonitor=false", "-C", root, *arguments]
    # A git hook sets these relative to another folder.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    try:
        run = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_GIT_SECONDS, env=environment
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return os.fsdecode(run.stdout)
