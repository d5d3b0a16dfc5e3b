"""Phrases that several messages share."""

from collections.abc import Sequence

from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import nearest

_MOST_SEARCHES = 100


def listed(words: Sequence[str], joiner: str = "or", most: int = 12) -> str:
    """The words quoted, as a list in a sentence: "a", "b" or 3 more."""
    quoted = [quote(word) for word in words[:most]]
    if len(words) > most:
        quoted.append(f"{len(words) - most} more")
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def last_key(pointer: Sequence[str | int]) -> str | None:
    return next((step for step in reversed(pointer) if isinstance(step, str)), None)


def name_of_value(pointer: Sequence[str | int], noun: str | None = None) -> str:
    """What to call the value at a pointer, at the start of a sentence. `noun` is an author's word for it."""
    key = last_key(pointer)
    if key is None:
        return "An item" if pointer else "The whole file"
    if noun:
        return f"The {noun} ({quote(key)})"
    return quote(key) if key == pointer[-1] else f"An item of {quote(key)}"


def did_you_mean(word: str | None, otherwise: str = "") -> str:
    return f"Did you mean {quote(word)}?" if word else otherwise


def times(number: int) -> str:
    return "once" if number == 1 else counted(number, "time")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Suggester:
    """Finds nearest names for one run of a rule. It gives up after many, or a mod with a lost folder would crawl."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, frozenset[str]], str | None] = {}

    def nearest(self, word: str, candidates: frozenset[str]) -> str | None:
        if (word, candidates) not in self._found and candidates and len(self._found) < _MOST_SEARCHES:
            self._found[word, candidates] = nearest(word, candidates)
        return self._found.get((word, candidates))
