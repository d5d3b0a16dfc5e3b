"""Telling a slip of the fingers from a word that is merely new, and finding the nearest name."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[-_. ]")
_AXIS_LETTERS = "xyzuvw"
_NEAR_ENOUGH = 75


def slip_of(word: str, known: Iterable[str]) -> str | None:
    """The known word that differs by case, separators, or one edit or swap outside a digit or an axis letter."""
    return _slip_of(word, tuple(known))


@lru_cache(maxsize=4096)
def _slip_of(word: str, known: tuple[str, ...]) -> str | None:
    plain = _plain(word)
    respelled = (candidate for candidate in known if _plain(candidate) == plain)
    mistyped = (candidate for candidate in known if _is_one_edit(word, candidate))
    return next(respelled, None) or next(mistyped, None)


def is_respelling(word: str, other: str) -> bool:
    return _plain(word) == _plain(other)


@lru_cache(maxsize=1024)
def nearest(word: str, candidates: frozenset[str]) -> str | None:
    from rapidfuzz import fuzz, process

    ordered: Collection[str] = sorted(candidates)
    match = process.extractOne(word, ordered, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_NEAR_ENOUGH)
    return match[0] if match else None


def _plain(word: str) -> str:
    return _SEPARATORS.sub("", word).lower()


def _is_one_edit(word: str, other: str) -> bool:
    if abs(len(word) - len(other)) > 1:
        return False
    at = next((index for index, pair in enumerate(zip(word, other, strict=False)) if pair[0] != pair[1]), None)
    if len(word) != len(other):
        shorter, longer = sorted((word, other), key=len)
        at = len(shorter) if at is None else at
        return len(shorter) > 1 and shorter[at:] == longer[at + 1 :] and not _counts(longer, at)
    if at is None or _counts(word, at) or _counts(other, at):
        return False
    if word[at + 1 :] == other[at + 1 :]:
        return len(word) > 2  # Any two-letter word is one letter from many others.
    return word[at : at + 2] == other[at : at + 2][::-1] and word[at + 2 :] == other[at + 2 :]


def _counts(word: str, index: int) -> bool:
    """A digit, or an axis letter that stands alone as in offsetZ, makes a sibling and not a slip."""
    letter, before, after = word[index], word[:index][-1:], word[index + 1 : index + 2]
    if letter.isdigit():
        return True
    starts_word = not before.isalpha() or letter.isupper()
    return letter.lower() in _AXIS_LETTERS and starts_word and not after.islower()
