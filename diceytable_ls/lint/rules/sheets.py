"""The rule about a deck's sheet whose numbers do not fit its picture."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from diceytable_ls.game.decks import Definition, Sheet, decks_on_table
from diceytable_ls.game.sheets import Grid, Pixels, fits, fitting_grids, grid_of, numbers_for, renumbering
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.lint.shared.examples import declaring, picture
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.edits import Changes
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted


class _Misfit(NamedTuple):
    grid: Grid
    path: str
    picture: Pixels


def _two_rows_stated_as(rows: int) -> Example:
    face = {"texturePath": "faces.png", "columns": 3, "rows": rows, "cardWidthPx": 500, "cardHeightPx": 700}
    files: dict[str, Any] = {"faces.png": picture(1500, 1400), "lamps.deck.json": {"id": "lamps", "face": face}}
    return declaring(files)


@rule(ModRule, "info", _two_rows_stated_as(5), _two_rows_stated_as(2))
def sheet_shape(mod: Mod) -> Iterator[Problem]:
    """A deck's sheet has another shape than its columns, rows and card size give.

    The cards are then probably cut from the wrong places. A sheet that is only scaled is no fault, and neither is
    one whose sides are off by a hundredth.

    Fix: there is a quick fix for each grid or card size that fits the picture. It changes the deck file and its copies.
    """
    sheets_by_misfit: dict[_Misfit, list[Sheet]] = {}
    for definition, is_copy_of_file in _definitions(mod):
        for sheet in definition.sheets:
            misfit = _misfit(mod, definition, sheet)
            # Where only the copy is wrong, `deck-copy-differs` says so.
            if misfit and (misfit in sheets_by_misfit or not is_copy_of_file):
                sheets_by_misfit.setdefault(misfit, []).append(sheet)
    for misfit, sheets in sheets_by_misfit.items():
        yield _problem(misfit, sheets)


def _definitions(mod: Mod) -> Iterator[tuple[Definition, bool]]:
    """The declared deck files and then the setup's copies, each with whether it is the copy of a deck file."""
    yield from ((Definition(file), False) for file in mod.checked_files if file.kind is FileKind.DECK)
    yield from ((deck.copy, deck.sidecar is not None) for deck in decks_on_table(mod) if deck.copy)


def _misfit(mod: Mod, definition: Definition, sheet: Sheet) -> _Misfit | None:
    grid, path = grid_of(sheet), sheet.texture_path
    if grid and path and (pixels := mod.image_size(path)) and not fits(definition, grid, pixels):
        return _Misfit(grid, path, pixels)
    return None


def _problem(misfit: _Misfit, sheets: list[Sheet]) -> Problem:
    """One problem for all the sheets that are wrong alike, shown at the first."""
    (grid, path, pixels), first = misfit, sheets[0]
    answers = fitting_grids(grid, pixels)
    advice, key = 'Correct "columns" and "rows", or "cardWidthPx" and "cardHeightPx".', "texturePath"
    if answers.has_best:
        numbers = numbers_for(first, answers.grids[0])
        advice = f"Set {' and '.join(f'{quote(name)} to {number}' for name, number in numbers.items())}."
        key = next(iter(numbers))
    message = (
        f"Its cards may be cut wrongly from their sheet. {_division(grid)} of"
        f" {grid.card_width}×{grid.card_height} make {grid.pixels[0]}×{grid.pixels[1]} pixels, and {quote(path)} is"
        f" {pixels[0]}×{pixels[1]}. {advice}"
    )
    fixes = [_fix(sheets, grid, new)._replace(evident=answers.has_best) for new in answers.grids]
    return Problem(first.file.path, At((*first.pointer, key)), message, fixes, about=path)


def _fix(sheets: list[Sheet], old: Grid, new: Grid) -> Fix:
    def changes(_: Mod) -> Changes:
        edits: Changes = {}
        for sheet in sheets:
            edits.setdefault(sheet.file.path, []).extend(renumbering(sheet, numbers_for(sheet, new)))
        return edits

    return Fix(_title(old, new), changes)


def _title(old: Grid, new: Grid) -> str:
    if (old.columns, old.rows) == (new.columns, new.rows):
        return f"Set the card size to {new.card_width}×{new.card_height}"
    return f"Set the grid to {_division(new)}"


def _division(grid: Grid) -> str:
    return f"{counted(grid.columns, 'column')} and {counted(grid.rows, 'row')}"
