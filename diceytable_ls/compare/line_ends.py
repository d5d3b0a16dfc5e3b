"""A file's size and checksum, whatever its line ends. Git for Windows checks out CRLF where the commit has LF."""

import hashlib

from diceytable_ls.files.snapshot import Source
from diceytable_ls.mod.download import size_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import extension_of


def size_with_lf(mod: Mod, path: str) -> int | None:
    """None if there is no such file."""
    if path not in mod.tree.files:
        return None
    converted = _converted_to_lf(mod, path)
    return size_of(mod, path) if converted is None else len(converted)


def checksum_with_lf(mod: Mod, path: str) -> str | None:
    converted = _converted_to_lf(mod, path)
    return mod.sha256(path) if converted is None else hashlib.sha256(converted).hexdigest()


def _converted_to_lf(mod: Mod, path: str) -> bytes | None:
    """None if there is nothing to convert. Git takes UTF-16 for binary, and leaves it alone."""
    source = mod.source(path) if extension_of(path) in ("json", "js") else None
    if not isinstance(source, Source) or "\r\n" not in source.text:
        return None
    if source.encoding.is_wide or source.encoding.is_damaged:
        return None
    return source.encoding.encode(source.text.replace("\r\n", "\n"))
