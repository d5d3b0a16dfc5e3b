"""Text for hovers, as Markdown or plain. A mod's own text enters only through `literal`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from diceytable_ls.schemas.export import EVIDENCE_NOTES
from diceytable_ls.schemas.field import Field
from diceytable_ls.text.quoting import clip, printable

_LONGEST_LITERAL = 200


class Markup(NamedTuple):
    is_markdown: bool

    def literal(self, text: str) -> str:
        """In a code span nothing becomes a link, an image or HTML."""
        text = printable(clip(text, _LONGEST_LITERAL))
        if not self.is_markdown or not text.strip():
            return f'"{text}"'
        longest_run = max(map(len, re.findall("`+", text)), default=0)
        fence = "`" * (longest_run + 1)
        return f"{fence} {text} {fence}" if longest_run else f"`{text}`"

    def prose(self, text: str) -> str:
        """Our own words, in which backticks mark names."""
        return text if self.is_markdown else text.replace("`", "")

    def strong(self, text: str) -> str:
        return f"**{text}**" if self.is_markdown else text

    def documentation(self, field: Field) -> str:
        note = EVIDENCE_NOTES.get(field.evidence, "")
        return paragraphs(self.prose(field.description), f"*{note}*" if note and self.is_markdown else note)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
