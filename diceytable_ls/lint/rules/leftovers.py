"""Rules about files that seem to be left over."""

from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import IndexRule, Stub, rule
from diceytable_ls.lint.shared.examples import IMAGE, MODEL, scene
from diceytable_ls.lint.shared.exclusions import move_to_excluded
from diceytable_ls.lint.shared.fixes import removal_from_assets
from diceytable_ls.lint.shared.following import reunion
from diceytable_ls.lint.shared.places import at_use, first_mentions
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.usage import unused_assets
from diceytable_ls.mod.whereabouts import model_beside
from diceytable_ls.schemas.conventions import META, folder_of, is_exempt, name_of, stem_of
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted, listed

_BOARD = "textures/board.webp"
_META = {"models/pawn.meta.json": Stub("a sidecar", b"{}")}
_PAWN = {"models/pawn.glb": MODEL, **_META}
_USES_PAWN = {"objects": [{"metadata": {"customModelAssetId": "models/pawn.glb"}}]}


@rule(
    IndexRule,
    "hint",
    scene({}, {_BOARD: IMAGE}, assets=[_BOARD]),
    scene({"objects": [{"metadata": {"boardImageUrl": _BOARD}}]}, {_BOARD: IMAGE}, assets=[_BOARD]),
)
def unused_asset(index: Index) -> Iterator[Problem]:
    """A declared file is used nowhere, yet every player downloads it.

    Each folder gets one hint for all its unused files. A path that a script holds as a string counts as used. The
    picture that a card was made from does not: players need only the sheet. The rule leaves alone `media/`, JSON files,
    a model with a `.die.json`, and a pack with no entry.

    Fix: a quick fix moves the entries to `excludedAssets`.
    """
    unused = {path for path in unused_assets(index) if not index.settings.ignores(path)}
    # If a dead path means the file, that is the one cause.
    unused -= set(index.found_files.values()) if unused else set()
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


@rule(IndexRule, "hint", scene({}, _META, assets=list(_META)), scene(_USES_PAWN, _PAWN, assets=list(_PAWN)))
def orphan_sidecar(index: Index) -> Iterator[Problem]:
    """A model's settings, a `.meta.json`, have no model of the same name beside them.

    `pawn.meta.json` applies to `pawn.glb`. If the model was renamed, its settings no longer apply. Nothing loads such a
    file, so the paths and ids in it are not checked. It is a warning where we know that the model or the sidecar was
    renamed without the other. The rule leaves alone a pack with no entry.

    Fix: a quick fix renames the sidecar and the link file to match their model, or else drops the entry.
    """
    if not index.declarations.orphans or not index.declarations.has_entry:
        return
    entries = {
        entry.path.target: entry for entry in first_mentions(index, index.declarations.orphans, [Role.DECLARATION])
    }
    # The index has no undeclared sidecar that git ignores.
    readable = {file.path for file in index.sidecars if file.is_whole}
    models, moved_files = index.whereabouts.models_of_orphans(), set(index.misdeclared.values())
    for path in sorted(index.declarations.orphans - moved_files):
        if path in entries and path in models:
            yield _parted(index, entries[path], models[path])
        elif path in entries:
            yield at_use(index, entries[path], _about_orphan(path), [removal_from_assets(entries[path])])
        elif path in readable and not is_exempt(path):
            yield Problem(path, At(()), _about_orphan(path))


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


def _about_orphan(path: str) -> str:
    model = path.removesuffix(META) + ".glb"
    return (
        f"The settings in {quote(path)} apply to nothing: no model such as {quote(name_of(model))} lies beside them."
        " Rename or delete the file."
    )
