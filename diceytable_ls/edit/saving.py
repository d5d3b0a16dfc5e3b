"""Writing a planned change to the disk, for a command. In an editor, the editor makes the edits."""

from collections.abc import Callable, Collection, Mapping

from diceytable_ls.files.snapshot import Source
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import replace_files, replacements_for
from diceytable_ls.mod.mod import Mod


def save(
    host: Host,
    after: Mod,
    paths: Collection[str],
    moves: Mapping[str, str] = {},
    last_step: Callable[[], None] | None = None,
) -> None:
    """Saves these files as `after` has them, and then makes the moves: all of it or none. Raises WriteError."""
    new_files = {path: after.text(path).encode() for path in paths if path in after.tree.added}
    replace_files(host, after.snapshot, _sources(after, paths), new_files=new_files, moves=moves, last_step=last_step)


def save_sources(host: Host, mod: Mod, sources: Mapping[str, Source]) -> None:
    """Replaces the saved files at these paths, whatever an editor shows. Raises WriteError."""
    replace_files(host, mod.snapshot, {mod.tree.on_disk(path): source for path, source in sources.items()})


def require_savable(host: Host, after: Mod, paths: Collection[str]) -> None:
    """Raises WriteError where `save` is sure to fail, and writes nothing."""
    replacements_for(host.files, after.snapshot, _sources(after, paths))


def _sources(after: Mod, paths: Collection[str]) -> dict[str, Source]:
    """The new text of the files that exist already, by their paths on disk."""
    sources = {after.tree.on_disk(path): after.source(path) for path in paths if path not in after.tree.added}
    return {path: source for path, source in sources.items() if isinstance(source, Source)}
