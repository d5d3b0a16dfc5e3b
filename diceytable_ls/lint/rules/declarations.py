"""Rules about entries of assets[] that should not be there."""

from collections.abc import Iterator

from diceytable_ls.lint.examples import IMAGE, MODEL, declaring
from diceytable_ls.lint.places import at_use, first_mentions, removal_from_assets
from diceytable_ls.lint.rule import Example, Problem, Related, Scope, Stub, rule
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.conventions import (
    CONFIRMED_EXTENSIONS,
    FOREIGN_EXTENSIONS,
    MEDIA_FOLDER,
    UNDECLARABLE_FOLDERS,
    extension_of,
    is_clutter,
)
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote

_BOARD = "textures/board.webp"
_GOOD = declaring({_BOARD: IMAGE})


def obstacle_to_declaring(mod: Mod, path: str) -> str | None:
    """Why the file may not be declared, and what to do instead."""
    if path.startswith(UNDECLARABLE_FOLDERS):
        return (
            f"Files in {path.partition('/')[0]}/ belong to the platform's editor and are never declared."
            " Copy the file to another folder, and use and declare the copy."
        )
    extension, allowed = extension_of(path), mod.settings.asset_extensions
    if not extension and path in mod.tree.files:
        return "The platform takes assets by their extension, and this file has none. Rename it."
    if extension and allowed is not None:
        return None if extension in allowed else f"{quote('.' + extension)} is not in your asset-extensions setting."
    if extension in FOREIGN_EXTENSIONS:
        return f"A table cannot load a .{extension} file. Export any model in it as .glb, and any picture as .webp."
    return None


@rule("warning", Example({"assets": [_BOARD, _BOARD]}, {_BOARD: IMAGE}), _GOOD, scope=Scope.MOD_FACTS)
def duplicate_asset(mod: Mod) -> Iterator[Problem]:
    """A path stands twice in `assets`.

    That is usually left over from a merge, or a copied line that was meant to name another file.

    Fix: dropping the second entry is safe.
    """
    uses = mod.manifest.survey.paths(Role.DECLARATION)
    first: dict[str, PathUse] = {}
    for use in uses if len(uses) > len(mod.declared) else ():
        path = use.path.target
        if not use.path.flaw and first.setdefault(path, use) is not use and not is_clutter(path):
            problem = at_use(mod, use, f"{quote(path)} is already in assets. Remove this entry.")
            related = [Related(mod.manifest.path, mod.manifest.span(first[path].pointer), "The first entry")]
            yield problem._replace(fixes=[removal_from_assets(mod, use, safe=True)], related=related)


@rule("warning", declaring({"thumbnails/board.webp": IMAGE}), _GOOD, scope=Scope.MOD_FACTS)
def undeclarable_asset(mod: Mod) -> Iterator[Problem]:
    """`assets` lists a file in `screenshots/` or `thumbnails/`.

    The platform's editor publishes those folders and never declares them.

    Fix: a quick fix drops the entry.
    """
    paths = {path for path in mod.declared & mod.tree.own_files if path.startswith(UNDECLARABLE_FOLDERS)}
    for use in first_mentions(mod, paths, [Role.DECLARATION]):
        yield at_use(mod, use, obstacle_to_declaring(mod, use.path.target) or "", [removal_from_assets(mod, use)])


@rule(
    "warning",
    declaring({"models/pawn.blend": Stub("a Blender file")}),
    declaring({"models/pawn.glb": MODEL}),
    scope=Scope.MOD_FACTS,
)
def asset_extension(mod: Mod) -> Iterator[Problem]:
    """A declared file is plainly no table asset, or has no extension.

    The platform allows 18 extensions and does not say which. One that we have merely not seen in a
    published mod is a hint, once an extension. If you know the full list, put it in the `asset-extensions`
    setting.

    Fix: a quick fix drops the entry.
    """
    allowed = CONFIRMED_EXTENSIONS if mod.settings.asset_extensions is None else mod.settings.asset_extensions
    endings = tuple("." + extension for extension in allowed)
    unusual = {
        path
        for path in mod.declared & mod.tree.own_files
        if not path.endswith(endings)
        and extension_of(path) not in allowed
        and not path.startswith((MEDIA_FOLDER, *UNDECLARABLE_FOLDERS))
    }
    hinted = set()
    for use in first_mentions(mod, unusual, [Role.DECLARATION]):
        path = use.path.target
        if obstacle := obstacle_to_declaring(mod, path):
            yield at_use(
                mod, use, f"The platform may refuse {quote(path)}. {obstacle}", [removal_from_assets(mod, use)]
            )
        elif (extension := extension_of(path)) not in hinted:
            hinted.add(extension)
            message = (
                f"We cannot confirm that the platform takes {quote('.' + extension)} files:"
                " it allows 18 extensions and does not list them."
            )
            yield at_use(mod, use, message, severity="hint")
