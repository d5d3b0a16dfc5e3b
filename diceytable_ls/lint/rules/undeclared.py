"""Rules about files that belong in assets[] and are not there."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from diceytable_ls.lint.examples import IMAGE, declaring, scene
from diceytable_ls.lint.places import nearest_span
from diceytable_ls.lint.rule import Example, Fix, Problem, Scope, Severity, edit_fix, rule
from diceytable_ls.lint.rules.declarations import obstacle_to_declaring
from diceytable_ls.lint.rules.paths import FileSuggester, respelling, right_spellings
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.usage import unnamed
from diceytable_ls.schemas.conventions import (
    ASSETS,
    EXCLUDED_ASSETS,
    META,
    folder_of,
    is_asset_file,
    is_clutter,
    meta_of,
    stem_of,
)
from diceytable_ls.schemas.facts import ScriptMention
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import add_items, remove_children
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import did_you_mean

_FELT = "textures/felt.webp"
_USES_FELT = {"environment": {"tableSurfaceTextureAssetId": _FELT}}


@rule(
    "error",
    scene(_USES_FELT, {_FELT: IMAGE}, assets=[]),
    scene(_USES_FELT, {_FELT: IMAGE}, assets=[_FELT]),
    needs_no_structure=True,
    scope=Scope.MOD_FACTS,
)
def undeclared_asset(mod: Mod) -> Iterator[Problem]:
    """A path that players load is not in the manifest's `assets`.

    The mod works for its author, who has the file, and the file reaches no player. In a script, or under a
    key that we do not know, the path of an existing file is only a hint.

    Fix: declaring the file, with its `.meta.json`, is safe if it exists, may be declared and is not in
    `excludedAssets`.
    """
    if not mod.knows_declarations:
        return
    verdicts: dict[str, tuple[str, list[Fix]] | None] = {}
    # Dear to build, and needed only for a file that does not exist.
    suggester = cache(lambda: FileSuggester(mod.tree, _declarable_files(mod)))
    for file in mod.checked_files:
        strays = file.targets(Role.LOADED) - mod.declared
        for use in file.survey.paths(Role.LOADED) if strays else ():
            path = use.path.target
            if path in strays and not use.path.flaw:
                if path not in verdicts:
                    verdicts[path] = _verdict(mod, path, suggester)
                if verdict := verdicts[path]:
                    yield Problem(file.path, file.span(use.pointer), *verdict, about=path)
    strays = mod.unaccounted_files - verdicts.keys()
    for home, span, path in _mentions(mod, strays) if strays else ():
        if is_asset_file(path):
            message = f"{quote(path)} is a file of the mod and is not in assets. If players load it, declare it."
            fixes = [] if obstacle_to_declaring(mod, path) else [_declaration(mod, path)]
            yield Problem(home, span, message, fixes, "hint", path)


def _mentions(mod: Mod, paths: frozenset[str]) -> Iterator[tuple[str, Span, str]]:
    """Where a script, or a key that we do not know, names one of the paths."""
    for file in mod.checked_files:
        guessed = [(use.pointer, use.path.target) for use in file.survey.paths(Role.GUESS)]
        for pointer, path in (*guessed, *file.survey.all(ScriptMention)):
            if path in paths:
                yield file.path, file.span(pointer), path
    if mod.script:
        for path in sorted(paths & mod.script.script.strings):
            yield mod.script.path, mod.script.script.spans_of(path)[0], path


def _declarable_files(mod: Mod) -> frozenset[str]:
    candidates = mod.tree.own_files - (mod.excluded - mod.declared)
    return frozenset(path for path in candidates if is_asset_file(path) and not obstacle_to_declaring(mod, path))


def _verdict(mod: Mod, path: str, suggester: Callable[[], FileSuggester]) -> tuple[str, list[Fix]] | None:
    if is_clutter(path) or path in mod.declared_files or right_spellings(mod, path):
        return None
    exists = path in mod.tree.files
    fault = f"{quote(path)} exists but is not in" if exists else f"{quote(path)} does not exist and is not in"
    if mod.tree.is_out_of_sight(path):
        fault = f"{quote(path)} is not in"
    fault += " the manifest's assets, so it reaches no player."
    if obstacle := obstacle_to_declaring(mod, path):
        return f"{fault} {obstacle}", []
    if not exists:
        near = suggester().nearest(path)
        advice = did_you_mean(near, "Add the file and declare it, or correct the path.")
        return f"{fault} {advice}", [_redirection(mod, path, near)] if near else []
    if path in mod.excluded:
        move = edit_fix(
            f"Move {quote(path)} from excludedAssets to assets", mod.manifest, partial(_inclusion, mod, path)
        )
        return f"{fault} Move it there from excludedAssets.", [move._replace(declares=_with_sidecar(mod, path))]
    return f"{fault} Declare it there.", [_declaration(mod, path, safe=True)]


def _redirection(mod: Mod, path: str, meant: str) -> Fix:
    fix = respelling(path, meant)
    if not _is_unaccounted(mod, meant):
        return fix
    return fix._replace(title=f"{fix.title} and declare it", declares=_with_sidecar(mod, meant))


def _inclusion(mod: Mod, path: str) -> list[Edit]:
    records = mod.manifest.survey.paths(Role.RECORD)
    places = (use.pointer for use in records if use.path.target == path and use.pointer[:1] == EXCLUDED_ASSETS)
    document = mod.manifest.document
    return remove_children(document, document.node(EXCLUDED_ASSETS), {int(pointer[1]) for pointer in places})


@rule(
    "warning",
    Example({"assets": []}, {"assets/felt.webp": IMAGE}),
    declaring({"assets/felt.webp": IMAGE}),
    scope=Scope.MOD_FACTS,
)
def undeclared_file(mod: Mod) -> Iterator[Problem]:
    """A file that nothing declares, excludes or uses lies where declared files belong.

    The documentation wants everything under `assets/` declared, and a model's `.meta.json` must reach
    players with it. Any other asset file beside declared ones is a hint.
    Card source images, link files, git-ignored files and the folders `media`, `originals`, `links`,
    `screenshots` and `thumbnails` are exempt.

    Fix: declaring a declared model's `.meta.json` is safe. Other files have quick fixes to declare or exclude them.
    """
    if not mod.knows_declarations or mod.manifest.hides(*EXCLUDED_ASSETS):
        return
    strays = mod.unaccounted_files
    if not strays:
        return
    stems = {path.removesuffix(META) for path in strays if path.endswith(META)}
    metas = {meta_of(path): path for path in mod.declared_files if stem_of(path) in stems} if stems else {}
    folders = set(map(folder_of, mod.declared_files))
    strays = frozenset(
        path
        for path in strays
        if (path in metas or path.startswith("assets/") or folder_of(path) in folders) and not mod.git.is_ignored(path)
    )
    # The sidecar of a model that is used and undeclared goes in with it.
    waiting_metas = set(map(meta_of, mod.loaded - mod.declared_files))
    span = nearest_span(mod, ASSETS)
    for path in sorted(unnamed(mod, strays) - waiting_metas):
        obstacle = obstacle_to_declaring(mod, path)
        exclusion = partial(add_items, mod.manifest.document, EXCLUDED_ASSETS, [path])
        fixes = [] if obstacle else [_declaration(mod, path, safe=path in metas)]
        fixes.append(edit_fix(f"List {quote(path)} in excludedAssets", mod.manifest, exclusion))
        if path in metas:
            message = (
                f"{quote(path)} is not in assets, so players get {quote(metas[path])} without its settings. Declare it."
            )
        elif obstacle:
            message = f"{quote(path)} is under assets/ and not declared. It is no table asset, so move it out."
        else:
            message = (
                f"{quote(path)} is not in assets, so it reaches no player. Declare it, or list it in excludedAssets."
            )
        severity: Severity | None = None if path in metas or path.startswith("assets/") else "hint"
        yield Problem(mod.manifest.path, span, message, fixes, severity, path)


def _is_unaccounted(mod: Mod, path: str) -> bool:
    return path not in mod.declared_files and path not in mod.excluded


def _with_sidecar(mod: Mod, path: str) -> list[str]:
    meta = meta_of(path)
    is_wanted = meta and meta in mod.tree.files and _is_unaccounted(mod, meta) and not mod.settings.ignores(meta)
    return [path, meta] if meta and is_wanted else [path]


def _declaration(mod: Mod, path: str, *, safe: bool = False) -> Fix:
    paths = _with_sidecar(mod, path)
    return Fix(f"Declare {quote(path)}{' and its sidecar' if paths[1:] else ''} in assets", declares=paths, safe=safe)
