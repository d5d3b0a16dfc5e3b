"""The platform's draft: what publishing it would change, what a hand edit risks, and the way out of one."""

from collections.abc import Sequence

from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.compare.report import markdown_report
from diceytable_ls.game.publish_risk import publish_risk
from diceytable_ls.page.checking import CheckedMod, mod_at
from diceytable_ls.page.mending import new_file
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import LastPublished
from diceytable_ls.text.quoting import quote

_SAFE_WAY = "The safe way is to make the same change in DiceyTable’s editor, and to check the draft here."
RISK_ON_PUBLISHED = (
    "Uploading these fixes can block your next publish. DiceyTable’s editor keeps its own draft, on the branch wip, "
    f"and GitHub cannot merge that once both have changed the same line. The scene is one line. {_SAFE_WAY}"
)
RISK_ON_DRAFT = (
    "This draft belongs to DiceyTable’s editor, and we do not know what it does with a file that you upload there: "
    f"it may overwrite it. {_SAFE_WAY}"
)
RISK_UNKNOWN = (
    "If you make this mod in DiceyTable’s editor, uploading these fixes can block your next publish. "
    "Make the same change in that editor instead. Paste the mod’s link here to see its draft too."
)
BLOCKED = (
    "GitHub cannot merge the draft, so the next publish may fail. Files were changed outside DiceyTable’s editor, "
    "and the draft changes them too. To get out, put those files back as they were last published."
)
_AFTERWARDS = (
    "Putting these back undoes the hand edits in them. Then check again, and make those changes in DiceyTable’s editor."
)


def is_blocked(checked: CheckedMod) -> bool:
    """Whether git cannot merge the draft into this mod."""
    risk = publish_risk(checked.mod)
    return bool(risk and risk.conflicts)


def last_published(mods: Sequence[CheckedMod]) -> Steps[LastPublished]:
    """The files of these mods that are in the way of a publish, as they were last published."""
    notes, files = [_AFTERWARDS], {}
    for checked in mods:
        if not (risk := publish_risk(checked.mod)):
            continue
        for path in risk.to_put_back:
            whole_path = checked.path_in_repository(path)
            if path in risk.wip.published:
                data = yield from checked.revision.contents.whole(risk.wip.published[path])
                files[whole_path] = new_file(checked.revision, whole_path, data)
            else:
                notes.append(f"Delete {quote(whole_path)} on GitHub, since the last publish did not have it.")
    return LastPublished(list(dict.fromkeys(notes)), list(files.values()))


def next_publish(
    last_publish: Revision, mods: Sequence[CheckedMod], draft: Revision, draft_mods: Sequence[CheckedMod]
) -> Steps[str]:
    """What the next publish would change, as Markdown.

    A merge brings in what the draft has changed since the last publish, and leaves hand edits as they are.
    """
    if draft.entries == last_publish.entries:
        return "The draft has no changes to publish."
    drafts = {mod.mod.root: mod for mod in draft_mods}
    reports = []
    for root in sorted({mod.mod.root for mod in mods} | drafts.keys()):
        report = yield from _changes(mod_at(last_publish, root), drafts.get(root) or mod_at(draft, root))
        reports.append(report)
    return "\n".join(filter(None, reports)) or "The draft has changes, but none to the game itself."


def _changes(old: CheckedMod, new: CheckedMod) -> Steps[str]:
    """As Markdown. Empty if there are none."""
    old_hashes, new_hashes = old.hashes(), new.hashes()
    if old_hashes == new_hashes:
        return ""

    def compare() -> str:
        old.read_texts()
        new.read_texts()
        comparison = compare_versions(
            ModVersion(old.mod, "the last publish", old_hashes), ModVersion(new.mod, "the draft", new_hashes)
        )
        return markdown_report(comparison) if comparison.has_changes or comparison.not_compared else ""

    yield from old.revision.contents.complete(old.read_texts)
    # A file that no rule reads may be compared, on either side.
    yield from new.revision.contents.complete(compare)
    return (yield from old.revision.contents.complete(compare))
