"""Rules about a value of the right type that is still wrong."""

import re
from collections.abc import Iterator

from diceytable_ls.lint.problem import Problem
from diceytable_ls.lint.rule import FileRule, rule
from diceytable_ls.lint.rules.values.circles import parents_in_a_circle
from diceytable_ls.lint.shared.examples import manifest, scene
from diceytable_ls.lint.shared.fixes import value_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.complaints import complaint, is_about_key
from diceytable_ls.schemas.facts import BlindSpot, IdUse, Misordered, UnknownValue, Violation
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import nearest, sure_slip_of
from diceytable_ls.text.wording import counted, did_you_mean, listed, name_of_value

_NUMBER = r"(?:0|[1-9][0-9]*)"
_PRERELEASE = rf"(?:{_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_SEMVER = re.compile(
    rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_PRERELEASE}(?:\.{_PRERELEASE})*)?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?"
)
_ABSURD_GRID_SIZE = 1e9
_LOOSE_VERSION = re.compile(r"\s*[vV]?([0-9]{1,9})(?:\.([0-9]{1,9}))?(?:\.([0-9]{1,9}))?\s*")


@rule(FileRule, "error", manifest(players={"min": 4, "max": 2}), manifest(players={"min": 2, "max": 4}))
def invalid_value(file: JsonFile) -> Iterator[Problem]:
    """A value is impossible: a minimum above its maximum, a negative count or mass, or a card beyond its sheets.

    So are pieces or folders whose parents go round in a circle. A merge can make one of two sound edits.

    A card's place on the sheet (`faceIndex`) counts from 0, and runs on across further sheets. One that is past the
    number of cards on the sheets but still on their grid is only a hint.

    Fix: for a circle, a quick fix takes one member out of its parent.
    """
    for violation in file.survey.all(Violation):
        if violation.keyword not in ("type", "required"):
            message = complaint(violation, file.document.get(*violation.pointer))
            locate = file.key_span if is_about_key(violation) else file.span
            yield Problem(file.path, locate(violation.pointer), message)
    for pointer, upper_key in file.survey.all(Misordered):
        lower, upper = file.document.get(*pointer), file.document.get(*pointer[:-1], upper_key)
        least, most = file.field.at(pointer).noun, file.field.at((*pointer[:-1], upper_key)).noun
        message = (
            f"{name_of_value(pointer, least)} ({lower}) is above {f'the {most}' if most else quote(upper_key)}"
            f" ({upper}), so no number fits. Change one of them."
        )
        yield Problem(file.path, file.span(pointer), message)
    yield from parents_in_a_circle(file)
    for pointer in _readable_decks(file):
        yield from _check_deck(file, pointer)


def _readable_decks(file: JsonFile) -> list[Pointer]:
    """A deck file's deck, or the copies in a setup, unless a slip or a wrong type hides a part of one."""
    decks: list[Pointer] = [()]
    if file.kind is not FileKind.DECK:
        decks = [use.pointer[:-1] for use in file.survey.all(IdUse) if use.reference.kind == "deck"]
    spots = (spot.pointer for spot in file.survey.all(BlindSpot) if not spot.field.defines)
    obscured = {pointer[:length] for pointer in spots for length in range(len(pointer))}
    return [pointer for pointer in decks if pointer not in obscured and isinstance(file.document.get(*pointer), dict)]


def _check_deck(file: JsonFile, pointer: Pointer) -> Iterator[Problem]:
    deck = file.document.get(*pointer)
    extra_sheets = range(len(deck.get("extraFaceSheets") or []))
    sheets = [(*pointer, "face"), *((*pointer, "extraFaceSheets", index) for index in extra_sheets)]
    cells = pictures = 0.0
    for sheet in sheets:
        columns, rows, count = (file.document.get(*sheet, key) for key in ("columns", "rows", "cardCount"))
        if not (_is_grid_size(columns) and _is_grid_size(rows)):
            return
        if is_number(count) and count > columns * rows:
            grid = f"{counted(columns, 'column')} and {counted(rows, 'row')}"
            message = (
                f"Its cards do not fit their sheet. A sheet of {grid} holds {counted(columns * rows, 'card')}, not"
                f" {count}. Change the grid, or the number of cards on the sheet."
            )
            yield Problem(file.path, file.span((*sheet, "cardCount")), message)
            return
        cells += columns * rows
        pictures += count if is_number(count) and count >= 0 else columns * rows
    yield from _cards_beyond(file, (*pointer, "cards"), pictures, cells)


def _is_grid_size(value: object) -> bool:
    return is_number(value) and 1 <= value < _ABSURD_GRID_SIZE


def _cards_beyond(file: JsonFile, cards: Pointer, pictures: float, cells: float) -> Iterator[Problem]:
    """One problem for all the cards that have no picture on the sheets, since the cause is mostly the sheet."""
    faces = {index: card.get("faceIndex") for index, card in enumerate(file.document.get(*cards) or [])}
    beyond = {index: face for index, face in faces.items() if is_number(face) and face >= pictures}
    if not beyond:
        return
    off_grid = [index for index, face in beyond.items() if face >= cells]
    first, *others = off_grid or beyond
    card = file.document.get(*cards, first)
    name = human_name(card) or card.get("cardId")
    message = (
        f"{f'The card {quote(name)}' if isinstance(name, str) else 'A card'} {'has' if off_grid else 'may have'} no"
        f" picture. It is at place {beyond[first]}, and the sheets hold {pictures:.0f} faces, counted from 0."
        " Correct its place, or the sheets."
    )
    if others:
        message += f" The same goes for {len(others)} more."
    yield Problem(file.path, file.span((*cards, first, "faceIndex")), message, severity=None if off_grid else "hint")


def _is_mod_type(file: JsonFile, value: UnknownValue) -> bool:
    return file.kind is FileKind.MANIFEST and value.pointer == ("type",)


@rule(FileRule, "warning", manifest(type="expansion"), manifest(type="component-pack"))
def unknown_mod_type(file: JsonFile) -> Iterator[Problem]:
    """The mod's type is none of the four known ones, so the platform may refuse it.

    It is no error, since the list has grown once already.

    Fix: a quick fix for each type, the nearest first.
    """
    for value in file.survey.all(UnknownValue):
        if _is_mod_type(file, value):
            known = list(value.field.values)
            best = value.intended or nearest(value.text, frozenset(known))
            best = best or next((name for name in known if value.text and name.startswith(value.text.lower())), None)
            node = file.document.node(value.pointer)
            message = (
                f"The platform may refuse the mod: {quote(value.text)} is not a known mod type. Choose {listed(known)}."
            )
            known.sort(key=lambda name: name != best)
            fixes = [value_fix(file, node, name, evident=name == value.intended) for name in known]
            yield Problem(file.path, node.span, f"{message} {did_you_mean(best)}".strip(), fixes)


@rule(
    FileRule,
    "warning",
    manifest(capabilities={"allowed": ["read_world"]}),
    manifest(capabilities={"allowed": ["read-world"]}),
)
def misspelled_value(file: JsonFile) -> Iterator[Problem]:
    """A value looks mistyped, so it probably does not work.

    It is unknown, and one slip away from a known one. A slip is as for `misspelled-key`, so `die-d8`
    beside `die-d6` is none.

    Fix: a quick fix corrects the value.
    """
    for value in file.survey.all(UnknownValue):
        if value.intended and not _is_mod_type(file, value):
            node = file.document.node(value.pointer)
            message = (
                f"{quote(value.text)} will probably not work: it is not a known value for {_key_of(value)}."
                f" {did_you_mean(value.intended)}"
            )
            is_evident = sure_slip_of(value.text, value.field.values) == value.intended
            yield Problem(file.path, node.span, message, [value_fix(file, node, value.intended, evident=is_evident)])


@rule(FileRule, "hint", scene({"objects": [{"kind": "spinner"}]}), scene({"objects": [{"kind": "token"}]}))
def unknown_value(file: JsonFile) -> Iterator[Problem]:
    """A value that we have not seen in this field.

    The platform gains values all the time, so it may well be right. Each value of a field is reported once a file.

    Fix: if it is the short form of a known value, as `d6` is of `die-d6`, a quick fix writes that.
    """
    seen = set()
    for value in file.survey.all(UnknownValue):
        identity = name_of_value(value.pointer), value.text
        if not value.intended and identity not in seen and not _is_mod_type(file, value):
            seen.add(identity)
            node, meant = file.document.node(value.pointer), _written_in_full(value)
            others = f"It may be new to the platform. If not, choose {listed(list(value.field.values))}."
            message = (
                f"{quote(value.text)} is not a value that we know for {_key_of(value)}. {did_you_mean(meant, others)}"
            )
            yield Problem(file.path, node.span, message, [value_fix(file, node, meant, evident=True)] if meant else [])


def _key_of(value: UnknownValue) -> str:
    return quote(next(step for step in reversed(value.pointer) if isinstance(step, str)))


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
        node = file.document.node(("version",))
        message = (
            f"The platform may refuse the mod's version {quote(version)}."
            f" Make it three numbers, such as {quote(meant or '1.0.0')}."
        )
        yield Problem(file.path, node.span, message, [value_fix(file, node, meant, evident=True)] if meant else [])
