"""Every place where an id is written. The schemas' `x-defines` and `x-refers` say which those are."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from diceytable_ls.edit.changes import rewritten_files
from diceytable_ls.edit.plan import PlanError
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import noun
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import BUILT_IN
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.schemas.field import IdReference
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote

# From an id up to the object that holds its list: the id's key, the item's position, and the list's key.
_STEPS_TO_HOLDER = 3


class IdPlace(NamedTuple):
    """One string that is the id."""

    file: JsonFile
    pointer: Pointer
    is_key: bool = False
    # What follows the id, as "#2" does for a card's second copy.
    suffix: str = ""


class FoundId(NamedTuple):
    """An id, with all that renaming it needs."""

    kind: str
    name: str
    places: Sequence[IdPlace]
    # The ids that it must not become.
    taken: frozenset[str]


def find_id(mod: Mod, symbol: IdDefinition | IdUse) -> FoundId:
    """The id that this defines or names. Raises PlanError if it is not certain which places are meant."""
    files, name = rewritten_files(mod), symbol.name
    if name.startswith(BUILT_IN):
        raise PlanError(f"{quote(name)} is the platform's own id, so it cannot be renamed.")
    kinds = (symbol.kind,) if isinstance(symbol, IdDefinition) else symbol.reference.kinds
    references = [one for one in _references() if not set(one.kinds).isdisjoint(kinds)]
    if not any(one.checked and not one.is_guess for one in references):
        raise PlanError(f"We do not know all that refers to this {noun(kinds[0])}, so change its id by hand.")
    scope = _scope(symbol) if any(one.local for one in references) else ()
    # Where one field may name either of two kinds, the two cannot share an id.
    rival_kinds = {kind for one in references for kind in one.kinds}
    rivals = [
        (file, one)
        for file in files
        for one in file.survey.all(IdDefinition)
        if one.kind in rival_kinds and one.pointer[: len(scope)] == scope
    ]
    definitions = [(file, one) for file, one in rivals if one.name == name]
    if not any(one.kind in kinds for _, one in definitions):
        raise PlanError(f"No {noun(kinds[0])} of this mod has the id {quote(name)}, so there is none to rename.")
    require_one_thing(definitions)
    kind = definitions[0][1].kind
    places = [IdPlace(file, one.pointer) for file, one in definitions]
    taken = {one.name for _, one in rivals}
    for file in files:
        for use in file.survey.all(IdUse):
            if use.name == name and kind in use.reference.kinds and (not use.reference.local or _scope(use) == scope):
                places.append(IdPlace(file, use.pointer, use.is_key))
                # Of two equal keys, one would be lost.
                taken.update(file.document.get(*use.pointer[:-1]) if use.is_key else ())
    return FoundId(kind, name, places, frozenset(taken))


def require_one_thing(definitions: Iterable[tuple[JsonFile, IdDefinition]]) -> None:
    """Raises PlanError if two things have one id. A variant or a copy may repeat it, but no list holds it twice."""
    lists, kinds = set(), set()
    for file, definition in definitions:
        # The id of a whole file, such as a deck's, is in one list with those of the other files.
        its_list = (file.path, definition.pointer[:-2]) if len(definition.pointer) > 1 else None
        kinds.add(definition.kind)
        if its_list in lists or len(kinds) > 1:
            raise PlanError(
                f"Two things have the id {quote(definition.name)}, so we cannot tell which one is meant where."
                f" First give the one in {quote(file.path)} another id by hand."
            )
        lists.add(its_list)


def _scope(symbol: IdDefinition | IdUse) -> Pointer:
    """The object within which a local id holds, such as the bot that has a difficulty."""
    return symbol.pointer[:-1] if isinstance(symbol, IdUse) else symbol.pointer[:-_STEPS_TO_HOLDER]


@cache
def _references() -> frozenset[IdReference]:
    """Every sort of reference that a schema states."""
    return frozenset(field.refers for kind in FileKind for field in kind.field.all_fields if field.refers)
