"""File URIs and paths, as pure functions. Editors spell one file in many ways, so files are keyed by path."""

import ntpath
import os
import posixpath
import re
from urllib.parse import quote, unquote

_FILE_URI = re.compile(r"file:(?://([^/]*))?(/.*)", re.IGNORECASE | re.DOTALL)
_DRIVE = re.compile(r"/[A-Za-z]:(?=/|\Z)")
_IS_WINDOWS = os.name == "nt"


def path_of(uri: str, *, windows: bool = _IS_WINDOWS) -> str | None:
    """None for anything but a file on this machine or its network shares."""
    match = _FILE_URI.fullmatch(uri)
    if not match:
        return None
    host, path = unquote(match[1] or ""), unquote(match[2], errors="surrogateescape")
    if _DRIVE.fullmatch("/" + host):  # file://C:/mod, which some clients send.
        host, path = "", f"/{host}{path}"
    if host.lower() not in ("", "localhost"):
        return ntpath.normpath(f"//{host.lower()}{path}") if windows else None
    if _DRIVE.match(path):
        path = path[:2].lower() + path[2:]
        path = path[1:] if windows else path
    return ntpath.normpath(path) if windows else posixpath.normpath(path)


def relative(path: str, folder: str, *, windows: bool = _IS_WINDOWS) -> str | None:
    """The path as the mod writes it, or None if it is not below the folder."""
    separator = "\\" if windows else "/"
    prefix = folder.rstrip(separator) + separator
    start = path[: len(prefix)]
    is_below = start.lower() == prefix.lower() if windows else start == prefix
    return path[len(prefix) :].replace(separator, "/") if is_below else None


def parent_uri(uri: str, levels: int) -> str:
    return uri.rstrip("/").rsplit("/", levels)[0]


def child_uri(folder_uri: str, path: str) -> str:
    """Keeps the client's spelling of the folder. `path` may start with "../"."""
    while path.startswith("../"):
        folder_uri, path = parent_uri(folder_uri, 1), path[3:]
    return f"{folder_uri}/{quote(path, errors='surrogateescape')}"
