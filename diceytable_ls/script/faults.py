"""The first syntax fault of a script, and its cause in an author's words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from diceytable_ls.script.brackets import CLOSERS, pair_brackets
from diceytable_ls.script.grammar_gaps import touches_a_gap
from diceytable_ls.script.literals import CLOSED_STRING, QUOTES, STRINGS, quote_marks
from diceytable_ls.script.scopes import Scopes
from diceytable_ls.script.tolerated import tolerated_faults
from diceytable_ls.script.tree import ERROR, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import clip, quote

CURLY_QUOTE = re.compile("[“”„‘’‚]")
_CURLY_STRING = re.compile(
    r"""[“”„"](?P<in_double>[^“”„"\\\r\n]*)[“”"]|[‘’‚'](?P<in_single>[^‘’‚'"\\\r\n]*)[‘’'](?!\w)"""
)
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT_START = re.compile(r"(?<!\S)/\*")
_CONFLICT_MARKER = re.compile(r"^<{7}(?= |\r?$)", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Marks that JavaScript allows in a name, though Python may not.
_ALLOWED_IN_NAMES = "・･゛゜"
_LONGEST_TOKEN = 30


class SyntaxFault(NamedTuple):
    """Where a script stops being JavaScript, and why."""

    span: Span
    message: str
    # For curly quotes: the edits that straighten this string, and those after it that surely need it.
    straightenings: tuple[Edit, ...] = ()


def first_fault(scopes: Scopes) -> SyntaxFault | None:
    tree = scopes.tree
    foreign = _first_foreign_character(tree)
    if not tree.has_error:
        faults = [foreign, *(SyntaxFault(*fault) for fault in tolerated_faults(scopes))]
        return min(filter(None, faults), default=None, key=lambda fault: fault.span)
    if marker := _CONFLICT_MARKER.search(tree.text):
        return SyntaxFault(Span(*marker.span()), "This is a merge-conflict marker. Keep one side of the conflict.")
    # An error is a stretch of text that the parser skipped, or a token that it made up.
    errors = [node for node in tree.walk(enters=lambda node: node.has_error) if node.kind == ERROR or node.is_missing]
    if not errors or touches_a_gap(errors[0]):
        return None
    innermost = next((error for error, following in pairwise(errors) if following.start >= error.end), errors[-1])
    fault = _explain(tree, innermost)
    # A curly quote is taken for the start of a name, and the parser stumbles only later, or just before it.
    return foreign if foreign and foreign.span.start < _line_end(tree.text, fault.span.start) else fault


def _explain(tree: SyntaxTree, innermost: Node) -> SyntaxFault:
    """The cause of an error. Its node can hold much sound code before the fault, so plainer causes come first."""
    last = _line_end(tree.text, innermost.end)
    for cause in chain(_unclosed_comment(tree), _unclosed_string(tree, last), _unpaired_bracket(tree)):
        if cause.span.start <= last:
            return cause
    if innermost.is_missing:
        token = tree.token_before(innermost.start) or innermost
        wanted = "Something" if innermost.kind.endswith("identifier") else quote(innermost.kind)
        return SyntaxFault(token.span, f"{wanted} is missing after {_quoted(token)}.")
    # An error node ends with the last token that the parser gave up on.
    token = tree.token_before(innermost.end) or innermost
    if token.parent.kind in STRINGS:
        return SyntaxFault(token.parent.span, "It stops making sense at or near this string.")
    return SyntaxFault(token.span, f"It stops making sense at or near {_quoted(token)}.")


def _unclosed_comment(tree: SyntaxTree) -> Iterator[SyntaxFault]:
    """The comment that never ends. The parser takes its start for a division or a regular expression."""
    after_last_end = tree.text.rfind("*/") + 1
    for start in _COMMENT_START.finditer(tree.text, after_last_end):
        if tree.node_at(start.start()).kind == "/":
            yield SyntaxFault(Span(*start.span()), "This comment is never closed. End it with */.")
            return


def _unclosed_string(tree: SyntaxTree, last: int) -> Iterator[SyntaxFault]:
    """The first string that does not end, if it starts by the offset `last`."""
    text, closed_until = tree.text, 0
    for mark in takewhile(lambda mark: mark.start <= last, quote_marks(tree)):
        if mark.start < closed_until:
            continue
        if mark.kind == "`" and mark.parent.kind == "template_string" and not mark.parent.has_error:
            closed_until = mark.parent.end
        elif closed := CLOSED_STRING.match(text, mark.start):
            closed_until = closed.end()
        elif curly := CURLY_QUOTE.search(text, mark.start, _line_end(text, mark.start)):
            yield _curly_quote(text, curly.start(), [mark.start])
            return
        else:
            yield SyntaxFault(mark.span, f"This string is never closed. End it with {mark.kind}.")
            return


def _unpaired_bracket(tree: SyntaxTree) -> Iterator[SyntaxFault]:
    unclosed, stray = pair_brackets(tree, len(tree.text))
    if stray and not unclosed:
        yield SyntaxFault(stray.span, f"This {_quoted(stray)} closes nothing. Remove it, or add the one that opens it.")
    elif stray and not any(CLOSERS[bracket.kind] == stray.kind for bracket in unclosed):
        yield SyntaxFault(stray.span, f"This {_quoted(stray)} does not match the {_quoted(unclosed[-1])} before it.")
    elif unclosed:
        bracket = unclosed[-1]
        message = f"This {_quoted(bracket)}, or a bracket inside it, has no partner."
        yield SyntaxFault(bracket.span, f"{message} Look for a missing {quote(CLOSERS[bracket.kind])}.")


def _foreign_characters(tree: SyntaxTree) -> Iterator[int]:
    """The offsets at which a name holds a forbidden character. The grammar allows nearly any outside ASCII."""
    for match in _NOT_ASCII.finditer(tree.text):
        character = match[0]
        is_mark = unicodedata.category(character)[0] in "PS" and not ("a" + character).isidentifier()
        if is_mark and character not in _ALLOWED_IN_NAMES and "identifier" in tree.node_at(match.start()).kind:
            yield match.start()


def _first_foreign_character(tree: SyntaxTree) -> SyntaxFault | None:
    offset = next(_foreign_characters(tree), None)
    if offset is None:
        return None
    character = tree.text[offset]
    if CURLY_QUOTE.match(character):
        return _curly_quote(tree.text, offset, _foreign_characters(tree))
    return SyntaxFault(Span(offset, offset + 1), f"{quote(character)} may stand only in a string or a comment.")


def _curly_quote(text: str, offset: int, string_starts: Iterable[int]) -> SyntaxFault:
    message = "JavaScript does not take curly quotes, which a word processor puts in. Write straight ones."
    edits: list[Edit] = []
    for start in string_starts:
        if edits and start < edits[-1].end:
            continue
        string = _CURLY_STRING.match(text, start)
        if string is None:
            break
        content = string["in_double"] or string["in_single"] or ""
        edits.append(Edit(*string.span(), f'"{content}"'))
        # After a straight quote in it, the parser may have taken the inside of a sound string for code.
        if any(mark in string[0] for mark in QUOTES):
            break
    return SyntaxFault(Span(offset, offset + 1), message, tuple(edits))


def _line_end(text: str, offset: int) -> int:
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset


def _quoted(token: Node) -> str:
    return quote(clip(token.text, _LONGEST_TOKEN))
