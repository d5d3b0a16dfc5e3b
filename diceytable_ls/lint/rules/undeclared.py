"""The rule about paths that players load and that are not in assets[]."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.lint.examples import IMAGE, scene
from diceytable_ls.lint.exclusions import move_to_assets
from diceytable_ls.lint.fixes import declaration, respelling
from diceytable_ls.lint.nearest_file import FileSuggester
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import IndexRule, rule
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.conventions import extension_of, is_asset_file, is_clutter
from diceytable_ls.schemas.facts import ScriptMention
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import did_you_mean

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
    """A path that players load is not in the manifest's `assets`.

    The mod works for its author, who has the file, and the file reaches no player. In a script, or under a
    key that we do not know, the path of an existing file is only a hint. If the file's entry is merely mistyped,
    `missing-file` alone reports that.

    Fix: declaring the file, with its `.meta.json`, is safe if it exists, may be declared and is not in
    `excludedAssets`. So is following a rename that git's index records.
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
            yield Problem(file.path, At(use.pointer), verdict.message, verdict.fixes, about=use.path.target)
    for mention in _mentions(index, declarations.unaccounted_files - undeclared - mistyped):
        if is_asset_file(mention.path):
            yield _hint(declarations, mention)


class _Verdict(NamedTuple):
    message: str
    fixes: list[Fix]


class _Advisor:
    """Says what to do about each path that players load and that is not declared."""

    def __init__(self, index: Index) -> None:
        self._index, self._declarations, self._tree = index, index.declarations, index.tree

    def verdict(self, path: str) -> _Verdict | None:
        """None if the path is only spelt in another way than its file or its entry: `path-case` reports that."""
        declarations = self._declarations
        if is_clutter(path) or path in declarations.declared_files or declarations.right_spellings(path):
            return None
        if path in self._tree.files:
            return self._for_file(path)
        if path.rstrip("/") in self._tree.folders:
            return _Verdict(f"{quote(path)} is a folder, and players can load only a file. Name one in full.", [])
        return self._for_absent_file(path)

    def _for_file(self, path: str) -> _Verdict:
        declarations = self._declarations
        fault = f"{quote(path)} exists but is not in the manifest's assets, so it reaches no player."
        if obstacle := declarations.obstacle_to_declaring(path):
            return _Verdict(f"{fault} {obstacle}", [])
        if path in declarations.excluded:
            return _Verdict(f"{fault} Move it there from excludedAssets.", [move_to_assets(declarations, path)])
        return _Verdict(f"{fault} Declare it there.", [declaration(declarations, path, safe=True)])

    def _for_absent_file(self, path: str) -> _Verdict:
        if self._tree.is_out_of_sight(path):
            fault = f"{quote(path)} is not in the manifest's assets, so it reaches no player."
            advice = "Declare it there, or correct the path."
        else:
            fault = f"{quote(path)} does not exist and is not in the manifest's assets, so it reaches no player."
            advice = "Add the file and declare it, or correct the path."
        renamed = self._index.renames.get(path)
        if renamed and not self._declarations.obstacle_to_declaring(renamed):
            fix = respelling(path, renamed, safe=extension_of(renamed) == extension_of(path))._replace(
                follows_move=True
            )
            return _Verdict(f"{fault} Git has it as {quote(renamed)} now. Write that.", [fix])
        if near := self._suggester.nearest(path):
            return _Verdict(f"{fault} {did_you_mean(near)}", [self._redirection(path, near)])
        return _Verdict(f"{fault} {self._declarations.obstacle_to_declaring(path) or advice}", [])

    def _redirection(self, path: str, meant: str) -> Fix:
        fix = respelling(path, meant)
        if not self._declarations.is_unaccounted(meant):
            return fix
        return fix._replace(title=f"{fix.title} and declare it", declares=self._declarations.with_sidecar(meant))

    @cached_property
    def _suggester(self) -> FileSuggester:
        """Among the files that are declared, or could be."""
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
        advice, fixes = f"That matters only if players load it. {obstacle}", []
    else:
        advice, fixes = "If players load it, declare it.", [declaration(declarations, path)]
    message = f"{quote(path)} is a file of the mod and is not in assets. {advice}"
    return Problem(mention.in_file, mention.place, message, fixes, "hint", about=path)
