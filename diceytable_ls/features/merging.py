"""The quick fix for a file that git could not merge."""

from collections.abc import Container, Sequence
from functools import partial

from diceytable_ls.edit.offers import offers
from diceytable_ls.edit.plan import Planner
from diceytable_ls.features.actions import QUICK_FIX, Action
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git
from diceytable_ls.git.merging import unmerged_versions
from diceytable_ls.lint.problem import Finding
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.edits import difference
from diceytable_ls.text.wording import counted


def merge_fix(
    host: Host, mod: Mod, file: JsonFile, touched: Sequence[Finding], open_paths: Container[str]
) -> Action | None:
    """The fix that merges a conflicted file by identity, if the finding on its markers is among the `touched` ones."""
    finding = next((one for one in touched if one.code == "syntax"), None)
    if not finding or not file.document.has_conflict:
        return None
    # Few files are ever in conflict, so the server does not wait for these at its start.
    from diceytable_ls.compare.conflicted import merge_conflicted
    from diceytable_ls.compare.markers import first_conflict_line

    versions = unmerged_versions(Git(host.run_git, mod.root), file.path)
    merged = versions and merge_conflicted(file.text, versions, file.field)
    if not merged or merged.text == file.text:
        return None
    title = "Merge the changes of both sides"
    if merged.clashes:
        title += f", and mark {counted(len(merged.clashes), 'conflict')} for me to decide"
    fix = edit_fix(title, file, partial(difference, file.text, merged.text), evident=True)
    with_fix = finding._replace(problem=finding.problem._replace(fixes=[fix]))
    for offer in offers(Planner(mod, open_paths, resolves_conflicts=True), with_fix):
        return Action(title, QUICK_FIX, offer.plan, finding, offer.is_preferred, first_conflict_line(merged.text))
    return None
