"""What `missing-file` and `undeclared-asset` both say of a path whose file does not reach players."""

from collections.abc import Iterator, Set

from diceytable_ls.lint.problem import At, Fix
from diceytable_ls.lint.shared.fixes import move_to_excluded
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.originals import ORIGINALS
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import extension_of, name_of
from diceytable_ls.schemas.facts import ScriptMention
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import Role
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import Suggester, did_you_mean


class FileSuggester:
    """Finds, among some of a mod's files, one that has moved or has a near spelling."""

    def __init__(self, tree: Tree, paths: frozenset[str]) -> None:
        self._tree, self._suggester = tree, Suggester()
        # An original is named like the file that was made from it, and is still another file.
        self._paths = frozenset(path for path in paths if not path.startswith(ORIGINALS))

    def nearest(self, path: str) -> str | None:
        if namesakes := self._paths.intersection(self._tree.files_named(name_of(path))):
            return min(namesakes, key=lambda other: (len(other), other))
        # A long shared folder makes any two paths look alike, so the names must be alike too.
        near = self._suggester.nearest(path, self._paths)
        return near if near and self._suggester.nearest(name_of(path), frozenset([name_of(near)])) else None


def advice_on_found_file(index: Index, old: str, new: str) -> str:
    return f"It was moved to {quote(new)}. Choose that." if old in index.renames else did_you_mean(new)


def is_staged_rename(index: Index, old: str, new: str) -> bool:
    """Whether git's index records the move, and the file has kept its kind. Following such a move is safe."""
    return old in index.staged_renames and extension_of(new) == extension_of(old)


def not_reaching_players(index: Index, user: FileIndex | None, what: str, explanation: str) -> tuple[str, list[Fix]]:
    """The message for a file that does not exist. If its `user` is a spare deck, also the fix that excludes that."""
    if not user or not _is_spare_deck(index, user):
        return f"Players do not get {what}. {explanation}", []
    others = (file.targets(Role.LOADED) for file in index.files_in_play if file is not user)
    dead_entries = (user.targets(Role.LOADED) & index.missing).difference(*others)
    title = f"Move this deck's file {quote(user.path)} to excludedAssets"
    message = (
        f"It is not on the table, and lacks {what}. {explanation}"
        " If the game does not need this deck, exclude it from the download instead."
    )
    return message, [move_to_excluded(title, index.declarations, {user.path}, also_undeclared=dead_entries)]


def _is_spare_deck(index: Index, file: FileIndex) -> bool:
    """Whether it is a deck file that surely no piece uses. A pack without a scene holds its decks for other mods."""
    ids = {definition.name for definition in file.definitions.get("deck", ())}
    setup = index.setup
    if file.kind is not FileKind.DECK or not ids or not setup or not setup.is_whole or setup.is_older_setup:
        return False
    used = index.ids_in_use("deck")
    return ids.isdisjoint(used)


def mentions_in_scripts(index: Index, paths: Set[str]) -> Iterator[tuple[str, Span | At, str]]:
    """Where a script has one of the paths as a string: the script's file, the place in it, and the path."""
    if index.setup:
        mentions = index.setup.survey.all(ScriptMention)
        yield from ((index.setup.path, At(pointer), text) for pointer, text in mentions if text in paths)
    if index.script and paths:
        script = index.script.script
        yield from ((index.script.path, script.spans_of(path)[0], path) for path in sorted(paths & script.strings))
