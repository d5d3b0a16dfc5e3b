"""Patterns as in .gitignore."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# A pattern with more wildcards than any real one can take a regular expression forever.
_MOST_WILDCARDS = 4
# pathspec lets a pattern for a folder match all below it. Ending both the pattern and the path with this stops that.
_END_MARK = "\ue000"


def compile_globs(lines: Iterable[str]) -> "GitIgnoreSpec":
    """Like git, it passes over patterns that make no sense."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines([])
    for line in lines:
        if _is_pattern(line) and len(re.findall(r"\*+", line)) <= _MOST_WILDCARDS:
            with suppress(ValueError, re.error):
                spec += GitIgnoreSpec.from_lines([line])
    return spec


class ExactGlobs:
    """Matches as git does: a pattern speaks of the file or folder that it matches, and of nothing below that."""

    def __init__(self, lines: Iterable[str]) -> None:
        patterns = [line if line.endswith("\\ ") else line.rstrip(" ") for line in lines if _is_pattern(line)]
        self._for_files = compile_globs(_marked(pattern) for pattern in patterns if not pattern.endswith("/"))
        self._for_folders = compile_globs(_marked(pattern.removesuffix("/")) for pattern in patterns)

    def verdict(self, path: str) -> bool | None:
        """Of the last pattern that matches, or None. A folder's path ends with a slash."""
        spec = self._for_folders if path.endswith("/") else self._for_files
        return spec.check_file(path.removesuffix("/") + _END_MARK, separators=["/"]).include


def _is_pattern(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _marked(pattern: str) -> str:
    return pattern + "/*" * (pattern.removeprefix("!").rpartition("/")[2] == "**") + _END_MARK
