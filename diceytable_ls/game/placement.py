"""Where a new object goes in a scene: on a free spot, at the height of the others, and not inside the board."""

import math
from itertools import product
from typing import Any

from diceytable_ls.schemas.validation import is_number

# JSON's 1e999 is read as infinity, which cannot be written back.
_ABSURD_DISTANCE = 1e9
# New objects go to the middles of squares of this size, which fit the templates' pieces and decks.
_SQUARE = 0.4
# The squares, the nearest to the table's middle first. They all lie on the smallest published table.
_SQUARES = sorted(product(range(-4, 5), repeat=2), key=lambda square: math.hypot(*square))
# A model's `scale` does not tell its thickness. Published pieces lie up to 0.23 above the position of such a board.
_THICKEST_MODEL = 0.2

_Object = dict[str, Any]


def position_among(objects: list[Any], new: _Object) -> dict[str, float]:
    """The position for a new object. The `y` that its template has is its height above what it lies on."""
    # The position of an object with a parent may be relative to that.
    placed = [one for one in objects if isinstance(one, dict) and _vector(one, "position") and not one.get("parentId")]
    position: dict[str, float] = new["position"]
    if new["kind"] == "board":
        # It belongs in the middle, under the pieces.
        return position | _usual_height(placed, "board")
    boards = list(filter(_is_board, placed))
    pieces = [one for one in placed if not _is_board(one)]
    position = position | _free_spot(pieces)
    if boards:
        board = min(boards, key=lambda one: math.hypot(one["position"]["x"], one["position"]["z"]))
        is_model = isinstance(metadata := board.get("metadata"), dict) and metadata.get("customModelAssetId")
        surface = board["position"]["y"] + (0 if is_model else abs(_vector(board, "scale").get("y", 0)) / 2)
        position["y"] = round(position["y"] + surface + (_THICKEST_MODEL if is_model else 0), 3)
        pieces = [one for one in pieces if one["position"]["y"] > surface]
    return position | _usual_height(pieces, new["kind"])


def _is_board(one: _Object) -> bool:
    """Whether pieces lie on it. Published mods also use a locked model as their board."""
    return one.get("kind") == "board" or (one.get("kind") == "custom" and one.get("locked") is True)


def _usual_height(objects: list[_Object], kind: str) -> dict[str, float]:
    """The `y` at which the objects lie, those of this kind if there are any. Each table has its own height."""
    of_this_kind = [one for one in objects if one.get("kind") == kind]
    heights = sorted(one["position"]["y"] for one in of_this_kind or objects)
    return {"y": round(heights[len(heights) // 2], 3)} if heights else {}


def _free_spot(pieces: list[_Object]) -> dict[str, float]:
    """The `x` and `z` nearest to the table's middle at which no piece lies."""
    taken = {(round(one["position"]["x"] / _SQUARE), round(one["position"]["z"] / _SQUARE)) for one in pieces}
    square = next((square for square in _SQUARES if square not in taken), (0, 0))
    return {axis: round(steps * _SQUARE, 1) for axis, steps in zip("xz", square, strict=True) if steps}


def _vector(one: _Object, key: str) -> dict[str, float]:
    """The object's position or scale. It is empty unless all three numbers are there."""
    vector = one.get(key)
    if isinstance(vector, dict) and all(is_number(vector.get(a)) and abs(vector[a]) < _ABSURD_DISTANCE for a in "xyz"):
        return vector
    return {}
