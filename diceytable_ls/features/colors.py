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

    @classmethod
    def of(cls, text: str) -> "Color":
        """From #rrggbb or #rgb."""
        digits = text.removeprefix("#")
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        return cls(*(part / 255 for part in bytes.fromhex(digits)))

    def __str__(self) -> str:
        clamped = (min(max(part, 0), 1) for part in self)
        return "#" + bytes(round(part * 255) for part in clamped).hex()


def colors(file: JsonFile) -> Iterator[tuple[Span, Color]]:
    """The spans are inside the quotes."""
    for pointer, text in _color_strings(file.document.value, file.field, ()):
        start, end = file.span(pointer)
        has_no_escapes = file.text[start:end] == f'"{text}"'
        if has_no_escapes:
            yield Span(start + 1, end - 1), Color.of(text)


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
