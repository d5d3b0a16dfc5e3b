"""The rule about paths that players load and that are not in assets[]."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import IndexRule, rule
from diceytable_ls.lint.shared import dead_paths
from diceytable_ls.lint.shared.examples import IMAGE, scene
from diceytable_ls.lint.shared.file_problems import kind_of_file, purpose_at
from diceytable_ls.lint.shared.fixes import and_declaring, declaration, move_to_assets, respelling
from diceytable_ls.lint.shared.following import following
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.originals import THUMBNAILS, files_meant_by
from diceytable_ls.schemas.conventions import is_asset_file, is_clutter
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import did_you_mean, listed

_MOST_CHOICES = 3
_FELT = "textures/felt.webp"
_USES_FELT = {"environment": {"tableSurfaceTextureAssetId": _FELT}}


@rule(
    IndexRule,
    "error",
    scene(_USES_FELT, {_FELT: IMAGE}, assets=[]),
    scene(_USES_FELT, {_FELT: IMAGE}, assets=[_FELT]),
    needs_no_structure=True,
)
def undeclared_asset(index: Index) -> Iterator[Problem]:
    """A picture, a model or another file that the game uses is not declared in the manifest's `assets`.

    Players download only what is declared, so the mod works for its author and not for them. A thumbnail or an original
    that was picked in place of the real picture is one cause. A file that only a script names is a hint. If the file's
    entry is merely mistyped, `missing-file` alone reports that. A `.meta.json` whose model is neither declared nor used
    is never loaded, so the files that it names need no entry.

    Fix: declaring the file, with its `.meta.json`, is safe if it exists, may be declared and is not in
    `excludedAssets`. So is following a rename that git's index records. Quick fixes pick the picture that was made
    from a thumbnail or an original, or exclude a deck that is not on the table.
    """
    declarations = index.declarations
    if not declarations.knows_declarations:
        return
    mistyped = {meant for entry, meant in index.misdeclared.items() if entry in declarations.declared}
    undeclared = index.loaded - declarations.declared - mistyped
    advisor = _Advisor(index)
    verdicts = {path: advisor.verdict(path) for path in sorted(undeclared)}
    for file, use in index.loads_of(undeclared):
        if verdict := verdicts[use.path.target]:
            yield _problem(index, file, use, verdict)
    if spare := declarations.unaccounted_files - undeclared - mistyped:
        yield from _hints(index, spare)


class _Verdict(NamedTuple):
    """What holds for an undeclared path wherever it is used."""

    cause: str
    # Empty if the author can only add the file or choose another.
    advice: str = ""
    fixes: Sequence[Fix] = ()


def _problem(index: Index, file: FileIndex, use: PathUse, verdict: _Verdict) -> Problem:
    path, what, kind = use.path.target, purpose_at(file, use).what, kind_of_file(file, use)
    explanation = f"{verdict.cause} {verdict.advice or f'Add the {kind} to the mod again, or choose another.'}"
    user = None if path in index.tree.files else file
    message, exclusions = dead_paths.not_reaching_players(index, user, what, explanation)
    return Problem(file.path, At(use.pointer), message, [*verdict.fixes, *exclusions], about=path)


class _Advisor:
    """Says what to do about each path that players load and that is not declared."""

    def __init__(self, index: Index) -> None:
        self._index, self._declarations, self._tree = index, index.declarations, index.tree

    def verdict(self, path: str) -> _Verdict | None:
        """The cause and the cure. None if the path only differs in letter case, which `path-case` reports."""
        declarations = self._declarations
        if is_clutter(path) or path in declarations.declared_files or declarations.right_spellings(path):
            return None
        if path.rstrip("/") in self._tree.folders:
            return _Verdict(f"{quote(path)} is a folder.", "Choose one file in it.")
        verdict = self._for_file(path) if path in self._tree.files else self._for_absent_file(path)
        meant = [] if path in self._index.renames else files_meant_by(declarations, path)
        return self._for_stand_in(path, meant, verdict) if meant else verdict

    def _for_stand_in(self, path: str, meant: list[str], otherwise: _Verdict) -> _Verdict:
        """The verdict on a thumbnail or an original that is used in place of one of the `meant` files."""
        what = "only a thumbnail" if path.startswith(THUMBNAILS) else "an original, which is not declared"
        choices, is_evident = meant[:_MOST_CHOICES], len(meant) == 1
        fixes = [and_declaring(self._declarations, respelling(path, one, evident=is_evident), one) for one in choices]
        if path in self._tree.files:
            fixes += otherwise.fixes
        return _Verdict(f"{quote(path)} is {what}.", f"Choose {listed(meant, most=_MOST_CHOICES)} instead.", fixes)

    def _for_file(self, path: str) -> _Verdict:
        declarations = self._declarations
        cause = f"{quote(path)} exists, but is not declared in the manifest's assets."
        if obstacle := declarations.obstacle_to_declaring(path):
            return _Verdict(f"{quote(path)} exists, but cannot be declared.", obstacle)
        if path in declarations.excluded:
            cause = f"{quote(path)} exists, but is excluded from the download (excludedAssets)."
            fix = move_to_assets(declarations, path, evident=True)
            return _Verdict(cause, "Declare it instead, or choose another.", [fix])
        return _Verdict(cause, "Declare it, or choose another.", [declaration(declarations, path, safe=True)])

    def _for_absent_file(self, path: str) -> _Verdict:
        index, declarations, is_unseen = self._index, self._declarations, self._tree.is_out_of_sight(path)
        cause = f"{quote(path)} {'is not declared in the manifest' if is_unseen else 'does not exist'}."
        if (new := index.found_files.get(path)) and not declarations.obstacle_to_declaring(new):
            is_safe = dead_paths.is_staged_rename(index, path, new)
            fixes = following(self._tree, path, new, safe=is_safe)
            if declarations.is_unaccounted(new) and not is_safe:
                fixes = [and_declaring(declarations, fix, new) for fix in fixes]
            return _Verdict(cause, dead_paths.advice_on_found_file(index, path, new), fixes)
        if near := self._suggester.nearest(path):
            return _Verdict(cause, did_you_mean(near), [and_declaring(declarations, respelling(path, near), near)])
        advice = "Declare it, or choose another." if is_unseen else ""
        return _Verdict(cause, declarations.obstacle_to_declaring(path) or advice)

    @cached_property
    def _suggester(self) -> dead_paths.FileSuggester:
        """Finds a near name among the files that are declared, or could be."""
        declarations = self._declarations
        only_excluded = declarations.excluded - declarations.declared
        assets = filter(is_asset_file, self._tree.own_files - only_excluded)
        declarable = frozenset(path for path in assets if not declarations.obstacle_to_declaring(path))
        return dead_paths.FileSuggester(self._tree, declarable)


def _hints(index: Index, paths: frozenset[str]) -> Iterator[Problem]:
    """A hint wherever a script, or a key that we do not know, names one of these undeclared files."""
    uses = ((file.path, use) for file in index.files_using(paths) for use in file.survey.paths(Role.GUESS))
    guesses = [(in_file, At(use.pointer), use.path.target) for in_file, use in uses if use.path.target in paths]
    for in_file, place, path in (*guesses, *dead_paths.mentions_in_scripts(index, paths)):
        if not is_asset_file(path):
            continue
        advice, fixes = "If the game loads it, declare it.", [declaration(index.declarations, path, evident=True)]
        if obstacle := index.declarations.obstacle_to_declaring(path):
            advice, fixes = f"That matters only if the game loads it. {obstacle}", []
        message = f"Players do not get {quote(path)}, which is named here but not declared in the manifest. {advice}"
        yield Problem(in_file, place, message, fixes, "hint", about=path)
