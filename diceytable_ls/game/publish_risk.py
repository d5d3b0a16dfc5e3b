"""What hand edits mean for the next publish, in which GitHub merges the branch `wip` into them."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from diceytable_ls.files.snapshot import Source, object_id_of
from diceytable_ls.game.download import as_git_stores
from diceytable_ls.git.line_conflicts import is_binary, lines_conflict
from diceytable_ls.git.wip import WipBranch
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS, USUAL_ENTRY
from diceytable_ls.schemas.kinds import is_sidecar
from diceytable_ls.text.wording import listed

_MOST_NAMES = 4


class OwnFiles:
    """The mod as it would be committed once every open file is saved and every new one is added."""

    def __init__(self, mod: Mod, wip: WipBranch, moved_away: Collection[str]) -> None:
        self.mod, self.wip, tree = mod, wip, mod.tree
        # Git holds these, and our walk does not list them: they lie in a hidden folder, say, or are submodules.
        unseen = {path for path in wip.own.keys() - tree.files if tree.is_out_of_sight(path) or path in tree.folders}
        self.paths = ((tree.files - tree.left_out) | unseen).difference(moved_away)
        # For these, git stores something else than what reading them gives.
        self._only_in_git = (unseen | tree.links | tree.in_lfs) & wip.own.keys()

    def is_changed(self, path: str) -> bool:
        """Whether the file was edited, added or removed by hand, and so differs from the platform editor's version."""
        return self.object_id(path) != self.wip.base.get(path)

    def object_id(self, path: str) -> str | None:
        """The hash that git would give the file. None if there is no such file."""
        if path not in self.paths:
            return None
        mod, in_git = self.mod, self.wip.own.get(path, "")
        if path in self._only_in_git:
            return in_git
        saved = (mod.saved.object_id(path) or in_git) if self.wip.is_checked_out else in_git
        with suppress(OSError):
            # A saved text that differs from git's may do so only in line ends that git will change back.
            if mod.is_overlaid(path) or (saved != in_git and not self.is_binary(path)):
                return object_id_of(self.read(path))
        return saved

    def is_binary(self, path: str) -> bool:
        """Whether its first bytes show that the file is no text, which spares reading it all. Raises OSError."""
        content = None if self.mod.is_overlaid(path) else self.mod.saved.content(path)
        if content and content.head is None:
            raise OSError("its first bytes cannot be had")
        return bool(content and content.head and is_binary(content.head))

    def read(self, path: str) -> bytes:
        """The bytes that git would store for a text file. Raises OSError."""
        if path in self._only_in_git:
            return self.wip.read(self.wip.own[path], None)
        if isinstance(source := self.mod.source(path), Source):
            with suppress(UnicodeEncodeError):
                return as_git_stores(self.mod, path, source.encoding.encode(source.text))
        raise OSError("its bytes cannot be had")


class PublishRisk(NamedTuple):
    """The files that stand in the way of a publish, now or later."""

    own: OwnFiles
    # Git cannot merge these.
    conflicts: list[str]
    # Both sides changed these too, but one side moved or deleted them, or their lines could not be compared.
    likely_conflicts: list[str]
    # The platform's editor writes these, and they differ from its version.
    edited: list[str]

    @property
    def blocking(self) -> list[str]:
        """The files that block the next publish, or may."""
        return self.conflicts + self.likely_conflicts


def publish_risk(mod: Mod, moved_away: Collection[str] = ()) -> PublishRisk | None:
    """The risk as the mod stands, with its unsaved text and without the files that are `moved_away`. None if none."""
    wip = mod.tree.walk.git.wip
    if not isinstance(wip, WipBranch):
        return None
    own, ignores = OwnFiles(mod, wip, moved_away), mod.settings.ignores
    drafted = sorted({path for path, _ in wip.base.items() ^ wip.draft.items() if not ignores(path)})
    verdicts = {path: _is_conflict(own, path) for path in drafted}
    conflicts = [path for path in drafted if verdicts[path]]
    likely_conflicts = [path for path in drafted if verdicts[path] is None]
    watched = (path for path in wip.base if _is_written_by_editor(mod, path) and not ignores(path))
    edited = sorted(filter(own.is_changed, watched)) if wip.has_been_merged else []
    return PublishRisk(own, conflicts, likely_conflicts, edited) if conflicts or likely_conflicts or edited else None


def _is_conflict(own: OwnFiles, path: str) -> bool | None:
    """Whether git stops at a file that the draft has changed. None if we cannot tell."""
    wip = own.wip
    base, ours, theirs = wip.base.get(path), own.object_id(path), wip.draft.get(path)
    if ours in (base, theirs):
        return False
    # Git can merge an edit into a moved file if it looks for renames. Whether GitHub does is not known.
    if ours is None or theirs is None:
        return None
    try:
        if own.is_binary(path):
            return True
        return lines_conflict(wip.read(base, None) if base else b"", own.read(path), wip.read(theirs, None))
    except OSError:
        return None


def _is_written_by_editor(mod: Mod, path: str) -> bool:
    """Whether the platform's editor rewrites the file as an author works. A picture it only stores."""
    is_setup = path in (mod.declarations.setup_path, USUAL_ENTRY["setup"])
    return path in MANIFESTS or is_setup or (is_sidecar(path) and not mod.tree.is_in_nested_mod(path))


def danger_to_publish(after: Mod, edited_paths: Collection[str], moved_away: Collection[str] = ()) -> str | None:
    """What to tell an author whose change endangers the publish. None if it does not.

    `after` is the mod with the change's new texts. `moved_away` are the old paths of the files that it moves.
    """
    risk = None if after.settings.levels.get("publish-conflict") == "off" else publish_risk(after, moved_away)
    if risk is None:
        return None
    drafted_too = "the platform's editor has changed {} too"
    for paths, harm, reason in (
        (risk.conflicts, "blocks your next publish", drafted_too + ", and git cannot merge both"),
        (risk.likely_conflicts, "may block your next publish", drafted_too),
        (risk.edited, "may block a later publish", "git stops if the platform's editor changes the same lines of {}"),
    ):
        if touched := [path for path in paths if path in edited_paths or path in moved_away]:
            return (
                f"This change {harm}: {reason.format(listed(touched, 'and', _MOST_NAMES))}. That editor never gets a"
                " change that you make elsewhere, so if you publish from it, make the change there instead."
            )
    return None
