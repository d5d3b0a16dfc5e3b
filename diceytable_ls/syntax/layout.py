"""Whitespace between tokens: detecting a file's style, and expanding or compacting it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.lines import LineIndex, line_break_of
from diceytable_ls.text.quoting import to_json

DEFAULT_INDENT = "  "
_JSON_SPACE = " \t\r\n"
# A string, an empty container, a mark, or a literal.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{\[][ \t\r\n]*[}\]]|[{}\[\],:]|[^ \t\r\n"{}\[\],:]+')
_SPACE_AFTER_FIRST_COLON = re.compile(r'\W*"[^"]*": ')
_FIRST_INDENT = re.compile(r"[\r\n]([ \t]+)\S")


class LayoutError(Exception):
    """Says why a text is left as it is, in words that follow the file's name."""


@dataclass(frozen=True)
class Style:
    """How a file is laid out. A one-line file has no indent."""

    indent: str | None
    line_break: str
    colon: str

    @classmethod
    def of(cls, text: str) -> "Style":
        if is_one_line(text):
            return cls(None, line_break_of(text), ": " if _SPACE_AFTER_FIRST_COLON.match(text) else ":")
        match = _FIRST_INDENT.search(text)
        return cls(match[1] if match else DEFAULT_INDENT, line_break_of(text), ": ")

    def write(self, value: object, margin: str | None) -> str:
        """The value as JSON. `margin` is the indentation of its line, or None to stay on one line."""
        if margin is None or self.indent is None:
            return to_json(value, spaced=self.colon != ":")
        return to_json(value, self.indent).replace("\n", self.line_break + margin)


def is_one_line(text: str) -> bool:
    body = text.strip(_JSON_SPACE)
    return "\n" not in body and "\r" not in body


def compact(text: str) -> str:
    """Valid JSON on one line. It keeps every token's spelling, and the final newline or its absence."""
    return "".join(_tokens(text)) + _ending(text)


def expand(text: str, indent: str = DEFAULT_INDENT) -> str:
    """Valid JSON laid out as the platform lays out a manifest. `compact` undoes it."""
    return "".join(_expanded_pieces(text, indent))


def laid_out(document: Document, *, expands: bool, indent: str | None = None, most_bytes: int) -> str:
    """Any text, expanded or compacted. Without `indent`, it keeps its own. Raises LayoutError."""
    text = document.text
    if document.too_deep_at is not None:
        raise LayoutError(f"nests more than {MAX_DEPTH} levels deep, so it was left as it is.")
    if document.faults:
        fault = document.faults[0]
        line, column = LineIndex(text).position(fault.span.start)
        raise LayoutError(f"was left as it is. Line {line + 1}, column {column + 1}: {fault.message}")
    if not expands:
        return compact(text)
    result = StringIO(newline="")
    # Deep nesting makes a text hundreds of times longer, so the limit is watched on the way.
    for piece in _expanded_pieces(text, Style.of(text).indent or DEFAULT_INDENT if indent is None else indent):
        result.write(piece)
        if result.tell() > most_bytes:
            raise LayoutError(f"would grow past {most_bytes // 2**20} MiB, which is more than we read.")
    return result.getvalue()


def _expanded_pieces(text: str, indent: str) -> Iterator[str]:
    line_break, depth = line_break_of(text), 0
    for token in _tokens(text):
        if token in ("}", "]"):
            depth -= 1
            yield line_break + indent * depth + token
        elif token in ("{", "[", ","):
            depth += token != ","
            yield token + line_break + indent * depth
        else:
            yield ": " if token == ":" else token
    yield _ending(text)


def _tokens(text: str) -> list[str]:
    """The tokens of valid JSON. An empty container is one token, without the space inside it."""
    return ["".join(token.split()) if token[0] in "{[" else token for token in _TOKEN.findall(text)]


def _ending(text: str) -> str:
    return text[len(text.rstrip(_JSON_SPACE)) :]
