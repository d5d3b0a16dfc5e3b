"""Whether a sheet's numbers fit its picture, and which numbers would."""

from typing import Any, NamedTuple

from diceytable_ls.game.decks import Definition, Sheet
from diceytable_ls.syntax.rewrite import add_items, put
from diceytable_ls.text.edits import Edit

Pixels = tuple[int, int]
# New values for some of a sheet's keys.
Numbers = dict[str, int]

# How far each side may be off, beside one pixel of rounding. One column of twenty is five times as much.
_TOLERANCE = 0.01
# Far more than a picture holds. A slip in `columns` must not list millions of cards.
_MOST_CELLS = 2000


class Grid(NamedTuple):
    """How a sheet is divided."""

    columns: int
    rows: int
    card_width: int
    card_height: int

    @property
    def pixels(self) -> Pixels:
        return self.columns * self.card_width, self.rows * self.card_height

    def has_shape_of(self, picture: Pixels) -> bool:
        """Whether one scale turns the grid into the picture, give or take a little."""
        sides = list(zip(picture, self.pixels, strict=True))
        least = max((side * (1 - _TOLERANCE) - 1) / stated for side, stated in sides)
        most = min((side * (1 + _TOLERANCE) + 1) / stated for side, stated in sides)
        return least <= most


def grid_of(sheet: Sheet) -> Grid | None:
    """The sheet's grid. None unless it has all four numbers."""
    if sheet.columns and sheet.rows and sheet.card_width and sheet.card_height:
        return Grid(sheet.columns, sheet.rows, sheet.card_width, sheet.card_height)
    return None


def fits(definition: Definition, grid: Grid, picture: Pixels) -> bool:
    """Whether the picture can be this grid. A cell may include the bleed, and a sideways card may lie turned."""
    margin = 2 * definition.bleed
    cells = [(grid.card_width, grid.card_height), (grid.card_width + margin, grid.card_height + margin)]
    if definition.value.get("sideways") is True:
        cells += [(height, width) for width, height in cells]
    return any(Grid(grid.columns, grid.rows, *cell).has_shape_of(picture) for cell in cells)


class Answers(NamedTuple):
    """The grids that fit a picture and keep either the card's size, or the columns and rows."""

    grids: list[Grid]
    # Whether the first is clearly the one that is meant.
    has_best: bool


def fitting_grids(grid: Grid, picture: Pixels) -> Answers:
    """The grids to offer for a picture that this grid does not fit."""
    width, height = picture
    resized = grid._replace(card_width=width // grid.columns, card_height=height // grid.rows)
    by_card_size = [resized] if resized.pixels == picture else []
    regridded = grid._replace(columns=width // grid.card_width, rows=height // grid.card_height)
    if regridded.pixels == picture:
        # A card as large as the whole picture is left over from before the author gave the columns and rows.
        is_one_card = regridded.columns == regridded.rows == 1
        return Answers([*by_card_size, regridded] if is_one_card else [regridded, *by_card_size], has_best=True)
    # In a scaled picture, one of the two numbers may still be right.
    stretch = (width / grid.pixels[0]) / (height / grid.pixels[1])
    scaled = [grid._replace(rows=round(grid.rows / stretch)), grid._replace(columns=round(grid.columns * stretch))]
    grids = [one for one in scaled if one.columns and one.rows and one.has_shape_of(picture)] + by_card_size
    # Any picture can be taken for one card, so that proves nothing.
    return Answers(grids, has_best=len(grids) == 1 and grids[0].columns * grids[0].rows > 1)


def first_grid(grid: Grid, picture: Pixels) -> Grid:
    """The grid for a new sheet that gets this picture.

    If the picture is a whole number of the template's cards, it is taken for that. Otherwise it gives the card size.
    """
    width, height = picture
    regridded = grid._replace(columns=width // grid.card_width, rows=height // grid.card_height)
    if regridded.pixels == picture and grid.columns == grid.rows == 1:
        return regridded
    return grid._replace(card_width=max(1, width // grid.columns), card_height=max(1, height // grid.rows))


def numbers_for(sheet: Sheet, grid: Grid) -> Numbers:
    """What to change so that the sheet has this grid. A full sheet stays full, if it is the last."""
    numbers = {
        "columns": grid.columns,
        "rows": grid.rows,
        "cardWidthPx": grid.card_width,
        "cardHeightPx": grid.card_height,
    }
    cells = grid.columns * grid.rows
    if (sheet.card_count or 0) > cells or (sheet.is_last and sheet.card_count == sheet.cells):
        numbers["cardCount"] = cells
    return {key: number for key, number in numbers.items() if sheet.value.get(key) != number}


def renumbering(sheet: Sheet, numbers: Numbers) -> list[Edit]:
    """Edits that write these numbers into the sheet."""
    document = sheet.file.document
    return [edit for key, number in numbers.items() for edit in put(document, (*sheet.pointer, key), number)]


def faces_without_card(definition: Definition) -> list[int]:
    """The `faceIndex` of each picture on the sheets that no card shows."""
    sheets = definition.sheets
    if not all(sheet.cells for sheet in sheets) or sum(sheet.cells for sheet in sheets) > _MOST_CELLS:
        return []
    faces = sum(map(_cells_to_list, sheets))
    shown = {card.face_index for card in definition.cards.values()}
    # A card without a `faceIndex` may show any of them.
    return [] if None in shown else [face for face in range(faces) if face not in shown]


def listing_edits(definition: Definition, faces: list[int]) -> list[Edit]:
    """Edits that add a card for each of these pictures."""
    taken, cards = set(definition.cards), []
    for face in faces:
        cards.append(new_card(face, taken))
        taken.add(cards[-1]["cardId"])
    edits = add_items(definition.file.document, (*definition.pointer, "cards"), cards)
    last = definition.sheets[-1]
    if last.pictures < _cells_to_list(last):
        edits += renumbering(last, {"cardCount": last.cells})
    return edits


def new_card(face_index: int, taken_ids: set[str]) -> dict[str, Any]:
    """A card that shows this picture. It has the picture's number, or else the next one that is free."""
    number = face_index + 1
    while f"card-{number}" in taken_ids:
        number += 1
    return {"cardId": f"card-{number}", "label": f"Card {number}", "faceIndex": face_index, "count": 1}


def _cells_to_list(sheet: Sheet) -> int:
    """How many of the sheet's cells should have a card. A `cardCount` of 1 is the template's, left as it was."""
    return sheet.cells if sheet.is_last and sheet.card_count == 1 else sheet.pictures
