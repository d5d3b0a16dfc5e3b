"""Colour swatches."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.syntax.nodes import Pointer, Span

_HEX_COLOR = re.compile(r"#(?:[0-9a-fA-F]{3}|[0-9a-fA-F]{6})")


class Color(NamedTuple):
    """Each part from 0 to 1. The format has no transparency in its colours."""

    red: float
    green: float
    blue: float

    def __str__(self) -> str:
        return "#" + "".join(f"{round(min(max(part, 0), 1) * 255):02x}" for part in self)


def colors(file: JsonFile) -> Iterator[tuple[Span, Color]]:
    """The spans are inside the quotes."""
    for pointer, text in _color_strings(file.document.value, file.field, ()):
        start, end = file.span(pointer)
        if file.text[start:end] == f'"{text}"':
            digits = text[1:] if len(text) == 7 else "".join(digit * 2 for digit in text[1:])
            yield Span(start + 1, end - 1), Color(*(part / 255 for part in bytes.fromhex(digits)))


def _color_strings(value: Any, field: Field, pointer: Pointer) -> Iterator[tuple[Pointer, str]]:
    if isinstance(value, str):
        # Under a key that no schema knows, only the six-digit form is surely a colour: "#123" may be a number.
        if (field.is_color or (field is UNKNOWN and len(value) == 7)) and _HEX_COLOR.fullmatch(value):
            yield pointer, value
    elif isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(child, str | dict | list):
                yield from _color_strings(child, field.child(step), (*pointer, step))
