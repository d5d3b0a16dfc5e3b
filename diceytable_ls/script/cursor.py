"""What the cursor is on in a script. It goes by tokens, since a half-typed script has no tree to speak of."""

import re
from itertools import islice
from typing import NamedTuple

from diceytable_ls.script.analysis import Script
from diceytable_ls.script.brackets import CLOSERS, pair_brackets
from diceytable_ls.script.holders import API
from diceytable_ls.script.literals import STRINGS, key_of, literal_value
from diceytable_ls.script.scopes import parameters_of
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
    start = offset
    while start and _WORD.fullmatch(script.text[start - 1]):
        start -= 1
    name = Span(start, _end_of(_WORD, script.text, offset))
    is_in_comment = offset > 0 and script.tree.node_at(offset - 1).kind in COMMENTS
    return name if not is_in_comment and _follows_api(script, name) else None


def call_at(script: Script, offset: int) -> OpenCall | None:
    """The call of a method of `api` that has the cursor between its brackets."""
    marks = _bracket_and_commas(script.tree, offset)
    name = script.tree.token_before(marks[0].start) if marks else None
    if not name:
        return None
    starts = [mark.end for mark in marks]
    if _follows_api(script, name.span):
        return OpenCall(name.text, starts)
    taken_at = script.holders.taken_methods.get(script.scopes.variable(name)) if name.kind == "identifier" else None
    return OpenCall(key_of(taken_at), starts) if taken_at else None


def string_at(script: Script, offset: int) -> tuple[Span, str] | None:
    """The string literal that the cursor touches, and its value."""
    for place in (offset, max(offset - 1, 0)):
        token = script.tree.node_at(place)
        string = token.parent if token.parent.kind in STRINGS else token
        if (value := literal_value(string)) is not None:
            return string.span, value
    return None


def first_string(script: Script, call: OpenCall) -> str | None:
    """The call's first argument, if it is a string."""
    argument = _ARGUMENT_START.match(script.text, call.argument_starts[0])
    string = string_at(script, argument.start("quote")) if argument and argument["quote"] else None
    return string[1] if string else None


def string_slot(script: Script, call: OpenCall, offset: int) -> StringSlot | None:
    """The place for a string at the cursor. None if the argument there is already something else."""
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


def _bracket_and_commas(tree: SyntaxTree, offset: int) -> list[Node]:
    """The round bracket that is open at the offset, and then each comma that is directly in it."""
    depth = 0
    commas: list[Node] = []
    for token in islice(tree.tokens_before(offset), _MOST_TOKENS):
        if token.kind in CLOSERS.values():
            depth += 1
        elif depth:
            depth -= token.kind in CLOSERS
        elif token.kind == "(":
            return [token, *reversed(commas)]
        elif token.kind == ";" or (token.kind == "{" and tree.token_before(token.start).kind in (")", "=>")):
            break  # The cursor is among statements.
        elif token.kind in CLOSERS:
            # Those were the commas of an object or a list, which is itself one argument.
            commas = []
        elif token.kind == ",":
            commas.append(token)
    return []


def _follows_api(script: Script, name: Span) -> bool:
    """Whether a dot stands before this name, and before that a variable that holds `api`."""
    tokens = script.tree.tokens_before(name.start)
    dot, owner, earlier = next(tokens, None), next(tokens, None), next(tokens, None)
    if not dot or not owner or dot.kind not in _DOTS or "identifier" not in owner.kind:
        return False
    if owner.kind == "property_identifier" or (earlier and earlier.kind in _DOTS):
        return False
    if script.scopes.is_obscured(owner):
        script = _mended(script, owner, name.end)
    variable = script.scopes.variable(script.tree.node_at(owner.start))
    # A function is usually written before the call that passes `api` to it, so the name of its parameter is enough.
    is_parameter = any(parameter.text == variable.name == API for parameter in parameters_of(variable.scope))
    return is_parameter or variable in script.holders.variables


def _mended(script: Script, owner: Node, typed_end: int) -> Script:
    """The script without the half-typed name, and with its brackets closed. The owner keeps its place."""
    before, after = script.text[: owner.end], script.text[typed_end:]
    unclosed = pair_brackets(script.tree, owner.start).unclosed[::-1]
    line_start = before.rfind("\n")
    # To close only the brackets of this line keeps the rest of the script in its scopes.
    closers = "".join(CLOSERS[bracket.kind] for bracket in unclosed if bracket.start > line_start)
    for text in dict.fromkeys([before + after, before + closers + after]):
        mended = Script(text, script)
        if not mended.scopes.is_obscured(mended.tree.node_at(owner.start)):
            return mended
    closers, later_lines = "".join(CLOSERS[bracket.kind] for bracket in unclosed), after.partition("\n")[2]
    return Script(f"{before}{closers};\n{later_lines}")
