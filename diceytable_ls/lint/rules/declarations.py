"""Rules about entries of assets[] that should not be there."""

from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem, Related
from diceytable_ls.lint.rule import Example, IndexRule, Stub, rule
from diceytable_ls.lint.shared.examples import IMAGE, MODEL, declaring
from diceytable_ls.lint.shared.fixes import removal_from_assets, replacement_of_entry
from diceytable_ls.lint.shared.places import at_use, first_mentions
from diceytable_ls.lint.shared.purposes import purpose_of
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.originals import files_meant_by
from diceytable_ls.schemas.conventions import CONFIRMED_EXTENSIONS, extension_of, is_clutter
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed

_BOARD = "textures/board.webp"
_GOOD = declaring({_BOARD: IMAGE})


@rule(IndexRule, "warning", Example({"assets": [_BOARD, _BOARD]}, {_BOARD: IMAGE}), _GOOD)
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


@rule(
    IndexRule,
    "warning",
    declaring({"models/pawn.blend": Stub("a Blender file")}),
    declaring({"models/pawn.glb": MODEL}),
)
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
