"""The rule about files that no path leads to, and that still belong in assets[]."""

from collections import Counter
from collections.abc import Iterator, Sequence

from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.lint.rule import Example, IndexRule, rule
from diceytable_ls.lint.shared.examples import IMAGE, declaring
from diceytable_ls.lint.shared.file_problems import AT_ASSETS
from diceytable_ls.lint.shared.fixes import declaration, exclusion, move_to_assets
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.usage import unnamed
from diceytable_ls.schemas.conventions import CARD_SCHEMA, EXCLUDED_ASSETS, META, MODEL_EXTENSIONS, folder_of, meta_of
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.text.quoting import quote

_FELT = {"assets/felt.webp": IMAGE}


@rule(IndexRule, "warning", Example({"assets": []}, _FELT), declaring(_FELT))
def undeclared_file(index: Index) -> Iterator[Problem]:
    """A deck's file or a model's settings are not declared, or a spare file lies where declared files belong.

    Players get only what is declared. A model needs its `.meta.json`, and a deck on the table its `.deck.json`,
    wherever that lies. The documentation also wants everything under `assets/` declared. Any other asset file
    beside declared ones is a hint, as are `data/cardSchema.json` and a deck in use that is in `excludedAssets`.
    Card source images, link files, git-ignored files and the folders `media`, `originals`, `links`,
    `screenshots` and `thumbnails` are exempt.

    Fix: declaring a declared model's `.meta.json`, or the file of a deck in use, is safe. Other files have quick
    fixes to declare or exclude them.
    """
    declarations = index.declarations
    if not declarations.knows_declarations or index.manifest.hides(*EXCLUDED_ASSETS):
        return
    decks = _undeclared_decks_in_use(index)
    strays = (declarations.unaccounted_files - index.tree.ignored).union(decks) - index.loaded
    if not strays:
        return
    strays -= _awaiting_another_fix(index)

    sidecars_per_id = Counter(decks.values())
    for path in sorted(strays & decks.keys()):
        yield _deck_sidecar(index, path, has_rival=sidecars_per_id[decks[path]] > 1)._replace(subject_at=(path, At(())))

    others = strays - decks.keys()
    metas = {path for path in others if _has_declared_model(index, path)}
    expected = {path for path in others if path in metas or path == CARD_SCHEMA or path.startswith("assets/")}
    if elsewhere := others - expected:
        declared_folders = set(map(folder_of, declarations.declared_files))
        expected |= {path for path in elsewhere if folder_of(path) in declared_folders}
    for path in sorted(unnamed(index, expected) if expected else ()):
        if path in metas:
            yield _model_sidecar(index, path)._replace(subject_at=(path, At(())))
        else:
            yield _unused_file(index, path)


def _has_declared_model(index: Index, meta: str) -> bool:
    """Whether the file is the .meta.json of a declared model."""
    if not meta.endswith(META):
        return False
    # "json" is for an assembly, and `twins` finds an extension in capitals too.
    names = [f"{meta.removesuffix(META)}.{extension}" for extension in (*sorted(MODEL_EXTENSIONS), "json")]
    declared = index.declarations.declared_files
    models = (path for name in names for path in (name, *index.tree.twins(name)) if path in declared)
    return meta in map(meta_of, models)


def _undeclared_decks_in_use(index: Index) -> dict[str, str]:
    """Each sidecar with its id, where a `definitionId` names that id and no declared sidecar has it."""
    undeclared = index.tree.sidecars - index.declarations.declared_files
    if not any(index.tree.json_kinds[path] is FileKind.DECK for path in undeclared):
        return {}
    ids = {file.path: one.name for file in index.sidecars for one in file.definitions.get("deck", ())}
    wanted_ids = index.ids_in_use("deck") - {deck_id for path, deck_id in ids.items() if path not in undeclared}
    return {path: deck_id for path, deck_id in ids.items() if deck_id in wanted_ids}


def _awaiting_another_fix(index: Index) -> set[str | None]:
    """The files that another finding's fix declares: those that a mistyped entry means, and models' sidecars."""
    meant = set(index.misdeclared.values())
    undeclared_models = meant | (index.loaded - index.declarations.declared_files)
    return {*meant, *map(meta_of, undeclared_models)}


def _deck_sidecar(index: Index, path: str, *, has_rival: bool) -> Problem:
    declarations, harm = index.declarations, "It is in use, but players do not get its file."
    # It may be excluded on purpose: the table may need no more than the setup's copy.
    is_excluded = path in declarations.excluded
    severity: Severity | None = "hint" if is_excluded else None
    if obstacle := declarations.obstacle_to_declaring(path):
        return _problem(index, path, f"{harm} {quote(path)} cannot be declared. {obstacle}", [], severity)
    if is_excluded:
        message = f"{harm} {quote(path)} is in excludedAssets. Unless you mean that, declare it instead."
        return _problem(index, path, message, [move_to_assets(declarations, path)], severity)
    advice = "Another file has the same id. Declare the one that you mean." if has_rival else "Declare it."
    fix = declaration(declarations, path, safe=not has_rival)
    return _problem(index, path, f"{harm} {quote(path)} is not in the manifest's assets. {advice}", [fix])


def _model_sidecar(index: Index, path: str) -> Problem:
    fault = f"Players get it without its settings, since {quote(path)} is not declared."
    if obstacle := index.declarations.obstacle_to_declaring(path):
        return _problem(index, path, f"{fault} {obstacle}", [exclusion(path)])
    fixes = [declaration(index.declarations, path, safe=True), exclusion(path)]
    return _problem(index, path, f'{fault} Add that file to "assets".', fixes)


def _unused_file(index: Index, path: str) -> Problem:
    is_under_assets = path.startswith("assets/")
    severity: Severity | None = None if is_under_assets else "hint"
    if index.declarations.obstacle_to_declaring(path):
        way_out = "Move it out of assets/" if is_under_assets else "Move it to a folder of its own"
        message = (
            f"{quote(path)} is no table asset, yet lies where those belong."
            f" {way_out}, or exclude it from the download (excludedAssets)."
        )
        return _problem(index, path, message, [exclusion(path)], severity)
    advice = "If the game needs it, declare it. If not, delete it, or exclude it from the download (excludedAssets)."
    if path == CARD_SCHEMA:
        advice = "The published mods that have one declare it. Do so too, or exclude it (excludedAssets)."
    message = f"Players do not get {quote(path)}, since the manifest does not declare it. {advice}"
    fix = declaration(index.declarations, path, evident=path == CARD_SCHEMA)
    return _problem(index, path, message, [fix, exclusion(path)], severity)


def _problem(index: Index, path: str, message: str, fixes: Sequence[Fix], severity: Severity | None = None) -> Problem:
    return Problem(index.manifest.path, AT_ASSETS, message, fixes, severity, about=path)
