"""Declaring the files that an accepted completion has put to use."""

from collections.abc import Container, Iterable

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.lint.shared.fixes import declaration
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.edits import Changes


def declaring(mod: Mod, paths: Iterable[str], open_paths: Container[str]) -> Changes:
    """The edits that declare these files. A file that the safe fix would not declare is left to its finding."""
    declarations = mod.declarations
    if not declarations.knows_declarations:
        return {}
    wanted = [
        path
        for path in paths
        if path in mod.tree.own_files
        and declarations.is_unaccounted(path)
        and not declarations.obstacle_to_declaring(path)
        and not mod.settings.ignores(path)
    ]
    planner = Planner(mod, open_paths)
    try:
        return planner.approved(plan_fixes(planner, [declaration(declarations, path) for path in wanted])).changes
    except PlanError:
        return {}
