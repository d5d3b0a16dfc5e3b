"""Decks that players download and that are not on the table. A fault in one can be mended by excluding it."""

from diceytable_ls.lint.problem import Fix
from diceytable_ls.lint.shared.exclusions import move_to_excluded
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote

# Follows the advice on how to mend the deck.
OR_EXCLUDE = "If the game does not need this deck, exclude it from the download instead."


def is_spare_deck(index: Index, file: FileIndex) -> bool:
    """Whether it is a deck file that surely no piece uses. A pack without a scene holds its decks for other mods."""
    ids = {definition.name for definition in file.definitions.get("deck", ())}
    setup = index.setup
    if file.kind is not FileKind.DECK or not ids or not setup or not setup.is_whole or setup.is_older_setup:
        return False
    used = {name for user in index.files_in_play for reference, _, name in user.id_uses if reference.kind == "deck"}
    return ids.isdisjoint(used)


def exclusion_of_deck(index: Index, deck: FileIndex) -> Fix:
    """The fix that moves a deck file to excludedAssets, and undeclares the missing files that only it uses."""
    others = (file.targets(Role.LOADED) for file in index.files_in_play if file is not deck)
    dead_entries = (deck.targets(Role.LOADED) & index.missing).difference(*others)
    title = f"Move this deck's file {quote(deck.path)} to excludedAssets"
    return move_to_excluded(title, index.declarations, {deck.path}, also_undeclared=dead_entries)
