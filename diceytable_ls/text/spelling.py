"""Telling a slip of the fingers from a word that is merely new, and finding the nearest name."""

import re
from collections.abc import Iterable
from functools import lru_cache

_NUMBER = re.compile(r"[0-9]+")
_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]*")
# Shorter words tell siblings apart, as in rook-a and rook-b.
_SHORTEST_MISTYPED_WORD = 3
_AXIS_LETTERS = "xyzuvw"
# On rapidfuzz's scale, where 100 is the same word.
_NEAR_ENOUGH = 75


def slip_of(word: str, known: Iterable[str]) -> str | None:
    """The known word that differs by case, separators, or one edit or swap outside a digit or an axis letter."""
    return _slip_of(word, tuple(known))


@lru_cache(maxsize=4096)
def _slip_of(word: str, known: tuple[str, ...]) -> str | None:
    respelled = (candidate for candidate in known if is_respelling(word, candidate))
    mistyped = (candidate for candidate in known if _is_one_edit(word, candidate))
    return next(respelled, None) or next(mistyped, None)


def sure_slip_of(word: str, known: Iterable[str]) -> str | None:
    """The known name that this one is surely a slip of, if there is only one."""
    slips = [name for name in set(known) if is_sure_slip(word, name)]
    closest = [name for name in slips if is_respelling(word, name)] or slips
    return closest[0] if len(closest) == 1 else None


def is_sure_slip(word: str, name: str) -> bool:
    """Whether the word is a slip away from a name that the author chose, and is not plainly its sibling."""
    is_close = word != name and is_respelling(word, name)
    if not is_close and _is_one_edit(word, name):
        differing_words = set(_WORD.findall(word)) ^ set(_WORD.findall(name))
        is_close = any(len(one) >= _SHORTEST_MISTYPED_WORD for one in differing_words)
    return is_close and _NUMBER.findall(word) == _NUMBER.findall(name)


def is_respelling(word: str, other: str) -> bool:
    """Whether the two differ only in letter case and separators."""
    return _plain(word) == _plain(other)


@lru_cache(maxsize=1024)
def nearest(word: str, candidates: frozenset[str]) -> str | None:
    """The candidate that looks most like the word, if one is near enough. It is a guess, never evidence."""
    from rapidfuzz import fuzz, process

    ordered = sorted(candidates)  # So that a tie goes the same way on every run.
    match = process.extractOne(word, ordered, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR_ENOUGH)
    return match[0] if match else None


def _plain(word: str) -> str:
    """The word without separators and capitals."""
    return word.replace("-", "").replace("_", "").replace(".", "").replace(" ", "").lower()


def _is_one_edit(word: str, other: str) -> bool:
    """Whether one letter is added, dropped, changed or swapped with the next, and that does not make a sibling."""
    shorter, longer = sorted((word, other), key=len)
    if word == other or len(longer) - len(shorter) > 1:
        return False
    at = next((index for index, letter in enumerate(shorter) if letter != longer[index]), len(shorter))
    if _tells_siblings_apart(longer, at):
        return False
    if len(shorter) < len(longer):
        is_one_letter_more = shorter[at:] == longer[at + 1 :]
        return is_one_letter_more and len(shorter) > 1
    if _tells_siblings_apart(shorter, at):
        return False
    if word[at + 1 :] == other[at + 1 :]:
        return len(word) > 2  # Any two-letter word is one letter from many others.
    is_swap = word[at : at + 2] == other[at : at + 2][::-1]
    return is_swap and word[at + 2 :] == other[at + 2 :]


def _tells_siblings_apart(word: str, index: int) -> bool:
    """Whether the letter there is a digit, or an axis letter that stands alone as in offsetZ."""
    letter, before, after = word[index], word[:index][-1:], word[index + 1 : index + 2]
    if letter.isdigit():
        return True
    starts_word = not before.isalpha() or letter.isupper()
    return letter.lower() in _AXIS_LETTERS and starts_word and not after.islower()
