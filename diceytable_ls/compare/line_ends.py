"""A file's size and checksum, whatever its line ends. Git for Windows checks out CRLF where the commit has LF."""

import hashlib

from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.download import size_of
from diceytable_ls.mod.mod import Mod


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
    """None if there is nothing to convert. Git leaves a file alone if it has a NUL, as UTF-16 does, or a lone CR."""
    content = mod.snapshot.content(mod.tree.on_disk(path))
    # The first bytes spare us reading nearly every picture and model.
    source = mod.source(path) if content and content.head and b"\0" not in content.head else None
    if not isinstance(source, Source) or source.encoding.is_damaged or "\r\n" not in source.text:
        return None
    converted = source.text.replace("\r\n", "\n")
    return None if "\0" in converted or "\r" in converted else source.encoding.encode(converted)
