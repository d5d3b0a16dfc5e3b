"""The engine range: how the platform reads it, and what its author meant by it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

DEFAULT_ENGINE = "0.1.0"

# The platform's two expressions, with JavaScript's \s and \d spelt out.
_SPACE = r"[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]"
_BOUND = rf"{_SPACE}*([0-9]+)\.([0-9]+)(?:\.0+(?![0-9]))?"
_LOWER, _UPPER = re.compile(">=" + _BOUND), re.compile("<" + _BOUND)
_PART = r"([0-9]{1,9}|[xX*])"
_COMPARATOR = re.compile(rf"(\^|~>?|[<>]=?|=)?\s*v?([0-9]{{1,9}})(?:\.{_PART}(?:\.{_PART})?)?(?:[\s,&]+|\Z|(?=[<>]))")
_HYPHEN_RANGE = re.compile(r"(\S+)\s+-\s+(\S+)")


class Version(NamedTuple):
    """An engine version, as a major and a minor number.

    The platform never looks at a patch number. Floats, as in JavaScript, so that no length is too long.
    """

    major: float
    minor: float

    def __str__(self) -> str:
        return f"{self.major:.0f}.{self.minor:.0f}"


def parse_engine_version(text: str) -> Version | None:
    match = re.fullmatch(r"([0-9]+)\.([0-9]+)\.[0-9]+", text)
    return Version(float(match[1]), float(match[2])) if match else None


@dataclass(frozen=True)
class Range:
    """The engine versions between two limits, either of which may be absent."""

    lower: Version | None = None
    upper: Version | None = None

    def includes(self, engine: Version) -> bool:
        return (self.lower is None or engine >= self.lower) and (self.upper is None or engine < self.upper)

    def __str__(self) -> str:
        return " ".join(f"{sign}{bound}" for sign, bound in ((">=", self.lower), ("<", self.upper)) if bound)


class Reading(NamedTuple):
    """The range that the platform reads from a text, and the parts of the text that it drops."""

    range: Range
    dropped: list[str]


class Meaning(NamedTuple):
    """The range that the author of a text probably means."""

    # It ends where the author wrote < or <=, and otherwise at the next major version, as the platform advises.
    range: Range
    # As semver reads it, where ^0.1 ends at 0.2. The platform would reject such a mod at its next minor version.
    strict: Range
    # False where the text leaves an end open, or singles out a patch.
    is_clear: bool


class Advice(NamedTuple):
    """What to write in place of a range. The message, the fix, the hover and completion all give this."""

    best: Range
    # Whether `best` keeps to what the author wrote, so that it can be written unasked.
    is_safe: bool = False
    alternative: Range | None = None


@lru_cache(maxsize=1)  # Each engine rule asks in turn.
def read_as_platform(text: str) -> Reading:
    lower, upper = _LOWER.search(text), _UPPER.search(text)
    # What stands before, between and after the bounds.
    pieces, position = [], 0
    for start, end in sorted(match.span() for match in (lower, upper) if match):
        pieces.append(text[position:start])
        position = end
    pieces.append(text[position:])
    pieces = [re.sub(f"{_SPACE}+", " ", piece).strip(" ") for piece in pieces]
    if lower and upper and pieces[1] in (",", "&&"):
        del pieces[1]  # Between two bounds it means "and", as the platform does.
    bounds = (Version(float(match[1]), float(match[2])) if match else None for match in (lower, upper))
    return Reading(Range(*bounds), [piece for piece in pieces if piece])


def advice_on(text: str, engine: Version) -> Advice:
    """The range that the author meant, if it includes the engine, and otherwise the usual one."""
    usual, meaning = usual_range(engine), read_as_semver(text)
    if meaning is None:
        return Advice(usual)
    # "<1.0" says nothing of a lower bound, and 0.0 would be a poor guess.
    is_lower_bound_made_up = not meaning.is_clear and meaning.range.lower == Version(0, 0)
    if meaning.range.includes(engine) and not is_lower_bound_made_up:
        others = (one for one in (meaning.strict, usual) if one != meaning.range and one.includes(engine))
        return Advice(meaning.range, meaning.is_clear, next(others, None))
    # Where the engine is excluded already, the range that was meant would mend nothing.
    as_read = read_as_platform(text).range
    is_worth_offering = meaning.strict != as_read and as_read.includes(engine)
    return Advice(usual, alternative=meaning.strict if is_worth_offering else None)


def usual_range(engine: Version) -> Range:
    """The range that the platform's documentation recommends, or its like for a later engine."""
    documented = Range(Version(0, 1), Version(1, 0))
    return documented if documented.includes(engine) else Range(engine, Version(engine.major + 1, 0))


def read_as_semver(text: str) -> Meaning | None:
    """The nearest closed range that the platform can read. None if the text is no simple semver range."""
    text = text.strip()
    if hyphen := _HYPHEN_RANGE.fullmatch(text):
        text = f">={hyphen[1]} <={hyphen[2]}"
    lowers, uppers, written_uppers = [], [], []
    names_patch, position = False, 0
    while position < len(text):
        match = _COMPARATOR.match(text, position)
        if not match:
            return None
        position = match.end()
        # Only the numbers before the first wildcard count.
        sign, parts = match[1] or "=", [int(part) for part in takewhile(str.isdigit, match.groups("")[1:])]
        bounds = _bounds(sign, parts)
        if bounds.lower:
            lowers.append(bounds.lower)
        if bounds.upper:
            uppers.append(bounds.upper)
            if sign.startswith("<"):
                written_uppers.append(bounds.upper)
        if sign in ("=", ">") and len(parts) == 3:
            names_patch = True  # The platform cannot tell it from the other patches.
    if not (lowers or uppers):
        return None
    lower = max(lowers, default=Version(0, 0))
    next_major = Version(lower.major + 1, 0)
    upper, strict_upper = min(written_uppers, default=next_major), min(uppers, default=next_major)
    if lower >= strict_upper:
        return None
    # A lone "<=1.0" is taken to mean everything up to there.
    has_both_ends = bool(uppers) and (bool(lowers) or "<=" in text)
    return Meaning(Range(lower, upper), Range(lower, strict_upper), has_both_ends and not names_patch)


def _bounds(sign: str, parts: list[int]) -> Range:
    """What one comparator of semver, such as ^0.1 or <=2, comes to in major and minor numbers."""
    major, minor, patch = (*parts, 0, 0)[:3]
    start, next_major = Version(major, minor), Version(major + 1, 0)
    end = Version(major, minor + 1) if len(parts) > 1 else next_major
    match sign:
        case ">=":
            return Range(lower=start)
        case ">":
            return Range(lower=start if len(parts) == 3 else end)
        case "<":
            return Range(upper=end if patch else start)
        case "<=":
            return Range(upper=end)
        case "^" if major:
            return Range(start, next_major)
    return Range(start, end)
