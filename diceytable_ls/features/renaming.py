"""What Rename is about at the cursor: the file that a path leads to, or an id."""

from typing import NamedTuple

from diceytable_ls.edit.ids.cards import CARD, find_card, is_in_stack
from diceytable_ls.edit.ids.places import FoundId, find_id
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.features.navigation import path_span, symbol_at
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import file_of
from diceytable_ls.schemas.facts import IdDefinition, PathUse
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote


class Renamable(NamedTuple):
    """A path or an id that Rename can change."""

    # The text that the editor offers to replace.
    span: Span
    name: str
    # None where `name` is the path of a file.
    found_id: FoundId | None = None


def renamable_at(mod: Mod, file: JsonFile, offset: int) -> Renamable | None:
    """The path or the id at an offset, if there is one. Raises PlanError for one that cannot be renamed."""
    symbol = symbol_at(mod, file, offset)
    if isinstance(symbol, PathUse):
        if not (path := file_of(mod, symbol)):
            raise PlanError(f"{quote(symbol.path.target)} does not exist, so there is no file to move.")
        return Renamable(path_span(file, symbol), path)
    if symbol:
        is_card = isinstance(symbol, IdDefinition) and symbol.kind == CARD
        found = find_card(mod, file, symbol.pointer) if is_card else find_id(mod, symbol)
        return _in_string(file, file.span_of(symbol), found)
    for pointer, node in file.document.trail(offset)[-1:]:
        if node.start <= offset and is_in_stack(file, pointer):
            return _in_string(file, node.span, find_card(mod, file, pointer))
    return None


def _in_string(file: JsonFile, string: Span, found: FoundId) -> Renamable:
    """The id within its JSON string, without the quotes or a card's "#2". If it has escapes, the whole string."""
    if not file.text.startswith('"' + found.name, string.start):
        return Renamable(string, found.name, found)
    return Renamable(Span(string.start + 1, string.start + 1 + len(found.name)), found.name, found)
