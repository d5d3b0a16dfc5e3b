"""The rule about paths that players load and that are not in assets[]."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import IndexRule, rule
from diceytable_ls.lint.shared.examples import IMAGE, scene
from diceytable_ls.lint.shared.exclusions import move_to_assets
from diceytable_ls.lint.shared.fixes import and_declaring, declaration, respelling
from diceytable_ls.lint.shared.following import following
from diceytable_ls.lint.shared.nearest_file import FileSuggester
from diceytable_ls.lint.shared.purposes import kind_of_file, purpose_at
from diceytable_ls.lint.shared.spare_decks import OR_EXCLUDE, exclusion_of_deck, is_spare_deck
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.originals import THUMBNAILS, files_meant_by
from diceytable_ls.schemas.conventions import extension_of, is_asset_file, is_clutter
from diceytable_ls.schemas.facts import PathUse, ScriptMention
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Span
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
    for mention in _mentions(index, declarations.unaccounted_files - undeclared - mistyped):
        if is_asset_file(mention.path):
            yield _hint(declarations, mention)


class _Verdict(NamedTuple):
    """What holds for an undeclared path wherever it is used."""

    cause: str
    # Empty if the author can only add the file or choose another.
    advice: str = ""
    fixes: Sequence[Fix] = ()


def _problem(index: Index, file: FileIndex, use: PathUse, verdict: _Verdict) -> Problem:
    path, what, kind = use.path.target, purpose_at(file, use).what, kind_of_file(file, use)
    harm, fixes = f"Players do not get {what}.", list(verdict.fixes)
    advice = verdict.advice or f"Add the {kind} to the mod again, or choose another."
    if path not in index.tree.files and is_spare_deck(index, file):
        harm, advice = f"It is not on the table, and lacks {what}.", f"{advice} {OR_EXCLUDE}"
        fixes.append(exclusion_of_deck(index, file))
    return Problem(file.path, At(use.pointer), f"{harm} {verdict.cause} {advice}", fixes, about=path)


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
        declarations, is_unseen = self._declarations, self._tree.is_out_of_sight(path)
        cause = f"{quote(path)} {'is not declared in the manifest' if is_unseen else 'does not exist'}."
        index = self._index
        if (new := index.found_files.get(path)) and not declarations.obstacle_to_declaring(new):
            is_safe = path in index.staged_renames and extension_of(new) == extension_of(path)
            fixes = following(self._tree, path, new, safe=is_safe)
            if declarations.is_unaccounted(new) and not is_safe:
                fixes = [and_declaring(declarations, fix, new) for fix in fixes]
            advice = f"It was moved to {quote(new)}. Choose that." if path in index.renames else did_you_mean(new)
            return _Verdict(cause, advice, fixes)
        if near := self._suggester.nearest(path):
            return _Verdict(cause, did_you_mean(near), [and_declaring(declarations, respelling(path, near), near)])
        advice = "Declare it, or choose another." if is_unseen else ""
        return _Verdict(cause, declarations.obstacle_to_declaring(path) or advice)

    @cached_property
    def _suggester(self) -> FileSuggester:
        """Finds a near name among the files that are declared, or could be."""
        declarations = self._declarations
        only_excluded = declarations.excluded - declarations.declared
        assets = filter(is_asset_file, self._tree.own_files - only_excluded)
        declarable = frozenset(path for path in assets if not declarations.obstacle_to_declaring(path))
        return FileSuggester(self._tree, declarable)


class _Mention(NamedTuple):
    """A place where a script, or a key that we do not know, names a path."""

    in_file: str
    place: Span | At
    path: str


def _mentions(index: Index, paths: frozenset[str]) -> Iterator[_Mention]:
    if not paths:
        return
    for file in index.files_using(paths):
        guesses = (use for use in file.survey.paths(Role.GUESS) if use.path.target in paths)
        yield from (_Mention(file.path, At(use.pointer), use.path.target) for use in guesses)
    if index.setup:
        for pointer, text in index.setup.survey.all(ScriptMention):
            if text in paths:
                yield _Mention(index.setup.path, At(pointer), text)
    if index.script:
        script = index.script.script
        for path in sorted(paths & script.strings):
            yield _Mention(index.script.path, script.spans_of(path)[0], path)


def _hint(declarations: Declarations, mention: _Mention) -> Problem:
    path = mention.path
    if obstacle := declarations.obstacle_to_declaring(path):
        advice, fixes = f"That matters only if the game loads it. {obstacle}", []
    else:
        advice, fixes = "If the game loads it, declare it.", [declaration(declarations, path, evident=True)]
    message = f"Players do not get {quote(path)}, which is named here but not declared in the manifest. {advice}"
    return Problem(mention.in_file, mention.place, message, fixes, "hint", about=path)
