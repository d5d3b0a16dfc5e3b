"""The rule about a model that is not whole in itself."""

from collections.abc import Iterator
from typing import Any

from diceytable_ls.lint.problem import Fix, Problem
from diceytable_ls.lint.rule import Example, IndexRule, rule
from diceytable_ls.lint.shared.examples import declaring, model
from diceytable_ls.lint.shared.file_problems import about_files
from diceytable_ls.lint.shared.fixes import move_to_assets
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.model_files import NamedFile, files_named_by_models
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def _pawn_with_picture(description: str, image: dict[str, Any]) -> Example:
    return declaring({"pawn.glb": model(description, images=[image])})


@rule(
    IndexRule,
    "warning",
    _pawn_with_picture("a model that names the file Textures/palette.png", {"uri": "Textures/palette.png"}),
    _pawn_with_picture("a model that embeds its picture", {"uri": "data:image/png;base64,"}),
)
def model_needs_file(index: Index) -> Iterator[Problem]:
    """A model that players load names a file outside itself that they will not get.

    Free model kits often keep their pictures in files of their own, and a `.gltf` its shape in a `.bin`. Export such a
    model as a `.glb` that embeds them, as the published models that we have seen do. We do not know whether the table
    loads a model's other files. Only a model's JSON is read, and only up to 64 MiB.

    Fix: a quick fix declares the files, if they are in the mod. A model is never rewritten.
    """
    declarations = index.declarations
    if not declarations.knows_declarations:
        return
    # A file that is declared and does not reach players has its own finding.
    given = declarations.declared | declarations.declared_files
    needs = {
        path: lacking
        for path, files in files_named_by_models(index).items()
        if (lacking := [file for file in files if file.path not in given])
    }
    faults = {path: _fault(index, lacking) for path, lacking in needs.items()}
    for problem in about_files(index, "{} may lack its pictures, or not show at all.", faults):
        yield problem._replace(fixes=_declaring(index, needs[problem.about or ""]))


def _fault(index: Index, lacking: list[NamedFile]) -> str:
    first, *others = lacking
    rest = f" Nor do players get {listed([file.path or file.uri for file in others], most=2)}." if others else ""
    return (
        f"needs {quote(first.path or first.uri)}, which {_whereabouts(index, first)}.{rest}"
        " Export it as a .glb that embeds everything, since the table may not load a model's other files."
    )


def _whereabouts(index: Index, file: NamedFile) -> str:
    """Why players do not get the file, as a clause."""
    tree = index.tree
    if file.path is None:
        return "is outside the mod"
    if file.path in tree.files or tree.is_out_of_sight(file.path):
        return "is not declared"
    if twins := tree.twins(file.path):
        return f"is spelt {quote(twins[0])} in the mod, and on GitHub that is another name"
    return "is not in the mod"


def _declaring(index: Index, lacking: list[NamedFile]) -> list[Fix]:
    """The fix, if declaring the files gives the model all that it lacks."""
    declarations = index.declarations
    paths = sorted({file.path or "" for file in lacking})
    if not index.tree.files.issuperset(paths) or any(map(declarations.obstacle_to_declaring, paths)):
        return []
    if declarations.excluded.isdisjoint(paths):
        return [Fix(f"Declare {listed(paths, 'and', most=2)} in assets", declares=paths, evident=True)]
    return [] if paths[1:] else [move_to_assets(declarations, paths[0], evident=True)]
