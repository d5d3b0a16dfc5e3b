"""What one would rather look at than read: each deck's sheets, and what a player downloads."""

from collections import Counter

from diceytable_ls.game.decks import Definition, Sheet, decks_on_table, sidecars_by_id
from diceytable_ls.game.download import download_in_words, downloaded_files, size_in_words
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import unused_assets
from diceytable_ls.page.attachments import Attachments
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.shapes import Bar, DownloadChart, ShownDeck, ShownSheet
from diceytable_ls.schemas.conventions import folder_of
from diceytable_ls.text.quoting import clip, printable
from diceytable_ls.text.wording import counted

_MOST_BARS = 8
_LONGEST_NAME = 100


def decks_of(checked: CheckedMod, attachments: Attachments) -> list[ShownDeck]:
    """Each deck that has a sheet, once. A deck's copy in the setup is shown only where it has no file of its own."""
    mod = checked.mod
    named: list[tuple[str | None, Definition]] = [
        (human_name(sidecar.value), sidecar) for sidecar in sidecars_by_id(mod).values()
    ]
    for deck in decks_on_table(mod):
        if deck.copy and not deck.sidecar:
            named.append((human_name(deck.file.document.get(*deck.pointer)), deck.copy))
    decks = []
    for name, definition in named:
        sheets = [_shown(checked, attachments, one) for one in definition.sheets if one.cells and one.texture_path]
        shown = ShownDeck(printable(clip(name or definition.file.path, _LONGEST_NAME)), sheets)
        if sheets and shown not in decks:
            decks.append(shown)
    return decks


def _shown(checked: CheckedMod, attachments: Attachments, sheet: Sheet) -> ShownSheet:
    picture = attachments.picture(checked, sheet.texture_path)
    grid = f"{counted(sheet.columns, 'column')} and {counted(sheet.rows, 'row')}"
    caption = f"{printable(sheet.texture_path or '')}: {grid}{'' if picture else '. There is no picture to show'}"
    return ShownSheet(caption, sheet.columns, sheet.rows, picture)


def download_chart(mod: Mod) -> DownloadChart | None:
    """A bar for each folder, and for each file outside one. None if the manifest does not say what is downloaded."""
    if not mod.declarations.knows_declarations:
        return None
    unused_files = unused_assets(mod.index)
    totals: Counter[str] = Counter()
    unused: Counter[str] = Counter()
    for path, size in downloaded_files(mod).items():
        label = folder_of(path) + "/" if "/" in path else path
        totals[label] += size
        unused[label] += size if path in unused_files else 0
    rows = [(printable(label), size, unused[label]) for label, size in totals.most_common()]
    if len(rest := rows[_MOST_BARS - 1 :]) > 1:
        rows[_MOST_BARS - 1 :] = [(f"{len(rest):,} more", sum(row[1] for row in rest), sum(row[2] for row in rest))]
    waste = f" Nothing in the mod uses {size_in_words(unused.total())} of that." if unused.total() else ""
    return DownloadChart(download_in_words(mod) + waste, [_bar(*row) for row in rows])


def _bar(label: str, size: int, unused: int) -> Bar:
    part = "" if not unused else ", all unused" if unused == size else f", {size_in_words(unused)} unused"
    return Bar(label, size_in_words(size) + part, size - unused, unused)
