"""Rules about files that belong in assets[] and are not there."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from diceytable_ls.lint.examples import IMAGE, declaring, scene
from diceytable_ls.lint.fixes import declaration, manifest_fix, respelling
from diceytable_ls.lint.nearest_file import FileSuggester
from diceytable_ls.lint.places import AT_ASSETS
from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.lint.rule import Example, IndexRule, rule
from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.usage import unnamed
from diceytable_ls.schemas.conventions import (
    EXCLUDED_ASSETS,
    folder_of,
    is_asset_file,
    is_clutter,
    meta_of,
)
from diceytable_ls.schemas.facts import ScriptMention
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import add_items, remove_children
from diceytable_ls.text.edits import Edit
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
    key that we do not know, the path of an existing file is only a hint.

    Fix: declaring the file, with its `.meta.json`, is safe if it exists, may be declared and is not in
    `excludedAssets`.
    """
    declarations = index.declarations
    if not declarations.knows_declarations:
        return
    strays = index.loaded - declarations.declared
    # Dear to build, and needed only for a file that does not exist.
    suggester = cache(lambda: FileSuggester(index.tree, _declarable_files(declarations)))
    verdicts = {path: _verdict(declarations, path, suggester) for path in sorted(strays)}
    for file, use in index.loads_of(strays):
        if verdict := verdicts[use.path.target]:
            yield Problem(file.path, At(use.pointer), *verdict, about=use.path.target)
    for home, place, path in _mentions(index, declarations.unaccounted_files - strays):
        if is_asset_file(path):
            message = f"{quote(path)} is a file of the mod and is not in assets. If players load it, declare it."
            fixes = [] if declarations.obstacle_to_declaring(path) else [declaration(declarations, path)]
            yield Problem(home, place, message, fixes, "hint", path)


def _mentions(index: Index, paths: frozenset[str]) -> Iterator[tuple[str, Span | At, str]]:
    """Where a script, or a key that we do not know, names one of the paths."""
    if not paths:
        return
    for file in index.files_in_play:
        guessed = [(use.pointer, use.path.target) for use in file.survey.paths(Role.GUESS)]
        for pointer, path in (*guessed, *file.survey.all(ScriptMention)):
            if path in paths:
                yield file.path, At(pointer), path
    if index.script:
        for path in sorted(paths & index.script.script.strings):
            yield index.script.path, index.script.script.spans_of(path)[0], path


def _declarable_files(declarations: Declarations) -> frozenset[str]:
    candidates = declarations.tree.own_files - (declarations.excluded - declarations.declared)
    return frozenset(filter(is_asset_file, candidates)) - set(filter(declarations.obstacle_to_declaring, candidates))


def _verdict(
    declarations: Declarations, path: str, suggester: Callable[[], FileSuggester]
) -> tuple[str, list[Fix]] | None:
    """The message and the fixes, or None where another rule has the cause."""
    if is_clutter(path) or path in declarations.declared_files or declarations.right_spellings(path):
        return None
    exists = path in declarations.tree.files
    state = "exists but is" if exists else "is" if declarations.tree.is_out_of_sight(path) else "does not exist and is"
    fault = f"{quote(path)} {state} not in the manifest's assets, so it reaches no player."
    if obstacle := declarations.obstacle_to_declaring(path):
        return f"{fault} {obstacle}", []
    if not exists:
        near = suggester().nearest(path)
        advice = did_you_mean(near, "Add the file and declare it, or correct the path.")
        return f"{fault} {advice}", [_redirection(declarations, path, near)] if near else []
    if path in declarations.excluded:
        move = manifest_fix(
            f"Move {quote(path)} from excludedAssets to assets", partial(_inclusion, declarations, path)
        )
        return f"{fault} Move it there from excludedAssets.", [move._replace(declares=declarations.with_sidecar(path))]
    return f"{fault} Declare it there.", [declaration(declarations, path, safe=True)]


def _redirection(declarations: Declarations, path: str, meant: str) -> Fix:
    fix = respelling(path, meant)
    if not declarations.is_unaccounted(meant):
        return fix
    return fix._replace(title=f"{fix.title} and declare it", declares=declarations.with_sidecar(meant))


def _inclusion(declarations: Declarations, path: str, document: Document) -> list[Edit]:
    records = declarations.manifest.survey.paths(Role.RECORD)
    places = (use.pointer for use in records if use.path.target == path and use.pointer[:1] == EXCLUDED_ASSETS)
    return remove_children(document, document.node(EXCLUDED_ASSETS), {int(pointer[1]) for pointer in places})


@rule(
    IndexRule, "warning", Example({"assets": []}, {"assets/felt.webp": IMAGE}), declaring({"assets/felt.webp": IMAGE})
)
def undeclared_file(index: Index) -> Iterator[Problem]:
    """A file that nothing declares, excludes or uses lies where declared files belong.

    The documentation wants everything under `assets/` declared, and a model's `.meta.json` must reach
    players with it. Any other asset file beside declared ones is a hint.
    Card source images, link files, git-ignored files and the folders `media`, `originals`, `links`,
    `screenshots` and `thumbnails` are exempt.

    Fix: declaring a declared model's `.meta.json` is safe. Other files have quick fixes to declare or exclude them.
    """
    declarations = index.declarations
    if not declarations.knows_declarations or index.manifest.hides(*EXCLUDED_ASSETS):
        return
    strays = declarations.unaccounted_files - index.loaded - index.tree.ignored
    if not strays:
        return
    # Each undeclared sidecar of a declared model, with that model.
    models = {meta: path for path in sorted(declarations.declared_files) if (meta := meta_of(path)) in strays}
    folders = set(map(folder_of, declarations.declared_files))
    misplaced = {path for path in strays if path in models or path.startswith("assets/") or folder_of(path) in folders}
    # The sidecar of a model that is used and undeclared goes in with it.
    waiting_metas = set(map(meta_of, index.loaded - declarations.declared_files))
    for path in sorted(unnamed(index, misplaced) - waiting_metas):
        yield _undeclared_file(index, path, models.get(path))


def _undeclared_file(index: Index, path: str, its_model: str | None) -> Problem:
    obstacle = index.declarations.obstacle_to_declaring(path)
    fixes = [] if obstacle else [declaration(index.declarations, path, safe=its_model is not None)]
    exclusion = partial(add_items, pointer=EXCLUDED_ASSETS, values=[path])
    fixes.append(manifest_fix(f"List {quote(path)} in excludedAssets", exclusion))
    if its_model:
        message = f"{quote(path)} is not in assets, so players get {quote(its_model)} without its settings. Declare it."
    elif obstacle:
        message = f"{quote(path)} is under assets/ and not declared. It is no table asset, so move it out."
    else:
        message = f"{quote(path)} is not in assets, so it reaches no player. Declare it, or list it in excludedAssets."
    severity: Severity | None = None if its_model or path.startswith("assets/") else "hint"
    return Problem(index.manifest.path, AT_ASSETS, message, fixes, severity, path)
