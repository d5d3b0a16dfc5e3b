"""The hand edits that a way back undoes, in the sentences of `diff`, so that the author can make them again."""

from diceytable_ls.compare.comparison import EditedJson
from diceytable_ls.compare.excerpts import TextChange
from diceytable_ls.compare.report import Bullet, JsonReport, Section
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.game.way_back import WayBack

_PLAIN_TEXT = Wording()


def hand_edits(way: WayBack, wording: Wording = _PLAIN_TEXT) -> dict[str, Section]:
    """A section for each file that goes back, by its path."""
    return {path: _section(way, path, wording) for path in way.paths}


def _section(way: WayBack, path: str, wording: Wording) -> Section:
    own, texts = way.own, None
    old, new = way.after.json_file(path), own.mod.json_file(path)
    if path not in own.paths:
        what = "moved or deleted"
    elif path not in own.wip.base:
        what = "added"
    elif old and new and old.text != new.text and old.document.is_valid and new.document.is_valid:
        if edited := EditedJson.between(path, old.document.value, new.document.value, new.kind.field):
            # A change that is only counted could not be made again.
            return JsonReport(edited, wording, folds=False).section()
        what = "laid out anew, with the same values"
    else:
        what = "changed"
        if path in own.mod.tree.files and (old_text := way.text_to_restore(path)) is not None:
            texts = TextChange.of_script(old_text, own.mod.text(path))
    name = wording.literal(path)
    return Section(f"In {name}", [Bullet(f"{name} {what}", texts)])
