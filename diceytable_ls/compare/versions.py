"""Versions of one JSON file: whether each can be compared, and what kind of file they are."""

from collections.abc import Iterable

from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.schemas.kinds import FileKind, kind_by_name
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


def kind_of(path: str, documents: Iterable[Document]) -> FileKind:
    """The kind of file that these are versions of: by its name, or else the one whose schema knows most of its keys.

    Git gives a merge driver temporary names, and a setup can have any name.
    """
    named = kind_by_name(name_of(path))
    if named is not FileKind.DATA:
        return named
    keys = {key for document in documents if isinstance(document.value, dict) for key in document.value}
    known_keys = {kind: len(keys & kind.field.properties.keys()) for kind in FileKind}
    best = max(known_keys, key=known_keys.__getitem__)
    return best if known_keys[best] else FileKind.DATA
