"""An edit must give what the author's own tool would have written."""

import json
from itertools import combinations

import pytest

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import compact, expand
from diceytable_ls.syntax.rewrite import add_items, put, remove_children, replace_items
from diceytable_ls.text.edits import apply_edits
from tests.support.mods import minified, pretty

STYLES = {
    "minified": minified,
    "one spaced line": json.dumps,
    "two spaces": pretty,
    "tabs": lambda value: pretty(value, "\t"),
    "four spaces and CRLF": lambda value: pretty(value, 4).replace("\n", "\r\n") + "\r\n",
}


@pytest.fixture(params=STYLES)
def style(request):
    return STYLES[request.param]


@pytest.mark.parametrize(
    ("before", "added", "after"),
    [
        ([], ["a", "b"], ["a", "b"]),
        (["b"], ["a"], ["a", "b"]),
        (["b", "d"], ["a", "c", "e", "f"], ["a", "b", "c", "d", "e", "f"]),
        (["d", "b"], ["c"], ["d", "b", "c"]),
        (None, ["a"], ["a"]),
        ([{"id": 1}], [{"id": 2, "f": ["x"]}], [{"id": 1}, {"id": 2, "f": ["x"]}]),
    ],
)
def test_adding_items(style, before, added, after):
    text = style({"id": 1, "list": before, "z": 1})
    assert apply_edits(text, add_items(Document(text), ("list",), added)) == style({"id": 1, "list": after, "z": 1})


@pytest.mark.parametrize("before", [{}, {"a": None}, {"a": {}}, {"a": {"b": 0}}])
def test_putting_a_value_creates_the_way_to_it(style, before):
    text = style({"id": 1} | before)
    assert apply_edits(text, put(Document(text), ("a", "b"), "x")) == style({"id": 1, "a": {"b": "x"}})


def test_removing_any_set_of_items(style):
    items = ["a", "b", "c"]
    text = style({"list": items})
    document = Document(text)
    for indexes in (set(chosen) for size in (1, 2, 3) for chosen in combinations(range(3), size)):
        kept = [item for index, item in enumerate(items) if index not in indexes]
        assert apply_edits(text, remove_children(document, document.node(("list",)), indexes)) == style({"list": kept})


@pytest.mark.parametrize(("before", "after"), [(["a", "b", "c"], ["b", "c", "z"]), (["a", "c", "b"], ["z", "c", "b"])])
def test_a_list_stays_sorted_only_if_it_was(style, before, after):
    document = Document(style(before))
    assert apply_edits(document.text, replace_items(document, document.root, {0: "z"})) == style(after)


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_expand_and_compact_keep_every_spelling(ending):
    text = r'{"a":[1.0,1e+5,-0,{},[]],"\u0062":"x, {y}: \"z\"\/ 🎲"}' + ending
    assert expand(text).count("\n") > 5
    assert compact(expand(text)) == text


def test_expand_lays_out_as_the_platform_does():
    value = {"a": [1, {"b": []}], "c": {}}
    assert expand(minified(value)) == pretty(value)
