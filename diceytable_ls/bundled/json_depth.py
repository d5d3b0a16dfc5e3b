"""Makes deeply nested JSON raise RecursionError under Pyodide, as it does in any other Python.

Python guards against recursion in C by watching its own stack, on which a level of JSON takes 16 bytes. The JavaScript
engine's stack fills far sooner, at about 5,000 levels, and that ends the whole process. A limit low enough for JSON
would be too low for the rest of the program, so it holds only while JSON is decoded.
"""

from collections.abc import Callable
from json import JSONDecoder
from typing import Any

# Python keeps about half of this back, which leaves room for about 1,000 levels.
_STACK_BYTES_FOR_JSON = 36_000
_TOO_SHORT_TO_NEST_DEEPLY = 1000


def guard_json_decoding(limit_stack: Callable[[int | None], None]) -> None:
    """`limit_stack` lets Python's stack grow by only so many more bytes, or with None to its real end."""
    unguarded = JSONDecoder.raw_decode

    def raw_decode(self: JSONDecoder, s: str, idx: int = 0) -> tuple[Any, int]:
        if len(s) - idx < _TOO_SHORT_TO_NEST_DEEPLY:
            return unguarded(self, s, idx)
        limit_stack(_STACK_BYTES_FOR_JSON)
        try:
            return unguarded(self, s, idx)
        finally:
            limit_stack(None)

    JSONDecoder.raw_decode = raw_decode  # type: ignore[method-assign]
