"""Rules about ids and what refers to them."""

from collections.abc import Iterator
from functools import cache, partial

from diceytable_ls.lint.examples import scene
from diceytable_ls.lint.fixes import value_fix
from diceytable_ls.lint.rule import Problem, Related, Scope, rule
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import candidates, knows_every, name_of_definition, noun
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import Suggester, listed

_OAK = {"id": "mat-oak", "name": "Oak"}


class _Targets:
    """The ids that one kind of reference can name."""

    def __init__(self, mod: Mod, use: IdUse) -> None:
        self.definitions = {found[1].name: found for found in candidates(mod, use.reference, use.pointer)}
        self.ids = frozenset(self.definitions)

    def human_name(self, name: str) -> str | None:
        return name_of_definition(*self.definitions[name])

    def called(self, text: str) -> str | None:
        """The id of the item whose human name was written in place of its id."""
        return next((name for name in self.definitions if self.human_name(name) == text), None)


@rule(
    "warning",
    scene({"materials": [_OAK], "objects": [{"materialSlots": {"top": "mat-oka"}}]}),
    scene({"materials": [_OAK], "objects": [{"materialSlots": {"top": "mat-oak"}}]}),
    scope=Scope.MOD_FACTS,
)
def unknown_reference(mod: Mod) -> Iterator[Problem]:
    """An id names nothing.

    This covers materials, scripts, UI layouts, variants, dice, decks, bots, AI models, difficulties and
    plugins. Ids that start with `builtin:` belong to the platform, and those of other mods cannot be
    checked offline.

    Fix: a quick fix picks the nearest id.
    """
    known: dict[tuple[str, Pointer], _Targets] = {}
    verdicts: dict[tuple[_Targets, str], tuple[str, str | None] | None] = {}
    suggester, is_sure = Suggester(), cache(partial(knows_every, mod))
    for file in mod.checked_files:
        for (kind, scope, name), uses in file.id_uses.items():
            targets = known.get((kind, scope)) or known.setdefault((kind, scope), _Targets(mod, uses[0]))
            if name in targets.ids:
                continue
            if (targets, name) not in verdicts:
                verdicts[targets, name] = _verdict(uses[0], targets, suggester) if is_sure(kind) else None
            if verdict := verdicts[targets, name]:
                yield from (_unknown(file, use, *verdict) for use in uses)


def _unknown(file: JsonFile, use: IdUse, message: str, near: str | None) -> Problem:
    node = file.document.node(use.pointer)
    token = node.head if use.is_key else node
    is_taken = use.is_key and near in file.document.get(*use.pointer[:-1])
    return Problem(file.path, token.span, message, [value_fix(file, token, near)] if near and not is_taken else [])


def _verdict(use: IdUse, targets: _Targets, suggester: Suggester) -> tuple[str, str | None]:
    what = noun(use.reference.kind)
    near = suggester.nearest(use.name, targets.ids) or (targets.called(use.name) if suggester.has_patience else None)
    if near:
        name = targets.human_name(near)
        advice = f"Did you mean {quote(near)}{f' ({quote(name)})' if name and name != near else ''}?"
    elif targets.ids:
        advice = f"Define it, or write {listed(list(targets.definitions), most=3)}."
    else:
        advice = f"The mod defines no {what} here."
    return f"No {what} has the id {quote(use.name)}, so this refers to nothing. {advice}", near


@rule(
    "warning",
    scene({"materials": [_OAK, {"id": "mat-oak", "name": "Ash"}]}),
    scene({"materials": [_OAK, {"id": "mat-ash", "name": "Ash"}]}),
    scope=Scope.MOD_FACTS,
)
def duplicate_id(mod: Mod) -> Iterator[Problem]:
    """Two items of one list, or two deck files, have the same id.

    A reference can then mean either. A variant may repeat the ids of the base scene: that is how it
    replaces an object.
    """
    whole_files: dict[tuple[str, str], tuple[JsonFile, IdDefinition]] = {}
    for file in mod.checked_files:
        for earlier, later in file.repeated_ids:
            yield _duplicate(file, later, file, earlier)
        for definition in file.definitions.get("deck", []):
            first_file, first = whole_files.setdefault((definition.kind, definition.name), (file, definition))
            if first_file is not file:
                yield _duplicate(file, definition, first_file, first)


def _duplicate(file: JsonFile, later: IdDefinition, first_file: JsonFile, first: IdDefinition) -> Problem:
    other = f"another {noun(later.kind)} in this list" if file is first_file else quote(first_file.path)
    message = f"{quote(later.name)} is already the id of {other}, so it can mean either. Give this one its own id."
    related = [Related(first_file.path, first_file.span(first.pointer), "The first one")]
    return Problem(file.path, file.span(later.pointer), message, related=related)
