"""A JSON file that is named on the command line. It need not be in a mod."""

from collections.abc import Sequence
from functools import cached_property

from diceytable_ls.cli.terminal import UsageError, location_of
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE, cause_of
from diceytable_ls.files.system import Host
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind, kind_by_name
from diceytable_ls.syntax.document import Document
from diceytable_ls.text.encoding import decode
from diceytable_ls.text.quoting import quote


class NamedFile:
    """The file's bytes, text and document. A file that cannot be read ends the command."""

    def __init__(self, host: Host, typed: str) -> None:
        self.location = location_of(host, typed)
        try:
            # It may be a pipe, as in `diff <(git show HEAD:setup.json) setup.json`, so its size cannot be asked first.
            self.data = host.files.read(self.location, MAX_TEXT_BYTES + 1)
        except FileNotFoundError:
            raise UsageError(f"{quote(typed)} cannot be read: it does not exist.") from None
        except OSError as error:
            raise UsageError(f"{quote(typed)} cannot be read: {cause_of(error)}.") from None
        if len(self.data) > MAX_TEXT_BYTES:
            raise UsageError(f"{quote(typed)} cannot be read: {TOO_LARGE.reason}.")
        self.text, self.encoding = decode(self.data)

    @cached_property
    def document(self) -> Document:
        return Document(self.text)


def schema_for(path: str, versions: Sequence[NamedFile]) -> Field:
    """The schema for these versions of one file: by the file's name, or else the one that knows most of its keys.

    Git gives a merge driver temporary names, and a setup can have any name.
    """
    kind = kind_by_name(name_of(path))
    if kind is FileKind.DATA:
        keys = {key for one in versions if isinstance(one.document.value, dict) for key in one.document.value}
        # If no schema knows any of them, the first wins.
        kind = max((kind, *FileKind), key=lambda other: len(keys & other.field.properties.keys()))
    return kind.field
