"""Which bot handlers a script registers, by `bots.register({id: "…"})`."""

from functools import lru_cache
from typing import NamedTuple

from diceytable_ls.script.holders import member_name
from diceytable_ls.script.literals import literal_value
from diceytable_ls.script.parser import parse
from diceytable_ls.script.tree import Node
from diceytable_ls.syntax.nodes import Span

_BOTS = "bots"
_REGISTER = "register"
_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern", "property_identifier")


class Registration(NamedTuple):
    handler: str
    # The string's place, with its quotes.
    span: Span


class Registrations(NamedTuple):
    found: tuple[Registration, ...]
    # False if the script may register others: it computes an id, hands `bots` on, or does not parse.
    is_complete: bool


def registrations_in(text: str) -> Registrations:
    return _registrations_in(text) if _BOTS in text else Registrations((), is_complete=True)


# An edit to the setup leaves nearly all its scripts as they were.
@lru_cache(maxsize=64)
def _registrations_in(text: str) -> Registrations:
    tree = parse(text)
    if tree is None:
        return Registrations((), is_complete=False)
    found, is_complete = [], not tree.has_error
    for mention in tree.find(_BOTS):
        if mention.kind not in _NAMES:
            continue
        # In `globalThis.bots.register`, the owner is more than the name.
        owner = mention.parent if mention.has_role("property") else mention
        member = owner.parent if owner and owner.has_role("object") else None
        method = member_name(member) if member else None
        if member and method and method[1] == _REGISTER and (registration := _registration(member)):
            found.append(registration)
        elif not method or method[1] == _REGISTER:
            is_complete = False
    return Registrations(tuple(found), is_complete)


def _registration(register: Node) -> Registration | None:
    """The registration that is made here. None unless `bots.register` is called with an id that is written out."""
    arguments = register.parent.child("arguments") if register.parent and register.has_role("function") else None
    first = next(iter(arguments.items()), None) if arguments else None
    if first is None or first.kind != "object":
        return None
    # The last `id` wins, and a spread or a computed key may hold one.
    for member in reversed(first.items()):
        key = member.child("key", "name") or member
        if key.kind in ("spread_element", "computed_property_name"):
            return None
        if (literal_value(key) or key.text) == "id":
            value = member.child("value")
            handler = literal_value(value) if value else None
            return Registration(handler, value.span) if value and handler is not None else None
    return None
