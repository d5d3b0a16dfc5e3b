"""Where a file is, as plain text. Nothing here touches a disk.

A location is absolute and has forward slashes on every system: /home/mod, c:/mod, //server/share/mod, or for a file
that only an editor can reach, vscode-vfs://github/owner/mod. Only a root, such as / or c:/, ends with a slash.
"""

import posixpath
import re
from collections.abc import Iterator

_ROOT = re.compile(r"(?://[^/]+/[^/]+|[A-Za-z][A-Za-z0-9+.-]+://[^/]*|[A-Za-z]:)(?:/|\Z)|/")


def normalised(location: str) -> str:
    """The location without ".", ".." and doubled slashes."""
    root, below = _split(location)
    return root + posixpath.normpath("/" + below.lstrip("/"))[1:]


def join(folder: str, path: str) -> str:
    """The location of a path in this folder. The path may be empty, or start with "../"."""
    if path.startswith("../"):
        return normalised(f"{folder}/{path}")
    return f"{folder.removesuffix('/')}/{path}" if path else folder


def absolute(typed: str, working_folder: str, *, windows: bool) -> str:
    """The location of a path as a person types it in a terminal."""
    if not windows:
        return normalised("/" + typed.lstrip("/") if typed.startswith("/") else join(working_folder, typed))
    typed = typed.replace("\\", "/")
    if typed.startswith("/") and not typed.startswith("//"):  # From the top of the current drive.
        return normalised(_split(working_folder)[0] + typed)
    return normalised(typed if _ROOT.match(typed) else join(working_folder, typed))


def parent(location: str) -> str:
    """The folder that holds the location. A root is its own parent."""
    root, below = _split(location)
    return root + below.rpartition("/")[0]


def folders_upward(folder: str) -> Iterator[str]:
    yield folder
    while parent(folder) != folder:
        folder = parent(folder)
        yield folder


def below(location: str, folder: str, *, windows: bool = False) -> str | None:
    """The way from the folder down to the location, or None if it is not inside. On Windows, case does not count."""
    prefix = folder.removesuffix("/") + "/"
    start = location[: len(prefix)]
    is_inside = start.lower() == prefix.lower() if windows else start == prefix
    return location[len(prefix) :] if is_inside else None


def way_to(location: str, folder: str, *, windows: bool = False) -> str:
    """The location as seen from the folder, with ".." where needed. On another drive, the location itself."""
    for level, ancestor in enumerate(folders_upward(folder)):
        down = below(location.removesuffix("/") + "/", ancestor, windows=windows)
        if down is not None:
            return ("../" * level + down).removesuffix("/") or "."
    return location


def _split(location: str) -> tuple[str, str]:
    """The root with its slash, and the rest."""
    match = _ROOT.match(location)
    return (match[0].removesuffix("/") + "/", location[match.end() :]) if match else ("", location)
