"""The platform's draft: what publishing it would change, and what a hand edit risks."""

from collections.abc import Sequence

from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.compare.report import markdown_report
from diceytable_ls.page.checking import CheckedMod, mod_at
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import NextPublish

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


def next_publish(
    last_publish: Revision, mods: Sequence[CheckedMod], draft: Revision, draft_mods: Sequence[CheckedMod]
) -> Steps[NextPublish]:
    """A merge brings in what the draft has changed since the last publish, and leaves hand edits as they are."""
    drafts = {mod.mod.root: mod for mod in draft_mods}
    reports = []
    for root in sorted({mod.mod.root for mod in mods} | drafts.keys()):
        report = yield from _changes(mod_at(last_publish, root), drafts.get(root) or mod_at(draft, root))
        reports.append(report)
    return NextPublish(None, [], "\n".join(filter(None, reports)) or "The draft has no changes to publish.")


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
