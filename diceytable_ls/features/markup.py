"""Text for hovers, as Markdown or plain. A mod's own text enters only through `literal`."""

from collections.abc import Iterable
from typing import NamedTuple

from diceytable_ls.schemas.export import EVIDENCE_NOTES
from diceytable_ls.schemas.field import Field
from diceytable_ls.text.quoting import clip, code_span, printable

_LONGEST_LITERAL = 200


class Markup(NamedTuple):
    """Writes text in the form that the editor shows."""

    is_markdown: bool

    def literal(self, text: str) -> str:
        """A mod's own text, in a code span or in quotes."""
        text = clip(text, _LONGEST_LITERAL)
        return code_span(text) if self.is_markdown else f'"{printable(text)}"'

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
