"""The colours in a JSON file, for an editor's swatches."""

import re
from collections.abc import Iterator
from typing import Any

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.syntax.nodes import Pointer, Span

_HEX_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6})")

# Red, green and blue, each from 0 to 1. The format's colours have no transparency.
Color = tuple[float, float, float]


def as_hex(color: Color) -> str:
    return "#" + bytes(round(min(max(part, 0), 1) * 255) for part in color).hex()


def colors(file: JsonFile) -> Iterator[tuple[Span, Color]]:
    """Each colour in the file, with its place inside the quotes."""
    for pointer, text in _color_strings(file.document.value, file.field, ()):
        start, end = file.span(pointer)
        digits = "".join(digit * 2 for digit in text[1:]) if len(text) == len("#rgb") else text[1:]
        has_no_escapes = file.text[start:end] == f'"{text}"'
        if has_no_escapes:
            red, green, blue = (part / 255 for part in bytes.fromhex(digits))
            yield Span(start + 1, end - 1), (red, green, blue)


def _color_strings(value: Any, field: Field, pointer: Pointer) -> Iterator[tuple[Pointer, str]]:
    if isinstance(value, str):
        # Under a key that no schema knows, only the six-digit form is surely a colour: "#123" may be a number.
        may_be_color = field.is_color or (field is UNKNOWN and len(value) == len("#rrggbb"))
        if may_be_color and _HEX_COLOR.fullmatch(value):
            yield pointer, value
    elif isinstance(value, dict | list):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        for step, child in children:
            if isinstance(child, str | dict | list):
                yield from _color_strings(child, field.child(step), (*pointer, step))
