"""The platform's draft: what publishing it would change, what a hand edit risks, and the way out of one."""

from collections.abc import Sequence

from diceytable_ls.compare.hand_edits import hand_edits
from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.compare.report import MARKDOWN_WORDING, UNFOLDED, markdown_report, markdown_sections
from diceytable_ls.game.publish_risk import PublishRisk, publish_risk
from diceytable_ls.game.way_back import way_back
from diceytable_ls.page.checking import CheckedMod, mod_at
from diceytable_ls.page.mending import new_file
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import WayBackFiles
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
_WAY_BACK = (
    "To get out, put the files below back to the platform editor’s version. That undoes these hand edits, "
    "so make them again in DiceyTable’s editor:"
)


def blocked_notice(mods: Sequence[CheckedMod]) -> str | None:
    """Markdown that says that the draft cannot be merged, and what the way back undoes. None if it can be."""
    risks = [risk for _, risk in _blocking_risks(mods)]
    if not risks:
        return None
    verdict = "cannot" if any(risk.conflicts for risk in risks) else "may not be able to"
    sections = [section for risk in risks for section in hand_edits(way_back(risk), MARKDOWN_WORDING).values()]
    cause = f"**GitHub {verdict} merge the draft to publish it.** It changes files that were changed by hand too."
    return "\n".join([f"{cause} {_WAY_BACK}", *markdown_sections(sections, UNFOLDED)])


def way_back_files(mods: Sequence[CheckedMod]) -> Steps[WayBackFiles]:
    """The platform editor's version of the files that have to go back, for the draft to be merged."""
    notes, files = [], []
    for checked, risk in _blocking_risks(mods):
        for path in way_back(risk).paths:
            whole_path = checked.path_in_repository(path)
            if object_id := risk.own.wip.base.get(path):
                data = yield from checked.revision.contents.whole(object_id)
                files.append(new_file(checked.revision, whole_path, data))
            else:
                notes.append(f"Delete {quote(whole_path)} on GitHub. The draft brings its own.")
    return WayBackFiles([*notes, "Take every step listed here, and then check again."], files)


def _blocking_risks(mods: Sequence[CheckedMod]) -> list[tuple[CheckedMod, PublishRisk]]:
    return [(checked, risk) for checked in mods if (risk := publish_risk(checked.mod)) and risk.blocking]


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
    """The changes to one mod, as Markdown. Empty if there are none."""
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
