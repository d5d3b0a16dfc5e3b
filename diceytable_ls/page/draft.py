"""The platform's draft: what publishing it would change, and the way out of a hand edit that blocks it."""

from collections.abc import Sequence

from diceytable_ls.compare.hand_edits import hand_edits
from diceytable_ls.compare.mod_changes import compare_versions
from diceytable_ls.compare.mod_version import ModVersion
from diceytable_ls.compare.report import MARKDOWN_WORDING, markdown_report, markdown_sections
from diceytable_ls.game.publish_risk import PublishRisk, publish_risk
from diceytable_ls.game.way_back import way_back
from diceytable_ls.page.attachments import new_file
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import ShownWayBack
from diceytable_ls.text.quoting import code_span

PUBLISH_CONFLICT = "publish-conflict"


def reported_risk(checked: CheckedMod) -> PublishRisk | None:
    """The risk that the mod's publish-conflict finding tells of. None if it has no such finding."""
    return publish_risk(checked.mod) if any(one.code == PUBLISH_CONFLICT for one in checked.findings) else None


def shown_way_back(checked: CheckedMod) -> ShownWayBack | None:
    """What going back to the platform editor's version undoes, and the files that it takes."""
    if not (risk := reported_risk(checked)):
        return None
    way = way_back(risk)
    lines = [
        "Going back undoes these hand edits. Keep the list, to make them again in DiceyTable’s editor.",
        *markdown_sections(hand_edits(way, MARKDOWN_WORDING).values(), folds=False),
        "\nTo go back, take every step below, and then check again.",
        *(f"\nDelete {code_span(checked.path_in_repository(path))} on GitHub." for path in way.to_delete),
    ]
    files = [new_file(checked, path, risk.own.wip.base[path]) for path in way.to_restore]
    return ShownWayBack(bool(risk.blocking), "\n".join(lines), files)


def next_publish(published: Revision, draft: Revision, mods: Sequence[CheckedMod]) -> Steps[str]:
    """What the next publish would change in these mods of either version, as Markdown.

    A merge brings in what the draft has changed since the last publish, and leaves hand edits as they are.
    """
    last_publish = published.next_merge.base if published.next_merge else published
    if draft.entries == last_publish.entries:
        return "The draft has no changes to publish."
    reports, drafted = [], {checked.mod.root: checked for checked in mods if checked.revision is draft}
    for root in sorted({checked.mod.root for checked in mods}):
        if last_publish.hashes_below(root) != draft.hashes_below(root):
            report = yield from _changes(CheckedMod(last_publish, root), drafted.get(root) or CheckedMod(draft, root))
            reports.append(report)
    return "\n".join(filter(None, reports)) or "The draft has changes, but none to the game itself."


def _changes(old: CheckedMod, new: CheckedMod) -> Steps[str]:
    """The changes to one mod, as Markdown. Empty if there are none."""

    def version(checked: CheckedMod, name: str) -> ModVersion:
        checked.read_texts()
        return ModVersion(checked.mod, name, checked.revision.hashes_below(checked.mod.root))

    def compare() -> str:
        comparison = compare_versions(version(old, "the last publish"), version(new, "the draft"))
        return markdown_report(comparison) if comparison.has_changes or comparison.not_compared else ""

    yield from old.revision.contents.complete(old.read_texts)
    return (yield from old.revision.contents.complete(compare))
