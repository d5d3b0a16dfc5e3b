"""Patterns as in .gitignore, for the `ignore` setting and for folders that git cannot be asked about."""

import re
from collections.abc import Iterable
from contextlib import suppress

# A pattern with more wildcards than any real one can take a regular expression forever.
MOST_WILDCARDS = 4
# pathspec lets a pattern for a folder match all below it. Ending both the pattern and the path with this stops that.
_END_MARK = "\ue000"


class Globs:
    """A list of patterns, in which one for a folder also takes all below it. As in git, a bad one is skipped."""

    def __init__(self, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        patterns: list[GitIgnoreSpecPattern] = []
        for line in lines:
            if not has_too_many_wildcards(line):
                with suppress(ValueError, re.error):
                    patterns.append(GitIgnoreSpecPattern(line))
        self._spec = GitIgnoreSpec(patterns)

    def verdict(self, path: str) -> bool | None:
        """True if the last pattern that matches takes the path, False if it starts with "!", and None without one."""
        return self._spec.check_file(path, ["/"]).include


class ExactGlobs:
    """A list of patterns that match as in git: each takes a file or a folder, and nothing below that folder."""

    def __init__(self, lines: Iterable[str]) -> None:
        patterns = [line if line.endswith("\\ ") else line.rstrip(" ") for line in lines if line.strip()]
        self._for_files = Globs(_marked(pattern) for pattern in patterns if not pattern.endswith("/"))
        self._for_folders = Globs(_marked(pattern.removesuffix("/")) for pattern in patterns)

    def verdict(self, path: str) -> bool | None:
        """Whether the patterns take the path, as in `Globs.verdict`. A folder's path ends with a slash."""
        globs = self._for_folders if path.endswith("/") else self._for_files
        return globs.verdict(path.removesuffix("/") + _END_MARK)


def has_too_many_wildcards(pattern: str) -> bool:
    return len(re.findall(r"\*+", pattern)) > MOST_WILDCARDS


def _marked(pattern: str) -> str:
    """The pattern with the end mark. A final ** stands for all below it, which the mark alone would not reach."""
    ends_with_everything = pattern.removeprefix("!").rpartition("/")[2] == "**"
    return f"{pattern}/*{_END_MARK}" if ends_with_everything else pattern + _END_MARK
