"""Finding mods: the one that holds a file, and all below a folder."""

import re
from collections import deque
from collections.abc import Container

from diceytable_ls.files.locations import folders_upward, join
from diceytable_ls.files.snapshot import Snapshot
from diceytable_ls.files.system import FileSystem, Host, Status
from diceytable_ls.git.repository import IGNORE_FILE
from diceytable_ls.git.view import GitView
from diceytable_ls.mod.walk import is_walked
from diceytable_ls.schemas.conventions import MANIFEST, MANIFESTS, folder_of
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import slip_of

# An editor may have a whole home folder open.
_NEAR_LEVELS, _NEAR_FOLDERS = 3, 1000
# What Notepad, a browser's download or a copy makes of the manifest's name, and the name with a part left out.
_ALMOST_MANIFEST = re.compile(r"(?:dicey|game)[-_. ]?table[-_. ](?:mod(?![a-z])|json\Z)", re.IGNORECASE)


def status_of(files: FileSystem, location: str) -> Status | None:
    try:
        return files.status(location)
    except OSError:
        return None


def root_above(files: FileSystem, folder: str, unsaved: Container[str] = ()) -> str | None:
    """The nearest folder, from this one upward, with a manifest that is saved or among the `unsaved` locations."""
    for candidate in folders_upward(folder):
        manifests = (join(candidate, name) for name in MANIFESTS)
        if any(manifest in unsaved or status_of(files, manifest) for manifest in manifests):
            return candidate
    return None


def roots_below(host: Host, folder: str, *, only_near: bool = False) -> list[str]:
    """The mods at and below a folder. One further down that git ignores is a stale copy, and is passed over.

    With `only_near`, the search ends after a few levels and many folders, and does not go on inside a mod.
    """
    snapshot = Snapshot(host, folder)
    manifests: dict[str, str] = {}
    ignore_files, repositories = [], [""]
    waiting = deque([""])
    listed = 0
    while waiting and not (only_near and listed >= _NEAR_FOLDERS):
        prefix = waiting.popleft()
        listing = snapshot.listing(prefix.removesuffix("/"))
        listed += 1
        if listing is None:
            continue
        for name in reversed(MANIFESTS):
            if name in listing.files or name in listing.links:
                manifests[prefix] = prefix + name
        if ".git" in listing.folders or ".git" in listing.files:
            repositories.append(prefix)
        if IGNORE_FILE in listing.files:
            ignore_files.append(prefix + IGNORE_FILE)
        if not (only_near and (prefix in manifests or prefix.count("/") >= _NEAR_LEVELS)):
            waiting += (f"{prefix}{name}/" for name in sorted(listing.folders) if is_walked(name))

    # Neither the folder that was named nor a repository of its own is anyone's stale copy.
    further_down = [manifest for prefix, manifest in manifests.items() if prefix not in repositories]
    ignored = GitView(host, snapshot, [*further_down, *ignore_files]).ignored if further_down else frozenset()
    kept = set(manifests.values()) - ignored
    return [join(folder, path) for path in sorted(map(folder_of, kept), key=lambda path: path.split("/"))]


def advice_on_misnamed_manifest(host: Host, folder: str) -> str | None:
    """For a folder with no mod: a sentence about a file in or just below it whose name is almost the manifest's."""
    snapshot = Snapshot(host, folder)
    top = snapshot.listing("")
    for prefix in ("", *(f"{name}/" for name in sorted(top.folders if top else ()) if is_walked(name))):
        listing = snapshot.listing(prefix.removesuffix("/"))
        for name in sorted(listing.files if listing else ()):
            if name not in MANIFESTS and (_ALMOST_MANIFEST.match(name) or slip_of(name, MANIFESTS)):
                hidden = " Windows may hide the end of its name." if name.startswith(MANIFEST + ".") else ""
                return f"If {quote(prefix + name)} is the manifest, rename it to exactly {MANIFEST}.{hidden}"
    return None
