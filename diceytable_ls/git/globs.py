"""Patterns as in .gitignore, for the `ignore` setting and for folders that git cannot be asked about."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# A pattern with more wildcards than any real one can take a regular expression forever.
_MOST_WILDCARDS = 4
# pathspec lets a pattern for a folder match all below it. Ending both the pattern and the path with this stops that.
_END_MARK = "\ue000"
# What parts the pieces of a pattern that a path must hold letter for letter. A bracket ends the search for them.
_NOT_LITERAL = re.compile(r"\[.*|[*?/\\!\s\ue000]", re.DOTALL)


class Globs:
    """pathspec does the matching. It is shown only the patterns that can match, or thousands would take seconds."""

    def __init__(self, lines: Iterable[str]) -> None:
        """Like git, it passes over patterns that make no sense."""
        self._patterns = [line for line in lines if _is_pattern(line) and _count_wildcards(line) <= _MOST_WILDCARDS]
        pieces = [set(_NOT_LITERAL.split(pattern)) - {""} for pattern in self._patterns]
        counts = Counter(piece for of_pattern in pieces for piece in of_pattern)
        # Each pattern's number, under the rarest of its pieces. One that is all wildcards stands under "".
        self._by_piece: dict[str, list[int]] = {}
        self._lengths_by_first_letter: dict[str, set[int]] = {}
        for number, of_pattern in enumerate(pieces):
            rarest = min(of_pattern, key=lambda piece: (counts[piece], -len(piece)), default="")
            self._by_piece.setdefault(rarest, []).append(number)
            self._lengths_by_first_letter.setdefault(rarest[:1], set()).add(len(rarest))

    def verdict(self, path: str) -> bool | None:
        """True if the last pattern that matches takes the path, False if it starts with "!", and None without one."""
        numbers = sorted(set(self._candidates(path)))
        if not numbers:
            return None
        return _compiled(tuple(self._patterns[number] for number in numbers)).check_file(path, ["/"]).include

    def _candidates(self, path: str) -> Iterator[int]:
        yield from self._by_piece.get("", ())
        for start, letter in enumerate(path):
            for length in self._lengths_by_first_letter.get(letter, ()):
                yield from self._by_piece.get(path[start : start + length], ())


class ExactGlobs:
    """Matches as git does: a pattern speaks of the file or folder that it matches, and of nothing below that."""

    def __init__(self, lines: Iterable[str]) -> None:
        patterns = [line if line.endswith("\\ ") else line.rstrip(" ") for line in lines if _is_pattern(line)]
        self._for_files = Globs(_marked(pattern) for pattern in patterns if not pattern.endswith("/"))
        self._for_folders = Globs(_marked(pattern.removesuffix("/")) for pattern in patterns)

    def verdict(self, path: str) -> bool | None:
        """A folder's path ends with a slash."""
        globs = self._for_folders if path.endswith("/") else self._for_files
        return globs.verdict(path.removesuffix("/") + _END_MARK)


@lru_cache(maxsize=1024)
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines([])
    for pattern in patterns:
        with suppress(ValueError, re.error):
            spec += GitIgnoreSpec.from_lines([pattern])
    return spec


def _is_pattern(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _count_wildcards(pattern: str) -> int:
    return len(re.findall(r"\*+", pattern))


def _marked(pattern: str) -> str:
    """A final ** stands for all below it, which the mark alone would not reach."""
    ends_with_everything = pattern.removeprefix("!").rpartition("/")[2] == "**"
    return f"{pattern}/*{_END_MARK}" if ends_with_everything else pattern + _END_MARK
