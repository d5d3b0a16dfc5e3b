"""Rules about a value of the right type that is still wrong."""

import re
from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import FileRule, rule
from diceytable_ls.lint.rules.values.cards import cards_beyond_sheets
from diceytable_ls.lint.rules.values.circles import parents_in_a_circle
from diceytable_ls.lint.shared.examples import manifest, piece
from diceytable_ls.lint.shared.fixes import value_fix, with_correction
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.complaints import complaint, is_about_key
from diceytable_ls.schemas.facts import Gap, Misordered, UnknownValue, Violation
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import nearest, sure_slip_of
from diceytable_ls.text.wording import did_you_mean, last_key, listed, name_of_value

_NUMBER = r"(?:0|[1-9][0-9]*)"
_PRERELEASE = rf"(?:{_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_SEMVER = re.compile(
    rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_PRERELEASE}(?:\.{_PRERELEASE})*)?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?"
)
_LOOSE_VERSION = re.compile(r"\s*[vV]?([0-9]{1,9})(?:\.([0-9]{1,9}))?(?:\.([0-9]{1,9}))?\s*")


@rule(FileRule, "error", manifest(players={"min": 4, "max": 2}), manifest(players={"min": 2, "max": 4}))
def invalid_value(file: JsonFile) -> Iterator[Problem]:
    """A value is impossible, such as a minimum above its maximum, a negative mass, or an empty name of the mod.

    So is a card beyond its deck's sheets. A card's `faceIndex` counts from 0, and runs on across further sheets. If the
    sheet has a cell for the card and only its `cardCount` is too low, the finding is an info.

    Pieces or folders whose parents go round in a circle are impossible too. Merging two sound edits can cause that.

    Fix: one quick fix raises `cardCount`. Another takes a member of a circle out of its parent.
    """
    for violation in file.survey.all(Violation):
        if violation.keyword not in ("type", "required"):
            message = f"{complaint(violation)} Change it, or the mod may not work."
            locate = file.key_span if is_about_key(violation) else file.span
            yield Problem(file.path, locate(violation.pointer), message)
    for pointer, upper_key in file.survey.all(Misordered):
        lower, upper = file.document.get(*pointer), file.document.get(*pointer[:-1], upper_key)
        message = (
            f"{name_of_value(pointer, file.field.at(pointer).noun)} is {lower}, and {quote(upper_key)} is only {upper}."
            f" No number fits, so lower {quote(str(pointer[-1]))} or raise {quote(upper_key)}."
        )
        yield Problem(file.path, file.span(pointer), message)
    yield from parents_in_a_circle(file)
    yield from cards_beyond_sheets(file)


def _is_mod_type(file: JsonFile, value: UnknownValue) -> bool:
    return file.kind is FileKind.MANIFEST and value.pointer == ("type",)


@rule(FileRule, "warning", manifest(type="expansion"), manifest(type="component-pack"))
def unknown_mod_type(file: JsonFile) -> Iterator[Problem]:
    """The mod's type is none of the four known ones, so the platform may refuse it.

    They are `game-pack`, `component-pack`, `table-pack` and `room-pack`. Another is no error, since the platform has
    added a type before.

    Fix: there is a quick fix for each known type, and the nearest comes first.
    """
    for value in file.survey.all(UnknownValue):
        if _is_mod_type(file, value):
            known = list(value.field.values)
            best = value.intended or nearest(value.text, frozenset(known))
            best = best or next((name for name in known if value.text and name.startswith(value.text.lower())), None)
            place = At(value.pointer)
            message = (
                f"The platform may refuse the mod: {quote(value.text)} is not a known mod type."
                f' Set "type" to {listed(known)}.'
            )
            known.sort(key=lambda name: name != best)
            fixes = [value_fix(file.path, place, name, evident=name == value.intended) for name in known]
            yield Problem(file.path, place, f"{message} {did_you_mean(best)}".strip(), fixes)


@rule(FileRule, "warning", piece(kind="tokne"), piece(kind="token"))
def misspelled_value(file: JsonFile) -> Iterator[Problem]:
    """A value looks mistyped, so it probably does not work.

    It is unknown, and differs from a known value only in letter case, in a separator, or in one wrong, missing, extra
    or swapped letter. Another digit is no slip, so `die-d8` is not taken for `die-d6`.

    Fix: a quick fix corrects the value.
    """
    for value in file.survey.all(UnknownValue):
        if value.intended and not _is_mod_type(file, value):
            message = (
                f"{quote(value.text)} will probably not work: it is not a known value for {_key_of(value)}."
                f" {did_you_mean(value.intended)}"
            )
            is_evident = sure_slip_of(value.text, value.field.values) == value.intended
            yield with_correction(file, At(value.pointer), message, value.intended, evident=is_evident)


@rule(FileRule, "hint", piece(kind="spinner"), piece(kind="token"))
def unknown_value(file: JsonFile) -> Iterator[Problem]:
    """We have not seen this value in this field of any published mod.

    The platform gains values all the time, so it may well be right. Each value of a field is reported once a file.

    Fix: if it is the short form of a known value, as `d6` is of `die-d6`, a quick fix writes it in full.
    """
    seen, gaps = set(), {gap.pointer for gap in file.survey.all(Gap)}
    for value in file.survey.all(UnknownValue):
        identity = _key_of(value), value.text
        if not value.intended and identity not in seen and value.pointer not in gaps and not _is_mod_type(file, value):
            seen.add(identity)
            meant = _written_in_full(value)
            advice = did_you_mean(
                meant, f"It may be new to the platform. If not, choose {listed([*value.field.values])}."
            )
            message = f"{quote(value.text)} is not a value that we know for {_key_of(value)}. {advice}"
            yield with_correction(file, At(value.pointer), message, meant)


def _key_of(value: UnknownValue) -> str:
    return quote(last_key(value.pointer) or "")


def _written_in_full(value: UnknownValue) -> str | None:
    """The one known value that only has a further word in front, as die-d6 has for d6."""
    in_full = {f"{known.partition('-')[0]}-{value.text.lower()}" for known in value.field.values}
    matches = list(filter(value.field.knows, in_full))
    return matches[0] if len(matches) == 1 else None


@rule(FileRule, "warning", manifest(version="v1.2"), manifest(version="1.2.0"))
def version_not_semver(file: JsonFile) -> Iterator[Problem]:
    """The mod's version is not three numbers, as in 1.2.0.

    Every published mod that we know has such a version, and other mods refer to a pack by it.

    Fix: a quick fix completes a short version and drops a leading v.
    """
    version = file.document.get("version") if file.kind is FileKind.MANIFEST else None
    if isinstance(version, str) and not _SEMVER.fullmatch(version):
        loose = _LOOSE_VERSION.fullmatch(version)
        meant = ".".join(str(int(part or 0)) for part in loose.groups()) if loose else None
        message = (
            f"The platform may refuse the mod's version {quote(version)}."
            f' Make "version" three numbers, such as {quote(meant or "1.0.0")}.'
        )
        yield with_correction(file, At(("version",)), message, meant)
