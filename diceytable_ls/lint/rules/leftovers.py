"""Rules about files that seem to be left over."""

from collections.abc import Iterator
from functools import partial

from diceytable_ls.lint.examples import IMAGE, MODEL, scene
from diceytable_ls.lint.places import at_use, first_mentions, removal_from_assets
from diceytable_ls.lint.rule import Problem, Scope, Stub, edit_fix, rule
from diceytable_ls.lint.rules.declarations import obstacle_to_declaring
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.usage import unnamed
from diceytable_ls.schemas.conventions import (
    ASSETS,
    DIE,
    EXCLUDED_ASSETS,
    META,
    fold,
    folder_of,
    is_exempt,
    name_of,
    stem_of,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.rewrite import add_items, remove_children
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed

_BOARD = "textures/board.webp"


@rule(
    "hint",
    scene({}, {_BOARD: IMAGE}, assets=[_BOARD]),
    scene({"objects": [{"metadata": {"boardImageUrl": _BOARD}}]}, {_BOARD: IMAGE}, assets=[_BOARD]),
    scope=Scope.MOD_FACTS,
)
def unused_asset(mod: Mod) -> Iterator[Problem]:
    """A declared file is named nowhere, yet every player downloads it.

    There is one hint a folder. A path that a script holds as a string counts as used. The rule leaves alone
    `media/`, JSON files, a model with a `.die.json`, and a pack with no entry.

    Fix: a quick fix moves the entries to `excludedAssets`.
    """
    if not _uses_are_known(mod):
        return
    unused = {
        path
        for path in unnamed(mod, (mod.declared & mod.tree.own_files) - mod.tree.json_files - mod.tree.media_files)
        if stem_of(path) + DIE not in mod.tree.files and not obstacle_to_declaring(mod, path)
    }
    by_folder: dict[str, list[PathUse]] = {}
    for use in first_mentions(mod, unused, [Role.DECLARATION]):
        if not mod.settings.ignores(use.path.target):
            by_folder.setdefault(folder_of(use.path.target), []).append(use)
    for folder, uses in by_folder.items():
        names = listed([name_of(use.path.target) for use in uses], "and", most=3)
        them = "them" if uses[1:] else "it"
        message = (
            f"Nothing in the mod names {names}{f' in {quote(folder)}' if folder else ''}, yet every player downloads"
            f" {them}. If that is not meant, move {them} to excludedAssets."
        )
        fix = edit_fix(f"Move {names} to excludedAssets", mod.manifest, partial(_exclusion, mod, uses))
        yield at_use(mod, uses[0], message, [fix])


def _has_entry(mod: Mod) -> bool:
    return bool(mod.manifest.targets(Role.ENTRY))


def _uses_are_known(mod: Mod) -> bool:
    if (
        not _has_entry(mod)
        or mod.unreadable
        or mod.manifest.hides("entry", "setup")
        or mod.manifest.hides("entry", "script")
    ):
        return False
    has_entry_files = bool(mod.entry("setup")) == bool(mod.setup) and bool(mod.entry("script")) == bool(mod.script)
    return has_entry_files and all(file.document.lost_at is None for file in mod.json_files)


def _exclusion(mod: Mod, uses: list[PathUse]) -> list[Edit]:
    document, paths = mod.manifest.document, {use.path.target for use in uses}
    entries = {int(use.pointer[1]) for use in mod.manifest.survey.paths(Role.DECLARATION) if use.path.target in paths}
    added = sorted(paths - mod.excluded)
    return remove_children(document, document.node(ASSETS), entries) + (
        add_items(document, EXCLUDED_ASSETS, added) if added else []
    )


@rule(
    "hint",
    scene({}, {"models/pawn.meta.json": Stub("a sidecar", b"{}")}, assets=["models/pawn.meta.json"]),
    scene(
        {"objects": [{"metadata": {"customModelAssetId": "models/pawn.glb"}}]},
        {"models/pawn.glb": MODEL, "models/pawn.meta.json": Stub("a sidecar", b"{}")},
        assets=["models/pawn.glb", "models/pawn.meta.json"],
    ),
    scope=Scope.MOD_FACTS,
)
def orphan_sidecar(mod: Mod) -> Iterator[Problem]:
    """A `.meta.json` has no model of the same name beside it.

    `pawn.meta.json` applies to `pawn.glb`. If the model was renamed, its settings no longer apply. The rule
    leaves alone a pack with no entry.

    Fix: a quick fix drops the entry from `assets`.
    """
    if not mod.tree.lone_metas or not _has_entry(mod):
        return
    # A model that is declared and missing is the one cause.
    stems = {fold(stem_of(path)) for path in mod.declared - mod.tree.files}
    orphans = {path for path in mod.tree.lone_metas if fold(path.removesuffix(META)) not in stems}
    declared = {use.path.target: use for use in first_mentions(mod, orphans, [Role.DECLARATION])}
    for path in sorted(orphans):
        model = quote(name_of(path).removesuffix(META) + ".glb")
        message = (
            f"{quote(path)} has no model such as {model} beside it, so it applies to nothing. Rename or remove it."
        )
        if path in declared:
            yield at_use(mod, declared[path], message, [removal_from_assets(mod, declared[path])])
        elif not (is_exempt(path) or mod.git.is_ignored(path)) and (file := mod.json_file(path)) and file.is_whole:
            yield Problem(path, file.span(()), message)
