"""Symbolic links. Where a clone has none, as is usual on Windows, git writes each as a plain file with its target."""

from diceytable_ls.files.locations import absolute, below, parent
from diceytable_ls.files.snapshot import Source
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.mod import Mod


def is_link_in_git_only(mod: Mod, path: str) -> bool:
    """Whatever is saved in such a file, git commits it as the link's new target."""
    status = status_of(mod.snapshot.host.files, mod.location(path)) if path in mod.tree.links else None
    return status is not None and not status.is_link


def target_of(mod: Mod, link: str) -> str | None:
    """The path that a link leads to. None if that is outside the mod."""
    files = mod.snapshot.host.files
    location = files.real_location(mod.location(link))
    if is_link_in_git_only(mod, link):
        source = mod.snapshot.source(mod.tree.on_disk(link))
        if not isinstance(source, Source):
            return None
        location = absolute(source.text, parent(location), windows=files.is_windows)
    target = below(location, files.real_location(mod.root), windows=files.is_windows)
    return mod.tree.from_disk(target) if target else None
