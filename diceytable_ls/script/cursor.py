"""What the cursor is on in a script. It goes by tokens, since a half-typed script has no tree to speak of."""

import re
from itertools import islice
from typing import NamedTuple

from diceytable_ls.script.analysis import Script
from diceytable_ls.script.brackets import CLOSERS, pair_brackets
from diceytable_ls.script.holders import API, Holders, parameters_of
from diceytable_ls.script.literals import STRINGS, literal_value
from diceytable_ls.script.tree import COMMENTS, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span

_WORD = re.compile(r"[\w$]*")
_DOTS = (".", "?.", "optional_chain")
# An argument that is so far only a word, or the start of a string.
_ARGUMENT_START = re.compile(r"""\s*+(?:(?P<quote>["'`])(?P<content>(?:(?!(?P=quote))[^\r\n])*)|(?P<word>[\w$]*))""")
_ARGUMENT_END = re.compile(r"[ \t]*(?:[,);}\r\n]|/[/*]|\Z)")
# It stops at a comma or a bracket, since a quote after that is likely to open another string.
_REST_OF_STRING = re.compile(r"""[^\r\n,()"'`]*""")
_REST_OF_NAME = re.compile(r"[\w$.-]*")
# How far back to look for the bracket that opens a call.
_MOST_TOKENS = 5000
_LONGEST_TYPED_LINE = 1000


class OpenCall(NamedTuple):
    """A call on `api` that has the cursor between its brackets."""

    method: str
    # Where each argument starts, up to the one with the cursor.
    argument_starts: list[int]

    @property
    def position(self) -> int:
        return len(self.argument_starts) - 1


class StringSlot(NamedTuple):
    """The place for a string argument."""

    # What a completion replaces. It leaves out the quotes.
    span: Span
    # Empty if the author has not opened the string yet.
    quote: str
    is_closed: bool


def method_at(script: Script, offset: int) -> Span | None:
    """The name after `api.` that the cursor touches. It is empty straight after the dot."""
    if script.holders is None:
        return None
    tree = script.holders.scopes.tree
    start = offset
    while start and _WORD.fullmatch(script.text[start - 1]):
        start -= 1
    name = Span(start, _end_of(_WORD, script.text, offset))
    if _is_in_comment(tree, offset) or not _follows_api(script, tree, name):
        return None
    return name


def call_at(script: Script, offset: int) -> OpenCall | None:
    if script.holders is None:
        return None
    tree = script.holders.scopes.tree
    bracket, commas = _open_bracket(tree, offset)
    name = next(tree.tokens_before(bracket.start), None) if bracket else None
    if not bracket or not name:
        return None
    method = name.text if _follows_api(script, tree, name.span) else _taken_method(script.holders, name)
    return OpenCall(method, [bracket.end, *(comma.end for comma in reversed(commas))]) if method else None


def string_at(script: Script, offset: int) -> tuple[Span, str] | None:
    """The string literal that the cursor touches, and its value."""
    if script.tree is None:
        return None
    for place in (offset, max(offset - 1, 0)):
        token = script.tree.node_at(place)
        string = token.parent if token.parent and token.parent.kind in STRINGS else token
        if (value := literal_value(string)) is not None:
            return string.span, value
    return None


def first_string(script: Script, call: OpenCall) -> str | None:
    """The call's first argument, if it is a string."""
    argument = _ARGUMENT_START.match(script.text, call.argument_starts[0])
    string = string_at(script, argument.start("quote")) if argument and argument["quote"] else None
    return string[1] if string else None


def string_slot(script: Script, call: OpenCall, offset: int) -> StringSlot | None:
    """None if the argument at the cursor is already something other than a string."""
    text = script.text
    typed = _ARGUMENT_START.fullmatch(text, call.argument_starts[-1], offset)
    if typed is None:
        return None
    if not typed["quote"]:
        end = _end_of(_WORD, text, offset)
        is_alone = _ARGUMENT_END.match(text, end)
        return StringSlot(Span(typed.start("word"), end), "", is_closed=False) if is_alone else None
    end = _end_of(_REST_OF_STRING, text, offset)
    is_closed = text.startswith(typed["quote"], end)
    if not is_closed:
        end = _end_of(_REST_OF_NAME, text, offset)
    return StringSlot(Span(typed.start("content"), end), typed["quote"], is_closed)


def _end_of(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def _is_in_comment(tree: SyntaxTree, offset: int) -> bool:
    return offset > 0 and tree.node_at(offset - 1).kind in COMMENTS


def _open_bracket(tree: SyntaxTree, offset: int) -> tuple[Node | None, list[Node]]:
    """The round bracket around the offset, and the commas directly in it, the nearest first."""
    depth = 0
    commas: list[Node] = []
    for token in islice(tree.tokens_before(offset), _MOST_TOKENS):
        if token.kind in CLOSERS.values():
            depth += 1
        elif depth:
            depth -= token.kind in CLOSERS
        elif token.kind == "(":
            return token, commas
        elif token.kind == ";" or (token.kind == "{" and _opens_a_body(token)):
            break
        elif token.kind in CLOSERS:
            # Those were the commas of an object or a list, which is itself one argument.
            commas = []
        elif token.kind == ",":
            commas.append(token)
    return None, []


def _opens_a_body(brace: Node) -> bool:
    before = next(brace.tree.tokens_before(brace.start), None)
    return before is not None and before.kind in (")", "=>")


def _follows_api(script: Script, tree: SyntaxTree, name: Span) -> bool:
    """Whether a dot stands before this name, and before that a variable that holds `api`."""
    tokens = tree.tokens_before(name.start)
    dot, owner, earlier = next(tokens, None), next(tokens, None), next(tokens, None)
    if not dot or not owner or dot.kind not in _DOTS or "identifier" not in owner.kind:
        return False
    if owner.kind == "property_identifier" or (earlier and earlier.kind in _DOTS):
        return False
    holders = script.holders
    if holders and holders.scopes.is_obscured(owner):
        holders = _mended(script, owner, name.end)
    return holders is not None and _holds_api(holders, owner.start)


def _mended(script: Script, owner: Node, typed_end: int) -> Holders | None:
    """The analysis of a text that parses better around the owner, which keeps its place."""
    before, after = script.text[: owner.end], script.text[typed_end:]
    # These differ from the script in one line, so they are quick to parse.
    for closers in dict.fromkeys(["", _closers_for_last_line(before)]):
        holders = Script(before + closers + after, script).holders
        if holders and not holders.scopes.is_obscured(holders.scopes.tree.node_at(owner.start)):
            return holders
    later_lines = after.partition("\n")[2]
    return Script(f"{before}{_closers(owner.tree, owner.start)};\n{later_lines}").holders


def _closers_for_last_line(text: str) -> str:
    line = text.rpartition("\n")[2]
    tree = Script(line).tree if len(line) <= _LONGEST_TYPED_LINE else None
    return _closers(tree, len(line)) if tree else ""


def _closers(tree: SyntaxTree, offset: int) -> str:
    """What closes every bracket that is open at the offset."""
    return "".join(CLOSERS[bracket.kind] for bracket in reversed(pair_brackets(tree, offset).unclosed))


def _holds_api(holders: Holders, offset: int) -> bool:
    variable = holders.scopes.variable(holders.scopes.tree.node_at(offset))
    # A function is usually written before the call that passes `api` to it, so the name of its parameter is enough.
    if variable.scope and any(parameter.text == variable.name == API for parameter in parameters_of(variable.scope)):
        return True
    return holders.holds_api(variable)


def _taken_method(holders: Holders, name: Node) -> str | None:
    """The method that this name stands for after a `const { log } = api`."""
    taken = holders.taken_methods.get(holders.scopes.variable(name)) if name.kind == "identifier" else None
    return taken.method if taken else None
