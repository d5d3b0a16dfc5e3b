"""Sound JavaScript that tree-sitter's grammar refuses. An error there is the parser's, and not the author's."""

import re

from diceytable_ls.script.tree import COMMENTS, Node
from diceytable_ls.text.lines import LineIndex

# Each was found by comparing with Node. The repeats are bounded, so that no text makes the search quadratic.
_GAPS = re.compile(
    r"""
    # A line that starts with a bracket, after a statement that has no semicolon.
      \b(?:let|var)\ [^;\n]{0,200}(?<![=(\[,])\n\s{0,200}[\[(`]
    | \n[ \t]{0,200}\[[^;\n]{0,200}\.\.\.
    | \b(?:break|continue)\r?\n\s{0,200}[\[(`]
    # The same after a class's field that has no value.
    | [{;\n][ \t]{0,200}(?:static\ )?[\w$\#]{1,200}\r?\n\s{0,200}\[
    # A line that starts with a regular expression, after an arrow function.
    | \}\r?\n\s{0,200}/[^/*]
    # Other places where the end of a line stands for a semicolon.
    | \n(?:(?!/\*)[^\n]){0,200}\*/[ \t]{0,200}\S
    | \n[ \t]{0,200}(?:in|instanceof)[\d_$]
    | \n[ \t]{0,200}\*\ ?[\w$\#]{1,200}\(
    # Reserved words in a module's lists, and its attributes.
    | \b(?:import|export)\s{0,200}(?:[\w$]{1,200},\s{0,200})?\{[^{}]{0,4000}\}\s{0,200}
    | \b(?:assert|with)\ ?\{\s{0,200}type\b
    # An `export` at the end of a line is taken for a variable.
    | \bexport[ \t]{0,200}(?://[^\n]{0,200})?\r?\n\s{0,200}(?:default\b|\{[^{}]{0,4000}\}\s{0,200})
    # Words that are keywords only in some places.
    | \busing\ ?[.=(;,)\[] | \bundefined\ ?=>
    # A tagged template may hold any escape.
    | [\w$)\]]`[^`]{0,4000}\\[ux]
    # An assignment to a call, or to a target in brackets.
    | \)[\]\ ]{0,4}=[^=>]
    | \bfor\ ?\([^;\n]{0,200}\)\ {0,4}(?:in|of)\b
    """,
    re.VERBOSE,
)
_LONGEST_GAP = 5000


def touches_a_gap(error: Node) -> bool:
    """Whether one of those constructs reaches into the lines of this error."""
    tree, lines = error.tree, LineIndex(error.tree.text)
    start, _ = lines.line_span(lines.line_of(error.start))
    _, end = lines.line_span(lines.line_of(error.end))
    gaps = _GAPS.finditer(tree.text, max(start - _LONGEST_GAP, 0), end + _LONGEST_GAP)
    nearby = (gap for gap in gaps if gap.start() <= end and start <= gap.end())
    return any(tree.node_at(gap.end() - 1).kind not in COMMENTS for gap in nearby)
