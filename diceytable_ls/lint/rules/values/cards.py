"""The part of `invalid-value` about cards that do not fit their deck's sheets."""

from collections.abc import Iterator

from diceytable_ls.game.decks import Definition, Sheet
from diceytable_ls.game.sheets import renumbering
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.facts import BlindSpot, IdUse
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted


def cards_beyond_sheets(file: JsonFile) -> Iterator[Problem]:
    """At most one problem for each deck in the file, since the cause is mostly one number of its sheet."""
    for deck in _readable_decks(file):
        sheets = deck.sheets
        if not all(sheet.cells for sheet in sheets):
            continue
        if overfull := next((sheet for sheet in sheets if (sheet.card_count or 0) > sheet.cells), None):
            yield _overfull_sheet(overfull)
        elif problem := _cards_without_picture(deck):
            yield problem


def _readable_decks(file: JsonFile) -> list[Definition]:
    """A deck file's deck, or the copies in a setup, unless a slip or a wrong type hides a part of one."""
    decks: list[Pointer] = [()]
    if file.kind is not FileKind.DECK:
        decks = [use.pointer[:-1] for use in file.survey.all(IdUse) if use.reference.kind == "deck"]
    spots = (spot.pointer for spot in file.survey.all(BlindSpot) if not spot.field.defines)
    obscured = {pointer[:length] for pointer in spots for length in range(len(pointer))}
    return [Definition(file, pointer) for pointer in dict.fromkeys(decks) if pointer not in obscured]


def _overfull_sheet(sheet: Sheet) -> Problem:
    message = (
        f'Its cards do not fit their sheet. "cardCount" is {sheet.card_count}, but {counted(sheet.columns, "column")}'
        f' and {counted(sheet.rows, "row")} hold only {sheet.cells}. Lower "cardCount", or raise "columns" or "rows".'
    )
    return Problem(sheet.file.path, At((*sheet.pointer, "cardCount")), message)


def _cards_without_picture(deck: Definition) -> Problem | None:
    cards, sheets = deck.value.get("cards") or [], deck.sheets
    faces = {position: card["faceIndex"] for position, card in enumerate(cards) if is_number(card.get("faceIndex"))}
    cells, pictures = sum(sheet.cells for sheet in sheets), sum(sheet.pictures for sheet in sheets)
    off_grid = [position for position, face in faces.items() if face >= cells]
    lacking = off_grid or [position for position, face in faces.items() if face >= pictures]
    if not lacking:
        return None
    first, *others = lacking
    name = human_name(cards[first]) or cards[first].get("cardId")
    fault = (
        f"{f'The card {quote(name)}' if name else 'A card'} {'has' if off_grid else 'may have'} no picture"
        f"{f' (the first of {len(lacking):,} such cards)' if others else ''}."
        f' Its "faceIndex" is {faces[first]}, counted from 0, and'
    )
    place = At((*deck.pointer, "cards", first, "faceIndex"))
    if off_grid:
        advice = f'Make "faceIndex" {cells - 1} or less, or raise "columns" or "rows".'
        return Problem(deck.file.path, place, f"{fault} there is room for only {counted(cells, 'card')}. {advice}")
    sheet = next(sheet for sheet in reversed(sheets) if sheet.pictures < sheet.cells)
    needed = min(sheet.cells, sheet.pictures + int(max(faces.values())) + 1 - pictures)
    message = (
        f'{fault} "cardCount" is only {sheet.pictures}.'
        f' The sheet has {counted(sheet.cells, "cell")}, so raise "cardCount" to {needed}.'
    )
    # A mistyped faceIndex leaves a picture without a card. Cards that fill every cell show that the sheet has grown.
    has_grown = sheet.is_last and len(set(faces.values())) == cells
    title, numbers = f'Raise "cardCount" to {needed}', {"cardCount": needed}
    fix = edit_fix(title, deck.file, lambda: renumbering(sheet, numbers), evident=has_grown)
    return Problem(deck.file.path, place, message, [fix], "info")
