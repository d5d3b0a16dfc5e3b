"""Merges a file that git has left with conflict markers, and keeps what the author has resolved by hand."""

from diceytable_ls.compare.markers import sides_of
from diceytable_ls.compare.merge import MergedText, merge_documents
from diceytable_ls.git.merging import Unmerged
from diceytable_ls.schemas.field import Field
from diceytable_ls.syntax.document import Document
from diceytable_ls.text.encoding import BOM, decode
from diceytable_ls.text.lines import line_break_of


def merge_conflicted(text: str, versions: Unmerged, field: Field) -> MergedText | None:
    """The merge that is to replace the text. None if a side is not valid JSON, or the markers are incomplete.

    While the text is as git left it, git's three versions are merged. Once it has been edited, ours and theirs are
    taken from the text itself. What the author has resolved then stands on both sides, and so is kept.
    """
    decoded = [decode(data) for data in (versions.base, versions.ours, versions.theirs)]
    if any(encoding.is_damaged for _, encoding in decoded):
        return None
    base, ours, theirs = (_with_lf(version) for version, _ in decoded)
    if versions.as_left is None or _with_lf(decode(versions.as_left)[0]) != _with_lf(text):
        if not (sides := sides_of(_with_lf(text))):
            return None
        # Before a marker, git ends a last line that had no line break.
        ending = ours[len(ours.rstrip()) :]
        ours, theirs = (side.removeprefix(BOM).rstrip() + ending for side in sides)
    documents = Document(base), Document(ours), Document(theirs)
    if not all(document.is_valid for document in documents):
        return None
    merged = merge_documents(*documents, field)
    return merged._replace(text=merged.text.replace("\n", line_break_of(text)))


def _with_lf(text: str) -> str:
    """The text as git stores it. A checkout on Windows has CRLF."""
    return text.replace("\r\n", "\n")
