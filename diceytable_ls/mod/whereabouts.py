"""Which file a dead path surely means, and which model a lone sidecar surely belongs to.

Authors take the fix that follows from an answer here unread. So each answer rests on evidence, and is the only one
that fits it.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.originals import ORIGINALS, THUMBNAILS
from diceytable_ls.mod.saved import SavedFiles
from diceytable_ls.schemas.conventions import (
    FITTING_EXTENSIONS,
    META,
    extension_of,
    fold,
    folder_of,
    is_bookkeeping,
    meta_of,
    name_of,
    stem_of,
)
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.spelling import is_sure_slip

# Each dead path is compared with every file. More than this many mean a moved folder, which `lost_files` finds.
_MOST_PATHS = 50
# What people add to the name of a file's next version, as in pawn-v2, pawn_final and pawn (1).
_VERSION = re.compile(r"[-_ ]+(?:v[0-9]+|\([0-9]+\)|new|old|final|copy|fixed|renamed)(?=\.)", re.IGNORECASE)

# Tells whether the file at the second path is the one that the first path means.
_Evidence = Callable[[str, str], bool]


class Past(NamedTuple):
    """What the mod was when it was first checked. In an editor, that is before the author's latest moves."""

    files: frozenset[str]
    in_use: frozenset[str]
    declared: frozenset[str]
    # It remembers the size of each file that the rules looked at.
    saved: SavedFiles


class _Traces(NamedTuple):
    """Four sets of paths at which there once was a file."""

    committed: Container[str]
    at_first_check: Container[str]
    with_thumbnail: Container[str]
    # The credits, and the other places where the manifest only records a path.
    in_records: Container[str]


@dataclass(frozen=True)
class Whereabouts:
    """Searches a mod for files that were parted from their paths or their sidecars."""

    declarations: Declarations
    saved: SavedFiles
    # The paths that players load, and those that the manifest needs beside its assets.
    in_use: frozenset[str]
    # The new path of each file that was renamed since git's last commit, by its old path.
    renames: Mapping[str, str]
    past: Past | None

    def files_meant_by(self, dead_paths: Set[str], taken: Set[str]) -> dict[str, str]:
        """The file for each dead path that surely has one. Those in `taken` are known to be another path's."""
        files = self.declarations.tree.own_files - self.declarations.tree.left_out - taken
        # `may_have_become` would refuse these one by one, at each key that is typed in assets[].
        if self.declarations.declared.issuperset(dead_paths):
            files -= self.declarations.declared

        def is_mistyped(old: str, new: str) -> bool:
            # If wood.png really was there, then wool.png, which is in use, is its sibling and not its new name.
            return _is_slip(old, new) and (self._is_free(new) or not self._has_existed(old))

        def if_free(evidence: _Evidence) -> _Evidence:
            return lambda old, new: evidence(old, new) and self._is_free(new)

        kinds = [is_mistyped, *map(if_free, (_has_same_name, _is_next_version, self._took_its_place))]
        return _pairs(sorted(dead_paths), files, kinds, self.may_have_become)

    def models_of_orphans(self) -> dict[str, str]:
        """The model without a sidecar that each orphaned .meta.json surely belongs to."""
        files, declared = self.declarations.tree.files, self.declarations.declared
        known = files | declared
        bare = [path for path in declared & files if (meta := meta_of(path)) and meta not in known]

        def by_its_model(evidence: _Evidence) -> _Evidence:
            return lambda sidecar, model: evidence(model_beside(sidecar, like=model), model)

        def may_belong(sidecar: str, model: str) -> bool:
            old = model_beside(sidecar, like=model)
            return self.is_known_parted(sidecar, model) or not (_is_copy_of(old, model) or self._coexisted(old, model))

        by_name = map(by_its_model, (_is_slip, _has_same_name, _is_next_version))
        return _pairs(sorted(self.declarations.orphans), bare, [self.is_known_parted, *by_name], may_belong)

    def is_known_parted(self, sidecar: str, model: str) -> bool:
        """Whether git, or the mod's past, shows that one of the two was renamed without the other."""
        old_model, own_sidecar = model_beside(sidecar, like=model), stem_of(model) + META
        if model == self.renames.get(old_model) or sidecar == self.renames.get(own_sidecar):
            return True
        if fold(sidecar) == fold(own_sidecar):
            return True
        past = self.past
        if not past:
            return False
        model_left = sidecar in past.files and self._came_for(old_model, model) and old_model in past.files
        return model_left or ({model, own_sidecar} <= past.files and sidecar not in past.files)

    def may_have_become(self, old: str, new: str) -> bool:
        """Whether the file at `new` can be the lost one at all. Its original or its thumbnail cannot."""
        declared = self.declarations.declared
        is_set_aside = new in self.declarations.excluded and new not in self.declarations.tree.media_files
        if (old in declared and new in declared) or is_set_aside:
            return False
        return not _is_copy_of(old, new) and not self._coexisted(old, new)

    def _has_existed(self, path: str) -> bool:
        """Whether anything shows that there once was such a file, so that its path is more than a slip."""
        return any(path in paths for paths in self._traces) or meta_of(path) in self.declarations.tree.files

    def _coexisted(self, one: str, other: str) -> bool:
        """Whether both files were there at one time, so that neither is the other renamed."""
        sidecars = {meta_of(one), meta_of(other)}
        have_own_sidecars = len(sidecars) == 2 and sidecars <= self.declarations.tree.files
        return have_own_sidecars or any(one in paths and other in paths for paths in self._traces)

    def _took_its_place(self, old: str, new: str) -> bool:
        """Whether the file is of the same kind and in the same folder, and is not a spare that merely lay there."""
        tree = self.declarations.tree
        came_with_its_sidecar = meta_of(old) in self.declarations.absent and meta_of(new) in tree.files
        return _place_and_kind(old) == _place_and_kind(new) and (
            came_with_its_sidecar or new in tree.lone_metas or self._came_for(old, new) or self._was_undone(old, new)
        )

    def _was_undone(self, old: str, new: str) -> bool:
        """Whether an Undo gave the file its known name `new` back, and left its paths at the short-lived `old`."""
        past, traces = self.past, self._traces
        if old in traces.committed or old in traces.with_thumbnail:
            return False
        if past and old not in past.in_use and old not in past.declared:
            has_lost_its_entry = new in past.declared and new not in self.declarations.declared
            if has_lost_its_entry or new in past.in_use:
                return True
        return meta_of(old) in self.declarations.tree.files and (
            new in traces.committed or new in traces.with_thumbnail
        )

    def _came_for(self, old: str, new: str) -> bool:
        """Whether the file has turned up since the mod was first checked, and may hold what the lost one did."""
        # A committed file that was merely renamed is known by its content.
        if not self.past or new in self.past.files or old in self._traces.committed:
            return False
        if old not in self.declarations.required and not self._has_existed(old):
            return False
        before, now = self.past.saved.content(old), self.saved.content(new)
        return before is None or now is None or before.size == now.size

    def _is_free(self, path: str) -> bool:
        """Whether the file lacks its use or its entry, as one does that has lost its path."""
        return path not in self.in_use or path not in self.declarations.required

    @cached_property
    def _traces(self) -> _Traces:
        tree = self.declarations.tree
        thumbnails = (path for path in tree.undeclarable_files if path.startswith(THUMBNAILS))
        return _Traces(
            committed=(tree.repository and tree.repository.committed) or (),
            at_first_check=self.past.files if self.past else (),
            with_thumbnail={stem_of(path.removeprefix(THUMBNAILS)) for path in thumbnails},
            in_records=self.declarations.manifest.targets(Role.RECORD),
        )


def model_beside(sidecar: str, *, like: str) -> str:
    """The path of the model that a sidecar is named after, if that has the same format as the model `like`."""
    return stem_of(stem_of(sidecar)) + like.removeprefix(stem_of(like))


def _pairs(olds: list[str], news: Collection[str], kinds: list[_Evidence], is_possible: _Evidence) -> dict[str, str]:
    """Pairs old paths with new ones by each kind of evidence in turn. A path that two could match gets neither."""
    pairs: dict[str, str] = {}
    open_olds, taken = olds[:_MOST_PATHS], set[str]()
    for is_evident in kinds:
        matches = [
            (old, new)
            for old in open_olds
            for new in news
            if new not in taken and is_evident(old, new) and is_possible(old, new)
        ]
        counts = Counter(path for match in matches for path in match)
        pairs |= {old: new for old, new in matches if counts[old] == counts[new] == 1}
        open_olds = [old for old in open_olds if old not in counts]
        taken.update(counts)
    return pairs


def _is_slip(old: str, new: str) -> bool:
    """Whether the path is mistyped, lacks its folder, or has no extension or that of a like format."""
    return is_sure_slip(old, new) or new.endswith("/" + old) or _differs_in_extension(old, new)


def _differs_in_extension(old: str, new: str) -> bool:
    if not new.startswith(stem_of(old)):
        return False
    is_like_format = any({extension_of(old), extension_of(new)} <= kind for kind in FITTING_EXTENSIONS.values())
    return stem_of(new) == old or (stem_of(new) == stem_of(old) and is_like_format)


def _is_copy_of(old: str, new: str) -> bool:
    """Whether `new` lies where the platform's editor keeps its own copies, and `old` did not."""
    return (is_bookkeeping(new) or new.startswith(ORIGINALS)) and folder_of(new) != folder_of(old)


def _has_same_name(old: str, new: str) -> bool:
    return name_of(old) == name_of(new)


def _is_next_version(old: str, new: str) -> bool:
    """Whether one path is the other with a mark such as -v2 before a dot."""
    shorter, longer = sorted((old, new), key=len)
    return any(longer[: mark.start()] + longer[mark.end() :] == shorter for mark in _VERSION.finditer(longer))


def _place_and_kind(path: str) -> tuple[str, str]:
    """The folder and the extension. That of a sidecar has two parts."""
    extension = extension_of(path)
    return folder_of(path), extension_of(stem_of(path)) + ".json" if extension == "json" else extension
