"""The planner. Every fix, move and change of layout passes through it, and it looks at the result before anyone can."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES
from diceytable_ls.mod.declarations import CHECKED_ROLES
from diceytable_ls.mod.discovery import status_of
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.links import is_link_in_git_only, target_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.obstacles import obstacle_to_editing
from diceytable_ls.schemas.conventions import extension_of, fault_on_windows, folders_above
from diceytable_ls.schemas.paths import Role, read_path
from diceytable_ls.syntax.document import Document
from diceytable_ls.text.edits import Changes, Edit, apply_edits, difference, without_overlaps
from diceytable_ls.text.encoding import UTF8, Encoding
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import quote


class PlanError(Exception):
    """Says why a change is refused."""


class DamageError(PlanError):
    """The files may be changed, but this change would leave the mod worse than it is."""


class Plan(NamedTuple):
    """A change that has been checked."""

    # A file that links give several names stands here under one of them.
    changes: Changes
    # The new text of each edited file, under all of its names.
    texts: Mapping[str, str] = {}
    # Files to save again as plain UTF-8, which no text edit can do.
    recodes: frozenset[str] = frozenset()
    # New files, each with its text.
    creates: Mapping[str, str] = {}

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.recodes or self.creates)


class Planner:
    def __init__(self, mod: Mod, open_paths: Container[str] | None = None) -> None:
        """Where an editor is to make the edits, `open_paths` are the files that it has open."""
        self.mod, self.open_paths = mod, open_paths

    def obstacle(self, path: str, *, only_recoding: bool = False) -> str | None:
        """Why the file may not be changed, as a clause that follows its name."""
        return obstacle_to_editing(self.mod, path, self.open_paths, only_recoding=only_recoding)

    def plan(
        self,
        changes: Changes,
        *,
        recodes: Iterable[str] = (),
        creates: Mapping[str, str] = {},
        destinations: Destinations | None = None,
        keeps_legacy_copy: bool = True,
    ) -> Plan:
        """Raises PlanError. `destinations` are for edits that go with a move."""
        changes, recodes = {path: edits for path, edits in changes.items() if edits}, frozenset(recodes)
        for path in (*changes, *recodes):
            if obstacle := self.obstacle(path, only_recoding=path in recodes):
                raise PlanError(f"{quote(path)} {obstacle}.")
        for path, text in creates.items():
            self._require_free(path)
            if extension_of(path) == "json":
                require_sound_json(quote(path), Document(text), UTF8)
        if keeps_legacy_copy:
            changes, recodes = changes | self._legacy_changes(changes), recodes | self._legacy_recodes(recodes)
        changes = self._once_for_each_real_file(changes)
        texts = {path: apply_edits(self.mod.text(path), edits) for path, edits in changes.items()}
        texts = self._under_all_names(texts)
        self._require_no_damage(texts, creates, destinations)
        return Plan(changes, texts, recodes, creates)

    def _is_open(self, path: str) -> bool:
        return self.open_paths is not None and path in self.open_paths

    def _require_free(self, path: str) -> None:
        tree = self.mod.tree
        if tree.twins(path) or path in tree.folders or not tree.files.isdisjoint(folders_above(path)):
            raise PlanError(f"{quote(path)} cannot be made: its name is taken.")
        written = read_path(path, Role.DECLARATION)
        if not written or written.flaw or tree.is_out_of_sight(path) or tree.is_in_nested_mod(path):
            raise PlanError(f"{quote(path)} cannot be made: it is outside the mod.")
        if fault := fault_on_windows(path):
            raise PlanError(f"{quote(path)} cannot be made: {fault}.")

    def _legacy_changes(self, changes: Changes) -> Changes:
        """Keeps the legacy manifest identical if it was, or identical but for its line ends."""
        legacy, manifest = self.mod.legacy_manifest, self.mod.manifest
        edits = changes.get(manifest.path)
        if not legacy or not edits or self.obstacle(legacy.path):
            return {}
        if legacy.text == manifest.text:
            return {legacy.path: edits}

        def with_its_line_ends(text: str) -> str:
            return text.replace("\r\n", "\n").replace("\n", line_break_of(legacy.text))

        if legacy.text != with_its_line_ends(manifest.text):
            return {}
        return {legacy.path: difference(legacy.text, with_its_line_ends(apply_edits(manifest.text, edits)))}

    def _legacy_recodes(self, recodes: frozenset[str]) -> set[str]:
        legacy, manifest = self.mod.legacy_manifest, self.mod.manifest
        if not legacy or manifest.path not in recodes or self.obstacle(legacy.path, only_recoding=True):
            return set()
        return {legacy.path} if (legacy.text, legacy.encoding) == (manifest.text, manifest.encoding) else set()

    @cached_property
    def _link_targets(self) -> dict[str, str]:
        """For each link to a text file of the mod, the path of that file."""
        mod = self.mod
        links = (link for link in mod.tree.links if extension_of(link) in ("json", "js"))
        targets = {
            link: target for link in links if not is_link_in_git_only(mod, link) and (target := target_of(mod, link))
        }
        # An editor takes two hard links for one file. The command line replaces each, and so has to write both.
        legacy, manifest = mod.legacy_manifest, mod.manifest
        if legacy and self.open_paths is not None and self._are_hard_links(legacy.path, manifest.path):
            targets[legacy.path] = manifest.path
        return targets

    def _are_hard_links(self, path: str, other_path: str) -> bool:
        files = self.mod.snapshot.host.files
        one, other = status_of(files, self.mod.location(path)), status_of(files, self.mod.location(other_path))
        if one is None or other is None or one.is_link or other.is_link:
            return False
        return one.inode != 0 and one.inode == other.inode

    def _once_for_each_real_file(self, changes: Changes) -> Changes:
        """Under two names, an editor would make the edits twice. An open name is preferred, and then the real one."""
        names_by_target: dict[str, list[str]] = {}
        for path in changes:
            names_by_target.setdefault(self._link_targets.get(path, path), []).append(path)
        once: Changes = {}
        for target, names in names_by_target.items():
            chosen = max(names, key=lambda name: (self._is_open(name), name == target))
            edits: list[Edit] = []
            for name in names:
                if self.mod.text(name) == self.mod.text(chosen):
                    edits += changes[name]
            once[chosen] = without_overlaps(edits) if len(names) > 1 else edits
        return once

    def _under_all_names(self, texts: Mapping[str, str]) -> dict[str, str]:
        by_target = {self._link_targets.get(path, path): text for path, text in texts.items()}
        by_link = {link: by_target[target] for link, target in self._link_targets.items() if target in by_target}
        return by_target | by_link

    def _require_no_damage(
        self, texts: Mapping[str, str], creates: Mapping[str, str], destinations: Destinations | None
    ) -> None:
        mod = self.mod
        paths = _PathCheck(mod, creates, destinations)
        for path, text in texts.items():
            file = mod.json_file(path)
            if file and file.document.is_valid:
                after = JsonFile(path, text, file.encoding, file.kind, previous=file)
                require_sound_json(quote(path), after.document, file.encoding)
                paths.compare(file, after)
            elif mod.script and mod.script.path == path:
                if ScriptFile(path, text, UTF8, mod.script).script.fault and not mod.script.script.fault:
                    raise DamageError(f"{quote(path)} would no longer be valid JavaScript.")
            elif not file and Document(mod.text(path)).is_valid:
                require_sound_json(quote(path), Document(text), UTF8)
        # A move can also break a file by leaving it as it is.
        if destinations:
            for file in mod.checked_files:
                if file.path not in texts and file.document.is_valid and not self.obstacle(file.path):
                    paths.compare(file, file)


def require_sound_json(label: str, document: Document, encoding: Encoding) -> None:
    """Nothing is written that we would refuse to read again. `label` names the file in the message."""
    if len(encoding.bom) + len(document.text.encode(encoding.codec, "replace")) > MAX_TEXT_BYTES:
        raise too_large(label)
    if not document.is_valid:
        raise DamageError(f"{label} would not be valid JSON.")


def too_large(label: str) -> DamageError:
    return DamageError(f"{label} would grow past {MAX_TEXT_BYTES // 2**20} MiB, which is more than we read.")


class _PathCheck:
    """Finds a path that leads to a file before a change, and to none after it."""

    def __init__(self, mod: Mod, creates: Mapping[str, str], destinations: Destinations | None) -> None:
        self._files_before, self._destinations = mod.tree.files, destinations
        self._files_after = mod.tree.files.union(creates) if creates else mod.tree.files
        if destinations:
            self._files_after = frozenset(filter(None, map(destinations.new_path, self._files_after)))

    def compare(self, before: JsonFile, after: JsonFile) -> None:
        """Paths are counted and not followed one by one, since an edit may drop, add or sort the items of a list."""
        if before.kind.schema is None:
            return
        sound_before: Counter[str] = Counter()
        dangling_before: Counter[str] = Counter()
        for path, count in _checked_paths(before).items():
            new_path = self._destinations.new_path(path) if self._destinations else path
            # No edit can follow a file out of the mod. Whoever moves it says so.
            if path in self._files_before and new_path:
                sound_before[new_path] += count
            else:
                dangling_before[new_path or path] += count
        paths_after = _checked_paths(after)
        lost = sound_before - paths_after
        gained = paths_after - dangling_before
        dangling = [path for path in gained if path not in self._files_after]
        if lost and dangling:
            raise DamageError(f"{quote(dangling[0])} in {quote(before.path)} would no longer lead to a file.")


def _checked_paths(file: JsonFile) -> Counter[str]:
    return Counter(use.path.target for role in CHECKED_ROLES for use in file.survey.paths(role))
