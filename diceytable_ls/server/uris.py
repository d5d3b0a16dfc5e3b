"""URIs and locations, as pure functions. Editors spell one file in many ways, so files are keyed by location."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from diceytable_ls.files.locations import normalised

_URI = re.compile(r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]+):(?://(?P<host>[^/]*))?(?P<path>/.*|)", re.DOTALL)
_DRIVE = re.compile(r"/[A-Za-z]:(?=/|\Z)")


def location_of(uri: str, schemes: Collection[str], *, windows: bool) -> str | None:
    """The location that a URI names. None if the file system does not serve it."""
    match = _URI.fullmatch(uri)
    if not match or (scheme := match["scheme"].lower()) not in schemes:
        return None
    host, path = unquote(match["host"] or ""), unquote(match["path"], errors="surrogateescape") or "/"
    if scheme != "file":
        return normalised(f"{scheme}://{host}{path}")
    if _DRIVE.fullmatch("/" + host):  # file://C:/mod, which some clients send.
        host, path = "", f"/{host}{path}"
    if _DRIVE.match(path) and host.lower() in ("", "localhost"):
        path = path[:2].lower() + path[2:]
        return normalised(path[1:] if windows else path)
    if not windows:
        return normalised("/" + path.lstrip("/")) if host.lower() in ("", "localhost") else None
    # A share is file://server/share or file:////server/share. Without a drive, localhost is a server like any other.
    if not host and path.startswith("//"):
        host, _, rest = path.lstrip("/").partition("/")
        path = "/" + rest
    return normalised(f"//{host.lower()}{path}" if host else path)


def parent_uri(uri: str, levels: int) -> str:
    return uri.rstrip("/").rsplit("/", levels)[0]


def child_uri(folder_uri: str, path: str) -> str:
    """The URI of a path in a folder, which keeps the client's spelling. `path` may start with "../"."""
    while path.startswith("../"):
        folder_uri, path = parent_uri(folder_uri, 1), path[3:]
    return f"{folder_uri}/{quote(path, errors='surrogateescape')}"
