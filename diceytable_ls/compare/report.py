"""Comparisons as a report for people: sections of short entries, with long runs folded."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from diceytable_ls.compare.comparison import Comparison, EditedJson, MovedFile, OtherFile
from diceytable_ls.compare.diff import Change, Kind
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.game.download import size_in_words, sizes_in_words
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.line_diff import unified_diff
from diceytable_ls.text.quoting import clip, code_span, printable
from diceytable_ls.text.wording import counted

_LONGEST_SCRIPT_LINE = 200
_LINE_BREAK = re.compile(r"\r\n?|\n")


class Limits(NamedTuple):
    """How much is shown before the rest is only counted. None shows all."""

    alike: int | None = 10
    entries_of_a_file: int | None = 100
    json_files: int | None = 20
    script_lines: int | None = 80


FOLDED, UNFOLDED = Limits(), Limits(None, None, None, None)


class Entry(NamedTuple):
    sentence: str
    # A line diff.
    excerpt: Sequence[str] = ()


class Section(NamedTuple):
    title: str
    entries: list[Entry]


class Run(NamedTuple):
    """One kind of change at one way of keys, in any item; or, without a kind, every change to the item there."""

    kind: Kind | None
    way: Pointer


class Report(NamedTuple):
    wording: Wording
    limits: Limits

    def title(self, comparison: Comparison) -> str:
        subject, since = self.wording.quoted(comparison.subject), self.wording.literal(comparison.since)
        span = f"from {since} to {self.wording.literal(comparison.until)}" if comparison.until else f"since {since}"
        if comparison.has_changes:
            return f"Changes in {subject} {span}"
        return f"No changes in {subject} {span}" + (", as far as it was compared" if comparison.not_compared else "")

    def sections(self, comparison: Comparison) -> Iterator[Section]:
        shown = comparison.edited_json[: self.limits.json_files]
        for file in shown:
            yield Section(f"In {self.wording.literal(file.path)}", self._entries_of(file))
        if hidden := comparison.edited_json[len(shown) :]:
            changes = counted(sum(len(file.changes) + len(file.following_moves) for file in hidden), "change")
            yield Section("More", [Entry(f"… and {changes} in {counted(len(hidden), 'more JSON file')}")])
        if entries := [*self._file_entries(comparison.other_files), *self._move_entries(comparison.moved_files)]:
            yield Section("Files", entries)

    def summary(self, comparison: Comparison) -> str | None:
        """Such as "3 assets added, download 3.5 to 5.1 MB"."""
        download = comparison.download
        if download is None:
            return None
        parts: list[str] = []
        for kind, count in download.assets.items():
            if count:
                parts.append(f"{count:,} {kind}" if parts else f"{counted(count, 'asset')} {kind}")
        if download.totals and len(set(map(size_in_words, download.totals))) > 1:
            parts.append(f"download {sizes_in_words(*download.totals)}")
        text = ", ".join(parts)
        return text[:1].upper() + text[1:] or None

    def _entries_of(self, file: EditedJson) -> list[Entry]:
        """In the file's order. Long runs are cut short and counted at the end, so that they hide no other change."""
        shown: list[list[Change]] = []
        lengths: Counter[Run] = Counter()
        folded: dict[Run, list[Change]] = {}
        for group in _with_sets_grouped(file.changes):
            runs = _runs_of(group[0])
            if full_run := next((run for run in runs if lengths[run] == self.limits.alike), None):
                folded.setdefault(full_run, []).extend(group)
            else:
                lengths.update(runs)
                shown.append(group)
        most = self.limits.entries_of_a_file
        shown, counted_runs = shown[:most], list(folded.items())[:most]
        entries = [self._entry_of(group) for group in shown]
        for run, changes in counted_runs:
            entries.append(Entry(self.wording.more(changes, to_one_item=run.kind is None)))
        if left := len(file.changes) - sum(map(len, shown)) - sum(len(changes) for _, changes in counted_runs):
            entries.append(Entry(f"… and {counted(left, 'other change')}"))
        # A path in a set is there twice, as removed and as added.
        if followed := sum(change.kind is not Kind.REMOVED for change in file.following_moves):
            entries.append(Entry(f"{counted(followed, 'path')} updated for moved files"))
        return entries

    def _entry_of(self, group: list[Change]) -> Entry:
        if group[0].is_string_in_set:
            return Entry(self.wording.set_change(group, self.limits.alike))
        return Entry(self.wording.change(group[0]), self._script_diff(group[0]))

    def _script_diff(self, change: Change) -> list[str]:
        field = change.place.field
        if not field.is_script or field.is_compiled:
            return []
        return self._line_diff(*(text if isinstance(text, str) else "" for text in (change.old, change.new)))

    def _line_diff(self, old: str, new: str) -> list[str]:
        lines = list(unified_diff(_lines_of(old), _lines_of(new)))
        shown = lines[: self.limits.script_lines]
        rest = [f"… and {counted(len(lines) - len(shown), 'more line')}"] if len(shown) < len(lines) else []
        if self.limits.script_lines is not None:
            shown = [clip(line, _LONGEST_SCRIPT_LINE) for line in shown]
        return [printable(line.replace("\t", "    ")) for line in shown] + rest

    def _file_entries(self, files: Sequence[OtherFile]) -> Iterator[Entry]:
        for kind in Kind:
            # A script comes first, so that its diff is not folded away.
            alike = sorted((file for file in files if file.kind is kind), key=lambda file: not file.texts)
            shown = alike[: self.limits.alike]
            for file in shown:
                if kind is Kind.CHANGED:
                    size = sizes_in_words(file.old_bytes, file.new_bytes)
                else:
                    size = size_in_words(file.new_bytes if kind is Kind.ADDED else file.old_bytes)
                excerpt = self._line_diff(*file.texts) if file.texts else []
                yield Entry(f"{self.wording.literal(file.path)} {kind} ({size})", excerpt)
            if len(shown) < len(alike):
                yield Entry(f"… and {counted(len(alike) - len(shown), 'more file')} {kind}")

    def _move_entries(self, files: Sequence[MovedFile]) -> Iterator[Entry]:
        shown = files[: self.limits.alike]
        for file in shown:
            yield Entry(f"{self.wording.literal(file.old_path)} moved to {self.wording.literal(file.new_path)}")
        if len(shown) < len(files):
            yield Entry(f"… and {counted(len(files) - len(shown), 'more file')} moved")


def markdown_report(comparison: Comparison) -> str:
    return "".join(line + "\n" for line in markdown_lines(comparison))


def markdown_lines(comparison: Comparison, limits: Limits = FOLDED) -> Iterator[str]:
    """A mod's text stands only in code spans and fences, where nothing becomes a link, an image or HTML."""
    report = Report(Wording(code_span, quotes=""), limits)
    yield f"## {report.title(comparison)}"
    if summary := report.summary(comparison):
        yield from ("", summary + ".")
    for section in report.sections(comparison):
        yield from ("", f"### {section.title}", "")
        for entry in section.entries:
            yield f"- {entry.sentence}"
            if entry.excerpt:
                yield from ("  " + line for line in _fenced(entry.excerpt))
    for problem in comparison.not_compared:
        yield from ("", f"Not compared: {code_span(problem.path)} {code_span(problem.cause)}")


def _fenced(excerpt: Sequence[str]) -> list[str]:
    longest = max((len(run) for line in excerpt for run in re.findall("`+", line)), default=0)
    fence = "`" * max(3, longest + 1)
    # In a CI log, a line that starts with "::" is a command, however far it is indented.
    lines = ("|" + line[1:] if line.lstrip().startswith("::") else line for line in excerpt)
    return [fence + "diff", *lines, fence]


def _with_sets_grouped(changes: list[Change]) -> Iterable[list[Change]]:
    """All that one set gained makes one group, and all that it lost another. Any other change stands alone."""
    groups: dict[object, list[Change]] = {}
    for index, change in enumerate(changes):
        key = (change.kind, change.place.pointer[:-1]) if change.is_string_in_set else index
        groups.setdefault(key, []).append(change)
    return groups.values()


def _runs_of(change: Change) -> list[Run]:
    place = change.place
    runs = [Run(change.kind, tuple(step for step in place.pointer if isinstance(step, str)))]
    if place.items and not place.is_item:
        runs.append(Run(None, place.items[-1].pointer))
    return runs


def _lines_of(text: str) -> list[str]:
    lines = _LINE_BREAK.split(text)
    return lines if lines[-1] else lines[:-1]
