"""The first line of a report, which says what matters most."""

from collections import Counter
from collections.abc import Mapping

from diceytable_ls.compare.comparison import Comparison, DownloadChange, EditedJson
from diceytable_ls.compare.diff import Kind
from diceytable_ls.compare.drift import is_drift
from diceytable_ls.compare.places import PIECES
from diceytable_ls.game.download import size_in_words, sizes_in_words
from diceytable_ls.text.wording import counted


def headline_of(comparison: Comparison) -> str:
    """A line such as "30 pieces changed. 3 assets added, download 3.5 to 5.1 MB." It may be empty."""
    parts = [*map(_about_pieces, comparison.edited_json), _about_assets(comparison.download)]
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def _about_pieces(file: EditedJson) -> str:
    """Words such as "2 pieces added, 30 changed". Empty for a single piece, whose own line says it all."""
    pieces = {
        (change.kind if change.place.pointer == piece.pointer else Kind.CHANGED, piece.pointer)
        for change in file.changes
        for piece in change.place.items[:1]
        if piece.pointer[:-1] == (PIECES,) and not is_drift(change)
    }
    counts = Counter(kind for kind, _ in pieces)
    parts = _tally({kind: counts[kind] for kind in Kind}, "piece")
    if file.is_emptied:
        return f"the scene is now empty: {', '.join(parts)}".removesuffix(": ")
    return ", ".join(parts) if len(pieces) > 1 else ""


def _about_assets(download: DownloadChange | None) -> str:
    """Words such as "3 assets added, download 3.5 to 5.1 MB"."""
    parts = _tally(download.assets, "asset") if download else []
    if download and len(set(map(size_in_words, download.totals))) > 1:
        parts.append(f"download {sizes_in_words(*download.totals)}")
    return ", ".join(parts)


def _tally(counts: Mapping[str, int], noun: str) -> list[str]:
    """The counts in words, such as "3 assets added" and "1 removed". Only the first has the noun."""
    parts: list[str] = []
    for kind, count in counts.items():
        if count:
            parts.append(f"{count:,} {kind}" if parts else f"{counted(count, noun)} {kind}")
    return parts
