"""The only code that changes an author's files. A write happens whole or not at all."""

import os
import stat
import tempfile
from collections.abc import Mapping
from contextlib import suppress

from diceytable_ls.mod.disk import Disk, Source
from diceytable_ls.text.quoting import quote


class WriteError(Exception):
    pass


def replace_files(disk: Disk, sources: Mapping[str, Source]) -> None:
    """Replaces files that were read through `disk`. Every new file is ready before the first is swapped in."""
    ready: dict[str, tuple[str, str]] = {}
    path = ""
    try:
        for path, source in sources.items():
            # Among what is never read is a link that leads out of the mod.
            if not isinstance(disk.source(path), Source):
                raise WriteError(f"{quote(path)} was left as it is: it could not be read.")
            target = os.path.realpath(disk.absolute(path))
            ready[path] = _write_beside(target, source.encoding.encode(source.text)), target
        current = Disk(disk.root)
        for path in sources:
            if current.source(path) != disk.source(path):
                raise WriteError(f"{quote(path)} changed in the meantime, so nothing was written.")
        for path in sources:
            os.replace(*ready[path])
            del ready[path]
    except UnicodeEncodeError as error:
        character = quote(error.object[error.start])
        raise WriteError(
            f"{quote(path)} was left as it is: its encoding has no {character}. Save it as UTF-8."
        ) from None
    except OSError as error:
        raise WriteError(f"{quote(path)} was left as it is: {(error.strerror or str(error)).lower()}.") from None
    finally:
        for temporary, _ in ready.values():
            with suppress(OSError):
                os.chmod(temporary, stat.S_IWRITE)  # Windows deletes no read-only file.
                os.unlink(temporary)
        disk.refresh()


def _write_beside(target: str, data: bytes) -> str:
    status = os.stat(target)
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(target), prefix=".diceytable-", suffix=".tmp")
    try:
        with open(descriptor, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
    except BaseException:
        os.unlink(temporary)
        raise
    return temporary
