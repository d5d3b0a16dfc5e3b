"""Each `break` and `continue` of a script that has nowhere to go."""

from collections.abc import Iterator

from diceytable_ls.script.scopes import FUNCTIONS
from diceytable_ls.script.tree import AncestorSearch, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import quote

_LOOPS = ("for_statement", "for_in_statement", "while_statement", "do_statement")
_LABELLED = "labeled_statement"
# No jump leads out of these.
_WALLS = (*FUNCTIONS, "class_static_block")


def stray_jumps(tree: SyntaxTree) -> Iterator[tuple[Span, str]]:
    """The place and the message of each."""
    wanted = {*_LOOPS, *_WALLS, _LABELLED, "switch_statement"}
    surroundings = AncestorSearch(tree, lambda number: tree.columns.kinds[number] in wanted)
    for jump in tree.all(("break_statement", "continue_statement")):
        keyword, label = jump.children()[0], jump.child("label")
        place = surroundings.above(jump)
        while place and place.kind not in _WALLS and not _is_goal(place, keyword.kind, label):
            place = surroundings.above(place)
        if place and place.kind not in _WALLS:
            continue
        if label:
            yield label.span, f"No loop around this {keyword.kind} has the label {quote(label.text)}."
        else:
            where = "a loop or a switch" if keyword.kind == "break" else "a loop"
            advice = "To leave a function, such as one that forEach calls, write return."
            yield keyword.span, f"{keyword.kind} works only inside {where}. {advice}"


def _is_goal(place: Node, keyword: str, label: Node | None) -> bool:
    if label is None:
        return place.kind in _LOOPS or (keyword == "break" and place.kind == "switch_statement")
    own_label, body = place.child("label"), place.child("body")
    if not own_label or not body or own_label.text != label.text:
        return False
    return keyword == "break" or body.kind in (*_LOOPS, _LABELLED)
