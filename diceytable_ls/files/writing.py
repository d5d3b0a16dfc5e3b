"""The only code that changes an author's files."""

from collections.abc import Mapping
from contextlib import suppress
from secrets import token_hex

from diceytable_ls.files.locations import join, parent
from diceytable_ls.files.snapshot import Snapshot, Source, cause_of
from diceytable_ls.text.quoting import quote


class WriteError(Exception):
    pass


def replace_files(snapshot: Snapshot, sources: Mapping[str, Source]) -> None:
    """Replaces files that were read through the snapshot. Every new file is ready before the first is swapped in."""
    files = snapshot.host.files
    # For each path, the temporary file and the one that it replaces.
    ready: dict[str, tuple[str, str]] = {}
    path = ""
    try:
        for path, source in sources.items():
            # Among what is never read is a link that leads out of the mod.
            if not isinstance(snapshot.source(path), Source):
                raise WriteError(f"{quote(path)} was left as it is: it could not be read.")
            target = files.real_location(join(snapshot.root, path))
            temporary = join(parent(target), f".diceytable-{token_hex(4)}.tmp")
            ready[path] = temporary, target
            files.create(temporary, source.encoding.encode(source.text), like=target)
        current = Snapshot(snapshot.host, snapshot.root)
        for path in sources:
            if current.source(path) != snapshot.source(path):
                raise WriteError(f"{quote(path)} changed in the meantime, so nothing was written.")
        for path in sources:
            files.rename(*ready[path])
            del ready[path]
    except UnicodeEncodeError as error:
        character = quote(error.object[error.start])
        raise WriteError(
            f"{quote(path)} was left as it is: its encoding has no {character}. Save it as UTF-8."
        ) from None
    except OSError as error:
        raise WriteError(f"{quote(path)} was left as it is: {cause_of(error)}.") from None
    finally:
        for temporary, _ in ready.values():
            with suppress(OSError):
                files.remove(temporary)
