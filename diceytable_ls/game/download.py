"""What each player downloads: the manifest, the entry files and assets[], each once."""

from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.wording import counted

_UNITS = ("KB", "MB", "GB")


def downloaded_files(mod: Mod) -> dict[str, int]:
    """Each one's size in bytes, as it is saved, in the order of their paths. A missing file is left out."""
    entry_files = filter(None, map(mod.tree.resolve, mod.manifest.index.targets(Role.ENTRY)))
    paths = mod.tree.files & {mod.manifest.path, *entry_files, *mod.declarations.declared_files}
    return {path: size for path in sorted(paths) if (size := size_of(mod, path)) is not None}


def size_of(mod: Mod, path: str) -> int | None:
    status = status_of(mod.snapshot.host.files, mod.location(path))
    return status.size if status and status.is_file else None


def download_in_words(mod: Mod) -> str:
    sizes = downloaded_files(mod)
    return f"Each player downloads {size_in_words(sum(sizes.values()))} in {counted(len(sizes), 'file')}."


def size_in_words(size: int) -> str:
    """A KB is 1,000 bytes."""
    if size < 1000:
        return counted(size, "byte")
    for power, unit in enumerate(_UNITS, start=1):
        amount = round(size / 1000**power, 1)
        if amount < 1000 or unit == _UNITS[-1]:
            break
    return f"{amount:,.1f} {unit}"


def sizes_in_words(old: int, new: int) -> str:
    """Such as "3.5 to 5.1 MB". Two sizes that round to the same are given once."""
    old_words, new_words = size_in_words(old), size_in_words(new)
    if old_words == new_words:
        return new_words
    unit = new_words.partition(" ")[2]
    return f"{old_words.removesuffix(' ' + unit)} to {new_words}"
