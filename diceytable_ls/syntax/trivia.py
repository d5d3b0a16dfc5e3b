"""What stands between tokens: white space, and the things that JSON does not allow there."""

import re

from diceytable_ls.syntax.nodes import Damage, Fault, Repair, Span
from diceytable_ls.text.edits import Edit

_MARKER_LENGTH = 7
_TOKEN_STARTS = frozenset('"{}[],:-0123456789tfn')
_SPACE = re.compile(r"[ \t\r\n]*")
_TRIVIA = re.compile(
    r"(?P<comment>//[^\r\n]*|\#[ \t][^\r\n]*|/\*.*?(?:\*/|\Z))"
    r"|(?P<fence>```[A-Za-z]*)"
    r"|(?P<invisible>(?:[^\S \t\r\n]|[\x00-\x08\x0e-\x1f\u200b-\u200f\u2060\ufeff])+)"
    r"|(?P<conflict><{7}[^\r\n]*)"
    # Only the first side of a conflict is read.
    r"|(?P<other_side>(?:\|{7}|={7}).*?(?:[\r\n]>{7}[^\r\n]*|\Z)|>{7}[^\r\n]*)",
    re.DOTALL,
)
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|={7}|>{7})(?:\s|\Z)", re.MULTILINE)
# A conflict that opens the file, and whose first side is a single line of JSON.
_WHOLE_FILE_CONFLICT = re.compile(r"\ufeff?\s*(<{7})[^\r\n]*\s+\ufeff?[{\[][^\r\n]+(?<=[}\]])\s+(?:={7}|\|{7})")

_CONFLICT = (
    "This is a merge-conflict marker from git. If your editor offers a quick fix here, that merges the changes of both"
    " sides. Otherwise keep what you want of each side, and delete the marker lines."
)
_CONFLICT_OF_WHOLE_FILE = (
    "This is a merge-conflict marker from git. The file is one line, so each side is all of it, and"
    " keeping one side drops all of the other's changes. Until the merge is committed, this finding's quick fix in"
    " an editor merges the changes of both."
)


def holds_conflict_marker(text: str) -> bool:
    # Markers start a line, and looking for a line break is far quicker than the pattern on a 2 MB line.
    match = _CONFLICT_MARKER.search(text) if "\n" in text else _CONFLICT_MARKER.match(text)
    return match is not None


def skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def skip_trivia(text: str, position: int, faults: list[Fault]) -> int:
    """Gives the start of the next token, and adds a fault for anything on the way that is not white space."""
    while text[position : position + 1] not in _TOKEN_STARTS:
        position = skip_space(text, position)
        match = _TRIVIA.match(text, position)
        if not match:
            break
        faults.append(_fault_of(match))
        position = match.end()
    return position


def _fault_of(trivia: re.Match[str]) -> Fault:
    start, end = span = Span(*trivia.span())
    match trivia.lastgroup:
        case "comment":
            removal = Repair("Remove the comment", Edit(start, end, ""))
            return Fault(span, "JSON has no comments. Remove this one.", repair=removal)
        case "fence":
            removal = Repair("Remove the code fence", Edit(start, end, ""))
            return Fault(span, "This is a Markdown code fence, copied along with the JSON. Remove it.", repair=removal)
        case "invisible":
            code_point = f"U+{ord(trivia[0][0]):04X}"
            message = f"JSON does not allow this invisible character ({code_point}). Write a plain space."
            return Fault(span, message, repair=Repair("Replace it with a space", Edit(start, end, " ")))
        case "conflict":
            whole_file = _WHOLE_FILE_CONFLICT.match(trivia.string)
            is_whole_file = whole_file is not None and whole_file.start(1) == start
            return Fault(span, _CONFLICT_OF_WHOLE_FILE if is_whole_file else _CONFLICT, Damage.STRUCTURE)
    return Fault(Span(start, start + _MARKER_LENGTH), _CONFLICT, Damage.STRUCTURE)
