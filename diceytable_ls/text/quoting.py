"""Writing strings out: as JSON for a file, and as harmless text for a message."""

import json
import re
import shlex
import unicodedata

_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_QUOTE, _LONGEST_VALUE = 160, 100
_ZERO_WIDTH_JOINER = "\u200d"  # Part of many emoji.


def to_json(value: object, indent: str | None = None, *, spaced: bool = False) -> str:
    """The value as JSON text.

    Keeps accents and emoji as they are. Only a lone surrogate, which no file can hold, is escaped.
    """
    separators = None if spaced or indent is not None else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    return _SURROGATE.sub(lambda match: _escape(match[0]), text)


def printable(text: str) -> str:
    """Spells out control characters, line breaks, direction marks and lone surrogates."""
    if text.isprintable():
        return text
    return "".join(_escape(character) if _is_hidden(character) else character for character in text)


def quote(text: str) -> str:
    """A mod's own text, fit to stand in a message."""
    return f'"{printable(clip(text, _LONGEST_QUOTE))}"'


def shown(value: object) -> str:
    """A JSON value, fit to stand in a message."""
    return printable(clip(to_json(value, spaced=True), _LONGEST_VALUE))


def shell_word(text: str) -> str:
    """A mod's own text, fit to stand in a command for the author to copy."""
    # Double quotes suit every shell, unless it would expand something in them.
    return printable(shlex.quote(text) if set(text) & set('$`"!\\') else f'"{text}"')


def code_span(text: str) -> str:
    """A mod's own text, fit to stand in Markdown: in a code span nothing becomes a link, an image or HTML."""
    text = printable(text)
    if not text.strip():
        return f'"{text}"'
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {text} {fence}" if longest_run else f"`{text}`"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _is_hidden(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character != _ZERO_WIDTH_JOINER


def _escape(character: str) -> str:
    return "\\u007f" if character == "\x7f" else json.dumps(character)[1:-1]
