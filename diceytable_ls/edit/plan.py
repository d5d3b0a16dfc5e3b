"""The planner. Every change to a mod passes through it, and it makes the change in memory before anyone can."""

from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.edit.guard import Guard, objection_to
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, Source
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.obstacles import obstacle_to_editing
from diceytable_ls.schemas.conventions import MANIFESTS, extension_of, fault_on_windows, fold, folders_above
from diceytable_ls.schemas.paths import Role, read_path
from diceytable_ls.syntax.document import Document
from diceytable_ls.text.edits import Changes, apply_edits, difference
from diceytable_ls.text.encoding import UTF8, Encoding
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import quote


class PlanError(Exception):
    """Says why a change is refused."""


class DamageError(PlanError):
    """The files may be changed, but this change would leave the mod worse than it is."""


class Plan(NamedTuple):
    """A change that has been made in memory, and in which every file still parses."""

    # The mod as it would be.
    after: Mod
    # A file that links give several names stands here under one of them.
    changes: Changes
    # The new text of each edited file, under all of its names.
    texts: Mapping[str, str] = {}
    # Files to save again as plain UTF-8, which no text edit can do.
    recodes: frozenset[str] = frozenset()
    # New files, each with its text.
    creates: Mapping[str, str] = {}
    # The new spelling of each path that it rewrites, by the old one.
    respells: Mapping[str, str] = {}
    # Files to rename once the edits are made, spelt as on disk. Only an editor does that.
    moves: Mapping[str, str] = {}

    @property
    def paths(self) -> list[str]:
        """The files to write."""
        return list(dict.fromkeys([*self.changes, *sorted(self.recodes), *self.creates]))

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.recodes or self.creates or self.moves)


class Planner:
    """Plans changes to one mod. `plan` makes one in memory, and `approved` refuses it if it adds an error."""

    def __init__(
        self,
        mod: Mod,
        open_paths: Container[str] | None = None,
        *,
        only_path: str | None = None,
        resolves_conflicts: bool = False,
    ) -> None:
        """Where an editor is to make the edits, `open_paths` are the files that it has open.

        With `only_path`, no other file may change. Only a change that `resolves_conflicts` may touch a file with
        merge-conflict markers.
        """
        self.mod, self.open_paths = mod, open_paths
        self._only_path, self._resolves_conflicts = only_path, resolves_conflicts
        self.guard = Guard(mod)

    def obstacle(self, path: str, *, only_recoding: bool = False) -> str | None:
        """Why the file may not be changed, as a clause that follows its name."""
        if self._only_path not in (None, path):
            return "is not the file that is being saved"
        return obstacle_to_editing(
            self.mod, path, self.open_paths, only_recoding=only_recoding, resolves_conflicts=self._resolves_conflicts
        )

    def plan(
        self,
        changes: Changes,
        *,
        recodes: Iterable[str] = (),
        creates: Mapping[str, str] = {},
        respells: Mapping[str, str] = {},
        moves: Mapping[str, str] = {},
    ) -> Plan:
        """The plan for these edits. Raises PlanError if a file may not be changed, or would no longer parse."""
        changes, recodes = {path: edits for path, edits in changes.items() if edits}, frozenset(recodes)
        for path in (*changes, *recodes):
            if obstacle := self.obstacle(path, only_recoding=path in recodes):
                raise PlanError(f"{quote(path)} {obstacle}.")
        for path in moves:
            if self.mod.settings.ignores(path):
                raise PlanError(f"{quote(path)} is ignored in your settings.")
        for path, text in creates.items():
            self._require_free(path)
            if extension_of(path) == "json":
                require_sound_json(quote(path), Document(text), UTF8)
        changes, recodes = changes | self._legacy_changes(changes), recodes | self._legacy_recodes(recodes)
        changes = self._once_for_each_real_file(changes)
        texts = self._under_all_names(
            {path: apply_edits(self.mod.text(path), edits) for path, edits in changes.items()}
        )
        after = self.mod.edited({**texts, **creates}, recodes)
        for path in texts:
            self._require_still_parses(path, after)
        for path in changes:
            self._require_encodable(path, after)
        return Plan(after.with_moves(moves) if moves else after, changes, texts, recodes, creates, respells, moves)

    def caused(self, plan: Plan) -> list[Finding]:
        """The errors and warnings that the plan causes. They are findings of `plan.after`."""
        return self.guard.caused(plan.after, lambda path: plan.respells.get(path, path))

    def approved(self, plan: Plan) -> Plan:
        """The same plan. Raises DamageError if it adds an error."""
        if objection := objection_to(plan.after, self.caused(plan)):
            raise DamageError(objection)
        return plan

    def _require_free(self, path: str) -> None:
        tree = self.mod.tree
        is_folder = fold(path) in map(fold, tree.folders)
        if tree.twins(path) or is_folder or not tree.files.isdisjoint(folders_above(path)):
            raise PlanError(f"{quote(path)} cannot be made: its name is taken.")
        written = read_path(path, Role.DECLARATION)
        if not written or written.flaw or tree.is_out_of_sight(path) or tree.is_in_nested_mod(path):
            raise PlanError(f"{quote(path)} cannot be made: it is outside the mod.")
        if fault := fault_on_windows(path):
            raise PlanError(f"{quote(path)} cannot be made: {fault}.")

    def _legacy_changes(self, changes: Changes) -> Changes:
        """The edits that keep the legacy manifest a copy of the manifest, if it was one. It keeps its line ends."""
        legacy, manifest = self.mod.legacy_manifest, self.mod.manifest
        edits = changes.get(manifest.path)
        if not legacy or not edits or legacy.path in changes or self.obstacle(legacy.path):
            return {}
        if legacy.text == manifest.text:
            return {legacy.path: edits}

        def with_its_line_ends(text: str) -> str:
            return text.replace("\r\n", "\n").replace("\n", line_break_of(legacy.text))

        if legacy.text != with_its_line_ends(manifest.text):
            return {}
        return {legacy.path: difference(legacy.text, with_its_line_ends(apply_edits(manifest.text, edits)))}

    def _legacy_recodes(self, recodes: frozenset[str]) -> set[str]:
        """The legacy manifest, if it is a copy of a manifest that is converted to UTF-8."""
        legacy, manifest = self.mod.legacy_manifest, self.mod.manifest
        if not legacy or manifest.path not in recodes or self.obstacle(legacy.path, only_recoding=True):
            return set()
        return {legacy.path} if (legacy.text, legacy.encoding) == (manifest.text, manifest.encoding) else set()

    @cached_property
    def _link_targets(self) -> dict[str, str]:
        """For each link to a text file of the mod, the path of that file."""
        mod, saved = self.mod, self.mod.saved
        links = (one for one in mod.tree.links if extension_of(one) in ("json", "js"))
        targets = {one: to for one in links if not saved.is_link_in_git_only(one) and (to := saved.link_target(one))}
        # An editor takes two hard links for one file. The command line replaces each, and so has to write both.
        if mod.legacy_manifest and self.open_paths is not None and saved.are_hard_links(*MANIFESTS):
            targets[mod.legacy_manifest.path] = mod.manifest.path
        return targets

    def _once_for_each_real_file(self, changes: Changes) -> Changes:
        """The edits of a linked file under only one of its names, since an editor would make them twice.

        That is a name that the editor has open, or else the real one.
        """
        best_last = sorted(changes, key=lambda path: (path in (self.open_paths or ()), path not in self._link_targets))
        chosen = set({self._link_targets.get(path, path): path for path in best_last}.values())
        return {path: edits for path, edits in changes.items() if path in chosen}

    def _under_all_names(self, texts: Mapping[str, str]) -> dict[str, str]:
        """The same texts, each also under every link to its file."""
        by_target = {self._link_targets.get(path, path): text for path, text in texts.items()}
        by_link = {link: by_target[target] for link, target in self._link_targets.items() if target in by_target}
        return by_target | by_link

    def _require_still_parses(self, path: str, after: Mod) -> None:
        """Raises DamageError if the file parsed before the change, and does not afterwards."""
        mod = self.mod
        if mod.script and after.script and mod.script.path == path:
            if after.script.script.fault and not mod.script.script.fault:
                raise DamageError(f"{quote(path)} would no longer be valid JavaScript.")
        elif _document_of(mod, path).is_valid:
            source = after.source(path)
            if not isinstance(source, Source):
                raise _too_large(quote(path))
            require_sound_json(quote(path), _document_of(after, path), source.encoding)

    def _require_encodable(self, path: str, after: Mod) -> None:
        """Raises PlanError if a Windows-1252 file cannot hold its new text. For an open file, the editor sees to it."""
        source = after.source(path)
        try:
            if isinstance(source, Source) and source.encoding.codec == "cp1252" and path not in (self.open_paths or ()):
                source.encoding.encode(source.text)
        except UnicodeEncodeError:
            raise PlanError(f"{quote(path)} has to be converted to UTF-8 first.") from None


def _document_of(mod: Mod, path: str) -> Document:
    file = mod.json_file(path)
    return file.document if file else Document(mod.text(path))


def require_sound_json(label: str, document: Document, encoding: Encoding) -> None:
    """Raises DamageError for a text that we would refuse to read again. `label` names the file in the message."""
    if len(encoding.bom) + len(document.text.encode(encoding.codec, "replace")) > MAX_TEXT_BYTES:
        raise _too_large(label)
    if not document.is_valid:
        raise DamageError(f"{label} would not be valid JSON.")


def _too_large(label: str) -> DamageError:
    return DamageError(f"{label} would grow past {MAX_TEXT_BYTES // 2**20} MiB, which is more than we read.")
