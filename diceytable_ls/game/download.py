"""What each player downloads: the manifest, the entry files and assets[], each once."""

from diceytable_ls.files.snapshot import Source, object_id_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.wording import counted

_UNITS = ("KB", "MB", "GB")


def downloaded_files(mod: Mod) -> dict[str, int]:
    """The files that players download, in the order of their paths, with their sizes. A missing one is left out."""
    entry_files = filter(None, map(mod.tree.resolve, mod.manifest.index.targets(Role.ENTRY)))
    paths = mod.tree.files & {mod.manifest.path, *entry_files, *mod.declarations.declared_files}
    return {path: size for path in sorted(paths) if (size := size_of(mod, path)) is not None}


def size_of(mod: Mod, path: str) -> int | None:
    """How many bytes players get: the saved file's, with the line ends that git stores. None if there is no file."""
    status = mod.saved.status(path)
    if not status or not status.is_file:
        return None
    converted = _converted_by_git(mod, path)
    return status.size if converted is None else len(converted)


def checksum_of(mod: Mod, path: str) -> str | None:
    """The SHA-256 of the bytes that `size_of` counts. None if the file cannot be read."""
    import hashlib

    converted = _converted_by_git(mod, path)
    return mod.saved.sha256(path) if converted is None else hashlib.sha256(converted).hexdigest()


def _converted_by_git(mod: Mod, path: str) -> bytes | None:
    """What git stores for a text file that is saved with CRLF. None for a file that git stores as it is."""
    content = mod.saved.content(path) if path in mod.tree.stored_with_lf else None
    # The first bytes spare us reading nearly every picture and model.
    source = mod.saved.source(path) if content and content.head and b"\0" not in content.head else None
    if not isinstance(source, Source) or source.encoding.is_damaged or "\r\n" not in source.text:
        return None
    return as_git_stores(mod, path, source.encoding.encode(source.text))


def as_git_stores(mod: Mod, path: str, data: bytes) -> bytes:
    """What a commit would hold for a file that is saved with these bytes. Git may turn CRLF into LF."""
    repository = mod.tree.repository
    if not repository or path not in mod.tree.stored_with_lf or b"\r\n" not in data:
        return data
    converted, entry = data.replace(b"\r\n", b"\n"), repository.tracked.get(path)
    # Git takes a file for binary if it has a NUL, as UTF-16 does, or a lone CR.
    is_binary = b"\0" in converted or b"\r" in converted
    # One that was committed with CRLF, as by an upload on GitHub's site, stays so.
    is_left_alone = is_binary or (entry is not None and entry.object_id == object_id_of(data))
    return data if is_left_alone and path not in mod.tree.always_text else converted


def download_in_words(mod: Mod) -> str:
    sizes = downloaded_files(mod)
    return f"Each player downloads {size_in_words(sum(sizes.values()))} in {counted(len(sizes), 'file')}."


def size_in_words(size: int) -> str:
    """A size such as "3.5 MB". A KB is 1,000 bytes."""
    if size < 1000:
        return counted(size, "byte")
    amounts = [(round(size / 1000**power, 1), unit) for power, unit in enumerate(_UNITS, start=1)]
    amount, unit = next((pair for pair in amounts if pair[0] < 1000), amounts[-1])
    return f"{amount:,.1f} {unit}"


def sizes_in_words(old: int, new: int) -> str:
    """A change of size, such as "3.5 to 5.1 MB". Two sizes that round to the same are given once."""
    old_words, new_words = size_in_words(old), size_in_words(new)
    if old_words == new_words:
        return new_words
    unit = new_words.partition(" ")[2]
    return f"{old_words.removesuffix(' ' + unit)} to {new_words}"
