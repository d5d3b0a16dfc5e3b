"""What hand edits mean for the next publish, in which GitHub merges the branch `wip` into them."""

from contextlib import suppress
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from diceytable_ls.files.snapshot import Source, object_id_of
from diceytable_ls.game.download import as_git_stores
from diceytable_ls.git.trial_merge import FileSet, conflicting_paths, is_text_by_name
from diceytable_ls.git.wip import WipBranch
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS, USUAL_ENTRY
from diceytable_ls.schemas.kinds import is_sidecar


class PublishRisk(NamedTuple):
    """The files that stand in the way of a publish, now or later."""

    wip: WipBranch
    # Git cannot merge these.
    conflicts: list[str]
    # The platform's editor writes these, and they differ from what it last published.
    edited: list[str]
    # Any other file of the last publish that has been deleted or renamed. No merge brings it back.
    gone: list[str]

    @property
    def to_put_back(self) -> list[str]:
        """All of them, the conflicts first. They name each other, so they go back together."""
        return list(dict.fromkeys([*self.conflicts, *self.edited, *self.gone]))


def publish_risk(mod: Mod) -> PublishRisk | None:
    """The risk as the mod stands, unsaved text included. None if there is none, or if `wip` does not publish it."""
    wip = mod.tree.walk.git.wip
    if wip is None:
        return None
    published, draft = FileSet.stored(wip.published, wip.read), FileSet.stored(wip.draft, wip.read)
    own = _own_version(mod, wip)
    edited = [
        path
        for path in sorted(published.paths)
        if _is_written_by_editor(mod, path) and (path not in own.paths or own.object_id(path) != wip.published[path])
    ]
    conflicts = conflicting_paths(published, own, draft)
    gone = sorted(published.paths - own.paths - {*conflicts, *edited})
    conflicts, edited, gone = (list(filterfalse(mod.settings.ignores, paths)) for paths in (conflicts, edited, gone))
    return PublishRisk(wip, conflicts, edited, gone) if conflicts or edited else None


def _is_written_by_editor(mod: Mod, path: str) -> bool:
    """Whether the platform's editor rewrites the file as an author works. A picture it only stores."""
    is_setup = path in (mod.declarations.setup_path, USUAL_ENTRY["setup"])
    return path in MANIFESTS or is_setup or (is_sidecar(path) and not mod.tree.is_in_nested_mod(path))


def _own_version(mod: Mod, wip: WipBranch) -> FileSet:
    """The mod as it would be committed once every open file is saved and every new one is added."""
    tree = mod.tree
    unseen = {path for path in wip.own.keys() - tree.files if tree.is_out_of_sight(path) or path in tree.folders}
    # For these, git stores something else than what reading them gives.
    opaque = (unseen | tree.links | tree.in_lfs) & wip.own.keys()

    def read(path: str) -> bytes:
        if path in opaque:
            return wip.read(wip.own[path])
        if isinstance(source := mod.source(path), Source):
            with suppress(UnicodeEncodeError):
                return as_git_stores(mod, path, source.encoding.encode(source.text))
        raise OSError("its bytes cannot be had")

    @cache
    def object_id(path: str) -> str:
        known = wip.own.get(path, "")
        if path in opaque:
            return known
        saved = (mod.saved.object_id(path) or known) if wip.is_checked_out else known
        # Only now is the text needed: git may yet change its line ends.
        if is_text_by_name(path) and (saved != known or mod.is_overlaid(path)):
            with suppress(OSError):
                return object_id_of(read(path))
        return saved

    return FileSet((tree.files - tree.left_out) | unseen, object_id, read)
