"""Telling which side is mistyped when a reference and an id differ by a slip. A fix must not copy a mistyped id."""

import re
from collections.abc import Mapping, Set

_WORD = re.compile(r"[^\W_]+")
_RANDOM_PART = re.compile(r"[0-9a-f]{8}")


def is_reference_at_fault(written: str, its_id: str, human_names: Mapping[str, str | None], files: Set[str]) -> bool:
    """Whether names, files and other ids support the id at least as well as the `written` reference."""
    name_words = set(_WORD.findall((human_names[its_id] or "").lower()))
    other_shapes = {_shape(other) for other in human_names if other != its_id}

    def support(spelling: str) -> int:
        agrees_with_name = bool(name_words) and name_words <= set(_WORD.findall(spelling.lower()))
        # Such as the item's thumbnail, or a deck's file.
        names_a_file = any(f"/{spelling}." in path for path in files)
        return agrees_with_name + names_a_file + (_shape(spelling) in other_shapes)

    lead = support(its_id) - support(written)
    # Between two spellings of a random id, nothing else can tell.
    return lead > 0 if _RANDOM_PART.search(its_id) else lead >= 0


def _shape(its_id: str) -> str:
    """The id with every digit of its random part made the same."""
    prefix, _, rest = its_id.partition("-")
    return f"{prefix}-{re.sub('[0-9a-f]', '0', rest)}"
