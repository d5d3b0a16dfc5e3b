"""The parser under Pyodide: web-tree-sitter, behind the function that the runtime's scriptParser.ts makes."""

import json
from collections.abc import Callable
from typing import Any

from diceytable_ls.script.parser import Parsed, use_binding
from diceytable_ls.script.tree import Columns


def use_web_parser(parse_to_json: Callable[[str, int, int], str]) -> None:
    """A call into JavaScript is slow, so the whole tree comes back from one, as JSON."""

    def parse_on_the_web(text: str, piece_length: int, most_pieces: int) -> Parsed | None:
        answer = json.loads(parse_to_json(text, piece_length, most_pieces))
        return Parsed(_columns(answer["columns"]), answer["hasError"]) if answer else None

    use_binding(parse_on_the_web)


def _columns(lists: dict[str, list[Any]]) -> Columns:
    """JavaScript gives each node's end and its parent's number."""
    lengths = [end - start for start, end in zip(lists["starts"], lists["ends"], strict=True)]
    parent_distances = [number - parent for number, parent in enumerate(lists["parents"])]
    return Columns(lists["kinds"], lists["roles"], lists["starts"], lengths, parent_distances)
