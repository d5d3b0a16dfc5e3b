"""What comes of the fixes that an author has chosen: the files to download, and the findings that remain."""

from base64 import b64encode
from collections.abc import Sequence

from diceytable_ls.edit.chosen import Outcome, apply_chosen_fixes
from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.publish_risk import danger_to_publish
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.findings import findings_of
from diceytable_ls.page.gallery import Gallery
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import Mended, NewFile
from diceytable_ls.page.verdicts import verdict_of
from diceytable_ls.schemas.conventions import folder_of, name_of
from diceytable_ls.text.quoting import printable, quote


def mend(original: CheckedMod, chosen: Sequence[Sequence[str]], gallery: Gallery) -> Steps[Mended]:
    """Makes fixes on a copy of the mod. `chosen` has the identities of each Choice."""
    copy = CheckedMod(original.revision, original.mod)

    def apply() -> Outcome:
        outcome = apply_chosen_fixes(original.mod.refreshed(), chosen, copy.note_crash)
        copy.mod = outcome.mod
        copy.check()
        return outcome

    mod, paths, notes = yield from copy.revision.contents.complete(apply)
    files = [
        new_file(copy.revision, copy.path_in_repository(path), source.encoding.encode(source.text))
        for path in paths
        if isinstance(source := mod.source(path), Source)
    ]
    notes.append("Nothing has changed in your mod yet. It needs every one of these." if files else "No file changes.")
    remaining = findings_of(copy, gallery, is_copy=True)
    return Mended(verdict_of([copy]), notes, danger_to_publish(copy.mod, paths), files, remaining)


def new_file(revision: Revision, path: str, data: bytes) -> NewFile:
    """The download of a file for the revision's branch. Its path is from the repository's top."""
    address, branch, folder = revision.address, revision.branch, folder_of(path)
    where = f"the folder {quote(folder)}" if folder else "the top folder"
    return NewFile(
        name=printable(name_of(path)),
        path=path,
        base64=b64encode(data).decode(),
        where_to=f"It goes in {where}{f' of the branch {quote(branch)}' if branch else ''}, under exactly this name.",
        upload_url=address.page_url("upload", branch, folder) if address and branch else None,
    )
