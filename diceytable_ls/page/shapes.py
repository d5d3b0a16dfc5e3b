"""What the page draws. It gets these as JSON, with names in camelCase. Text is plain unless it says Markdown."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Verdict(NamedTuple):
    tone: Literal["error", "warning", "unsure", "clean"]
    headline: str
    detail: str


class Picture(NamedTuple):
    # What `PageSession.attachment` takes.
    key: str
    content_type: str
    path: str
    size: str
    # If not, it is large, and is read only at a click.
    loads_at_once: bool


class NewFile(NamedTuple):
    """A file to download."""

    # What `PageSession.attachment` takes.
    key: str
    name: str
    # From the repository's top.
    path: str
    where_to: str
    upload_url: str | None


class ShownWayBack(NamedTuple):
    """The way out of a publish conflict."""

    is_blocked: bool
    # Markdown that lists the hand edits which are lost, and any file to delete.
    text: str
    files: Sequence[NewFile]


class Choice(NamedTuple):
    """A fix to tick."""

    # What `PageSession.mend` takes: its identity in each finding of this cause. Empty if it cannot be ticked.
    identities: Sequence[str]
    title: str
    is_safe: bool
    # The picture that it proposes.
    picture: Picture | None


class ShownFinding(NamedTuple):
    code: str
    severity: str
    message: str
    # The file and the line, in words and as a link to GitHub.
    place: str
    url: str | None
    # The picture that it is about.
    picture: Picture | None
    # The author may choose one. The best comes first.
    fixes: Sequence[Choice]
    way_back: ShownWayBack | None
    # The rule's explanation, as Markdown.
    explanation: str
    # If it has the same cause as the one before it, the words that say so before its place.
    repeat: str | None


class Group(NamedTuple):
    """The findings in one piece, deck or other thing, or else in one file."""

    title: str
    findings: Sequence[ShownFinding]


class Findings(NamedTuple):
    groups: Sequence[Group]
    hints: Sequence[Group]
    # Says how many findings there are beyond those that are listed.
    left_out: str | None


class ShownSheet(NamedTuple):
    caption: str
    columns: int
    rows: int
    picture: Picture | None


class ShownDeck(NamedTuple):
    title: str
    sheets: Sequence[ShownSheet]


class Bar(NamedTuple):
    label: str
    amount: str
    # In bytes.
    used: int
    unused: int


class DownloadChart(NamedTuple):
    summary: str
    bars: Sequence[Bar]


class ModReport(NamedTuple):
    # What `PageSession.mend` takes.
    key: int
    name: str
    verdict: Verdict
    findings: Findings
    # What to know before changing this mod's files by hand.
    risk: str | None
    decks: Sequence[ShownDeck]
    download: DownloadChart | None


class NotChecked(NamedTuple):
    summary: str
    items: Sequence[str]
    # Whether something went wrong. Otherwise the files were only too large.
    has_failed: bool
    # The label of a button that checks again and reads all.
    offer: str | None


class RevisionReport(NamedTuple):
    """The report on one revision."""

    title: str
    # Its branch and commit.
    origin: str
    # What follows the page's address in a link to this very view. None for a ZIP or a folder.
    query: str | None
    verdict: Verdict
    mods: Sequence[ModReport]
    not_checked: NotChecked | None


class Report(NamedTuple):
    title: str
    # It speaks for all the versions.
    verdict: Verdict
    versions: Sequence[RevisionReport]
    # The position of the version to show first.
    opens_at: int = 0
    # What to do about the findings, if there are any.
    advice: str | None = None
    # Says why the next publish was not checked.
    note: str | None = None
    # What the next publish would change, as Markdown.
    next_publish: str | None = None
    workflow_url: str | None = None


class Mended(NamedTuple):
    """A mod as it would be after some fixes."""

    verdict: Verdict
    notes: Sequence[str]
    # Says that uploading the files would block the next publish.
    danger: str | None
    files: Sequence[NewFile]
    findings: Findings


def as_json_value(value: object) -> object:
    """The value with an object in place of each named tuple."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {_camel_case(name): as_json_value(part) for name, part in zip(value._fields, value, strict=True)}
    return list(map(as_json_value, value)) if isinstance(value, list | tuple) else value


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))
