"""Taking over what an edit has left alone from the previous version of a JSON text."""

from bisect import bisect_left, bisect_right

from diceytable_ls.syntax.nodes import Node, moved
from diceytable_ls.text.edits import shared_ends


class PreviousVersion:
    """The parsed text from before an edit. The two texts differ only between their shared start and their shared end.

    A value that is taken over is the same object as before, so that later steps can skip it too.
    """

    def __init__(self, old_text: str, old_root: Node, remark_offsets: list[int], new_text: str) -> None:
        """`remark_offsets` are where the old text has a fault or a doubled key, in order."""
        self._root, self._remark_offsets = old_root, remark_offsets
        self._old_length, self._growth = len(old_text), len(new_text) - len(old_text)
        head, tail = shared_ends(old_text, new_text)
        self._edit_start, self._edit_end = head, len(new_text) - tail

    def children_from(self, position: int, depth: int, is_object: bool) -> list[Node]:
        """The members or items from this offset of the new text on, as far as they are unchanged and faultless.

        They are for a container inside `depth - 1` others. Both versions may share them, so they must not be changed.
        """
        if self._edit_start <= position < self._edit_end:
            return []
        shift, limit = (0, self._edit_start) if position < self._edit_start else (self._growth, self._old_length)
        start = position - shift
        parent, index, old_depth = self._find(start)
        # A value that now lies deeper may be past the limit of nesting.
        if parent is None or not parent.children or old_depth < depth or isinstance(parent.value, dict) != is_object:
            return []
        next_remark = bisect_left(self._remark_offsets, start)
        limit = min([limit, *self._remark_offsets[next_remark : next_remark + 1]])
        # How a child is read depends on the token after it, so that must lie before the limit too.
        is_whole = parent.closed and parent.end <= limit
        end = len(parent.children) if is_whole else bisect_left(parent.children, limit, key=_start_of) - 1
        children = parent.children[index : max(index, end)]
        return moved(children, shift) if shift else children

    def _find(self, start: int) -> tuple[Node | None, int, int]:
        """The container with a child that starts at this offset of the old text, that child's index, and its depth."""
        parent, depth = self._root, 1
        while (children := parent.parsed_children()) and (count := bisect_right(children, start, key=_start_of)):
            if _start_of(children[count - 1]) == start:
                return parent, count - 1, depth
            parent, depth = children[count - 1], depth + 1
        return None, 0, 0


def _start_of(child: Node) -> int:
    return (child.key or child).start
