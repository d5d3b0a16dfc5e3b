"""Reading the bytes of a file that a command line names, and that need not be in any mod."""

from errno import EFBIG

from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, TOO_LARGE
from diceytable_ls.files.system import FileSystem


def read_whole(files: FileSystem, location: str) -> bytes:
    """The file's bytes, up to the limit for a text.

    It may be a pipe, as in `diff <(git show HEAD:setup.json) setup.json`. Raises OSError.
    """
    data = files.read(location, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise OSError(EFBIG, TOO_LARGE.reason)
    return data
