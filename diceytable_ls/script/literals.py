"""What a script writes out in full: its strings, and the names of members."""

import re
import sys
from collections.abc import Iterator

from diceytable_ls.script.tree import Node, SyntaxTree

STRINGS = ("string", "template_string")
CLOSED_STRING = re.compile(r"""(["'])(?:\\\r\n|\\.|(?!\1)[^\\\r\n])*\1|`(?:\\.|[^\\`])*`""", re.DOTALL)
QUOTES = ('"', "'", "`")
_QUOTE = re.compile("|".join(QUOTES))
_ESCAPE = re.compile(
    r"""\\(?:
        x(?P<byte>[0-9a-fA-F]{2})
        | u(?P<unit>[0-9a-fA-F]{4})
        | u\{(?P<code_point>[0-9a-fA-F]{1,6})\}
        | (?P<character>\r\n|.)
    )""",
    re.DOTALL | re.VERBOSE,
)
_NAMED_ESCAPES = {"0": "\0", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\n": "", "\r\n": ""}


def quote_marks(tree: SyntaxTree) -> Iterator[Node]:
    """Each mark that opens or closes a string or a template."""
    marks = (tree.node_at(match.start()) for match in _QUOTE.finditer(tree.text))
    return (mark for mark in marks if mark.kind in QUOTES)


def strings_in(tree: SyntaxTree) -> Iterator[Node]:
    """Each string and template, in the order of the text."""
    for mark in quote_marks(tree):
        if mark.parent.kind in STRINGS and mark.parent.start == mark.start:
            yield mark.parent


def literal_value(node: Node) -> str | None:
    """The string that a node says. None unless it is a string that is written out in full."""
    # Whether the platform's scanner takes backticks is unknown, so a template without substitutions counts.
    if node.kind not in STRINGS or _first_substitution(node):
        return None
    written = node.text[1:-1]
    if "\\" not in written:
        return written
    units = _ESCAPE.sub(_unescaped, written)
    # Two escapes can be the halves of one character.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def member_name(member: Node) -> str | None:
    """The name in `owner.name` or `owner["name"]`."""
    return name_given_by(member.child("property", "index"))


def name_given_by(key: Node) -> str | None:
    return key.text if key.kind == "property_identifier" else literal_value(key)


def key_of(member: Node) -> str:
    """The key of a member of an object or a pattern: `a` for each of `{a}`, `{"a": 1}` and `{a() {}}`."""
    key = member.child("key", "name") or member
    return literal_value(key) or key.text


def fixed_start(string: Node) -> str:
    """The string's value, up to a template's first substitution: `cards/${n}.png` names a folder."""
    if substitution := _first_substitution(string):
        return string.tree.text[string.start + 1 : substitution.start]
    return literal_value(string) or ""


def _first_substitution(string: Node) -> Node | None:
    if string.kind != "template_string":
        return None
    return next((node for node in string.children() if node.kind == "template_substitution"), None)


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape["byte"] or escape["unit"] or escape["code_point"]:
        return chr(min(int(digits, 16), sys.maxunicode))
    return _NAMED_ESCAPES.get(escape["character"], escape["character"])
