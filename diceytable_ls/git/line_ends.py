"""The bytes that git stores for a text file. Git for Windows checks out CRLF where the commit has LF."""

from diceytable_ls.git.tree import GitEntry


def stored_with_lf(data: bytes, entry: GitEntry | None) -> bytes:
    """What git makes of a file under `text=auto` or core.autocrlf. `entry` is what the index has for that file."""
    converted = data.replace(b"\r\n", b"\n")
    # Git takes a file for binary if it has a NUL, as UTF-16 does, or a lone CR.
    is_binary = b"\0" in converted or b"\r" in converted
    # One that was committed with CRLF, as by an upload on GitHub's site, stays so.
    return data if is_binary or (entry and _is_content_of(entry, data)) else converted


def _is_content_of(entry: GitEntry, data: bytes) -> bool:
    import hashlib

    hash_function = hashlib.sha1 if len(entry.object_id) == 40 else hashlib.sha256
    return hash_function(b"blob %d\0%b" % (len(data), data)).hexdigest() == entry.object_id
