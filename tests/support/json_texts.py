"""Random JSON, damaged as typing damages it, and what must hold for any text at all."""

import json

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import compact, expand
from diceytable_ls.text.edits import apply_edits

_SCALARS = [
    "0",
    "-0",
    "1e+5",
    "-1.50E-2",
    "1e999",
    "true",
    "false",
    "null",
    '""',
    '"a"',
    '"🎲\u2028"',
    r'"\ud800\n\"\\"',
]
_SCALARS += ['"x, y: {z}"', '"a/b.png"', '"//"', '" ["']
_KEYS = ['"a"', '"b"', '"id"', r'"\u0061"', '""', '"é"']
_JUNK = [
    *"{}[],:\"\\'“”/*;= \n\r\t\f\0\xa0\ufeff-+.e01tx🎲",
    "//",
    "/*",
    "*/",
    "NaN",
    "Infinity",
    "\\u12",
    "\n=======\n",
    "<<<<<<< a\n",
]


def random_json(random, depth=4):
    space = random.choice(["", "", " ", "\n  ", "\r\n\t"])
    if depth == 0 or random.random() < 0.25:
        return random.choice(_SCALARS)
    values = [random_json(random, depth - 1) for _ in range(random.randrange(4))]
    if random.random() < 0.4:
        return f"[{space}{f',{space}'.join(values)}]"
    members = (f"{random.choice(_KEYS)}:{space}{value}" for value in values)
    return f"{{{f'{space},'.join(members)}{space}}}"


def with_piece_copied(random, text):
    """Pasting repeats text, so that the shared start and end of two versions are ambiguous."""
    start, end = sorted(random.randrange(len(text) + 1) for _ in range(2))
    place = random.choice([start, end, random.randrange(len(text) + 1)])
    return text[:place] + text[start:end] + text[place:]


def damaged(random, text):
    for _ in range(random.randrange(3)):
        start = random.randrange(len(text) + 1)
        text = text[:start] + random.choice(["", random.choice(_JUNK)]) + text[start + random.choice([0, 1, 1, 3]) :]
    return text


def _refuse(constant):
    raise ValueError(constant)


def assert_parses_like_json(text, previous=None):
    document = Document(text, previous)
    try:
        expected = json.loads(text.removeprefix("\ufeff"), parse_constant=_refuse)
    except ValueError:
        assert not document.is_valid
    else:
        assert document.is_valid
        assert json.dumps(document.value) == json.dumps(expected)
        assert compact(expand(text)) == compact(text)
        assert json.dumps(Document(expand(text)).value) == json.dumps(expected)
    fresh = Document(text)
    assert (json.dumps(document.value), document.faults) == (json.dumps(fresh.value), fresh.faults)
    assert [later.span for _, later in document.duplicates] == [later.span for _, later in fresh.duplicates]
    assert (_places(document, document.root), document.lost_at) == (_places(fresh, fresh.root), fresh.lost_at)
    if previous:
        # The two share nodes, and an editor may still ask about the older one.
        older = Document(previous.text)
        assert _places(previous, previous.root) == _places(older, older.root)
    for fault in document.faults:
        assert 0 <= fault.span.start <= fault.span.end <= len(text)
        assert not fault.repair or apply_edits(text, [fault.repair.edit]) != text
    if document.root:
        _assert_tree_matches_value(document, document.value, ())
    return document


def _places(document, node):
    if node is None:
        return None
    children = [_places(document, child) for child in document.children(node)]
    return node.head.span, node.span, node.colon, node.comma, node.closed, children


def _assert_tree_matches_value(document, value, pointer):
    node = document.node(pointer)
    assert json.dumps(node.value) == json.dumps(value)
    assert node.head.start <= node.start <= node.end <= len(document.text)
    if node.is_container:
        position = node.start + 1
        for child in document.children(node):
            assert position <= child.head.start and child.end <= node.end
            position = child.end
            if document.is_valid:
                assert json.dumps(json.loads(document.text[child.start : child.end])) == json.dumps(child.value)
                rest = document.text[child.end : node.end].lstrip()
                assert child.comma == (node.end - len(rest) if rest[0] == "," else None)
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            _assert_tree_matches_value(document, child, (*pointer, step))
