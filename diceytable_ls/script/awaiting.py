"""Calls whose result is used as a list straight away, and how to await it first."""

from diceytable_ls.script.literals import member_name
from diceytable_ls.script.scopes import FUNCTIONS, is_async
from diceytable_ls.script.tree import AncestorSearch, Node
from diceytable_ls.text.edits import Edit

# A promise has none of these.
_OF_A_LIST = ("length", "at", "every", "filter", "find", "findIndex", "flatMap", "forEach", "map", "reduce", "some")
_OF_A_PROMISE = ("then", "catch", "finally")
_LISTS_OF_STATEMENTS = ("statement_block", "switch_case", "switch_default")


def is_used_as_a_list(call: Node) -> bool:
    """Whether the call's result is indexed, looped over or asked for its length."""
    if call.parent.kind == "spread_element":
        # Any object may be spread into another.
        return call.parent.parent.kind != "object"
    member = call.parent_by("object")
    if member.kind == "subscript_expression":
        return member_name(member) not in _OF_A_PROMISE
    return member_name(member) in _OF_A_LIST or call.parent_by("right").kind == "for_in_statement"


def awaiting(call: Node) -> list[Edit]:
    """The edits that await the call's result. There are none outside the body of an async function."""
    function = AncestorSearch(lambda node: node.kind in (*FUNCTIONS, "class_body", "formal_parameters")).above(call)
    if not is_async(function):
        return []
    if not call.parent_by("object"):
        return [Edit(call.start, call.start, "await ")]
    before = call.tree.token_before(call.start)
    # In `await api.listDecks().length`, the await that the author wrote comes too late.
    first, keyword = (before, "") if before.kind == "await" else (call, "await ")
    opening = ";(" if _would_be_called(first) else "("
    return [Edit(first.start, first.start, opening + keyword), Edit(call.end, call.end, ")")]


def _would_be_called(node: Node) -> bool:
    """Whether a bracket before the node would call the statement above, which has no semicolon."""
    statement = AncestorSearch(lambda one: one.kind == "expression_statement").above(node)
    starts_statement = statement.start == node.start and statement.parent.kind in _LISTS_OF_STATEMENTS
    return starts_statement and node.tree.token_before(node.start).kind not in (";", "{", ":")
