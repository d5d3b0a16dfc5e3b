"""Rules about files that the manifest needs and does not get."""

from collections.abc import Iterator
from functools import cached_property
from posixpath import commonpath

from diceytable_ls.game.starter import entry_text
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import Example, IndexRule, ModRule, rule
from diceytable_ls.lint.shared import dead_paths
from diceytable_ls.lint.shared.dead_paths import FileSuggester
from diceytable_ls.lint.shared.examples import BOARD, board_listed_as
from diceytable_ls.lint.shared.file_problems import at_use, first_mentions, purpose_of
from diceytable_ls.lint.shared.fixes import (
    manifest_fix,
    removal_at,
    removal_from_assets,
    replacement_of_entry,
    respelling,
)
from diceytable_ls.lint.shared.following import following, owner_of, reunion
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.lost_files import FolderMove
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.originals import files_meant_by
from diceytable_ls.mod.whereabouts import model_beside
from diceytable_ls.schemas.conventions import (
    ASSETS,
    USUAL_ENTRY,
    companion_names,
    extension_of,
    folder_of,
    has_wildcard,
    is_asset_file,
    stem_of,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.kinds import is_sidecar
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.rewrite import add_items
from diceytable_ls.text.edits import Edit, apply_edits, difference
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import did_you_mean, listed


@rule(ModRule, "error", Example({"assets": [BOARD]}), board_listed_as(BOARD), needs_no_structure=True)
def missing_file(mod: Mod) -> Iterator[Problem]:
    """A file that the manifest declares or needs does not exist, so players cannot get it.

    It is reported once, in the manifest, however often it is used. A file that is only open in the editor does not
    count. With `--staged` or `--rev`, the file must be in what git holds. An entry of `assets` names one file: a
    folder or a wildcard such as `assets/*` does not work, and a quick fix lists the files that it stands for.

    Fix: following a rename that git's index records is safe, if the content is unchanged and only one file has it.
    Quick fixes follow a file or a folder that has moved, and take a file's sidecars and link file along. Others pick
    the nearest file, create a missing scene or script, exclude a deck that is not on the table, or drop the entry.
    """
    index = mod.index
    places = {use.path.target: At(use.pointer) for use in first_mentions(index, index.unsaved_files)}
    if index.manifest.path in index.unsaved_files:
        places[index.manifest.path] = At((), on_key=True)
    for path, place in places.items():
        message = f"Players do not get {quote(path)}. It is open in the editor but not on disk. Save it."
        yield Problem(index.manifest.path, place, message, about=path)
    # Only a hint, since we cannot tell what a script does with the string.
    for in_file, where, old in dead_paths.mentions_in_scripts(index, index.renames.keys()):
        new = index.renames[old]
        message = f"The script may not find {quote(old)}, which was moved to {quote(new)}. Change it by hand."
        yield Problem(in_file, where, message, severity="hint", about=new)
    script, advisor = _unsupported_script(index), _Advisor(mod)
    yield from map(advisor.problem, first_mentions(index, index.missing - {script.path.target if script else None}))


class _Advisor:
    """Says what to do about each missing path. What that takes is worked out once, and only if one is missing."""

    def __init__(self, mod: Mod) -> None:
        self._mod, self._index = mod, mod.index

    def problem(self, use: PathUse) -> Problem:
        index, path = self._index, use.path.target
        if has_wildcard(path) or path.rstrip("/") in index.tree.folders:
            cause = ", since wildcards do not work" if has_wildcard(path) else ", which is a folder"
            message = f"Players get nothing from {quote(path)}{cause}. Name each file in full."
            return at_use(index, use, message, self._listing(use) + self._removal(use))
        advice, fixes = self._advice(use)
        purpose, users = purpose_of(index, path), index.files_using({path})
        only_user = users[0] if len(users) == 1 and purpose.used_at else None
        explanation = f"{purpose.file} does not exist{' in git' if self._is_unknown_to_git(path) else ''}. {advice}"
        message, exclusions = dead_paths.not_reaching_players(index, only_user, purpose.what, explanation)
        fixes += self._creation(use) + exclusions + self._removal(use)
        return at_use(index, use, message, fixes)._replace(subject_at=purpose.used_at)

    def _advice(self, use: PathUse) -> tuple[str, list[Fix]]:
        index, path = self._index, use.path.target
        if path in index.misdeclared:
            return self._advice_on_found_file(use, index.misdeclared[path])
        made = files_meant_by(index.declarations, path) if path in index.loaded else []
        if use.role is Role.DECLARATION and len(made) == 1 and made[0] in index.declarations.declared:
            return f"Choose {quote(made[0])} instead.", [replacement_of_entry(use, made[0])]
        is_entry_of_assets = use.role is Role.DECLARATION
        suggester = self._among_undeclared if is_entry_of_assets else FileSuggester(index.tree, index.tree.own_files)
        near = suggester.nearest(path) or self._only_spare_beside(path)
        addition = "Add the file to git" if self._is_unknown_to_git(path) else "Add it to the mod again"
        is_used = not is_entry_of_assets or path in index.loaded
        advice = did_you_mean(near, f"{addition}, or {'choose another' if is_used else 'take it out of assets'}.")
        return advice, _as_guesses(following(index.tree, path, near)) if near else []

    def _advice_on_found_file(self, use: PathUse, new: str) -> tuple[str, list[Fix]]:
        index, path = self._index, use.path.target
        model = owner_of(path, index.declarations.declared) if is_sidecar(path) else None
        if model and model in index.tree.files and new.endswith(path.removeprefix(stem_of(model))):
            named_after = model_beside(new, like=model)
            if named_after not in index.tree.files:
                advice = f"It was renamed to {quote(new)}, without its model. Give it its name back."
                return advice, [reunion(index.tree, named_after, model)]
        may_be_listed = use.role is not Role.DECLARATION or not index.declarations.obstacle_to_declaring(new)
        is_safe = may_be_listed and dead_paths.is_staged_rename(index, path, new)
        fixes = following(index.tree, path, new, safe=is_safe)
        # A sidecar that moved with its model is a part of that move.
        if model and model in index.missing and not is_safe:
            found = index.misdeclared.get(model)
            is_together = found and new in companion_names(found)
            fixes = following(index.tree, model, found) if found and is_together else _as_guesses(fixes)
        if path in self._folder_fixes:
            fixes.insert(0, self._folder_fixes[path])
        return dead_paths.advice_on_found_file(index, path, new), fixes

    def _only_spare_beside(self, path: str) -> str | None:
        """The only undeclared file with the same extension in the same folder. It may be this one renamed."""
        spares = self._index.declarations.unaccounted_files & self._index.tree.with_extensions([extension_of(path)])
        beside = [spare for spare in spares if folder_of(spare) == folder_of(path)]
        return beside[0] if len(beside) == 1 else None

    def _is_unknown_to_git(self, path: str) -> bool:
        """Whether git lacks the file. With --staged it may well be on disk, so the message must say so."""
        repository = self._index.tree.repository
        return repository is not None and path not in repository.tracked

    def _listing(self, use: PathUse) -> list[Fix]:
        """The fix that writes out the files which a wildcard or a folder in assets stands for."""
        declarations = self._index.declarations
        paths = [path for path in declarations.files_matching(use.path.target) if path not in declarations.declared]
        if use.role is not Role.DECLARATION or not paths:
            return []

        def edits(document: Document) -> list[Edit]:
            without = Document(apply_edits(document.text, removal_at(document, use.pointer)))
            return difference(document.text, apply_edits(without.text, add_items(without, ASSETS, paths)))

        # Plain JSON at the mod's top may be the game's data, or a tool's file such as package.json.
        is_evident = all(folder_of(path) or is_asset_file(path) for path in paths)
        return [manifest_fix(f"List {listed(paths, 'and', most=2)} in its place", edits)._replace(evident=is_evident)]

    def _creation(self, use: PathUse) -> list[Fix]:
        path, key = use.path.target, str(use.pointer[-1])
        if use.role is not Role.ENTRY or key not in USUAL_ENTRY or extension_of(path) != extension_of(USUAL_ENTRY[key]):
            return []
        return [Fix(f"Create {quote(path)}", creates={path: entry_text(self._mod, key)})]

    def _removal(self, use: PathUse) -> list[Fix]:
        """The fix that drops the entry. It is never evident: the file may have been renamed, or deleted by accident."""
        needed = self._index.manifest.targets(Role.ENTRY) | self._index.manifest.targets(Role.EXISTS)
        return [] if use.path.target in needed else [removal_from_assets(use)]

    @cached_property
    def _folder_fixes(self) -> dict[str, Fix]:
        fixes: dict[str, Fix] = {}
        for move in self._index.folder_moves:
            fixes |= dict.fromkeys(move, Fix(_title_of(move), respells=move, evident=True, follows_move=True))
        return fixes

    @cached_property
    def _among_undeclared(self) -> FileSuggester:
        tree = self._index.tree
        return FileSuggester(tree, tree.own_files - self._index.declarations.declared - tree.undeclarable_files)


def _as_guesses(fixes: list[Fix]) -> list[Fix]:
    """The same fixes, for a file that only may be the lost one. The lost one's credits must not pass to it."""
    return [fix._replace(evident=False, follows_move=False) for fix in fixes]


def _title_of(move: FolderMove) -> str:
    folders = (commonpath(list(map(folder_of, paths))) for paths in (move.keys(), move.values()))
    old, new = (quote(folder + "/") if folder else "the mod's own folder" for folder in folders)
    return f"Change all {len(move)} paths in {old} to {new}"


@rule(
    IndexRule,
    "error",
    Example({"entry": {"script": "main.ts"}}, {"main.ts": "// TypeScript"}),
    Example({"entry": {"script": "main.js"}}, {"main.js": "// JavaScript"}),
    needs_no_structure=True,
)
def unsupported_script_type(index: Index) -> Iterator[Problem]:
    """The mod's script is not a `.js` file.

    The platform takes only JavaScript, and refuses anything else under this same code.

    Fix: a quick fix points at the `.js` file of the same name, if there is one.
    """
    if use := _unsupported_script(index):
        path = use.path.target
        compiled = stem_of(path) + ".js"
        fixes = [respelling(path, compiled, evident=True)] if compiled in index.tree.files else []
        message = (
            "The platform refuses the mod, since its script is not a .js file."
            f' Set "entry.script" to a JavaScript file in place of {quote(path)}.'
        )
        yield at_use(index, use, message, fixes)


def _unsupported_script(index: Index) -> PathUse | None:
    use = index.declarations.entry("script")
    return use if use and not use.path.flaw and extension_of(use.path.target) != "js" else None
