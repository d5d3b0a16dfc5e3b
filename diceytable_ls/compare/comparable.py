"""Whether a text can be compared as JSON."""

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.encoding import Encoding
from diceytable_ls.text.lines import LineIndex


def why_not_json(document: Document, encoding: Encoding) -> str | None:
    """Why the document cannot be compared, worded to follow the file's name. None if it can."""
    if document.too_deep_at is not None:
        return f"nests more than {MAX_DEPTH} levels deep."
    if encoding.first_bad_byte:
        offset, cause = encoding.first_bad_byte.offset, "This byte does not fit the encoding of the rest."
    elif document.faults:
        offset, cause = document.faults[0].span.start, document.faults[0].message
    else:
        return None
    line, column = LineIndex(document.text).position(offset)
    return f"is not valid JSON. Line {line + 1}, column {column + 1}: {cause}"
