"""Which file is meant by the path of a thumbnail or an original.

The platform's editor keeps an imported Verso.jpg as originals/Verso.jpg, with a thumbnail at
thumbnails/originals/Verso.jpg.webp. What players get is a file made from it, such as Cards/Verso.webp.
"""

from collections.abc import Set

from diceytable_ls.mod.declarations import Declarations
from diceytable_ls.schemas.conventions import FITTING_EXTENSIONS, extension_of, fold, name_of, stem_of
from diceytable_ls.schemas.paths import Role

THUMBNAILS, ORIGINALS = "thumbnails/", "originals/"


def files_meant_by(declarations: Declarations, path: str) -> list[str]:
    """The files to use in place of a thumbnail or an original. More than one if nothing tells which is right."""
    if not path.startswith((THUMBNAILS, ORIGINALS)):
        return []
    source = _shown_by(path) if path.startswith(THUMBNAILS) else path
    # A model's thumbnail is a picture, and nothing can take its place.
    extensions = _extensions_like(path) & _extensions_like(source)
    if not extensions:
        return []
    usable = {
        file
        for file in declarations.declared_files & declarations.tree.own_files
        if extension_of(file) in extensions and not file.startswith((THUMBNAILS, ORIGINALS))
    }
    if source in usable:
        return [source]
    by_stem = {file for file in usable if _stem(file) == _stem(source)}
    by_credit = _credited_with(declarations, source) & usable
    if made := (by_stem & by_credit) or by_stem or by_credit:
        return sorted(made)
    is_usable_source = source != path and source in declarations.tree.own_files
    return [source] if is_usable_source and not declarations.obstacle_to_declaring(source) else []


def _shown_by(thumbnail: str) -> str:
    """The file that a thumbnail shows. The thumbnail has its whole path, and mostly one more extension."""
    path = thumbnail.removeprefix(THUMBNAILS)
    return stem_of(path) if _extensions_like(stem_of(path)) else path


def _extensions_like(path: str) -> Set[str]:
    """The extensions of all pictures for a picture, of all models for a model, and otherwise none."""
    families = FITTING_EXTENSIONS["sky"], FITTING_EXTENSIONS["model"]
    return next((family for family in families if extension_of(path) in family), frozenset())


def _stem(path: str) -> str:
    return fold(stem_of(name_of(path)))


def _credited_with(declarations: Declarations, source: str) -> set[str]:
    """The files that share a credit with the source, but not those made from another original in that credit."""
    paths_by_credit: dict[str | int, set[str]] = {}
    for use in declarations.manifest.survey.paths(Role.RECORD):
        if use.pointer[0] == "credits":
            paths_by_credit.setdefault(use.pointer[1], set()).add(use.path.target)
    credited = {path for paths in paths_by_credit.values() if source in paths for path in paths}
    other_stems = {_stem(path) for path in credited if path.startswith(ORIGINALS)} - {_stem(source)}
    return {path for path in credited if _stem(path) not in other_stems}
