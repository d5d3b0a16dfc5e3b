"""Rules about entries of assets[] that should not be there."""

from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem, Related
from diceytable_ls.lint.rule import IndexRule, Stub, rule
from diceytable_ls.lint.shared.examples import BOARD, IMAGE, MODEL, PAWN, board_listed_as, declaring, piece_using, scene
from diceytable_ls.lint.shared.file_problems import at_use, first_mentions, purpose_of
from diceytable_ls.lint.shared.fixes import move_to_excluded, removal_from_assets, replacement_of_entry
from diceytable_ls.lint.shared.following import reunion
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.originals import files_meant_by
from diceytable_ls.mod.usage import unused_assets
from diceytable_ls.mod.whereabouts import model_beside
from diceytable_ls.schemas.conventions import (
    CONFIRMED_EXTENSIONS,
    META,
    extension_of,
    folder_of,
    is_clutter,
    is_exempt,
    name_of,
    stem_of,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted, listed

_GOOD = board_listed_as(BOARD)
_META = {"models/pawn.meta.json": Stub("a sidecar", b"{}")}
_WITH_MODEL = {PAWN: MODEL, **_META}
_USES_PAWN = {"objects": [{"metadata": {"customModelAssetId": PAWN}}]}


@rule(IndexRule, "warning", board_listed_as(BOARD, BOARD), _GOOD)
def duplicate_asset(index: Index) -> Iterator[Problem]:
    """A file is declared twice in the manifest's `assets`.

    That is usually left over from a merge, or a copied line that was meant to name another file.

    Fix: dropping the second entry is safe.
    """
    entries = index.manifest.survey.paths(Role.DECLARATION)
    if len(entries) == len(index.declarations.declared):
        return
    first_entries: dict[str, PathUse] = {}
    for entry in entries:
        path = entry.path.target
        if entry.path.flaw or is_clutter(path):
            continue
        first = first_entries.setdefault(path, entry)
        if first is not entry:
            message = f"{quote(path)} is declared twice. Remove this entry, or correct it if it means another file."
            problem = at_use(index, entry, message, [removal_from_assets(entry, safe=True)])
            yield problem._replace(related=[Related(index.manifest.path, At(first.pointer), "The first entry")])


@rule(IndexRule, "warning", declaring({"thumbnails/board.webp": IMAGE}), _GOOD)
def undeclarable_asset(index: Index) -> Iterator[Problem]:
    """The manifest declares a file in `screenshots/` or `thumbnails/`.

    Those folders are for the platform's editor, which never declares what is in them.

    Fix: a quick fix drops the entry. Where a thumbnail is in use, it picks the real picture too.
    """
    declarations = index.declarations
    for entry in first_mentions(index, declarations.declared & index.tree.undeclarable_files, [Role.DECLARATION]):
        path, fixes = entry.path.target, [removal_from_assets(entry, evident=True)]
        purpose = purpose_of(index, path)
        harm = f"The platform may refuse {purpose.what}. {purpose.file} is only for the platform's editor."
        advice = "Take it out of assets."
        if path in index.loaded:
            meant = [one for one in files_meant_by(declarations, path) if one in declarations.declared]
            advice = f"Choose {listed(meant, most=3) or 'the real picture'} instead, and take this out of assets."
            if len(meant) == 1:
                fixes.insert(0, replacement_of_entry(entry, meant[0]))
        yield at_use(index, entry, f"{harm} {advice}", fixes)._replace(subject_at=purpose.used_at)


@rule(IndexRule, "warning", declaring({"models/pawn.blend": Stub("a Blender file")}), declaring({PAWN: MODEL}))
def asset_extension(index: Index) -> Iterator[Problem]:
    """A declared file is nothing that a table can load, such as a Blender file, or has no extension.

    The platform allows 18 extensions and does not say which. An extension that we have merely not seen in a published
    mod gets one hint, however many files have it. If you know the full list, put it in the `asset-extensions` setting.

    Fix: a quick fix drops the entry.
    """
    declarations, tree = index.declarations, index.tree
    allowed = CONFIRMED_EXTENSIONS if index.settings.asset_extensions is None else index.settings.asset_extensions
    unusual = tree.with_extensions(tree.by_extension.keys() - allowed) & declarations.declared
    hinted = set()
    for entry in first_mentions(index, unusual - tree.media_files - tree.undeclarable_files, [Role.DECLARATION]):
        path = entry.path.target
        if obstacle := declarations.obstacle_to_declaring(path):
            message = f"The platform may refuse {quote(path)}. {obstacle}"
            yield at_use(index, entry, message, [removal_from_assets(entry, evident=True)])
        elif (extension := extension_of(path)) not in hinted:
            hinted.add(extension)
            message = (
                f"We cannot confirm that the platform takes {quote('.' + extension)} files:"
                " it allows 18 extensions and does not list them. Try the mod at a table."
            )
            yield at_use(index, entry, message, severity="hint")


@rule(IndexRule, "hint", scene({}, {BOARD: IMAGE}, assets=[BOARD]), piece_using("boardImageUrl", BOARD, IMAGE))
def unused_asset(index: Index) -> Iterator[Problem]:
    """A declared file is used nowhere, yet every player downloads it.

    Each folder gets one hint for all its unused files. A path that a script holds as a string counts as used. The
    picture that a card was made from does not: players need only the sheet. The rule leaves alone `media/`, JSON files,
    a model with a `.die.json`, and a pack with no entry.

    Fix: a quick fix moves the entries to `excludedAssets`.
    """
    unused = {path for path in unused_assets(index) if not index.settings.ignores(path)}
    by_folder: dict[str, list[PathUse]] = {}
    for entry in first_mentions(index, unused, [Role.DECLARATION]):
        by_folder.setdefault(folder_of(entry.path.target), []).append(entry)
    for folder, entries in by_folder.items():
        paths = [entry.path.target for entry in entries]
        names = listed([name_of(path) for path in paths], "and", most=3)
        where, them = f" in {quote(folder)}" if folder else "", "them" if paths[1:] else "it"
        message = (
            f"Every player downloads {counted(len(paths), 'unused file')}{where}: {names}."
            f" If the game does not need {them}, exclude {them} from the download (excludedAssets)."
        )
        fix = move_to_excluded(f"Move {names} to excludedAssets", index.declarations, set(paths))
        yield at_use(index, entries[0], message, [fix])._replace(identity=f"{folder}/")


@rule(IndexRule, "hint", scene({}, _META, assets=[*_META]), scene(_USES_PAWN, _WITH_MODEL, assets=[*_WITH_MODEL]))
def orphan_sidecar(index: Index) -> Iterator[Problem]:
    """A model's settings, a `.meta.json`, have no model of the same name beside them.

    `pawn.meta.json` applies to `pawn.glb`. If the model was renamed, its settings no longer apply. Nothing loads such a
    file, so the paths and ids in it are not checked. It is a warning where we know that the model or the sidecar was
    renamed without the other. The rule leaves alone a pack with no entry.

    Fix: a quick fix renames the sidecar and the link file to match their model, or else drops the entry.
    """
    if not index.declarations.orphans or not index.declarations.has_entry:
        return
    entries = {use.path.target: use for use in first_mentions(index, index.declarations.orphans, [Role.DECLARATION])}
    # The index has no undeclared sidecar that git ignores.
    readable = {file.path for file in index.sidecars if file.is_whole}
    models, moved_files = index.whereabouts.models_of_orphans(), set(index.misdeclared.values())
    for path in sorted(index.declarations.orphans - moved_files):
        message = (
            f"The settings in {quote(path)} apply to nothing: no model such as"
            f" {quote(name_of(path).removesuffix(META) + '.glb')} lies beside them. Rename or delete the file."
        )
        if path in entries and path in models:
            yield _parted(index, entries[path], models[path])
        elif path in entries:
            yield at_use(index, entries[path], message, [removal_from_assets(entries[path])])
        elif path in readable and not is_exempt(path):
            yield Problem(path, At(()), message)


def _parted(index: Index, entry: PathUse, model: str) -> Problem:
    """The problem with a sidecar whose model goes by another name."""
    path = entry.path.target
    is_known = index.whereabouts.is_known_parted(path, model)
    message = (
        f"The model {quote(model)} {'has' if is_known else 'may have'} lost its settings: {quote(path)} no longer has"
        f" its name. Rename it to {quote(stem_of(model) + META)}."
    )
    fix = reunion(index.tree, model_beside(path, like=model), model)
    return at_use(index, entry, message, [fix], "warning" if is_known else None)
