"""Reading one string, number or word, and saying what is wrong with it."""

import json
import re

from diceytable_ls.syntax.nodes import Damage, Fault, Node, Repair, Span
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote, to_json
from diceytable_ls.text.spelling import slip_of

_ESCAPE = r'\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})'
_VALID_STRING = rf'"(?:[^"\\\x00-\x1f]++|{_ESCAPE})*+"'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
_AT_END_OF_TOKEN = r"(?=[ \t]*(?:[,:}\]\r\n]|\Z))"
# A full stop in place of the comma before the next item.
_FULL_STOP = rf"\.(?=\s*[{{\[]|\s*{_VALID_STRING}\s*[:,\]])"

# What JSON allows.
_LITERAL = re.compile(rf"""(?:{_NUMBER}|true|false|null)(?=[\s,;:\[\]{{}}"]|/[/*]|{_FULL_STOP}|\Z)""")
_STRING = re.compile(_VALID_STRING)
_AFTER_STRING = re.compile(rf'[\s,;:=\]}}"]|/[/*]|{_FULL_STOP}|\Z')
_KEY_AHEAD = re.compile(rf"{_VALID_STRING}\s*:")
_ITEM_AHEAD = re.compile(rf"{_VALID_STRING}\s*[,\]]")

# What people write instead. The first group is the text that they meant.
_ONE_LINE_STRING = re.compile(r'"((?:[^"\\\r\n]++|\\[^\r\n])*+)("?)')
_MANY_LINE_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"(?=\s*[,}\]])', re.DOTALL)
_STRING_WITH_QUOTES = re.compile(r'"((?:[^"\r\n]|(?<![,:{\[])"){1,2000}?)"(?=[ \t]*(?:[,}\]\r\n]|\Z))')
_FULL_STOP_HERE = re.compile(_FULL_STOP)
_MORE_TEXT = re.compile(r" +\w")
_EXTRA_QUOTE = re.compile(r'"(?=\s*(?:,\s*["{\[]|[}\]]))')
_ENDS_IN_NUMBER = re.compile(r'[" x][0-9.]++"\Z')
_INCHES = re.compile(r'[0-9]"(?=[ x)]|\Z)')
_DECIMAL_COMMA = re.compile(r"(-?(?:0|[1-9][0-9]*)),([0-9]+)(?=\s*[,}])")
_SHORT_FRACTION = re.compile(r"\+?(-?)([0-9]*)(\.[0-9]+)?")
_ODDLY_QUOTED = re.compile(r"""[“”„‘’']([^\r\n]{0,2000}?)[“”‘’'"]""" + _AT_END_OF_TOKEN)
# A path that was pasted with quotes of its own, as Explorer's "Copy as path" gives it. The editor may have eaten one.
_PASTED_PATH = re.compile(r"""["]["']?(?![\s,:\]}])([^"\r\n]{1,2000}?\.\w{1,8})["']?["]""" + _AT_END_OF_TOKEN)
_WORD = re.compile(r"""(?:[^,:\[\]{}"/\r\n]|/(?![/*])|://)*(?:"(?=\s*[,:}\]]))?""")
_FOREIGN_NUMBER = re.compile(r"[-+]?(?:NaN|Infinity|0x\w+|[0-9]*+\.?[0-9]*+(?:[eE][-+]?[0-9]*)?)")
_FOREIGN_LITERALS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}

# A word that is neither a number with a stray letter, nor a way to say true or false.
_PLAIN_TEXT = re.compile(r"(?!(?i:yes|no|on|off)\Z)(?:[^\W\d]{2}|#)[^;=\\]*")
_END_OF_TOKEN = re.compile(_AT_END_OF_TOKEN)

# A text that was probably not meant as we read it: it has a mark at one end, or a line break.
_MARKS = r"""\s,:;=\[\]{}"'`«»“”„‘’"""
_DOUBTFUL_TEXT = re.compile(rf"\A[{_MARKS}&]|[{_MARKS}\\]\Z|[\x00-\x1f]")

_NEEDS_ESCAPE = re.compile(rf'{_ESCAPE}|([\\"])')
_ENDS_IN_EXTENSION = re.compile(r"\.\w+\Z")
_PUNCTUATION = " \t,:[]{}"


def key_starts_at(text: str, position: int) -> bool:
    return _KEY_AHEAD.match(text, position) is not None


def is_full_stop_at(text: str, position: int) -> bool:
    """Whether a full stop stands here in place of the comma before the next item."""
    return _FULL_STOP_HERE.match(text, position) is not None


def read_decimal_comma(text: str, start: int) -> tuple[Node, Fault] | None:
    """The number here and its fault, if it is written as 0,5. Only a key's value can be read so."""
    match = _DECIMAL_COMMA.match(text, start)
    if not match:
        return None
    whole, fraction = match.groups()
    number = f"{whole}.{fraction}"
    may_be_thousands = len(fraction) == 3 and fraction.endswith("0") and whole.lstrip("-") != "0"
    repair = Repair(f"Write {number}", Edit(*match.span(), number), is_guess=may_be_thousands)
    message = f"{match[0]} has a decimal comma, and in JSON a comma ends the number. Write {number}"
    message += f", or {whole}{fraction} if you mean thousands." if may_be_thousands else "."
    return Node(*match.span(), float(number)), Fault(Span(*match.span()), message, Damage.TOKEN, repair)


def read_scalar(text: str, start: int, *, is_key: bool) -> tuple[Node, Fault | None]:
    """The string, number or word that starts here, and its fault. It always takes at least one character."""
    if text[start] == '"':
        return _read_string(text, start, is_key)
    if not is_key and (match := _LITERAL.match(text, start)):
        return Node(start, match.end(), _literal_value(match[0])), None
    if match := _ODDLY_QUOTED.match(text, start):
        return _oddly_quoted(start, match.end(), match[1], "Single" if text[start] == "'" else "Curly")
    return _read_word(text, start, is_key)


def _literal_value(literal: str) -> object:
    try:
        return json.loads(literal)
    except ValueError:  # Python refuses integers of thousands of digits; JavaScript rounds them.
        return float(literal)


def _read_string(text: str, start: int, is_key: bool) -> tuple[Node, Fault | None]:
    valid = _STRING.match(text, start)
    ends_well = valid is not None and _AFTER_STRING.match(text, valid.end()) is not None
    # `"a.png""` is a valid string and a stray quote.
    may_be_pasted = not is_key and (not valid or not ends_well or text.startswith('"', valid.end()))
    if may_be_pasted and (pasted := _pasted_path(text, start)):
        return pasted
    if valid and not is_key and (quoted := _string_with_one_quote_more(text, valid)):
        return quoted
    if valid and ends_well:
        return Node(start, valid.end(), json.loads(valid[0]) if "\\" in valid[0] else valid[0][1:-1]), None

    line = _matched(_ONE_LINE_STRING, text, start)
    body, closing_quote, end = line[1], line[2], line.end()
    if not closing_quote:
        if match := _MANY_LINE_STRING.match(text, start):
            return _misspelt_string(start, match.end(), match[1])
        return _unclosed_string(start, body, is_key)
    if not _AFTER_STRING.match(text, end):
        if _ends_at_the_next_strings_quote(text, start, end):
            return _unclosed_string(start, body, is_key)
        if not is_key and (quoted := _string_with_inner_quotes(text, start)):
            return quoted
    if valid:
        return Node(start, end, json.loads(valid[0])), None
    return _misspelt_string(start, end, body)


def _string_with_one_quote_more(text: str, valid: re.Match[str]) -> tuple[Node, Fault] | None:
    """The string and its fault, if what looks like its end is followed by more words or by a second quote."""
    start, end = valid.span()
    if _MORE_TEXT.match(text, end):
        return _string_with_inner_quotes(text, start)
    if not _EXTRA_QUOTE.match(text, end):
        return None
    # After a number, the first of the two may stand for inches.
    is_guess = _ENDS_IN_NUMBER.search(valid[0]) is not None
    repair = Repair("Remove the extra quote", Edit(end, end + 1, ""), is_guess=is_guess)
    message = 'This string ends in two quotes. Remove one, or write \\" for a quote that is part of the text.'
    return Node(start, end + 1, json.loads(valid[0])), Fault(Span(start, end + 1), message, Damage.TOKEN, repair)


def _string_with_inner_quotes(text: str, start: int) -> tuple[Node, Fault] | None:
    match = _STRING_WITH_QUOTES.match(text, start)
    if not match or '"' not in match[1]:
        return None
    message = 'A quote inside a string ends it. Write \\" for each inner quote.'
    # A quote that has no partner, and does not stand for inches, may be a stray key press.
    is_guess = _INCHES.sub("", match[1]).count('"') % 2 == 1
    return _read_as(start, match.end(), _decoded(match[1]), message, "Escape the inner quotes", is_guess=is_guess)


def _ends_at_the_next_strings_quote(text: str, start: int, end: int) -> bool:
    """Whether this string has lost its closing quote.

    On one long line, a lost quote makes the next string's opening quote look like our closing one.
    """
    quote_at = end - 1
    if text[start + 1 : quote_at].rstrip().endswith(tuple(",:[{")):
        return True
    # So does a quote that was typed just before a key, or before an item of a list.
    is_value_of_key = text[max(0, start - 9) : start].rstrip().endswith(":")
    return key_starts_at(text, quote_at) or (not is_value_of_key and _ITEM_AHEAD.match(text, quote_at) is not None)


def _pasted_path(text: str, start: int) -> tuple[Node, Fault] | None:
    match = _PASTED_PATH.match(text, start)
    if not match or match[0] == f'"{match[1]}"':
        return None
    # `""a.png"` alone may be an empty string that was typed before the next item of a list.
    if not match[0].endswith('""') and "\\" not in match[1]:
        return None
    message = "This path was pasted with quotes of its own. Keep one pair of quotes, and write / between folders."
    return _read_as(start, match.end(), _path_as_meant(match[1]), message, "Remove the extra quotes")


def _path_as_meant(body: str) -> str:
    """Reads each backslash of a Windows path as a separator, even where it looks like the start of an escape."""
    if body.startswith("\\\\"):
        # With forward slashes a network share would pass for one of the platform's built-ins.
        return "\\" + re.sub(r"\\+", r"\\", body)
    return re.sub(r"\\+", "/", body)


def _unclosed_string(start: int, body: str, is_key: bool) -> tuple[Node, Fault]:
    body = (body.partition(":")[0] if is_key else body).rstrip(_PUNCTUATION)
    end = start + 1 + len(body)
    if body.endswith(tuple("“”’")):
        return _oddly_quoted(start, end, body[:-1], "Curly")
    message, is_guess = "This string has no closing quote.", _may_be_no_text(body)
    node, fault = _read_as(start, end, _decoded(body), message, "Close the string", is_guess=is_guess)
    node.closed = False
    return node, fault


def _may_be_no_text(body: str) -> bool:
    """Whether the one quote beside this text may itself be the slip, as in "mass": 0.5"."""
    return not body or _LITERAL.fullmatch(body) is not None


def _misspelt_string(start: int, end: int, body: str) -> tuple[Node, Fault]:
    if "\\" in re.sub(_ESCAPE, "", body):
        message = "A backslash starts an escape in JSON, and this is none. In a path write /; elsewhere write \\\\."
        if _ENDS_IN_EXTENSION.search(body):
            path = _path_as_meant(body)
            title = "Double the backslashes" if "\\" in path else "Use forward slashes"
            # Among forward slashes, a backslash may be a stray key press.
            return _read_as(start, end, path, message, title, is_guess="/" in body)
        return _read_as(start, end, _decoded(body), message, "Double the backslash", is_guess=True)
    message = "A string cannot hold a raw line break, tab or control character. Write \\n or \\t."
    return _read_as(start, end, _decoded(body), message, "Write it as an escape")


def _decoded(body: str) -> str:
    """The nearest reading of a string that is not valid."""
    body = _NEEDS_ESCAPE.sub(lambda match: "\\" + match[1] if match[1] else match[0], body)
    return str(json.loads(f'"{body}"', strict=False))


def _oddly_quoted(start: int, end: int, body: str, kind: str) -> tuple[Node, Fault]:
    message = f'{kind} quotes are not JSON. Write straight double quotes (").'
    return _read_as(start, end, _decoded(body), message, "Use straight double quotes", is_guess="\\" in body)


def _read_word(text: str, start: int, is_key: bool) -> tuple[Node, Fault]:
    word = _matched(_WORD, text, start)[0].rstrip() or text[start]
    end = start + len(word)
    span = Span(start, end)
    if word.endswith('"'):
        message = "This string has no opening quote."
        return _read_as(start, end, word[:-1], message, "Add the opening quote", is_guess=_may_be_no_text(word[:-1]))
    if is_key:
        return _read_as(start, end, word, "A key needs double quotes around it.", "Put the key in quotes")
    if literal := _literal_meant_by(word):
        repair = Repair(f"Write {literal}", Edit(start, end, literal))
        message = f"{quote(word)} is not {'JSON' if literal.isalpha() else 'a JSON number'}. Write {literal}."
        return Node(start, end, _literal_value(literal)), Fault(span, message, Damage.TOKEN, repair)
    if _FOREIGN_NUMBER.fullmatch(word):
        message = f"{quote(word)} is not a JSON number. Write plain digits, such as 0.5 or -12."
        return Node(start, end, None), Fault(span, message, Damage.TOKEN)
    message = f"{quote(word)} is not a JSON value. Text needs double quotes around it."
    is_almost_literal = slip_of(re.sub("[0-9]", "", word), _FOREIGN_LITERALS)
    is_text = _PLAIN_TEXT.fullmatch(word) and _END_OF_TOKEN.match(text, end) and not is_almost_literal
    return _read_as(start, end, word, message, "Put it in quotes", is_guess=not is_text)


def _literal_meant_by(word: str) -> str | None:
    """The JSON for a word such as True, flase or .5, where it is plain what that means."""
    if (number := _SHORT_FRACTION.fullmatch(word)) and (number[2] or number[3]):
        sign, whole, fraction = number.groups("")
        # 05 may have lost its point.
        return None if re.match("0[0-9]", whole) else f"{sign}{whole or 0}{fraction}"
    is_shuffled = (literal for literal in ("true", "false", "null") if sorted(literal) == sorted(word))
    return _FOREIGN_LITERALS.get(word.lower()) or next(is_shuffled, None)


def _read_as(
    start: int, end: int, value: str, message: str, title: str, *, is_guess: bool = False
) -> tuple[Node, Fault]:
    """A token read as `value`, and the fault whose repair writes that value properly."""
    repair = Repair(title, Edit(start, end, to_json(value)), is_guess=is_guess or bool(_DOUBTFUL_TEXT.search(value)))
    return Node(start, end, value), Fault(Span(start, end), message, Damage.TOKEN, repair)


def _matched(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str]:
    match = pattern.match(text, position)
    assert match, "this pattern matches everywhere it is used"
    return match
