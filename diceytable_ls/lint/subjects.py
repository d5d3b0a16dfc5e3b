"""A finding's subject: the piece, deck, material or other thing that it is in, by the name that its author gave it.

The schemas mark such things with `x-thing`. A rule's message leaves the subject out, and `worded` puts it in front.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from diceytable_ls.lint.problem import At, Finding
from diceytable_ls.lint.shared.file_problems import capitalized
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import name_of, stem_of
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import clip, printable

_LONGEST_NAME = 80


class Worded(NamedTuple):
    """What an author reads of a finding."""

    # Such as "Deck 'Heroes'". None for a finding about the mod or a file as a whole.
    subject: str | None
    # For a list that already has the subject as a heading.
    without_subject: str

    @property
    def message(self) -> str:
        return f"{self.subject}: {self.without_subject}" if self.subject else self.without_subject


def worded(mod: Mod, finding: Finding) -> Worded:
    return Worded(_subject_of(mod, finding), finding.problem.message)


def _subject_of(mod: Mod, finding: Finding) -> str | None:
    problem = finding.problem
    path, place = problem.subject_at or (problem.path, problem.place)
    file = mod.json_file(path)
    if file is None:
        return None
    pointer = place.pointer if isinstance(place, At) else _pointer_at(file, place.start)
    # The innermost thing comes first, as in: Zone 'Hand' in seat 'red'.
    things = " in ".join(reversed(list(_things_on_the_way(file, pointer))))
    return capitalized(things) or None


def _pointer_at(file: JsonFile, offset: int) -> Pointer:
    """The innermost value at an offset. Past a lost bracket nobody knows what belongs to what, so it is the root."""
    document = file.document
    trail = document.trail(offset) if document.lost_at is None or offset < document.lost_at else []
    return trail[-1][0] if trail else ()


def _things_on_the_way(file: JsonFile, pointer: Pointer) -> Iterator[str]:
    """Each thing from the file's root down to the pointer, as its noun and its name."""
    for length in range(len(pointer) + 1):
        way = pointer[:length]
        field, value = file.field.at(way), file.document.get(*way)
        if field.thing and isinstance(value, dict):
            noun = field.things_by_kind.get(str(value.get("kind")), field.thing)
            name = human_name(value) or _makeshift_name(file, way, value)
            yield f"{noun} '{printable(clip(name, _LONGEST_NAME))}'" if name else _unnamed(noun, way)


def _makeshift_name(file: JsonFile, pointer: Pointer, value: dict[str, Any]) -> str | None:
    """What tells a thing without a name from others: its file's name, its id, or its key in a map of ids."""
    if not pointer:
        # Both endings go, as in pawn.meta.json.
        return stem_of(stem_of(name_of(file.path)))
    holder = file.field.at(pointer[:-1])
    identity = pointer[-1] if holder.map_values else value.get(holder.identity or "")
    return identity if isinstance(identity, str) else None


def _unnamed(noun: str, pointer: Pointer) -> str:
    position = pointer[-1] if pointer else None
    return f"{noun} #{position + 1}" if isinstance(position, int) else f"the {noun}"
