"""A comparison as a report for people: a title, and sections of short lines, in which long runs are only counted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from diceytable_ls.compare.comparison import Comparison, EditedJson
from diceytable_ls.compare.diff import Kind
from diceytable_ls.compare.drift import is_drift
from diceytable_ls.compare.excerpts import TextChange
from diceytable_ls.compare.grouping import Group, folded, grouped
from diceytable_ls.compare.headline import headline_of
from diceytable_ls.compare.places import Item, Place
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.game.download import size_in_words, sizes_in_words
from diceytable_ls.text.quoting import code_span
from diceytable_ls.text.wording import counted

# A report should fit a screen. Its sections get this many lines, apart from line diffs; a section's title takes three.
_ROOM, _TITLE_LINES = 34, 3
# The most similar lines, and the most names within a line.
_MOST_ALIKE = 10
# The most lines about one field, or about one kind of change to files. Each is tried in turn until the report fits.
_LINES_TO_TRY = (_MOST_ALIKE, 5, 3, 2)
_NOT_COMPILED = ", but compiled did not, so the table may still run the old code. Only the platform can compile it"
MARKDOWN_WORDING = Wording(code_span, quotes="")


class Bullet(NamedTuple):
    """One line of a report, and the texts whose line diff goes below it."""

    sentence: str
    texts: TextChange | None = None

    def diff_lines(self, *, folds: bool) -> list[str]:
        return self.texts.diff_lines(folds=folds) if self.texts else []


class Section(NamedTuple):
    """The lines about one JSON file, or about all other files."""

    title: str
    bullets: list[Bullet]


class DiffReport(NamedTuple):
    """The parts of a report, for the text and the Markdown format to lay out."""

    wording: Wording
    # Whether long runs are only counted.
    folds: bool

    def title(self, comparison: Comparison) -> str:
        subject, since = self.wording.quoted(comparison.subject), self.wording.literal(comparison.since)
        span = f"from {since} to {self.wording.literal(comparison.until)}" if comparison.until else f"since {since}"
        if comparison.has_changes:
            return f"Changes in {subject} {span}"
        return f"No changes in {subject} {span}" + (", as far as it was compared" if comparison.not_compared else "")

    def sections(self, comparison: Comparison) -> list[Section]:
        """The sections, with as many lines about each field as leave the report short."""
        files = [JsonReport(file, self.wording, folds=self.folds) for file in comparison.edited_json]
        for most in _LINES_TO_TRY if self.folds else (None,):
            sections = [file.section(most) for file in files]
            if bullets := list(self._about_other_files(comparison, most)):
                sections.append(Section("Files", bullets))
            if sum(_TITLE_LINES + len(section.bullets) for section in sections) <= _ROOM:
                break
        return sections

    def _about_other_files(self, comparison: Comparison, most: int | None) -> Iterator[Bullet]:
        literal = self.wording.literal
        for kind in Kind:
            files = [file for file in comparison.other_files if file.kind is kind]
            # The script and the largest files keep their lines.
            files.sort(key=lambda file: (not file.texts, -max(file.old_bytes, file.new_bytes)))
            for path, _, old, new, texts in sorted(files[:most], key=lambda file: (not file.texts, file.path)):
                size = sizes_in_words(old, new) if kind is Kind.CHANGED else size_in_words(max(old, new))
                yield Bullet(f"{literal(path)} {kind} ({size})", TextChange.of_script(*texts) if texts else None)
            yield from _more_files(len(files), most, kind)
        for file in comparison.moved_files[:most]:
            yield Bullet(f"{literal(file.old_path)} moved to {literal(file.new_path)}")
        yield from _more_files(len(comparison.moved_files), most, "moved")


def _more_files(count: int, most: int | None, verb: str) -> list[Bullet]:
    return [Bullet(f"… and {counted(count - most, 'more file')} {verb}")] if most and count > most else []


class JsonReport:
    """The part of a report that is about one JSON file."""

    def __init__(self, file: EditedJson, wording: Wording, *, folds: bool) -> None:
        self._file, self._wording = file, wording._replace(names=file.names)
        self._most_names = _MOST_ALIKE if folds else None
        self._changes = [change for change in file.changes if not (folds and is_drift(change))]
        self._groups = grouped(self._changes, across_items=folds)
        self._recompiled_scripts = {one.place.pointer[:-1] for one in file.changes if one.place.field.is_compiled}

    def section(self, most_of_a_field: int | None = None) -> Section:
        """The file's section. What is only counted comes last."""
        groups, runs = folded(self._groups, _MOST_ALIKE, most_of_a_field) if most_of_a_field else (self._groups, [])
        bullets = list(map(self._bullet, groups, [None, *groups]))
        bullets += (Bullet(self._wording.more(changes)) for changes in runs)
        if drifted := len(self._file.changes) - len(self._changes):
            bullets.append(Bullet(f"{counted(drifted, 'value')} only drifted or settled a little"))
        # A path in a set is there twice, as removed and as added.
        if updated := sum(change.kind is not Kind.REMOVED for change in self._file.path_updates):
            bullets.append(Bullet(f"{counted(updated, 'path')} updated for moved files"))
        return Section(f"In {self._wording.literal(self._file.path)}", bullets)

    def _bullet(self, group: Group, previous: Group | None) -> Bullet:
        wording, first = self._wording, group.changes[0]
        if group.is_shared:
            is_repeat = previous and previous.is_shared and _changed_items(previous) == _changed_items(group)
            which = "the same ones" if is_repeat else wording.item_names(group.changes, self._most_names)
            return Bullet(wording.shared_change(group.changes, which))
        if first.is_string_in_set:
            return Bullet(wording.set_change(group.changes, self._most_names))
        if texts := TextChange.of_value(first):
            note = _NOT_COMPILED if self._keeps_old_code(first.place) else ""
            return Bullet(wording.without_values(first) + note, texts)
        return Bullet(wording.change(first))

    def _keeps_old_code(self, place: Place) -> bool:
        """Whether this is the source of a stored script whose compiled code has not changed."""
        script = place.item.value if place.item and place.field.is_script else None
        return bool(script and script.get("compiled")) and place.pointer[:-1] not in self._recompiled_scripts


def _changed_items(group: Group) -> list[Item | None]:
    return [change.place.item for change in group.changes]


def markdown_report(comparison: Comparison) -> str:
    return "".join(line + "\n" for line in markdown_lines(comparison))


def markdown_lines(comparison: Comparison, *, folds: bool = True) -> Iterator[str]:
    """The report as Markdown. A mod's text stands only in code spans and fences, where it stays text."""
    report = DiffReport(MARKDOWN_WORDING, folds)
    yield f"## {report.title(comparison)}"
    if headline := headline_of(comparison):
        yield from ("", headline)
    yield from markdown_sections(report.sections(comparison), folds=folds)
    for file in comparison.not_compared:
        yield from ("", f"Not compared: {code_span(file.path)} {code_span(file.cause)}")


def markdown_sections(sections: Iterable[Section], *, folds: bool) -> Iterator[str]:
    for section in sections:
        yield from ("", f"### {section.title}", "")
        for bullet in section.bullets:
            yield f"- {bullet.sentence}"
            if lines := bullet.diff_lines(folds=folds):
                yield from ("  " + line for line in _fenced(lines))


def _fenced(diff_lines: Sequence[str]) -> list[str]:
    longest = max((len(run) for line in diff_lines for run in re.findall("`+", line)), default=0)
    fence = "`" * max(3, longest + 1)
    # In a CI log, a line that starts with "::" is a command, however far it is indented.
    lines = ("|" + line[1:] if line.lstrip().startswith("::") else line for line in diff_lines)
    return [fence + "diff", *lines, fence]
