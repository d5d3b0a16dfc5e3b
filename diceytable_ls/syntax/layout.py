"""Whitespace between tokens: detecting a file's style, and expanding or compacting it."""

import re
from dataclasses import dataclass

from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import to_json

DEFAULT_INDENT = "  "
_JSON_SPACE = " \t\r\n"
# A string, an empty container, a mark, or a literal.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{\[][ \t\r\n]*[}\]]|[{}\[\],:]|[^ \t\r\n"{}\[\],:]+')
_SPACE_AFTER_FIRST_COLON = re.compile(r'\W*"[^"]*": ')
_FIRST_INDENT = re.compile(r"[\r\n]([ \t]+)\S")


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
    line_break = line_break_of(text)
    pieces, depth = [], 0
    for token in _tokens(text):
        if token in ("}", "]"):
            depth -= 1
            pieces.append(line_break + indent * depth + token)
        elif token in ("{", "["):
            depth += 1
            pieces.append(token + line_break + indent * depth)
        elif token == ",":
            pieces.append(token + line_break + indent * depth)
        else:
            pieces.append(": " if token == ":" else token)
    return "".join(pieces) + _ending(text)


def _tokens(text: str) -> list[str]:
    """The tokens of valid JSON. An empty container is one token, without the space inside it."""
    return ["".join(token.split()) if token[0] in "{[" else token for token in _TOKEN.findall(text)]


def _ending(text: str) -> str:
    return text[len(text.rstrip(_JSON_SPACE)) :]
