"""Which bot handlers a script registers, by `bots.register({id: "…"})`."""

from functools import lru_cache
from typing import NamedTuple

from diceytable_ls.script.literals import key_of, literal_value, member_name
from diceytable_ls.script.parser import parse
from diceytable_ls.script.scopes import NAMES
from diceytable_ls.script.tree import Node
from diceytable_ls.syntax.nodes import Span

_BOTS = "bots"


class Registration(NamedTuple):
    """One handler's id, as a script registers it."""

    handler: str
    # The string's place, with its quotes.
    span: Span


class Registrations(NamedTuple):
    """The handlers that one script registers."""

    found: tuple[Registration, ...]
    # False if the script may register others: it computes an id, hands `bots` on, or does not parse.
    is_complete: bool


def registrations_in(text: str) -> Registrations:
    return _registrations_in(text) if _BOTS in text else Registrations((), is_complete=True)


# An edit to the setup leaves nearly all its scripts as they were.
@lru_cache(maxsize=64)
def _registrations_in(text: str) -> Registrations:
    tree = parse(text)
    found, is_complete = [], tree.text == text and not tree.has_error
    for mention in tree.find(_BOTS):
        # In `globalThis.bots.register`, the owner is more than the name.
        member = (mention.parent_by("property") or mention).parent_by("object")
        method = member_name(member)
        if method == "register" and (registration := _registration(member.parent_by("function"))):
            found.append(registration)
        elif method in (None, "register") and mention.kind in (*NAMES, "property_identifier"):
            is_complete = False
    return Registrations(tuple(found), is_complete)


def _registration(call: Node) -> Registration | None:
    """What a call of `bots.register` registers. None unless its id is written out."""
    objects = (first for first in call.child("arguments").items()[:1] if first.kind == "object")
    # The last `id` wins, and a spread or a computed key may hold one.
    for member in (member for one in objects for member in reversed(one.items())):
        if (member.child("key", "name") or member).kind in ("spread_element", "computed_property_name"):
            return None
        if key_of(member) == "id":
            handler = literal_value(member.child("value"))
            return None if handler is None else Registration(handler, member.child("value").span)
    return None
