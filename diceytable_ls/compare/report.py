"""Comparisons as a report for people: a headline, and then sections of short lines, with long runs folded."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from diceytable_ls.compare.comparison import Comparison, DownloadChange, EditedJson, MovedFile, OtherFile
from diceytable_ls.compare.diff import PIECES, Change, Kind
from diceytable_ls.compare.drift import is_drift
from diceytable_ls.compare.excerpts import TextChange
from diceytable_ls.compare.grouping import Group, folded, grouped
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.game.download import size_in_words, sizes_in_words
from diceytable_ls.text.quoting import code_span
from diceytable_ls.text.wording import counted

# The lines that a report's sections should fit in, beside its line diffs, and those that a section's title takes.
_ROOM, _TITLE_LINES = 34, 3
# How many lines about one field, or about files, are tried in turn until the report fits.
_SHRINKING = (10, 5, 3, 2)
_NOT_COMPILED = ", but compiled did not, so the table may still run the old code. Only the platform can compile it"


class Limits(NamedTuple):
    """How much is shown before the rest is only counted. None shows all."""

    alike: int | None = 10
    lines_of_a_file: int | None = 100
    json_files: int | None = 20
    diff_lines: int | None = 80


FOLDED, UNFOLDED = Limits(), Limits(None, None, None, None)
MARKDOWN_WORDING = Wording(code_span, quotes="")


class Bullet(NamedTuple):
    """One line of a report, and the texts whose line diff goes below it."""

    sentence: str
    texts: TextChange | None = None


class Section(NamedTuple):
    title: str
    bullets: list[Bullet]


class DiffReport(NamedTuple):
    """The parts of a report, for the text and the Markdown format to lay out."""

    wording: Wording
    limits: Limits

    def title(self, comparison: Comparison) -> str:
        subject, since = self.wording.quoted(comparison.subject), self.wording.literal(comparison.since)
        span = f"from {since} to {self.wording.literal(comparison.until)}" if comparison.until else f"since {since}"
        if comparison.has_changes:
            return f"Changes in {subject} {span}"
        return f"No changes in {subject} {span}" + (", as far as it was compared" if comparison.not_compared else "")

    def headline(self, comparison: Comparison) -> str:
        """What matters most, such as "30 pieces changed. 3 assets added, download 3.5 to 5.1 MB." It may be empty."""
        parts = [*map(_news_of_pieces, comparison.edited_json), _news_of_download(comparison.download)]
        return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)

    def sections(self, comparison: Comparison) -> list[Section]:
        """The sections, with as many lines about each field as leave the report short."""
        shown = comparison.edited_json[: self.limits.json_files]
        files = [_FileReport(file, self.wording._replace(names=file.names), self.limits) for file in shown]
        hidden = comparison.edited_json[len(shown) :]
        for most in _SHRINKING if self.limits.alike else (None,):
            sections = [file.section(most) for file in files]
            if hidden:
                changes = counted(sum(len(file.changes) + len(file.following_moves) for file in hidden), "change")
                sections.append(
                    Section("More", [Bullet(f"… and {changes} in {counted(len(hidden), 'more JSON file')}")])
                )
            if bullets := [*self._files(comparison.other_files, most), *self._moves(comparison.moved_files, most)]:
                sections.append(Section("Files", bullets))
            if sum(_TITLE_LINES + len(section.bullets) for section in sections) <= _ROOM:
                break
        return sections

    def diff_lines(self, bullet: Bullet) -> list[str]:
        return bullet.texts.diff_lines(self.limits.diff_lines) if bullet.texts else []

    def _files(self, files: Sequence[OtherFile], most: int | None) -> Iterator[Bullet]:
        for kind in Kind:
            alike = [file for file in files if file.kind is kind]
            # The script and the largest files are not folded away.
            by_weight = sorted(alike, key=lambda file: (not file.texts, -max(file.old_bytes, file.new_bytes)))
            shown = sorted(by_weight[:most], key=lambda file: (not file.texts, file.path))
            for file in shown:
                if kind is Kind.CHANGED:
                    size = sizes_in_words(file.old_bytes, file.new_bytes)
                else:
                    size = size_in_words(file.new_bytes if kind is Kind.ADDED else file.old_bytes)
                texts = TextChange.of_script(*file.texts) if file.texts else None
                yield Bullet(f"{self.wording.literal(file.path)} {kind} ({size})", texts)
            if len(shown) < len(alike):
                yield Bullet(f"… and {counted(len(alike) - len(shown), 'more file')} {kind}")

    def _moves(self, files: Sequence[MovedFile], most: int | None) -> Iterator[Bullet]:
        shown = files[:most]
        for file in shown:
            yield Bullet(f"{self.wording.literal(file.old_path)} moved to {self.wording.literal(file.new_path)}")
        if len(shown) < len(files):
            yield Bullet(f"… and {counted(len(files) - len(shown), 'more file')} moved")


class _FileReport:
    """The section about one JSON file."""

    def __init__(self, file: EditedJson, wording: Wording, limits: Limits) -> None:
        self._file, self._wording, self._limits = file, wording, limits
        folds = limits.alike is not None
        self._changes = [change for change in file.changes if not (folds and is_drift(change))]
        self._groups = grouped(self._changes, across_items=folds)
        self._compiled = {change.place.pointer[:-1] for change in file.changes if change.place.field.is_compiled}

    def section(self, most_of_a_field: int | None) -> Section:
        """The section, in which what is only counted comes last."""
        alike, most = self._limits.alike, self._limits.lines_of_a_file
        groups, rests = (
            folded(self._groups, alike, most_of_a_field) if alike and most_of_a_field else (self._groups, {})
        )
        groups, runs = groups[:most], list(rests.items())[:most]
        bullets = [self._bullet(group, groups[index - 1] if index else None) for index, group in enumerate(groups)]
        bullets += (Bullet(self._wording.more(rest, to_one_item=run.kind is None)) for run, rest in runs)
        told = sum(len(group.changes) for group in groups) + sum(len(rest) for _, rest in runs)
        if left := len(self._changes) - told:
            bullets.append(Bullet(f"… and {counted(left, 'other change')}"))
        if drifted := len(self._file.changes) - len(self._changes):
            bullets.append(Bullet(f"{counted(drifted, 'value')} only drifted or settled a little"))
        # A path in a set is there twice, as removed and as added.
        if followed := sum(change.kind is not Kind.REMOVED for change in self._file.following_moves):
            bullets.append(Bullet(f"{counted(followed, 'path')} updated for moved files"))
        return Section(f"In {self._wording.literal(self._file.path)}", bullets)

    def _bullet(self, group: Group, previous: Group | None) -> Bullet:
        wording, first = self._wording, group.changes[0]
        if group.is_shared:
            is_repeat = previous and previous.is_shared and _holders(previous) == _holders(group)
            which = "the same ones" if is_repeat else wording.roll_call(group.changes, self._limits.alike)
            return Bullet(wording.shared_change(group.changes, which))
        if first.is_string_in_set:
            return Bullet(wording.set_change(group.changes, self._limits.alike))
        if texts := TextChange.of_value(first):
            return Bullet(wording.without_values(first) + (_NOT_COMPILED if self._is_stale(first) else ""), texts)
        return Bullet(wording.change(first))

    def _is_stale(self, change: Change) -> bool:
        """Whether this is a change to a stored script's source, beside a compiled form that is as it was."""
        place = change.place
        has_compiled = (
            place.item is not None and isinstance(place.item.value, dict) and place.item.value.get("compiled")
        )
        return place.field.is_script and bool(has_compiled) and place.pointer[:-1] not in self._compiled


def _holders(group: Group) -> list[int]:
    """Which items a group's changes are to."""
    return [id(change.place.items[-1].value) for change in group.changes]


def _news_of_pieces(file: EditedJson) -> str:
    """The headline's part on pieces, such as "2 pieces added, 30 changed". A single piece has only its own line."""
    pieces = {
        (change.kind if change.place.pointer == piece.pointer else Kind.CHANGED, piece.pointer)
        for change in file.changes
        for piece in change.place.items[:1]
        if piece.pointer[:-1] == (PIECES,) and not is_drift(change)
    }
    counts = Counter(kind for kind, _ in pieces)
    news = _tally({kind: counts[kind] for kind in Kind}, "piece")
    if file.is_emptied:
        return f"the scene is now empty: {news}" if news else "the scene is now empty"
    return news if len(pieces) > 1 else ""


def _news_of_download(download: DownloadChange | None) -> str:
    """The headline's part on assets, such as "3 assets added, download 3.5 to 5.1 MB"."""
    parts = [_tally(download.assets, "asset")] if download else []
    if download and len(set(map(size_in_words, download.totals))) > 1:
        parts.append(f"download {sizes_in_words(*download.totals)}")
    return ", ".join(filter(None, parts))


def _tally(counts: Mapping[str, int], noun: str) -> str:
    """The counts in words, such as "3 assets added, 1 removed"."""
    parts: list[str] = []
    for kind, count in counts.items():
        if count:
            parts.append(f"{count:,} {kind}" if parts else f"{counted(count, noun)} {kind}")
    return ", ".join(parts)


def markdown_report(comparison: Comparison) -> str:
    return "".join(line + "\n" for line in markdown_lines(comparison))


def markdown_lines(comparison: Comparison, limits: Limits = FOLDED) -> Iterator[str]:
    """The report as Markdown. A mod's text stands only in code spans and fences, where it stays text."""
    report = DiffReport(MARKDOWN_WORDING, limits)
    yield f"## {report.title(comparison)}"
    if headline := report.headline(comparison):
        yield from ("", headline)
    yield from markdown_sections(report.sections(comparison), limits)
    for file in comparison.not_compared:
        yield from ("", f"Not compared: {code_span(file.path)} {code_span(file.cause)}")


def markdown_sections(sections: Iterable[Section], limits: Limits = FOLDED) -> Iterator[str]:
    for section in sections:
        yield from ("", f"### {section.title}", "")
        for bullet in section.bullets:
            yield f"- {bullet.sentence}"
            if bullet.texts and (lines := bullet.texts.diff_lines(limits.diff_lines)):
                yield from ("  " + line for line in _fenced(lines))


def _fenced(diff_lines: Sequence[str]) -> list[str]:
    longest = max((len(run) for line in diff_lines for run in re.findall("`+", line)), default=0)
    fence = "`" * max(3, longest + 1)
    # In a CI log, a line that starts with "::" is a command, however far it is indented.
    lines = ("|" + line[1:] if line.lstrip().startswith("::") else line for line in diff_lines)
    return [fence + "diff", *lines, fence]
