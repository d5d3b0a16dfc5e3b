"""What comes of the fixes that an author has chosen: the files to download, and the findings that remain."""

from collections.abc import Sequence

from diceytable_ls.edit.chosen import Outcome, apply_chosen_fixes
from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.publish_risk import danger_to_publish
from diceytable_ls.page.attachments import Attachments, new_file
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.findings import findings_of
from diceytable_ls.page.network import Steps
from diceytable_ls.page.shapes import Mended
from diceytable_ls.page.verdicts import verdict_of


def mend(original: CheckedMod, chosen: Sequence[Sequence[str]], attachments: Attachments) -> Steps[Mended]:
    """Makes fixes on a copy of the mod. `chosen` has the identities of each Choice."""
    copy = CheckedMod(original.revision, original.mod.root)

    def apply() -> Outcome:
        outcome = apply_chosen_fixes(original.mod.refreshed(), chosen, copy.note_crash)
        copy.mod = outcome.mod
        copy.check()
        return outcome

    mod, paths, notes = yield from copy.revision.contents.complete(apply)
    files = [
        new_file(copy, path, attachments.keep(source.encoding.encode(source.text)))
        for path in paths
        if isinstance(source := mod.source(path), Source)
    ]
    notes.append("Your mod is not changed until you upload all of these files." if files else "No file changes.")
    remaining = findings_of(copy, attachments, is_copy=True)
    return Mended(verdict_of([copy]), notes, danger_to_publish(copy.mod, paths), files, remaining)
