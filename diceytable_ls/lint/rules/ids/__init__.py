"""Rules about ids and what refers to them."""

from collections import Counter
from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem, Related
from diceytable_ls.lint.rule import Example, IndexRule, ModRule, rule
from diceytable_ls.lint.rules.ids.bot_handlers import unknown_handlers
from diceytable_ls.lint.rules.ids.misspelt_side import is_reference_at_fault
from diceytable_ls.lint.rules.ids.unknown_cards import unknown_cards
from diceytable_ls.lint.rules.ids.unknown_slots import unknown_slots
from diceytable_ls.lint.shared.examples import scene
from diceytable_ls.lint.shared.file_problems import its_or_the
from diceytable_ls.lint.shared.fixes import edit_fix, removal_at, value_fix
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import candidates, name_of_definition, noun
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.schemas.field import IdReference
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import slip_of, sure_slip_of
from diceytable_ls.text.wording import Suggester, listed

_OAK = {"id": "mat-oak", "name": "Oak"}


class _Targets:
    """The ids that one kind of reference can name, each with what a person calls its item."""

    def __init__(self, mod: Mod, use: IdUse) -> None:
        found = list(candidates(mod, use.reference, use.pointer))
        self.id_at = {(file.path, definition.pointer[:-1]): definition.name for file, definition in found}
        self.human_names = {definition.name: name_of_definition(file, definition) for file, definition in found}
        self.ids = frozenset(self.human_names)

    def surely_meant_by(self, written: str) -> str | None:
        """The id of the only item that has this text as its name, or else the id that the text is a slip of."""
        named = [its_id for its_id, name in self.human_names.items() if name == written]
        return named[0] if len(named) == 1 else sure_slip_of(written, self.ids)


def _piece_made_of(material: str) -> Example:
    return scene({"materials": [_OAK], "objects": [{"materialSlots": {"top": material}}]})


@rule(ModRule, "warning", _piece_made_of("mat-oka"), _piece_made_of("mat-oak"))
def unknown_reference(mod: Mod) -> Iterator[Problem]:
    """Something uses a material, a script, a deck or another thing that does not exist.

    That happens when the thing is deleted, or its id is mistyped. This covers materials, scripts, UI layouts,
    variants, dice, decks, cards, bots and their handlers, AI models, difficulties, plugins, a folder's members, and
    the parent of a piece or a folder. Ids that start with `builtin:` belong to the platform, and those of other mods
    cannot be checked offline.

    It is a hint where only one published mod shows what the id names: a variant's `removed`, a script variable's
    object, and the field names in `cardSchema.json`.

    A card in a deck's stack must be one of the deck file's, or of the scene's copy of it. A copy beyond the card's
    number of copies, as in `red#3`, is only a hint. So is a material slot that the piece's model does not have.

    Fix: a quick fix picks the nearest id, or takes the id off its list. A card becomes another only if its id is a
    slip; otherwise the fix takes it off the stack, and corrects the stack's count.
    """
    yield from unknown_handlers(mod)
    yield from unknown_cards(mod)
    yield from unknown_slots(mod)
    known_targets: dict[tuple[IdReference, Pointer], _Targets] = {}
    suggester = Suggester()
    times_named = Counter(use.name for _, uses in mod.index.dangling_references for use in uses)
    for path, uses in mod.index.dangling_references:
        first = uses[0]
        if _names_another_kind(mod.file(path), first):
            continue
        key = first.reference, first.pointer[:-1] if first.reference.local else ()
        if key not in known_targets:
            known_targets[key] = _Targets(mod, first)
        targets, file = known_targets[key], mod.file(path)
        users = {use.pointer[:-1] for use in uses}
        # An object is not its own parent, nor a bot its own fallback.
        own_ids = {targets.id_at[path, user] for user in users if (path, user) in targets.id_at}
        message, near = _verdict(first, targets, own_ids, suggester)
        # Nobody makes one slip twice. An id that several places name was deleted, or the slip is in its definition.
        is_evident = times_named[first.name] == 1 and near == targets.surely_meant_by(first.name)
        if is_evident and near and first.name != targets.human_names[near]:
            is_evident = is_reference_at_fault(first.name, near, targets.human_names, mod.tree.files)
        yield from (_unknown(file, use, message, near, is_evident=is_evident) for use in uses)


def _names_another_kind(file: JsonFile, use: IdUse) -> bool:
    """Whether a field that is known to take two kinds of id holds a third, such as a light in a folder."""
    return bool(use.reference.other_kind) and any(one.name == use.name for one in file.survey.all(IdDefinition))


def _is_listed(use: IdUse) -> bool:
    return isinstance(use.pointer[-1], int)


def _unknown(file: JsonFile, use: IdUse, message: str, near: str | None, *, is_evident: bool) -> Problem:
    place, fixes = At(use.pointer, use.is_key), []
    is_taken = (use.is_key or _is_listed(use)) and near in file.document.get(*use.pointer[:-1])
    if near and not is_taken:
        fixes.append(value_fix(file.path, place, near, evident=is_evident))
    if _is_listed(use):
        fixes.append(edit_fix("Take it off the list", file, lambda: removal_at(file.document, use.pointer)))
    return Problem(file.path, place, f"{_harm(file, use)} {message}", fixes, "hint" if use.reference.is_guess else None)


def _harm(file: JsonFile, use: IdUse) -> str:
    """The first sentence, as in: Its material does not exist."""
    what = file.field.at(use.pointer).noun or ("parent" if use.reference.is_parent else noun(use.reference.kind))
    if _is_listed(use) or use.is_key:
        return f"A missing {what} is listed here."
    return f"{its_or_the(file.field, use.pointer).capitalize()} {what} does not exist."


def _verdict(use: IdUse, targets: _Targets, own_ids: set[str], suggester: Suggester) -> tuple[str, str | None]:
    """The cause and the advice, and the id that was probably meant."""
    what = " or ".join(map(noun, use.reference.kinds))
    near = suggester.nearest(use.name, targets.ids)
    # A list mostly keeps the id of something that was deleted. Its sibling, piece-13 for piece-12, is not meant.
    if near and _is_listed(use):
        near = slip_of(use.name, [near])
    near = targets.surely_meant_by(use.name) or near
    near = None if near in own_ids else near
    if near:
        name = targets.human_names[near]
        advice = f"Did you mean {quote(near)}{f' ({quote(name)})' if name and name != near else ''}?"
    elif _is_listed(use):
        advice = "If that was deleted, take it off the list."
    elif other_ids := [its_id for its_id in targets.human_names if its_id not in own_ids]:
        names = [targets.human_names[its_id] or its_id for its_id in other_ids]
        advice = f"Add it, or choose another: {listed(names, most=3)}."
    else:
        advice = f"The mod has no {'other ' if own_ids else ''}{what} here. Add one, or do without."
    return f"No {what} has the id {quote(use.name)}. {advice}", near


def _oak_and_ash(id_of_ash: str) -> Example:
    return scene({"materials": [_OAK, {"id": id_of_ash, "name": "Ash"}]})


@rule(IndexRule, "warning", _oak_and_ash("mat-oak"), _oak_and_ash("mat-ash"))
def duplicate_id(index: Index) -> Iterator[Problem]:
    """Two pieces, materials or other things of one list, or two deck files, have the same id.

    Whatever uses that id can then mean either. A variant may repeat the ids of the base scene: that is how it
    replaces a piece.
    """
    first_decks: dict[str, tuple[FileIndex, IdDefinition]] = {}
    for file in index.files_in_play:
        for earlier, later in file.repeated_ids:
            yield _duplicate(file, later, file, earlier)
        for definition in file.definitions.get("deck", ()):
            first_file, first = first_decks.setdefault(definition.name, (file, definition))
            if first_file is not file:
                yield _duplicate(file, definition, first_file, first)


def _duplicate(file: FileIndex, later: IdDefinition, first_file: FileIndex, first: IdDefinition) -> Problem:
    where = "in this list" if file is first_file else f"in {quote(first_file.path)}"
    message = (
        f"Another {noun(later.kind)} has the same id, so the two may be mixed up. {quote(later.name)} is already taken"
        f" {where}. Give this one another {quote(str(later.pointer[-1]))}, or delete it and add it anew."
    )
    related = [Related(first_file.path, At(first.pointer), "The first one")]
    return Problem(file.path, At(later.pointer), message, related=related)
