"""Reading and writing the bytes of a file that a command line names, and that need not be in any mod."""

from contextlib import suppress
from errno import EFBIG
from secrets import token_hex

from diceytable_ls.files.locations import join, parent
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE
from diceytable_ls.files.system import FileSystem


def read_whole(files: FileSystem, location: str) -> bytes:
    """It may be a pipe, as in `diff <(git show HEAD:setup.json) setup.json`. Raises OSError."""
    data = files.read(location, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise OSError(EFBIG, TOO_LARGE.reason)
    return data


def write_whole(files: FileSystem, location: str, data: bytes) -> None:
    """Makes or replaces the file in one step, or raises OSError and leaves it as it was."""
    target = files.real_location(location)
    try:
        files.status(target)
    except FileNotFoundError:
        files.create(target, data)
        return
    temporary = join(parent(target), f".diceytable-{token_hex(4)}.tmp")
    try:
        files.create(temporary, data, like=target)
        files.rename(temporary, target)
    except OSError:
        with suppress(OSError):
            files.remove(temporary)
        raise
