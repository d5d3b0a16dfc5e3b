"""The rule about a value that is only partly written."""

from collections.abc import Iterator, Sequence

from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import FileRule, rule
from diceytable_ls.lint.shared.examples import piece
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.facts import Gap, UnknownKey
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import last_key, listed, name_of_value

# A variant may state only what it changes.
_DELTAS = ("variants", "deltas")
_MOST_STEPS = 4


@rule(FileRule, "info", piece(position={"x": 1, "y": 0}), piece(position={"x": 1, "y": 0, "z": 0}))
def incomplete_value(file: JsonFile) -> Iterator[Problem]:
    """A piece or another value is only partly written, so it may not show at the table.

    Every published piece has an `id`, a `kind` and a `position`. Every position, rotation and scale has `x`, `y` and
    `z`, and no scale is 0. A zone's `size` has `x` and `z`. A path or a reference is filled in, or is `null`, and is
    never `""`. We do not know what the table does otherwise.

    A piece gets one finding for all that it lacks. A variant's changes (`variants.deltas`) are not checked.
    """
    if file.is_older_setup:
        return
    gaps_by_owner: dict[Pointer, list[Pointer]] = {}
    for (pointer,) in dict.fromkeys(file.survey.all(Gap)):
        if pointer[:2] != _DELTAS and not _has_other_finding(file, pointer):
            gaps_by_owner.setdefault(file.field.thing_holding(pointer) or pointer[:-1], []).append(pointer)
    for gaps in gaps_by_owner.values():
        first = gaps[0]
        what = name_of_value(first[:-1]) if file.field.thing_holding(first) is None else "It"
        steps = " ".join(list(_steps(file, gaps))[:_MOST_STEPS])
        place = At(first if file.document.find(first) else first[:-1])
        yield Problem(file.path, place, f"{what} is incomplete, and may not work at the table. {steps}")


def _has_other_finding(file: JsonFile, gap: Pointer) -> bool:
    """Whether the value is half typed or of the wrong type, or its key is only mistyped."""
    if file.document.get(*gap) == "" and str not in file.field.at(gap).python_types:
        return True
    mistyped = (key for key in file.survey.all(UnknownKey) if key.intended)
    return gap in file.index.unfinished or any((*key.pointer[:-1], key.intended) == gap for key in mistyped)


def _steps(file: JsonFile, gaps: Sequence[Pointer]) -> Iterator[str]:
    """A sentence for each thing to do. The keys that one object lacks share one, and so do its zeros."""
    get = file.document.get
    for holder in dict.fromkeys(gap[:-1] for gap in gaps):
        own = [gap for gap in gaps if gap[:-1] == holder]
        if absent := [str(gap[-1]) for gap in own if get(*gap) is None]:
            where = "it" if file.field.at(holder).thing else _name(holder)
            yield f"Add {listed(absent, 'and')} to {where}."
        if zeros := [str(gap[-1]) for gap in own if get(*gap) == 0]:
            yield f"Raise {listed(zeros, 'and')} in {_name(holder)} above 0."
        yield from (f"Fill in {_name(gap)}, which is empty." for gap in own if get(*gap) == "")


def _name(pointer: Pointer) -> str:
    return quote(last_key(pointer) or "")
